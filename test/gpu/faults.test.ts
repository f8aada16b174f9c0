import { afterEach, expect, test, vi } from 'vitest';
import { THEMES } from '../../src/board/themes.ts';
import { fieldGif } from '../../src/export/gif.ts';
import { fieldPng } from '../../src/export/png.ts';
import { parsePattern } from '../../src/formats/read/parse.ts';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import { Device } from '../../src/gpu/gl/device.ts';
import { ReferenceLife } from '../../src/reference/life.ts';
import { soupCell } from '../../src/reference/soup.ts';
import { budgetOf } from '../../src/engine/budget.ts';
import { openingOf } from '../../src/engine/change.ts';
import { findPeriod } from '../../src/analysis/period.ts';
import { Runner } from '../../src/run/runner.ts';
import { saveRle } from '../../src/run/save.ts';
import { Simulation } from '../../src/run/run.ts';
import { expectSameCells } from './expect-cells.ts';
import { losableDevice } from './losable.ts';

const SOUP = { density: 0.4, seed: 5 };
const AREA = { x: 0, y: 0, width: 64, height: 64 };
const GL = WebGL2RenderingContext.prototype;

const freshDevice = () => new Device(new OffscreenCanvas(1, 1));
const soupOpening = (text = 'B3/S23:T64,64') => ({
  start: { ...parseRule(text), generation: 0 },
  edits: [{ kind: 'soup', soup: SOUP, area: AREA }],
});
const openSoup = (device: Device, text?: string) => Simulation.open(device, budgetOf(), soupOpening(text));

async function expectExact(simulation: Simulation) {
  const cells = await simulation.read(AREA);
  const { surface, rule } = simulation.world;
  expectSameCells(
    cells,
    new ReferenceLife(surface, rule).fill((x, y) => soupCell(SOUP, x, y)).step(simulation.generation).cells,
    64,
  );
}

/** Has the driver compile something other than what it was given. */
function miscompile(alter: (source: string) => string) {
  const { shaderSource } = GL;
  vi.spyOn(GL, 'shaderSource').mockImplementation(function (shader, source) {
    shaderSource.call(this, shader, alter(source));
  });
}

const wrongGate = (source: string) => source.replace(/(uint g\d+ = \w+) \^/g, '$1 |');

afterEach(() => {
  vi.restoreAllMocks();
  // What one driver was found to get wrong must not be held against the next.
  localStorage.clear();
});

test('a driver that gets the fast kernels wrong runs the small one', async () => {
  miscompile((source) => (/TARGETS [24]/.test(source) ? wrongGate(source) : source));
  const simulation = await openSoup(freshDevice());
  await simulation.world.kernels.tune();
  expect(simulation.world.kernels.kernel.targets).toBe(1);
  await simulation.step(30);
  await expectExact(simulation);
});

test('so does one that cannot compile them', async () => {
  miscompile((source) => source.replace(/TARGETS [24]/, 'TARGETS ?'));
  const simulation = await openSoup(freshDevice());
  await simulation.world.kernels.tune();
  expect(simulation.world.kernels.kernel.targets).toBe(1);
  await simulation.step(30);
  await expectExact(simulation);
});

test('a driver that gets every kernel wrong is refused by name', async () => {
  miscompile(wrongGate);
  const device = freshDevice();
  await expect(openSoup(device)).rejects.toMatchObject({
    code: 'gpu-failure',
    message: expect.stringContaining(device.renderer),
  });
});

test('a kernel that does not compile is reported as that, with the numbered lines at fault', async () => {
  miscompile((source) => source.replace(/left ?<= ?0/, 'missing <= 0'));
  const { code, message } = await openSoup(freshDevice()).catch((error) => error);
  const [, line] = /ERROR: 0:(\d+).*missing/.exec(message);
  expect(code).toBe('gpu-failure');
  expect(message).toContain('could not compile');
  expect(message).toMatch(new RegExp(`\n  ${line - 1}: .*\n> ${line}: .*--left.*\n  ${Number(line) + 1}: `));
});

test('a driver that gets only the small kernel wrong runs another', async () => {
  miscompile((source) => (source.includes('TARGETS 1') ? wrongGate(source) : source));
  const simulation = await openSoup(freshDevice());
  await simulation.step(30);
  await expectExact(simulation);
});

test('a driver that draws points wrongly never sleeps', async () => {
  miscompile((source) => source.replace(/gl_PointSize ?= ?4.0/, 'gl_PointSize = 1.0'));
  const { kernels } = (await openSoup(freshDevice())).world;
  await kernels.tune();
  expect(kernels.sleeps).toBe(false);
});

