import { World, type Handle, type Subsystem, type Vec3 } from 'anyup';
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { nativeHash, scratchFolder } from '../expect.js';
import { onFloor, run } from './worlds.js';

const ALL: Subsystem[] = ['grass', 'paths', 'racing'];
const RING: Vec3[] = [
  [60, 0, 0],
  [0, 0, -60],
  [-60, 0, 0],
  [0, 0, 60],
];

type Call = (yard: { world: World; floor: Handle; fox: Handle }) => unknown;

/** Calls that need each subsystem. The first brings it into a world. */
const CALLS: Record<Subsystem, [Call, ...Call[]]> = {
  grass: [
    ({ world, floor }) => world.change(floor, { grassDensity: 5 }),
    ({ world, fox }) => world.addObject({ parent: fox, sphere: 1, grassPreset: 'meadow' }),
    ({ world, floor }) => world.blades(floor, [0, 0, 0], 1),
    ({ world, floor }) => world.lawnView(floor),
  ],
  paths: [({ world, fox }) => world.setErrand(fox, { goTo: [5, 0, 5] })],
  racing: [
    ({ world }) => world.addRacer({ position: [60, 1, 0], startSpeed: 20 }),
    ({ world }) => world.remove(world.addTrack({ points: RING })),
    ({ world }) => world.addRace({ route: RING }),
  ],
};

/** The subsystems that a world has loaded, as its refusals show. */
function loadedBy(world: World): Subsystem[] {
  const yard = { world, floor: world.addObject({ sphere: 1 }), fox: world.addWalker() };
  return ALL.filter((subsystem) => {
    try {
      CALLS[subsystem][0](yard);
      return true;
    } catch {
      return false;
    }
  });
}

for (const subsystem of ALL) {
  test(`a call that needs ${subsystem} says so, changes nothing, and works once that is loaded`, async () => {
    const [yard, untouched] = [await onFloor(), await onFloor()];
    const { world } = yard;
    await world.use(...ALL.filter((other) => other !== subsystem));
    for (const call of CALLS[subsystem]) {
      assert.throws(() => call(yard), {
        name: 'AnyupError',
        code: 'notLoaded',
        missing: [subsystem],
        message: new RegExp(`World.create\\({ uses: \\['${subsystem}'\\] }\\)`),
      });
    }
    for (const each of [world, untouched.world]) run(each, 0.2);
    assert.equal(await world.save(), await untouched.world.save());
    await world.use(subsystem);
    for (const call of CALLS[subsystem]) call(yard);
  });

  test(`${subsystem} runs alone as with the others, and a save of it loads no other`, async () => {
    const [alone, whole, loader] = [await onFloor(), await onFloor(), await onFloor()];
    await Promise.all([alone.world.use(subsystem), whole.world.use(...ALL)]);
    for (const yard of [alone, whole]) {
      for (const call of CALLS[subsystem]) call(yard);
      const snapshot = yard.world.snapshot();
      yard.world.swing(yard.fox, 2);
      run(yard.world, 0.5);
      yard.world.restore(snapshot);
      yard.world.swing(yard.fox, 1);
      run(yard.world, 1);
    }
    await loader.world.load(await alone.world.save());
    for (const { world } of [alone, whole, loader]) run(world, 0.5);
    assert.equal(alone.world.hash(), whole.world.hash());
    assert.equal(loader.world.hash(), whole.world.hash());
    assert.deepEqual(loadedBy(loader.world), [subsystem]);
  });
}

