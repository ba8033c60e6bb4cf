import type { Results } from '../bridge/results.js';
import type { Handle, Vec3 } from '../geometry.js';

/** In the order of `NoticeKind`'s numbers, which never change. */
const EVENT_TYPES = [
  'landed',
  'leftGround',
  'jumped',
  'dashed',
  'hitWall',
  'hitCeiling',
  'pushed',
  'bounced',
  'changedField',
  'changedMode',
  'crushed',
  'onPad',
  'damaged',
  'wrecked',
  'cameToRest',
  'contact',
  'lap',
  'finished',
  'respawned',
  'cutCourse',
  'timedOut',
  'entered',
  'exited',
  'reached',
  'harvest',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

/** One thing that happened to one mover. Each of the two movers in a `contact` gets one. */
export interface WorldEvent {
  type: EventType;
  mover: Handle;
  /** The ground, the other mover or the trigger, if there is one. */
  other: Handle | undefined;
  /** Where the two touched, or the middle of a harvest. */
  point: Vec3;
  /** The unit direction in which the mover was pushed, if it was. */
  normal: Vec3;
  /** How fast the two were closing, in m/s. */
  speed: number;
  /** The seconds of a lap, the health that was lost, or the number of blades that were cut. */
  amount: number;
}

const NO_EVENTS: readonly WorldEvent[] = Object.freeze([]);

export function readEvents(results: Results): readonly WorldEvent[] {
  if (!results.flag()) return NO_EVENTS;
  const events = [];
  do {
    events.push({
      type: results.among(EVENT_TYPES),
      mover: results.handle(),
      other: results.maybeHandle(),
      point: results.vector(),
      normal: results.vector(),
      speed: results.number(),
      amount: results.number(),
    });
  } while (results.flag());
  return events;
}
