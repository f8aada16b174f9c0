import { readFile } from 'node:fs/promises';
import { hasCode } from '../../life/error.ts';
import { fileError } from '../files.ts';
import { type Destination, openDestination } from './destinations.ts';
import { Ending, STATUS } from './ending.ts';
import { type Laboratory, openLaboratory } from './laboratory.ts';
import { nameFor, type Plan, parsePlan, RUN_USAGE } from './options.ts';
import { ProgressLine } from './progress.ts';
import { headerOf, type Output } from './trial.ts';

const LAST_WORDS_MS = 300;

/** `bitglider run`. `script` is where the built `in-browser.ts` lies. */
export async function runCommand(args: string[], script: URL): Promise<void> {
  const plan = await parsePlan(args);
  if (!plan) return console.log(RUN_USAGE);

  const stop = new AbortController();
  let heard: NodeJS.Signals | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      heard ??= name;
      stop.abort(new Ending(STATUS[name], 'Interrupted.'));
    });
  }
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    stop.abort(error.code === 'EPIPE' ? new Ending(STATUS.SIGPIPE) : error),
  );
  const unsettled = await carryOut(plan, await readFile(script, 'utf8'), stop.signal).catch((error) => {
    // All is tidy by now. If a pipe that nobody reads still holds the process, the signal has its way.
    if (heard) setTimeout(() => process.removeAllListeners(heard).kill(process.pid, heard), LAST_WORDS_MS).unref();
    stop.signal.throwIfAborted();
    throw plan.fileName && hasCode(error, 'bad-pattern') ? fileError(plan.fileName, error) : error;
  });
  if (unsettled === 0) return;
  const which = plan.trials.length === 1 ? 'The field' : `${unsettled} of ${plan.trials.length} fields`;
  const limit = plan.trials[0].generations.toLocaleString('en');
  throw new Ending(STATUS.unsettled, `${which} did not settle within ${limit} generations.`);
}

/** It gives the number of fields that did not settle. */
async function carryOut(plan: Plan, script: string, signal: AbortSignal): Promise<number> {
  const { trials } = plan;
  const outputs = Object.entries(plan.destinations) as [Output, string][];
  const lastTrials = new Map(
    trials.flatMap((trial) => outputs.map(([, name]) => [nameFor(name, trial), trial] as const)),
  );
  const unfinished = new Map<string, { destination: Destination; header: string }>();
  const progress = new ProgressLine();
  let laboratory: Laboratory | undefined;
  let unsettled = 0;
  try {
    for (const [index, trial] of trials.entries()) {
      const names = outputs.map(([output, name]) => [output, nameFor(name, trial)] as const);
      // First, so that a file that cannot be written is found out before the work.
      for (const [output, name] of names.filter(([, name]) => !unfinished.has(name))) {
        const header = plan.hasHeaders ? headerOf(output, trial) : '';
        unfinished.set(name, { destination: await openDestination(name, signal), header });
      }
      if (!laboratory) {
        laboratory = await openLaboratory(plan, script, signal);
        console.error(laboratory.description);
      }

      const label = trials.length > 1 ? `Run ${index + 1} of ${trials.length}` : 'Running';
      progress.show(label);
      const { files, warnings, gaveUp } = await laboratory.run(trial, (doing) => progress.show(`${label}: ${doing}`));
      progress.clear();
      for (const warning of warnings) console.error(`Warning: ${warning}`);
      if (gaveUp) unsettled++;

      for (const [name, file] of unfinished) {
        const [output] = names.find(([, each]) => each === name) ?? [];
        if (!output) continue;
        await file.destination.write(file.header);
        file.header = '';
        for await (const bytes of files[output] ?? []) await file.destination.write(bytes);
      }
      signal.throwIfAborted();
      for (const [, name] of names.filter(([, name]) => lastTrials.get(name) === trial)) {
        await unfinished.get(name)?.destination.finish();
        unfinished.delete(name);
      }
    }
    return unsettled;
  } finally {
    progress.clear();
    await Promise.all([
      laboratory?.close(),
      ...[...unfinished.values()].map(({ destination }) => destination.abandon()),
    ]);
  }
}
