import { World } from 'anyup';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../expect.js';
import { ofType, onFloor, run, underPlanet } from './worlds.js';

test('a walker goes half round a planet in the time that its speed takes', async () => {
  const { world, planet, fox } = await underPlanet({ speed: 5, accelerationSeconds: 0 });
  world.control(fox, { forward: 1 });
  run(world, (Math.PI * 10) / 5);
  const state = world.mover(fox);
  near(state.position, [0, 10, 0], 0.15);
  near(state.groundNormal, [0, 1, 0], 0.02);
  near(state.speed, 5, 0.05);
  assert.deepEqual(
    [state.grounded, state.ground, state.mode, state.errand],
    [true, planet, 'walk', 'none'],
  );
});

test('a jump is as high as its setting, and its events name the ground', async () => {
  const { world, planet, fox } = await underPlanet({ jumpHeight: 2 });
  run(world, 0.1);
  world.control(fox, { jump: true });
  const rise = run(world, Math.sqrt((2 * 2) / 9.81));
  near(world.pose(fox).position, [0, -12, 0], 0.05);
  assert.equal(ofType(rise, 'jumped')[0]?.mover, fox);
  const [landing] = ofType(run(world, 1), 'landed');
  assert.equal(landing?.other, planet);
  near(landing.speed, Math.sqrt(2 * 9.81 * 2), 0.3);
});

test('a lift carries its rider', async () => {
  const { world, floor, fox } = await onFloor();
  for (let tick = 1; tick <= 60; tick++) {
    world.moveTo(floor, { x: tick / 20, y: tick / 30 - 1, z: 0 });
    world.step();
  }
  near(world.pose(fox).position, [3, 2, 0], 0.1);
});

test('a launched prop falls as a stone does', async () => {
  const world = await World.create({ hz: 240 });
  const stone = world.addProp();
  world.act(stone, 'launch', [3, 4, 0]);
  run(world, 1);
  near(world.pose(stone).position, [3, 4 - 9.81 / 2, 0], 0.05);
  near([world.ticks, world.seconds], [240, 1]);
});

test('an agent comes to its target, and a pickup goes to the one that is steered', async () => {
  const { world, fox } = await underPlanet();
  const star = world.addObject({
    position: [0, -10.5, 0],
    triggerRadius: 1,
    triggerRole: 'pickup',
  });
  const yak = world.addWalker({ position: [10, 0, 0] });
  await world.use('paths');
  world.setErrand(yak, { chase: fox });
  assert.deepEqual(
    ofType(run(world, 6), 'reached').map(({ mover, other }) => [mover, other]),
    [[fox, star]],
  );
  assert.equal(world.mover(yak).errand, 'arrived');
  near(world.pose(yak).position, world.pose(fox).position, 2.5);
  assert.equal(world.reachedBy(star)?.mover, fox);

  world.setErrand(yak, { goTo: [0, 0, 10] });
  run(world, 6);
  near(world.pose(yak).position, [0, 0, 10], 1);
});

test('a stick points the way that the camera looks', async () => {
  const { world, fox } = await onFloor();
  const camera = world.addFollowCamera(fox, { fov: 50, offset: [0, 2, 5] });
  world.look(camera, 90, 0);
  run(world, 1);
  near(world.stick(camera, 0, 1), [1, 0, 0], 0.01);
  near(world.view(camera).position, [-5, 2, 0], 0.05);
  assert.deepEqual([world.view(camera).fov, world.cameraTarget(camera)], [50, fox]);
});

test("a move of the game's own slides along a wall, and is in a snapshot", async () => {
  const { world, fox } = await onFloor();
  const wall = world.addObject({ box: [2, 10, 50], position: [4, 0, 0] });
  const motor = world.motor(fox);
  motor.begin(7);
  motor.remember([1.5, 2.5], 2);
  const snapshot = world.snapshot();
  assert.equal(motor.sweep([0, 1, 0], [10, 0, 0])?.thing, wall);
  near(motor.slide([10, 1, 5]), [3 - 0.4, 1, 5], 0.05);
  assert.equal(motor.contacts(0.1)[0]?.thing, wall);
  assert.ok(motor.snap(2) && motor.state().grounded);
  motor.end();
  world.restore(snapshot);
  assert.deepEqual([world.mover(fox).mode, world.mover(fox).ownMode], ['own', 7]);
  assert.deepEqual(motor.recall().slice(0, 4), [0, 0, 1.5, 2.5]);
});

test('queries meet a planet where geometry says', async () => {
  const { world, planet, fox } = await underPlanet();
  near(world.castRay([30, 0, 0], [-2, 0, 0])?.distance, 20);
  near(
    world.sweep({ start: [0, 0, 30], end: [0, 0, 30], radius: 2 }, [0, 0, -50])?.distance,
    18,
    0.02,
  );
  near(world.nearest([0, 15, 0])?.point, [0, 10, 0]);
  assert.equal(world.castRay([30, 0, 0], [-1, 0, 0], 19), undefined);
  assert.equal(world.castRay([0, -20, 0], [0, 1, 0])?.thing, fox);
  assert.equal(world.castRay([0, -20, 0], [0, 1, 0], Infinity, { except: fox })?.thing, planet);
  assert.deepEqual(world.overlapping({ start: [0, -10, 0], end: [0, -10, 0], radius: 1 }), [
    planet,
    fox,
  ]);
  near(world.gravityAt([0, 0, -20]), [0, 0, 9.81]);
  near(world.upAt([20, 0, 0]), [1, 0, 0]);
});

test('each field pulls toward its shape', async () => {
  const world = await World.create();
  const field = world.addObject({ gravity: 'torus', gravityRadius: 10, gravityTubeRadius: 2 });
  near(world.upAt([10, -5, 0]), [0, -1, 0]);
  world.change(field, { gravity: 'box', gravitySize: [4, 4, 4], gravityStrength: 3 });
  near(world.gravityAt([1, 1, 9]), [0, 0, -3]);
  world.change(field, {
    gravity: 'curve',
    gravityPoints: [
      [0, 0, 0],
      [9, 0, 0],
    ],
  });
  near(world.upAt([5, 0, 4]), [0, 0, 1]);
  world.change(field, { cylinder: { radius: 3, height: 4 }, gravity: 'surface' });
  near(world.castRay([0, 9, 0], [0, -1, 0])?.distance, 7);
});
