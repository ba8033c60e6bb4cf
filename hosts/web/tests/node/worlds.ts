import { World, type EventType, type Handle, type WalkerOptions, type WorldEvent } from 'anyup';

/** Steps for `seconds`, and gives all that happened. */
export function run(world: World, seconds: number): WorldEvent[] {
  return Array.from({ length: Math.round(seconds / world.dt) }, () => {
    world.step();
    return world.events();
  }).flat();
}

export const ofType = (events: WorldEvent[], wanted: EventType) =>
  events.filter(({ type }) => type === wanted);

/** A walker under a planet of radius 10 m, where its up is -Y. */
export async function underPlanet(
  options: WalkerOptions = {},
): Promise<{ world: World; planet: Handle; fox: Handle }> {
  const world = await World.create();
  const planet = world.addObject({ name: 'planet', sphere: 10, gravity: 'point' });
  return {
    world,
    planet,
    fox: world.addWalker({ name: 'fox', position: [0, -10, 0], ...options }),
  };
}

/** A walker on a wide floor whose top is at y = 0. */
export async function onFloor(
  options: WalkerOptions = {},
): Promise<{ world: World; floor: Handle; fox: Handle }> {
  const world = await World.create();
  const floor = world.addObject({ box: [200, 2, 200], position: [0, -1, 0] });
  return { world, floor, fox: world.addWalker(options) };
}
