import { Arguments } from '../bridge/arguments.js';
import type { Instance } from '../bridge/instance.js';
import { SUBSYSTEMS, type Subsystem } from '../bridge/parts.js';
import { DisposableBase } from '../disposal.js';
import { AnyupError } from '../error.js';
import type { Vec3Like } from '../geometry.js';
import { readEvents, type WorldEvent } from './events.js';

/** The stages of a tick, in their order. */
export type TickStage =
  'objects' | 'steer' | 'move' | 'part' | 'race' | 'grass' | 'triggers' | 'cameras';

/** What a game does round each tick of {@link World.advance}. */
export interface TickHooks {
  /** The place to control movers. */
  beforeTick?: (() => void) | undefined;
  /** The place to read events. */
  afterTick?: (() => void) | undefined;
}

/** A longer frame, as after a hidden tab, is cut to this many seconds. */
const LONGEST_FRAME = 0.25;

/** A world's time. The classes that extend this each add one subject, and `World` is the last. */
export class Core extends DisposableBase {
  /** @internal */
  readonly instance: Instance;
  readonly #arguments: Arguments;
  protected tickLength = 1 / 60;
  /** The seconds that have passed, and that no tick has covered yet. */
  #accumulator = 0;
  /** The last level or save that is being loaded. */
  #lastLoad: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(instance: Instance) {
    super();
    this.instance = instance;
    this.#arguments = new Arguments(instance);
  }

  /** The length of a tick, in seconds. */
  get dt(): number {
    return this.tickLength;
  }

  /** How many ticks have begun. */
  get ticks(): number {
    return this.args().call('clock').number();
  }

  /** The time at the end of the latest tick. */
  get seconds(): number {
    const results = this.args().call('clock');
    results.number();
    return results.number();
  }

  /** Loads more subsystems, beside those that it `uses` since it was created. */
  async use(...subsystems: Subsystem[]): Promise<void> {
    await Promise.all(checkSubsystems(subsystems).map((it) => this.instance.link(it)));
    for (const subsystem of subsystems) this.args().word(subsystem).call('provide');
  }

  /** Runs one tick, or the rest of one that {@link stepTo} began. */
  step(dt = this.tickLength): void {
    this.args().number(dt).run(this.instance.exports.step);
  }

  /** Runs a tick up to `stage`, and stops before that, for the game to read and edit the world. */
  stepTo(stage: TickStage, dt = this.tickLength): void {
    this.args().word(stage).number(dt).call('step_to');
  }

  /**
   * Runs as many ticks as fit in a frame of `seconds`, or in a quarter of a second if that is less.
   * Gives the `share` at which to draw {@link World.poses} and {@link World.view}.
   */
  advance(seconds: number, hooks?: TickHooks): number {
    if (seconds > 0)
      this.#accumulator += Math.min(seconds, Math.max(LONGEST_FRAME, this.tickLength));
    while (this.#accumulator >= this.tickLength) {
      this.#accumulator -= this.tickLength;
      hooks?.beforeTick?.();
      this.step();
      hooks?.afterTick?.();
    }
    return this.#accumulator / this.tickLength;
  }

  /** What happened in the last tick. */
  events(): readonly WorldEvent[] {
    return readEvents(this.args().call('events'));
  }

  /** A hash of what the simulation has done. Peers that agree give the same, as `anyup sim` does. */
  hash(): string {
    return this.args().call('hash').text();
  }

  /**
   * Sets the acceleration wherever no field reaches. With `null`, nothing falls there, unless the
   * world has no field at all.
   */
  setDefaultGravity(acceleration: Vec3Like | null): void {
    this.args().maybeVector(acceleration).call('set_default_gravity');
  }

  /** Frees all of its memory. The garbage collector does that too, for a world that is let go. */
  dispose(): void {
    this.instance.release();
    this.#arguments.release();
  }

  /** @internal */
  args(): Arguments {
    return this.#arguments.begin();
  }

  /**
   * Each level or save waits for the one before. Levels share the module's one table of files, and
   * what a world holds must not depend on how soon a download ends.
   */
  protected inTurn<T>(load: () => Promise<T>): Promise<T> {
    const loaded = this.#lastLoad.then(load);
    this.#lastLoad = loaded.catch(() => undefined);
    return loaded;
  }

  /**
   * Makes a call, and makes it again with each subsystem for want of which it is refused.
   * @internal
   */
  async withSubsystems<T>(call: () => T): Promise<T> {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof AnyupError) || error.missing.length === 0) throw error;
      await this.use(...error.missing);
      return this.withSubsystems(call);
    }
  }
}

/** Gives a list of subsystems back, unless it is anything else. */
export function checkSubsystems(given: readonly Subsystem[]): readonly Subsystem[] {
  const list: unknown = given;
  if (Array.isArray(list) && given.every((it) => SUBSYSTEMS.includes(it))) return given;
  const [known, found] = [JSON.stringify(SUBSYSTEMS), JSON.stringify(given)];
  throw new AnyupError('invalid', `a world can use any of ${known}, but was given ${found}`);
}