test('a level loads the subsystems that it needs and no other, and gives the native hash', async (context) => {
  const path = join(scratchFolder(context), 'scene.toml');
  const floor = 'box = [200, 2, 200], position = [0, -1, 0]';
  const walker = 'walker = [{ position = [0, 0, 0], input = [{ at = 0, forward = 1 }] }]';
  const scenes: [Subsystem[], string][] = [
    [[], `object = [{ ${floor} }]\n${walker}`],
    [['grass'], `object = [{ ${floor}, grass = 5 }]\n${walker}`],
    [['paths'], `object = [{ ${floor} }]\nwalker = [{ position = [0, 0, 0], go_to = [5, 0, 5] }]`],
    [['racing'], `object = [{ ${floor} }]\nracer = [{ position = [0, 1, 0] }]`],
  ];
  for (const [uses, text] of scenes) {
    writeFileSync(path, `seconds = 1\n${text}`);
    const [{ world }, other] = [await World.open(path), await World.create()];
    await other.addLevel(path);
    run(world, 1);
    assert.equal(world.hash(), nativeHash(path), text);
    assert.deepEqual([loadedBy(world), loadedBy(other)], [uses, uses]);
  }
});

test('a world with no subsystem does all else, with the same bits as one with all', async () => {
  const play = async (uses: Subsystem[]) => {
    const world = await World.create({ uses });
    const planet = world.addObject({ sphere: 10, gravity: 'point' });
    const crate = world.addObject({ box: [2, 2, 2], position: [0, 10, -5], spin: [0, 20, 0] });
    const [fox, yak] = [0, 0.5].map((x) => world.addWalker({ position: [x, 10, 0] }));
    assert.ok(fox && yak);
    const [camera, ball] = [world.addFollowCamera(fox), world.addProp({ position: [0, 12, -2] })];
    world.addObject({ position: [0, 10, -2], triggerRadius: 1, triggerRole: 'pickup' });
    world.control(fox, { forward: 1 });
    world.setErrand(yak, null);
    world.change(planet, { grassDensity: 0 });
    world.set(planet, { gravityStrength: 15 });
    const snapshot = world.snapshot();
    world.remove(crate);
    run(world, 0.5);
    world.restore(snapshot);
    world.swing(fox, 2);
    world.blast([0, 10, 0], 3);
    const events = run(world, 1);
    world.remove(ball);
    const seen = [world.view(camera), world.castRay([0, 20, -5], [0, -1, 0], 30), world.hash()];
    const absent = [world.lawns(), world.standings(), world.route(), world.clippings()].flat();
    assert.deepEqual(
      [absent, world.race(), world.cutSphere([0, 10, 0], 3).blades],
      [[], undefined, 0],
    );
    assert.ok(events.length > 0);
    return [events, seen];
  };
  assert.deepEqual(await play([]), await play(ALL));
});

test("a journal takes a peer's edits of any subsystem", async () => {
  const [own, peer] = [await onFloor(), await onFloor()];
  const [sent, received] = [await own.world.journal(), await peer.world.journal()];
  for (const { world } of [own, peer]) world.step();
  for (const subsystem of ALL) CALLS[subsystem][0](own);
  own.world.step();
  received.apply(sent.edits());
  peer.world.step();
  assert.equal(peer.world.hash(), own.world.hash());
});

test('what is no list of subsystems is refused', async () => {
  for (const uses of [['gras'], ['saves'], 'grass'])
    await assert.rejects(World.create({ uses: uses as never }), {
      code: 'invalid',
      message: /"paths"/,
    });
});

test('saves load in the order of the calls, whichever waits for a subsystem', async () => {
  const source = await World.create({ uses: ['racing'] });
  source.addWalker();
  const [plain, hash] = [await source.save(), source.hash()];
  source.addRacer();
  const [withRacer, world] = [await source.save(), await World.create()];
  await Promise.all([world.load(withRacer), world.load(plain)]);
  assert.equal(world.hash(), hash);
});

test('a world that is disposed of lets go of its memory, with its parts', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const world = await World.create({ uses: ['grass'] });
  const { instance } = world as unknown as { instance: { exports: { memory: object } } };
  const memory = new WeakRef(instance.exports.memory);
  world.dispose();
  await setTimeout();
  collect();
  assert.equal(memory.deref(), undefined);
  assert.throws(() => world.step(), { code: 'disposed' });
});