test('an allocation that fails without a word keeps the old field, and gives the size that fits', async () => {
  const simulation = await openSoup(freshDevice());
  const { texStorage3D } = GL;
  vi.spyOn(GL, 'texStorage3D').mockImplementation(function (target, levels, format, width, height, depth) {
    if (width <= 128) texStorage3D.call(this, target, levels, format, width, height, depth);
  });
  await simulation.step(3);
  const larger = { ...parseRule('B3/S23:T4096,4096'), shift: { x: 0, y: 0 } };
  for (const change of [{ convert: larger, edits: [] }, soupOpening('B3/S23:T4096,4096')]) {
    await expect(simulation.change(change)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('2048×2048'),
    });
  }
  await simulation.step(3);
  await expectExact(simulation);
});

test('a device with textures of 2048 and no extensions runs up to its limit, and names it', async () => {
  const { getParameter } = GL;
  vi.spyOn(GL, 'getExtension').mockReturnValue(null);
  vi.spyOn(GL, 'getParameter').mockImplementation(function (name) {
    return name === GL.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
  });
  const allocations = [vi.spyOn(GL, 'texStorage2D'), vi.spyOn(GL, 'texStorage3D')];
  const device = freshDevice();
  await expect(openSoup(device, 'B3/S23:T40000,32')).rejects.toThrow('allows up to 32768×32768');

  for (const [size, x, y] of [
    ['32768,32', 32767, 0],
    ['16,65536', 0, 65535],
  ]) {
    const simulation = await Simulation.open(device, budgetOf(), {
      start: { ...parseRule(`B3/S23:T${size}`), generation: 0 },
      edits: [],
    });
    await simulation.change({ edits: [{ kind: 'stamp', cells: parsePattern('2o$2o!').cells, position: { x, y } }] });
    await simulation.step(9);
    expect(parsePattern(await saveRle(simulation)).cells.bounds()).toMatchObject(
      x ? { width: 32768 } : { height: 65536 },
    );
  }
  expect(Math.max(...allocations.flatMap(({ mock }) => mock.calls.flatMap((call) => call.slice(3, 5))))).toBe(2048);
});

test('a context lost while the first kernel compiles still gives the field', async () => {
  const { device, loseAfter } = losableDevice();
  const [simulation] = await Promise.all([openSoup(device, 'B3/S238:T64,64'), loseAfter(0)]);
  await simulation.step(10);
  await expectExact(simulation);
});

test('after a loss while running, the field is back at the generation that it had', async () => {
  const { device, loseAfter } = losableDevice();
  const simulation = await openSoup(device);
  const runner = new Runner();
  device.addEventListener('lost', () => runner.halt());
  runner.start(simulation);
  await vi.waitUntil(() => simulation.generation > 10, 20_000);
  await loseAfter(0);
  const { generation } = simulation;
  await simulation.recover({});
  expect(simulation.generation).toBe(generation);
  await expectExact(simulation);
});

test('a long replay can be stopped early, on an exact generation', async () => {
  const { device, loseAfter } = losableDevice();
  const simulation = await openSoup(device);
  simulation.playhead.recorder.enabled = false;
  await simulation.step(5000);
  await loseAfter(0);
  const stop = new AbortController();
  await expect(simulation.recover({ signal: stop.signal, onProgress: () => stop.abort('here') })).rejects.toBe('here');
  expect(simulation.generation).toBeLessThan(5000);
  await expectExact(simulation);
});

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());
const { palette } = THEMES.classic;

test.each<[string, (simulation: Simulation) => Promise<unknown>]>([
  ['saving', (simulation) => saveRle(simulation)],
  [
    'finding a period',
    (simulation) =>
      simulation.run(undefined, (signal) => findPeriod(simulation.playhead, { signal, maxGenerations: 50 })),
  ],
  ['exporting a PNG', (simulation) => fieldPng(simulation, palette, {}).then(bytesOf)],
  ['exporting a GIF', (simulation) => fieldGif(simulation, AREA, palette, {}).then(({ file }) => bytesOf(file))],
])('a context lost while %s does not change the result', async (_, task) => {
  const { device, loseAfter } = losableDevice();
  const open = () => Simulation.open(device, budgetOf(), openingOf(parsePattern('bo$2bo$3o!')));
  const expected = await task(await open());
  const [result] = await Promise.all([task(await open()), loseAfter(1)]);
  expect(result).toEqual(expected);
});

test('calls are refused while the context stays away, and nothing is lost', async () => {
  const { device, state, loseAfter, restore } = losableDevice();
  const simulation = await openSoup(device);
  await simulation.step(7);
  state.restores = false;
  await loseAfter(0);
  for (const { reason } of await Promise.allSettled([
    simulation.step(1),
    simulation.read(AREA),
    simulation.measure(),
  ])) {
    expect(reason).toMatchObject({ code: 'context-lost' });
  }
  restore();
  await new Promise((resolve) => device.addEventListener('restored', resolve));
  expect(simulation.generation).toBe(7);
  await expectExact(simulation);
});
