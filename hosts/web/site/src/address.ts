import type { Subsystem } from 'anyup';

/** The site's games, each with the subsystems that its scene needs, so that they can be fetched ahead. */
export const USES = {
  planets: ['grass', 'paths'],
  race: ['racing'],
  meadow: ['grass', 'paths'],
} satisfies Record<string, Subsystem[]>;

export type GameName = keyof typeof USES;

/** The game and the tuning that an address names, such as `#race?racer.topSpeed=200`. */
export function readAddress(address: string): { game: GameName; query: string | undefined } {
  const [name = '', query] = new URL(address).hash.slice(1).split('?');
  return { game: Object.hasOwn(USES, name) ? (name as GameName) : 'planets', query };
}
