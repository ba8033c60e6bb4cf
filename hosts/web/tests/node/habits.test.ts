import { World, type Handle, type ObjectOptions, type Vec3Like, type WalkerOptions } from 'anyup';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../expect.js';
import { onFloor, run, underPlanet } from './worlds.js';

test('a refusal names its cause, and changes nothing', async () => {
  const { world, planet, fox } = await underPlanet();
  await world.use('racing');
  const [things, hash] = [world.things(), world.hash()];
  const refusals: [() => unknown, string, RegExp][] = [
    [
      () => world.addWalker({ jumpHight: 2 } as WalkerOptions),
      'invalid',
      /`jumpHight`.*did you mean `jumpHeight`/,
    ],
    [() => world.addWalker({ jumpHeight: -1 }), 'invalid', /`jumpHeight` must .* -1/],
    [() => world.addWalker({ speed: 'fast' as never }), 'invalid', /`speed` must be a number/],
    [
      () => world.addWalker({ preset: 'nimble' as never }),
      'invalid',
      /`preset` must be one of .*platformer/,
    ],
    [
      () => world.addWalker({ position: [1, 2] }),
      'invalid',
      /`position` must be three finite numbers/,
    ],
    [() => world.teleport(fox, null as unknown as Vec3Like), 'invalid', /`position`/],
    [() => world.addWalker({ name: 'fox' }), 'invalid', /already called "fox"/],
    [() => world.addObject({ sphere: NaN }), 'invalid', /`sphere`/],
    [
      () => world.addObject({ gravity: 'piont' } as unknown as ObjectOptions),
      'invalid',
      /`gravity` must be one of/,
    ],
    [
      () => world.addObject({ sphere: 1, grassDensity: 9, grassHeight: 0 }),
      'invalid',
      /`grassHeight`/,
    ],
    [
      () => world.addObject({ mesh: { positions: [0, 0, 0, 1] } }),
      'invalid',
      /`positions` must hold a multiple of 3/,
    ],
    [
      () => world.addObject({ mesh: { positions: [0, 0, 0], indices: [0, 1, 2] } }),
      'invalid',
      /`mesh`/,
    ],
    [() => world.control(fox, { throttle: 1 }), 'invalid', /`throttle` is not an option/],
    [() => world.control(fox, { forward: Infinity }), 'invalid', /`forward` must be finite/],
    [() => world.control(planet, {}), 'wrongKind', /an object takes no input/],
    [() => world.setErrand(fox, { follow: planet } as never), 'invalid', /`errand` must be one of/],
    [() => world.step(-1), 'invalid', /`dt`/],
    [() => world.pose(undefined as unknown as Handle), 'invalid', /`thing` must be a handle/],
    [() => world.pose(12345 as Handle), 'stale', /never gave out/],
    [() => world.addRace(), 'noRoute', /no route/],
  ];
  for (const [call, code, message] of refusals)
    assert.throws(call, { name: 'AnyupError', code, message });
  assert.deepEqual([world.things(), world.hash()], [things, hash]);
  await assert.rejects(World.create({ hz: 0 }), { code: 'invalid', message: /hz/ });
});

test('a handle never names a second thing', async () => {
  const world = await World.create();
  const handles = Array.from({ length: 300 }, () => {
    const prop = world.addProp();
    world.remove(prop);
    return prop;
  });
  const last = world.addProp({ name: '<b>ünï 🦊' });
  assert.equal(new Set([...handles, last]).size, 301);
  assert.ok(handles.every((handle) => !world.contains(handle)));
  assert.throws(() => world.pose(handles[299] as Handle), { code: 'stale', message: /removed/ });
  assert.deepEqual(
    [world.find('<b>ünï 🦊'), world.name(last), world.kind(last)],
    [last, '<b>ünï 🦊', 'prop'],
  );
});

test('`using` disposes of a world and of a snapshot', async () => {
  const world = await World.create();
  const snapshot = world.snapshot();
  {
    using same = snapshot;
    world.restore(same);
  }
  assert.throws(() => world.restore(snapshot), { code: 'disposed' });
  {
    using same = world;
    same.step();
  }
  assert.throws(() => world.step(), { code: 'disposed' });
  world.dispose();
});

test('every setting can be read, and set to its own value', async () => {
  const { world, planet, fox } = await underPlanet({ preset: 'platformer' });
  await world.use('grass', 'racing');
  const ship = world.addRacer();
  world.change(planet, { grassPreset: 'meadow', triggerRadius: 1 });
  const things = [
    planet,
    fox,
    ship,
    world.addProp(),
    world.addFollowCamera(fox),
    world.addChaseCamera(ship),
  ];
  for (const thing of things) {
    const names = world.settings(thing).flatMap(({ settings }) => settings.map(({ name }) => name));
    const values = () => Object.fromEntries(names.map((name) => [name, world.get(thing, name)]));
    const before = values();
    world.set(thing, before);
    assert.deepEqual(values(), before);
  }
  world.set(things[4] as Handle, { mode: 'firstPerson', fov: null });
  assert.equal(world.get(things[4] as Handle, 'mode'), 'firstPerson');
  world.set(fox, { preset: 'plain', radius: 0.3 });
  assert.deepEqual([world.get(fox, 'radius'), world.get(fox, 'jumpHeight')], [0.3, 1.2]);
});

test('poses move evenly at any frame rate, and a long frame is cut short', async () => {
  const { world, fox } = await onFloor({ speed: 6, accelerationSeconds: 0 });
  world.control(fox, { toward: [1, 0, 0] });
  run(world, 1);
  const x = (share: number) => world.poses([fox], share)[0] ?? NaN;
  let last = x(world.advance(0));
  for (let frame = 0; frame < 50; frame++) {
    const now = x(world.advance(1 / 144));
    near(now - last, 6 / 144, 1e-3);
    last = now;
  }
  const ticks = world.ticks;
  for (const seconds of [3600, NaN, -5]) world.advance(seconds);
  assert.equal(world.ticks - ticks, 15);
  world.remove(fox);
  assert.ok(world.poses([fox]).every(Number.isNaN));
});

test('a call survives the growth of the memory under it', async () => {
  const world = await World.create();
  const props = Array.from({ length: 20_000 }, (_, i) => world.addProp({ position: [i, 0, 0] }));
  assert.equal(world.poses(props)[7 * 19_999], 19_999);
});

test('a tick can stop before a stage', async () => {
  const { world, fox } = await onFloor({ position: [0, 5, 0] });
  world.stepTo('move');
  assert.equal(world.pose(fox).position[1], 5);
  world.step();
  assert.ok(world.pose(fox).position[1] < 5 && world.ticks === 1);
});

test("a mask from JavaScript's operators names the same layers as an unsigned one", async () => {
  const world = await World.create();
  const ball = world.addObject({ sphere: 1, layers: 1 << 31 });
  assert.equal(world.get(ball, 'layers'), 2 ** 31);
  const sees = (layers: number) =>
    world.castRay([0, 5, 0], [0, -1, 0], 9, { layers }) !== undefined;
  assert.deepEqual([sees(~2), sees(~(1 << 31))], [true, false]);
});

test('an iterator, which might call the world halfway through a call, is refused', async () => {
  const world = await World.create();
  const fox = world.addWalker();
  const patrol = (function* () {
    yield world.pose(fox).position;
  })();
  assert.throws(() => world.setErrand(fox, { patrol: patrol as never }), { message: /array/ });
  assert.deepEqual(world.things(), [fox]);
});
