import type { Results } from '../bridge/results.js';
import type { Handle } from '../geometry.js';

/** One thing of a level, with its hints for drawing. */
export interface LevelThing {
  handle: Handle;
  name: string;
  /** Its `look`, in lower case, or nothing. */
  look: string;
  /** Its `color`, as 0xrrggbb in sRGB. */
  color: number | undefined;
}

export interface LevelObject extends LevelThing {
  /** Whether it is to be seen. Its grass is, either way. */
  drawn: boolean;
  /** Its `grass_look`, in lower case, or nothing. */
  grassLook: string;
}

export interface LevelMover extends LevelThing {
  kind: 'walker' | 'racer';
  /** Its camera, which is paused unless its script steers by that. */
  camera: Handle;
  /** Whether it is meant for the player. */
  player: boolean;
}

/** A goal or a pickup. */
export interface LevelMarker extends LevelThing {
  radius: number;
}

/** What a scene file or a model added to a world. */
export interface Level {
  title: string;
  /** The ticks per second that it asks for. */
  hz: number;
  /** How many ticks `anyup sim` runs it for. */
  ticks: number;
  race: Handle | undefined;
  /** What looked like a mistake, but did not stop the load. */
  warnings: string[];
  objects: LevelObject[];
  movers: LevelMover[];
  goals: LevelMarker[];
  pickups: LevelMarker[];
}

export function readLevel(results: Results): Level {
  const thing = (): LevelThing => ({
    handle: results.handle(),
    name: results.text(),
    look: results.text(),
    color: results.maybeNumber(),
  });
  const marker = (): LevelMarker => ({ ...thing(), radius: results.number() });
  return {
    title: results.text(),
    hz: results.number(),
    ticks: results.number(),
    race: results.maybeHandle(),
    warnings: results.texts(),
    objects: results.list(() => ({ ...thing(), drawn: results.flag(), grassLook: results.text() })),
    movers: results.list(() => ({
      ...thing(),
      kind: results.flag() ? 'racer' : 'walker',
      camera: results.handle(),
      player: results.flag(),
    })),
    goals: results.list(marker),
    pickups: results.list(marker),
  };
}
