import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, underPlanet } from './worlds.js';

test('a snapshot brings back what was removed, and the same ticks follow', async () => {
  const { world, fox } = await underPlanet();
  world.control(fox, { forward: 1, jump: true });
  run(world, 0.5);
  const snapshot = world.snapshot();
  run(world, 1);
  const hash = world.hash();
  world.remove(fox);
  assert.deepEqual(world.restore(snapshot), { missing: [] });
  run(world, 1);
  assert.equal(world.hash(), hash);
});

test('a save is of the moment of its call, and loads in another world', async () => {
  const [first, second] = [await underPlanet(), await underPlanet()];
  first.world.control(first.fox, { right: 1 });
  run(first.world, 1);
  const saving = first.world.save();
  run(first.world, 1);
  await second.world.load(await saving);
  run(second.world, 1);
  assert.equal(second.world.hash(), first.world.hash());
  await assert.rejects(second.world.load((await saving).slice(0, 99)), { code: 'save' });
  assert.throws(() => second.world.restore(first.world.snapshot()), { code: 'save' });
});

test('a peer that applies the edits keeps in step', async () => {
  const [own, peer] = [await underPlanet(), await underPlanet()];
  for (const { world } of [own, peer]) world.step();
  const [sent, received] = [await own.world.journal(), await peer.world.journal()];
  for (let tick = 0; tick < 60; tick++) {
    own.world.control(own.fox, { forward: Math.sin(tick), jump: tick > 30 });
    if (tick === 9) own.world.addProp({ position: [0, 15, 0], velocity: [1, 0, 0] });
    own.world.step();
    assert.equal(received.apply(sent.edits()).length, tick === 9 ? 1 : 0);
    peer.world.step();
  }
  assert.equal(peer.world.hash(), own.world.hash());
});
