import type { Arguments } from '../bridge/arguments.js';
import { ORIGIN, type Handle, type QuatLike, type Vec3Like } from '../geometry.js';
import type * as settings from '../settings.generated.js';
import { Motor } from './motor.js';
import { readMover, type MoverState } from './mover-state.js';
import { Objects } from './objects.js';

/** Where and how a mover begins. */
export interface Start {
  /** A walker's feet, or the centre of a racer or a prop. */
  position?: Vec3Like;
  /** The way that it faces, which need not be square to its up. By default, -Z. */
  facing?: Vec3Like;
  /** Its speed along `facing`, in m/s. */
  startSpeed?: number;
  /** Has it face along this, and move at it, in m/s. */
  velocity?: Vec3Like;
  /** A name that no other mover has, for saves and `find`. */
  name?: string;
  /** The seed of its agent's chance choices. */
  seed?: number;
}

interface Upright {
  /** Its up at the start. By default, +Y. */
  up?: Vec3Like;
}

export interface WalkerOptions extends Start, settings.WalkerSettings {}
export interface RacerOptions extends Start, Upright, settings.RacerSettings {}
export interface PropOptions extends Start, Upright, settings.PropSettings {}

/**
 * What `act` does with its vector.
 *
 * | action | effect |
 * |---|---|
 * | `launch` | throws it at this velocity, relative to its ground |
 * | `velocity` | sets its velocity |
 * | `shove` | adds to its velocity |
 * | `bounce` | makes its speed along this equal to it, and gives a walker its air jumps back |
 * | `accelerate` | speeds it up by this many m/s² for one tick |
 * | `drift` | moves a walker at this velocity for one tick, on top of its own move |
 */
export type Action = 'launch' | 'velocity' | 'shove' | 'bounce' | 'accelerate' | 'drift';

/** What a walker does by itself. With `on`, its points are in the frame of that mover or object. */
export type Errand = (
  | { chase: Handle }
  | { flee: Handle }
  | { goTo: Vec3Like }
  | { patrol: readonly Vec3Like[] }
  | { wander: number; home: Vec3Like }
) & { on?: Handle };

/** Walkers, racers and props. */
export class Movers extends Objects {
  /** Adds a character, upright in the gravity at its start. Add its ground and fields first. */
  addWalker(options: WalkerOptions = {}): Handle {
    return writeMover(this.args(), options).call('add_walker').handle();
  }

  /** Adds a hovering ship, in a world that uses `racing`. If there is a race, it enters that. */
  addRacer({ up, ...options }: RacerOptions = {}): Handle {
    return writeMover(this.args(), options, up).call('add_racer').handle();
  }

  /** Adds a light ball: a rock, a shell, a coin or a missile. */
  addProp({ up, ...options }: PropOptions = {}): Handle {
    return writeMover(this.args(), options, up).call('add_prop').handle();
  }

  /**
   * Sets all the sticks and buttons of a walker or a racer; those that are left out are let go.
   * They hold until the next call, and a button that is down only between two ticks still counts.
   * This ends the mover's script, if its scene file gave it one.
   */
  control(mover: Handle, input: settings.WalkerInput | settings.RacerInput): void {
    this.args().handle(mover).options(input).run(this.instance.exports.control);
  }

  /** Holds an input in place of the game's and the AI's, as a replay does. `null` hands it back. */
  overrule(mover: Handle, input: settings.WalkerInput | settings.RacerInput | null): void {
    const args = this.args().handle(mover);
    if (args.given(input)) args.options(input);
    args.call('overrule');
  }

  /** Does something to a mover just before its next step. */
  act(mover: Handle, action: Action, vector: Vec3Like): void {
    this.args().handle(mover).word(action).vector(vector).call('push');
  }

  /** Throws a mover just before its next step, and takes away its control for a while. */
  knockBack(mover: Handle, velocity: Vec3Like, seconds = 0.5): void {
    this.args().handle(mover).vector(velocity).number(seconds).call('knock_back');
  }

  /** Has a mover cut the grass in front of it in the next tick. A `harvest` event tells how much. */
  swing(mover: Handle, radius: number, degrees = 180): void {
    this.args().handle(mover).number(radius).number(degrees).call('swing');
  }

  /** Turns a mover at once, with the velocity that it has. */
  face(mover: Handle, rotation: QuatLike): void {
    this.args().handle(mover).rotation(rotation).call('face');
  }

  /** Moves a mover and changes nothing else. The move is not swept. */
  shift(mover: Handle, offset: Vec3Like): void {
    this.args().handle(mover).vector(offset).call('shift');
  }

  /** Puts a mover where a server says that it is. Its camera does not cut. */
  pin(mover: Handle, position: Vec3Like, rotation: QuatLike, velocity: Vec3Like): void {
    this.args().handle(mover).vector(position).rotation(rotation).vector(velocity).call('pin');
  }

  /**
   * Has a walker find its own way, in a world that uses `paths`, or with `null` hands it back. The
   * game's buttons still count.
   */
  setErrand(walker: Handle, errand: Errand | null): void {
    const args = this.args().handle(walker);
    if (args.given(errand)) writeErrand(args, errand).maybeNumber(errand.on);
    args.call('set_errand');
  }

  /** The state of a mover. Given the last one as `target`, it fills that anew. */
  mover(mover: Handle, target?: MoverState): MoverState {
    return readMover(this.args().handle(mover).call('mover_state'), target ?? {});
  }

  /** A walker's motor, for a move of the game's own. */
  motor(walker: Handle): Motor {
    return new Motor(this, walker);
  }
}

function writeMover(args: Arguments, options: Start, up?: Vec3Like): Arguments {
  const { position = ORIGIN, facing, startSpeed = 0, velocity, name, seed, ...tuning } = options;
  if (args.vector(position).maybeVector(facing).maybeVector(up).number(startSpeed).given(name)) {
    args.text(name);
  }
  return args.maybeNumber(seed).maybeVector(velocity).options(tuning);
}

function writeErrand(args: Arguments, errand: Errand): Arguments {
  const given: object = errand;
  if ('chase' in errand) return args.word('chase').handle(errand.chase);
  if ('flee' in errand) return args.word('flee').handle(errand.flee);
  if ('goTo' in errand) return args.word('goTo').vector(errand.goTo);
  if ('patrol' in errand) return args.word('patrol').vectors(errand.patrol);
  if ('wander' in errand) return args.word('wander').number(errand.wander).vector(errand.home);
  return args.word(Object.keys(given).join());
}
