/** No kernel is compiled that is expected to freeze the browser for longer. */
export const MAX_BLOCKING_MS = 2000;

/** Microsoft's compiler, the slowest known, takes 3 to 4 times as long for 3 times the statements. */
const GROWTH = 1.35;
/** What that compiler needs on a fast desktop. A shorter time was the browser's shader cache at work. */
const DIRECT3D_LEAST_MS_PER_STATEMENT = 0.4;

/** How long a kernel of some size took to compile on a device, from which the cost of another follows. */
export interface CompileCost {
  readonly statements: number;
  readonly blockingMs: number;
}

/** A driver compiles when a program is linked, and may do so again when it is first drawn with. */
export interface CompileTimes {
  readonly linkMs: number;
  readonly firstDrawMs: number;
}

interface Compiler {
  readonly renderer: string;
  readonly linksInParallel: boolean;
}

/**
 * The first draw always blocks the browser. It is reckoned to take at least as long as the link, because for several
 * targets Direct3D then compiles everything again, which a kernel with one target does not show.
 */
export function compileCost(compiler: Compiler, statements: number, times: CompileTimes): CompileCost {
  const least = compiler.renderer.includes('Direct3D') ? statements * DIRECT3D_LEAST_MS_PER_STATEMENT : 0;
  const linkMs = Math.max(times.linkMs, least);
  return { statements, blockingMs: Math.max(linkMs, times.firstDrawMs) + (compiler.linksInParallel ? 0 : linkMs) };
}

export function expectedBlockingMs(known: CompileCost, statements: number): number {
  const ratio = statements / known.statements;
  return known.blockingMs * Math.max(ratio, ratio ** GROWTH);
}
