import type { Arguments } from '../bridge/arguments.js';
import type { Handle, Vec3, Vec3Like } from '../geometry.js';
import type { Core } from './core.js';
import { maybeHit, readHit, type Hit } from './hit.js';

/** What a move of the game's own needs to know of its walker. */
export interface MotorState {
  /** The centre of its capsule's lower end. Gravity is felt there, and the body pivots on it. */
  center: Vec3;
  velocity: Vec3;
  /** Its velocity without that of what carries it. */
  relativeVelocity: Vec3;
  /** The unit up that it moves by. */
  up: Vec3;
  /** The acceleration that acts on it. */
  gravity: Vec3;
  /** How far its feet are under water, or 0. */
  waterDepth: number;
  grounded: boolean;
}

/** Moves one walker for a move of the game's own. Every move is swept, so none passes through a face. */
export class Motor {
  readonly #world: Core;
  readonly #walker: Handle;

  /** @internal */
  constructor(world: Core, walker: Handle) {
    this.#world = world;
    this.#walker = walker;
  }

  /**
   * Puts the walker in a mode of the game's own, with any number. Its steps then only carry it with
   * its ground, so move it once after each.
   */
  begin(mode = 0): void {
    this.#args().maybeNumber(mode).call('set_mode');
  }

  /** Has it walk again. */
  end(): void {
    this.#args().maybeNumber(null).call('set_mode');
  }

  state(): MotorState {
    const results = this.#args().call('motor_state');
    return {
      center: results.vector(),
      velocity: results.vector(),
      relativeVelocity: results.vector(),
      up: results.vector(),
      gravity: results.vector(),
      waterDepth: results.number(),
      grounded: results.flag(),
    };
  }

  /** Keeps some of 16 numbers in the walker, so that every snapshot holds the state of the move. */
  remember(numbers: ArrayLike<number>, first = 0): void {
    const args = this.#args().number(first);
    args.list(numbers, (number) => args.number(number)).call('remember');
  }

  /** All the numbers that it remembers. */
  recall(): number[] {
    return this.#args()
      .call('recall')
      .list((results) => results.number());
  }

  /** In a `ballistic` flight it flies as a stone does, where a jump would bend round a planet. */
  setVelocity(velocity: Vec3Like, { ballistic = false } = {}): void {
    this.#args().vector(velocity).flag(ballistic).call('motor_set_velocity');
  }

  /**
   * Moves it at its velocity for a whole tick, or for `seconds`. On the ground it runs: up steps and
   * round walls. In the air it falls, by `gravityScale` times gravity, and may land.
   */
  travel({ gravityScale = 1, seconds }: { gravityScale?: number; seconds?: number } = {}): void {
    this.#args().number(gravityScale).maybeNumber(seconds).call('motor_travel');
  }

  /** Moves it at its velocity with no weight. It stays upright, and never lands. */
  float(seconds = this.#world.dt): void {
    this.#args().number(seconds).call('motor_float');
  }

  /** Takes it off the ground and moves it, sliding along what it meets. Gives how far it went. */
  slide(travel: Vec3Like): Vec3 {
    return this.#args().vector(travel).call('motor_slide').vector();
  }

  /** Lands it on ground that is within `reach` below its feet, and says whether there was any. */
  snap(reach: number): boolean {
    return this.#args().number(reach).call('motor_snap').flag();
  }

  /** Stands it along `up`, or with none against gravity. Its body rolls after that. */
  stand(up?: Vec3Like): void {
    this.#args().maybeVector(up).call('motor_stand');
  }

  /** Has it go down, or stand up if there is room. */
  crouch(down: boolean): void {
    this.#args().flag(down).call('motor_crouch');
  }

  /** Has it hold on to what a query hit, which carries it from now on. */
  hold(hit: Pick<Hit, 'thing' | 'point' | 'normal'>): void {
    this.#args().handle(hit.thing).vector(hit.point).vector(hit.normal).call('motor_hold');
  }

  letGo(): void {
    this.#args().call('motor_let_go');
  }

  /** What would first stop its capsule, if that began `offset` from where it is and moved by `travel`. */
  sweep(offset: Vec3Like, travel: Vec3Like): Hit | undefined {
    return maybeHit(this.#args().vector(offset).vector(travel).call('motor_sweep'));
  }

  /** All that is within `reach` of its capsule, nearest first. A distance is the gap. */
  contacts(reach: number): Hit[] {
    return this.#args().number(reach).call('motor_contacts').list(readHit);
  }

  #args(): Arguments {
    return this.#world.args().handle(this.#walker);
  }
}
