import type { Results } from '../bridge/results.js';
import type { Handle, Pose, Vec3 } from '../geometry.js';

const MODES = ['walk', 'dash', 'glide', 'hang', 'pullUp', 'climb', 'swim', 'own'] as const;
const ERRAND_STATES = ['none', 'moving', 'arrived', 'unreachable', 'falling'] as const;

/** A walker, a racer or a prop, as it is now. Draw it where `poses` says. */
export interface MoverState extends Pose {
  velocity: Vec3;
  /** Its speed without that of what carries it, in m/s. */
  speed: number;
  /** Whether it was teleported or respawned in the last tick, or since. */
  teleported: boolean;
  grounded: boolean;
  /** What it stands, hovers or lies on. */
  ground: Handle | undefined;
  /** The normal of a walker's or a racer's ground, or zero. */
  groundNormal: Vec3;
  /** The `groundTag` of a walker's ground. */
  groundTag: number;
  /** The move that a walker is in. Other movers are always in `walk`. */
  mode: (typeof MODES)[number];
  /** The number of a mode of the game's own. */
  ownMode: number;
  crouching: boolean;
  /** How a walker's errand is going. */
  errand: (typeof ERRAND_STATES)[number];
  /** A racer's, from 1 (whole) to 0 (wrecked). */
  health: number;
  /** What is left in a racer's boost tank, from 0 to 1. */
  boostLeft: number;
  boosting: boolean;
}

/** Fills `state`, and keeps any arrays that it has. */
export function readMover(results: Results, state: Partial<MoverState>): MoverState {
  state.position = results.vector(state.position);
  state.rotation = results.rotation(state.rotation);
  state.velocity = results.vector(state.velocity);
  state.speed = results.number();
  state.teleported = results.flag();
  state.grounded = results.flag();
  state.ground = results.maybeHandle();
  state.groundNormal = results.vector(state.groundNormal);
  state.groundTag = results.number();
  state.mode = results.among(MODES);
  state.ownMode = results.number();
  state.crouching = results.flag();
  state.errand = results.among(ERRAND_STATES);
  state.health = results.number();
  state.boostLeft = results.number();
  state.boosting = results.flag();
  return state as MoverState;
}
