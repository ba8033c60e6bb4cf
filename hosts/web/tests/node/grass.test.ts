import { LawnView } from 'anyup';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../expect.js';
import { ofType, run, underPlanet } from './worlds.js';

test('a swing takes the blades in its half circle, and a walker parts the rest', async () => {
  const { world, planet, fox } = await underPlanet();
  await world.use('grass');
  world.change(planet, { grassDensity: 200, grassHeight: 0.5 });
  run(world, 0.2);
  assert.deepEqual(world.lawns(), [planet]);
  const parted = world.blades(planet, [0.5, -10, 0], 0.2);
  assert.ok(parted.length > 0 && parted.every(({ direction, up }) => direction[0] > up[0]));

  world.swing(fox, 2);
  const [harvest] = ofType(run(world, 1 / 60), 'harvest');
  near(harvest?.amount, (200 * Math.PI * 2 ** 2) / 2, 150);
  assert.ok(world.clippings().length > 0);
  assert.ok(world.grassHeight(planet, [0, -10, -1], 0.3) < 0.35);
  near(world.grassHeight(planet, [0, -10, 1], 0.3), 0.5);
  assert.ok(world.cutSphere([10, 0, 0], 1).blades > 300);
});

test("a view's tiles hold blades that stand on the planet", async () => {
  const { world, planet } = await underPlanet();
  await world.use('grass');
  world.change(planet, { grassDensity: 10 });
  const view = world.lawnView(planet);
  const tiles: number[] = [];
  const listener = { replaced: (tile: number) => tiles.push(tile), bent: () => {} };
  while (view.update({ position: [0, -12, 0] }, 0, listener) && !view.isComplete);
  const instances = new Float32Array(LawnView.TILE * LawnView.INSTANCE_LENGTH);
  assert.ok(tiles.length > 0);
  for (const tile of tiles) {
    view.readInstances(tile, instances);
    near([Math.hypot(...instances.subarray(0, 3)), instances[3]], [10, 0.5]);
  }
  world.remove(planet);
  assert.equal(view.update({ position: [0, 0, 0] }, 0, listener), false);
});
