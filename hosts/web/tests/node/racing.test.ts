import { World, type Vec3 } from 'anyup';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../expect.js';
import { ofType, run } from './worlds.js';

const RADIUS = 150;
const RING = Array.from({ length: 16 }, (_, i): Vec3 => [
  RADIUS * Math.cos((i * Math.PI) / 8),
  0,
  -RADIUS * Math.sin((i * Math.PI) / 8),
]);

test('the faster driver wins a race on a track, in the time that its speed takes', async () => {
  const world = await World.create({ uses: ['racing'] });
  const track = world.addTrack({ points: RING, width: 20 });
  const ships = [40, 60].map((topSpeed) => world.addRacer({ topSpeed }));
  world.addRace({ track, laps: 2, countdown: 1, grid: true });
  for (const ship of ships) world.setDriver(ship);
  near([world.race()?.time, world.race()?.length], [-1, 2 * Math.PI * RADIUS], 1);
  const events = run(world, 55);
  const [first, second] = world.standings();
  assert.deepEqual(
    [first?.racer, second?.racer, first?.lapsDone, world.race()?.over],
    [ships[1], ships[0], 2, true],
  );
  near(first?.bestLap, (2 * Math.PI * RADIUS) / 60, 1.2);
  assert.equal(ofType(events, 'finished').length, 2);
  assert.equal(
    ofType(events, 'lap').filter(({ mover }) => mover === ships[1])[1]?.amount,
    first?.lastLap,
  );
});

test("a route is found on a track's own triangles", async () => {
  const maker = await World.create({ uses: ['racing'] });
  const meshes = maker.meshes(
    maker.addTrack({ points: RING.map((position, i) => ({ position, boost: i === 3 ? 50 : 0 })) }),
  );
  assert.deepEqual(meshes.map(({ part }) => part).sort(), ['deck', 'pad', 'rail']);
  const world = await World.create({ uses: ['racing'] });
  for (const mesh of meshes) world.addObject({ mesh });
  const ship = world.addRacer({ position: [RADIUS, 1, 0] });
  world.addRace();
  near(world.race()?.length, 2 * Math.PI * RADIUS, 60);
  near(world.routeAt(0)?.direction, [0, 0, -1], 0.2);

  world.setSpeedLimit(ship, 10);
  world.setHealth(ship, 0.5);
  world.control(ship, { throttle: 1 });
  run(world, 5);
  near([world.mover(ship).speed, world.mover(ship).health], [10, 0.5], 0.2);
  world.setProgress(ship, 300);
  near(world.standing(ship)?.progress, 300, 5);
});
