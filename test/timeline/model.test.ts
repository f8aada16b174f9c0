import fc from 'fast-check';
import { expect, inject, test } from 'vitest';
import { parsePattern } from '../../src/formats/read/parse.ts';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import type { Device } from '../../src/gpu/gl/device.ts';
import { ReferenceLife } from '../../src/reference/life.ts';
import { soupCell } from '../../src/reference/soup.ts';
import { budgetOf } from '../../src/engine/budget.ts';
import { type Change, openingOf } from '../../src/engine/change.ts';
import { redo, reset, undo } from '../../src/sim/history.ts';
import { saveRle } from '../../src/run/save.ts';
import { Simulation } from '../../src/run/run.ts';
import { goTo } from '../../src/run/travel.ts';
import { Autosave, forgetSave, listSaves, readSave } from '../../src/storage/autosave.ts';
import { expectSameCells } from '../gpu/expect-cells.ts';
import { losableDevice } from '../gpu/losable.ts';
import { Model, rebuilt } from './model.ts';

const SOUP = { density: 0.4, seed: 1 };
const FIELDS = ['T32,32', 'T41,23', 'P30,37', 'K26*,20'];
const RULES = ['B3/S23', 'B36/S23', '345/2/4'];

interface Game {
  readonly device: Device;
  readonly model: Model;
  simulation: Simulation;
}

const change = ({ simulation }: Game, made: Change, isUsers = true) =>
  simulation.change(made, { gesture: isUsers ? {} : undefined });

/** Each plays one move on both sides, shaped by a random number. */
const MOVES: Record<string, (game: Game, luck: number) => Promise<unknown>> = {
  step({ model, simulation }, luck) {
    model.goTo(model.generation + (luck % 23));
    return simulation.step(luck % 23);
  },
  rewind({ model, simulation }, luck) {
    model.goTo(Math.max(model.firstGeneration, model.generation - (luck % 30)));
    return goTo(simulation, model.generation);
  },
  draw(game, luck) {
    const [x, y, erase] = [luck % 13, luck % 17, luck % 3 === 0];
    game.model.change((life) =>
      rebuilt(life, (column, row, old) =>
        row === y && column >= x && column < x + 5 ? Number(!erase) : old(column, row),
      ),
    );
    return change(game, { edits: [{ kind: 'stamp', cells: parsePattern('5o!').cells, position: { x, y }, erase }] });
  },
  paste(game, luck) {
    const area = { x: luck % 7, y: luck % 5, width: 12, height: 11 };
    const soup = { density: 0.5, seed: luck };
    const covers = (x: number, y: number) => x >= area.x && x < area.x + 12 && y >= area.y && y < area.y + 11;
    game.model.change((life) => rebuilt(life, (x, y, old) => (covers(x, y) ? soupCell(soup, x, y) : old(x, y))));
    return change(game, { edits: [{ kind: 'soup', soup, area }] }, luck % 2 === 0);
  },
  resize(game, luck) {
    const { rule } = game.model.state;
    const { surface } = parseRule(`B3/S23:${FIELDS[luck % FIELDS.length]}`);
    const shift = { x: (luck % 9) - 4, y: (luck % 7) - 3 };
    game.model.change((life) => rebuilt(life, (x, y, old) => old(x - shift.x, y - shift.y), { surface }));
    return change(game, { convert: { surface, rule, shift }, edits: [] });
  },
  changeRule(game, luck) {
    const { surface } = game.model.state;
    const { rule } = parseRule(RULES[luck % RULES.length]);
    game.model.change((life) => rebuilt(life, (x, y, old) => (old(x, y) < rule.states ? old(x, y) : 0), { rule }));
    return change(game, { convert: { surface, rule, shift: { x: 0, y: 0 } }, edits: [] });
  },
  undo: ({ model, simulation }) => Promise.all([model.undo(), undo(simulation)]),
  redo: ({ model, simulation }) => Promise.all([model.redo(), redo(simulation)]),
  reset: ({ model, simulation }) => Promise.all([model.reset(), reset(simulation)]),
  checkpoint: ({ simulation }) =>
    simulation.run(undefined, () => simulation.playhead.recorder.take(simulation.world, simulation.moment.applied)),
  async saveAndOpen(game) {
    const saved = game.model.state;
    game.model.change(() => rebuilt(saved, (x, y, old) => old(x, y)), saved.generation);
    await change(game, openingOf(parsePattern(await saveRle(game.simulation))));
  },
  async autosaveAndReload(game) {
    const { simulation, device, model } = game;
    await new Autosave().save(
      { run: simulation.journal.runAt(simulation.moment), look: { x: 0, y: 0, zoom: 1, theme: '' } },
      'model',
    );
    const { id } = (await listSaves()).find(({ title }) => title === 'model');
    const { run } = await readSave(id);
    await forgetSave(id);
    simulation.dispose();
    model.keepOnlyRun();
    game.simulation = await Simulation.resume(device, budgetOf(), run);
  },
};

const move = fc.tuple(fc.constantFrom(...Object.keys(MOVES), 'step', 'step', 'draw', 'undo', 'rewind'), fc.nat());

async function play(device: Device, moves: [string, number][], meanwhile: (luck: number) => unknown) {
  const start = { ...parseRule('B3/S23:T32,32'), generation: 0 };
  const edits = [{ kind: 'soup', soup: SOUP, area: { x: 0, y: 0, width: 32, height: 32 } }] as const;
  const model = new Model(() => new ReferenceLife(start.surface, start.rule).fill((x, y) => soupCell(SOUP, x, y)));
  const game = { device, model, simulation: await Simulation.open(device, budgetOf(), { start, edits }) };
  for (const [name, luck] of moves) {
    await Promise.all([MOVES[name](game, luck), meanwhile(luck)]);
    const { cells, surface, rule, generation } = model.state;
    const read = await game.simulation.read({ x: 0, y: 0, width: surface.width, height: surface.height });
    expect(game.simulation.world.setup).toMatchObject({ surface, rule: { name: rule.name }, generation });
    expectSameCells(read, cells, surface.width);
  }
  game.simulation.dispose();
}

const rounds = inject('rounds');

test('any sequence of moves gives the cells that the model does', { timeout: 180_000 * rounds }, async () => {
  const { device } = losableDevice();
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 40, maxLength: 40 }), (moves) => play(device, moves, () => {})),
    { seed: 1, numRuns: 8 * rounds, endOnFailure: true },
  );
});

test('fifty losses of the context at random moments change nothing', { timeout: 180_000 * rounds }, async () => {
  const { device, state, loseAfter } = losableDevice();
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 50, maxLength: 50 }), (moves) =>
      play(device, moves, (luck) => loseAfter((luck % 97) % 12)),
    ),
    { seed: 2, numRuns: rounds, endOnFailure: true },
  );
  expect(state.losses).toBe(50 * rounds);
});
