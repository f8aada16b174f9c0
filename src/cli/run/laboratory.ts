import { hasCode, LifeError } from '../../life/error.ts';
import { Browser } from './browser.ts';
import { findBrowser } from './find-browser.ts';
import type { Plan } from './options.ts';
import { type Outcome, type Output, type Report, runTrial, type Trial } from './trial.ts';

type Bytes = AsyncIterable<Uint8Array>;

/** Where trials are run: in a browser, or in this process. */
export interface Laboratory {
  readonly description: string;
  /** Its files must be read before the next trial. */
  run(trial: Trial, report: Report): Promise<Outcome<Bytes>>;
  close(): Promise<void>;
}

const PIECE_BYTES = 2 ** 22;

/** `script` is that of `in-browser.ts`, as built. */
export async function openLaboratory(plan: Plan, script: string, signal: AbortSignal): Promise<Laboratory> {
  if (plan.trials[0].engine === 'hashlife') return inThisProcess(plan, signal);
  const path = findBrowser(plan.browser);
  const browser = path && (await Browser.start(path, script, signal));
  if (!browser) return inThisProcess(plan, signal, path ? `${path} has no WebGL2` : 'no browser was found');
  try {
    for (let start = 0; plan.file && start < plan.file.length; start += PIECE_BYTES) {
      await browser.call('receive', plan.file.toString('base64', start, start + PIECE_BYTES));
    }
  } catch (error) {
    await browser.close();
    throw error;
  }
  return inBrowser(browser);
}

function inBrowser(browser: Browser): Laboratory {
  async function* piecesOf(output: Output, size: number): Bytes {
    for (let start = 0; start < size; start += PIECE_BYTES) {
      yield Buffer.from(await browser.call('pieceOf', output, start, start + PIECE_BYTES), 'base64');
    }
  }
  return {
    description: `Renderer: ${browser.renderer}${browser.isOnGpu ? '' : '. That is software: no GPU was found.'}`,
    async run(trial, report): Promise<Outcome<Bytes>> {
      browser.onProgress = report;
      const outcome = await browser.call('run', trial);
      if ('refusal' in outcome) throw new LifeError(outcome.refusal.code, outcome.refusal.message);
      return withFiles(outcome, (size, output) => piecesOf(output, size));
    },
    close: () => browser.close(),
  };
}

function inThisProcess({ file }: Plan, signal: AbortSignal, cause?: string): Laboratory {
  const pattern = file && new Blob([file as BlobPart]);
  const needs = `This field needs Chrome, Chromium or Edge with WebGL2, and ${cause}. Install one, or give its path with --browser. Without one, only the unbounded plane runs.`;
  return {
    description: `Renderer: none${cause ? `, since ${cause}` : ''}. HashLife runs on the CPU.`,
    async run(trial, report): Promise<Outcome<Bytes>> {
      const outcome = await runTrial(trial, pattern, report, signal).catch((error) => {
        throw hasCode(error, 'no-webgl2') ? new Error(needs) : error;
      });
      return withFiles(outcome, (blob) => blob.stream() as unknown as Bytes);
    },
    close: async () => {},
  };
}

function withFiles<File>(outcome: Outcome<File>, read: (file: File, output: Output) => Bytes): Outcome<Bytes> {
  const files = Object.entries(outcome.files).map(([output, file]) => [output, read(file, output as Output)]);
  return { ...outcome, files: Object.fromEntries(files) };
}
