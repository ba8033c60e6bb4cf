import { AnyupError, type Handle, type Vec3, type World } from 'anyup';
import { Quaternion, Vector3 } from 'three';
import { SHIP } from '../scenes/circuit.js';
import { FOX, rounded, type SceneFile, type Table } from '../scenes/scene-file.js';
import type { GameScene } from './game-scene.js';

/** The player in a visitor's level. It has a table in the scene file if the level had no start for it. */
export interface Visitor {
  handle: Handle;
  camera: Handle;
  table?: Table;
}

const RIVALS = 3;
/** How many headings are tried in the search for a route. */
const ROUTE_TRIES = 2;

async function findStart({
  world,
}: GameScene): Promise<{ position: Vec3; up: Vector3; ways: Vector3[] }> {
  const position = await world.findStart();
  if (!position)
    throw new AnyupError('level', 'it has nowhere to stand; try another gravity or scale');
  const up = new Vector3(...(world.upAt(position) ?? [0, 1, 0]));
  return { position, up, ways: headings(world, position, up) };
}

function ownStart({ level }: GameScene, kind: 'walker' | 'racer'): Visitor | undefined {
  const movers = level.movers.filter((mover) => mover.kind === kind);
  return movers.find((mover) => mover.player) ?? movers[0];
}

export async function addWalker(gameScene: GameScene, file: SceneFile): Promise<Visitor> {
  const { world } = gameScene;
  const own = ownStart(gameScene, 'walker');
  if (own) {
    world.setErrand(own.handle, null);
    return own;
  }
  const {
    position,
    ways: [facing = new Vector3(0, 0, -1)],
  } = await findStart(gameScene);
  const handle = world.addWalker({ position, facing, preset: FOX.preset, height: FOX.height });
  const offset = [0, 2.8, 6];
  const table = {
    player: true,
    camera_offset: offset,
    preset: FOX.preset,
    height: FOX.height,
    position: rounded(position),
    facing: rounded(facing),
  };
  file.walker = [table];
  return { handle, table, camera: world.addFollowCamera(handle, { offset }) };
}

/** Also gives the race: the level's own, or one on a route that is found, if there is one to find. */
export async function addRacer(
  gameScene: GameScene,
  file: SceneFile,
  size: number,
): Promise<Visitor & { race: Handle | undefined }> {
  const { world, level } = gameScene;
  const own = ownStart(gameScene, 'racer');
  if (own) {
    world.setDriver(own.handle, null);
    return { ...own, race: level.race };
  }
  const topSpeed = Math.round(Math.min(Math.max(size / 7, 15), 110));
  const launch = (position: Vector3, facing: Vector3, up: Vector3) => {
    const handle = world.addRacer({
      name: SHIP.name,
      position,
      facing,
      up,
      topSpeed,
      boostDrain: SHIP.boost_drain,
    });
    const place = { position: rounded(position), facing: rounded(facing), up: rounded(up) };
    const table = {
      name: SHIP.name,
      player: true,
      top_speed: topSpeed,
      boost_drain: SHIP.boost_drain,
      ...place,
    };
    file.racer = [table];
    return { handle, table, camera: world.addChaseCamera(handle), race: level.race };
  };
  const line = world.routeAt(0);
  if (line) {
    const up = new Vector3(...(line.up ?? [0, 1, 0]));
    return launch(new Vector3(...line.position).add(up), new Vector3(...line.direction), up);
  }
  const { position, up, ways } = await findStart(gameScene);
  const hovering = new Vector3(...position).add(up);
  for (const facing of ways.slice(0, ROUTE_TRIES)) {
    const ship = launch(hovering, facing, up);
    const race = tryRace(gameScene, file, topSpeed);
    if (race) return { ...ship, race };
    world.remove(ship.camera);
    world.remove(ship.handle);
  }
  return launch(hovering, ways[0] ?? new Vector3(0, 0, -1), up);
}

function tryRace({ world }: GameScene, file: SceneFile, topSpeed: number): Handle | undefined {
  const rules = { laps: 3, countdown: 3, grid: true };
  try {
    const race = world.addRace(rules);
    file.race = rules;
    for (let i = 1; i <= RIVALS; i++) {
      const rival = { name: `Rival ${i}`, topSpeed: Math.round(topSpeed * (0.8 + 0.05 * i)) };
      world.setDriver(world.addRacer(rival));
      file.racer?.push({ name: rival.name, top_speed: rival.topSpeed, driver: 'ai' });
    }
    return race;
  } catch (error) {
    if (error instanceof AnyupError && error.code === 'noRoute') return undefined;
    throw error;
  }
}

/** Some ways to face at `position`, the one with the longest clear view first. */
function headings(world: World, position: Vec3, up: Vector3): Vector3[] {
  const count = 12;
  const first = new Vector3(0, 0, -1).applyQuaternion(
    new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), up),
  );
  const eye = new Vector3(...position).add(up);
  const room = (facing: Vector3) => {
    const clear = world.castRay(eye, facing, 200)?.distance ?? 200;
    let ahead = 0;
    while (
      ahead < clear &&
      world.castRay(eye.clone().addScaledVector(facing, ahead), up.clone().negate(), 6 + ahead / 4)
    )
      ahead += 2;
    return ahead;
  };
  const ways = Array.from({ length: count }, (_, i) =>
    first.clone().applyAxisAngle(up, (2 * Math.PI * i) / count),
  );
  return ways
    .map((facing) => ({ facing, room: room(facing) }))
    .sort((a, b) => b.room - a.room)
    .map(({ facing }) => facing);
}
