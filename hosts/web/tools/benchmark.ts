// One walker beside Rapier's character controller, on the same triangles and the same path.

import RAPIER from '@dimforge/rapier3d-compat';
import { World, type Vec3 } from 'anyup';

const [RADIUS, HEIGHT, SPEED, GRAVITY, DT] = [0.4, 1.8, 6, 9.81, 1 / 60];
const [TICKS, ROUNDS] = [1500, 25];
const START: Vec3 = [0, 2, -24];
const ANGLES = Float64Array.from({ length: TICKS }, (_, tick) => (2 * Math.PI * tick) / TICKS);
const [COSINES, SINES] = [ANGLES.map(Math.cos), ANGLES.map(Math.sin)];

interface Ground {
  positions: Float32Array;
  indices: Uint32Array;
}

/** A controller that takes a tick in a level direction, and then says where its feet are. */
type Stepper = (x: number, z: number) => Readonly<{ x: number; y: number; z: number }>;

/** Hills that are 100 m wide, in squares of `cell` metres. */
function hills(cell: number): Ground {
  const side = 100 / cell + 1;
  const vertices = Array.from({ length: side * side }, (_, i) => {
    const [x, z] = [(i % side) * cell - 50, Math.floor(i / side) * cell - 50];
    return [x, Math.sin(x / 4) * Math.cos(z / 5), z];
  });
  const squares = vertices
    .map((_, i) => i)
    .filter((i) => i % side < side - 1 && i < side * (side - 1));
  const corners = squares.flatMap((i) => [i, i + side, i + 1, i + 1, i + side, i + side + 1]);
  return { positions: Float32Array.from(vertices.flat()), indices: Uint32Array.from(corners) };
}

async function ours(mesh: Ground): Promise<Stepper> {
  const world = await World.create();
  world.addObject({ mesh });
  const walker = world.addWalker({ position: START, radius: RADIUS, height: HEIGHT, speed: SPEED });
  const [input, walkers, pose] = [{ toward: { x: 0, y: 0, z: 0 } }, [walker], new Float32Array(7)];
  return (x, z) => {
    input.toward.x = x;
    input.toward.z = z;
    world.control(walker, input);
    world.step();
    world.poses(walkers, 1, pose);
    return { x: pose[0] ?? 0, y: pose[1] ?? 0, z: pose[2] ?? 0 };
  };
}

/** With `steps`, its world steps too, as a game's must. Without, only its controller is timed. */
function rapier({ positions, indices }: Ground, steps: boolean): Stepper {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  const capsule = RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS);
  const collider = world.createCollider(
    capsule.setTranslation(START[0], START[1] + HEIGHT / 2, START[2]),
  );
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.4, 0.1, false);
  controller.enableSnapToGround(0.45);
  controller.setMaxSlopeClimbAngle((50 * Math.PI) / 180);
  world.step();
  let fall = 0;
  return (x, z) => {
    fall = (controller.computedGrounded() ? 0 : fall) + GRAVITY * DT;
    controller.computeColliderMovement(collider, {
      x: x * SPEED * DT,
      y: -fall * DT,
      z: z * SPEED * DT,
    });
    const [from, move] = [collider.translation(), controller.computedMovement()];
    const to = { x: from.x + move.x, y: from.y + move.y, z: from.z + move.z };
    collider.setTranslation(to);
    if (steps) world.step();
    return { x: to.x, y: to.y - HEIGHT / 2, z: to.z };
  };
}

/** Walks one circle. Gives the CPU time of a tick in µs, and the metres that were covered. */
function lap(step: Stepper): { microseconds: number; metres: number } {
  let [last, metres] = [step(0, 0), 0];
  const before = process.cpuUsage();
  for (let tick = 0; tick < TICKS; tick++) {
    const now = step(COSINES[tick] ?? 0, SINES[tick] ?? 0);
    metres += Math.sqrt((now.x - last.x) ** 2 + (now.z - last.z) ** 2);
    last = now;
  }
  const { user, system } = process.cpuUsage(before);
  if (Math.abs(last.y) > 1.5) throw new Error('a walker has left the ground');
  return { microseconds: (user + system) / TICKS, metres };
}

await RAPIER.init();
// The engine optimises WebAssembly only once that has run for a while.
for (const step of [await ours(hills(1)), rapier(hills(1), true)]) {
  for (let round = 0; round < ROUNDS; round++) lap(step);
}
for (const cell of [2, 0.5]) {
  const ground = hills(cell);
  const steppers = {
    anyup: await ours(ground),
    'Rapier, controller alone': rapier(ground, false),
    'Rapier, with its step': rapier(ground, true),
  };
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(steppers).map(lap));
  const times = rounds.map((round) => round.map(({ microseconds }) => microseconds));
  // Each ratio is of laps that ran one after the other, so a busy machine slows both alike.
  const median = (of: (laps: number[]) => number) =>
    times.map(of).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
  console.log(`hills of ${ground.indices.length / 3} triangles, medians of ${ROUNDS} laps`);
  Object.keys(steppers).forEach((name, i) => {
    const figures = [
      `${median((laps) => laps[i] ?? NaN).toFixed(1)} µs a tick`,
      `${median((laps) => (laps[i] ?? NaN) / (laps[0] ?? NaN)).toFixed(1)}x`,
      `${rounds.at(-1)?.[i]?.metres.toFixed(0) ?? ''} m walked`,
    ];
    console.log(`  ${name.padEnd(26)}${figures.map((figure) => figure.padStart(17)).join('')}`);
  });
}
