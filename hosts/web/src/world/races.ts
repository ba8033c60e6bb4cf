import { ORIGIN, UNTURNED, type Handle, type Vec3, type Vec3Like } from '../geometry.js';
import type * as settings from '../settings.generated.js';
import type { Placement } from './objects.js';
import { Queries } from './queries.js';
import { readStanding, type Standing } from './standing.js';

export interface TrackOptions
  extends Placement, settings.TrackSettings, settings.ObjectSettings, settings.MovementSettings {
  /** What the deck passes through: plain positions, or points with a bank, a section or a pad. */
  points: readonly (Vec3Like | (settings.TrackPointSettings & { position: Vec3Like }))[];
}

/** With no `track` and no `route`, the route is found from the ground and the racers' headings. */
export interface RaceOptions extends settings.RaceSettings {
  /** A track from `addTrack`, whose middle line is the route. */
  track?: Handle;
  /** A line near the middle of any deck, in driving order. It is fitted to the deck. */
  route?: readonly Vec3Like[];
  /** Whether that line goes back to its first point. By default it does. */
  closed?: boolean;
  /** The object that the route moves with. */
  on?: Handle;
}

export interface RaceState {
  /** The time since the start signal, which is negative during the countdown. */
  time: number;
  /** The seconds in which ships can still finish, if the rules set such a limit and it has begun. */
  timeLeft: number | undefined;
  /** Whether it has ships, and all have finished or retired. */
  over: boolean;
  /** The length of a lap, in metres. */
  length: number;
  closed: boolean;
}

/** A place on the route. */
export interface RoutePoint {
  position: Vec3;
  direction: Vec3;
  /** The up of the deck, where that is known. */
  up: Vec3 | undefined;
}

/** Tracks, the race, its drivers, and what weapons do to ships. */
export class Races extends Queries {
  /** Adds a deck with rails along a spline, in a world that uses `racing`. `meshes` gives its triangles. */
  addTrack(track: TrackOptions): Handle {
    const { name = '', position = ORIGIN, rotation = UNTURNED, points, ...options } = track;
    const args = this.args().text(name).vector(position).rotation(rotation);
    args.list(points, (point) => args.options('position' in point ? point : { position: point }));
    return args.options(options).call('add_track').handle();
  }

  /** Begins the one race. Every racer enters it, now or when it is added. */
  addRace({ track, route, closed = true, on, ...rules }: RaceOptions = {}): Handle {
    const args = this.args().maybeNumber(track);
    if (args.given(route)) args.vectors(route);
    return args.flag(closed).maybeNumber(on).options(rules).call('add_race').handle();
  }

  /** The state of the race, if there is one. */
  race(): RaceState | undefined {
    const results = this.args().call('race');
    if (!results.flag()) return undefined;
    return {
      time: results.number(),
      timeLeft: results.maybeNumber(),
      over: results.flag(),
      length: results.number(),
      closed: results.flag(),
    };
  }

  /** The points of the race's route. */
  route(): Vec3[] {
    return this.args()
      .call('route')
      .list((results) => results.vector());
  }

  /** The place that is `distance` metres along the race's route. */
  routeAt(distance: number): RoutePoint | undefined {
    const results = this.args().number(distance).call('route_at');
    if (!results.flag()) return undefined;
    return { position: results.vector(), direction: results.vector(), up: results.maybeVector() };
  }

  /** How a racer is doing, if it is in the race. */
  standing(racer: Handle): Standing | undefined {
    const results = this.args().handle(racer).call('standing');
    return results.flag() ? readStanding(results) : undefined;
  }

  /** Each ship's standing, from the leader down. */
  standings(): Standing[] {
    return this.args().call('standings').list(readStanding);
  }

  /** Has an AI drive a racer, or with `null` hands it back to the game. */
  setDriver(racer: Handle, driver: settings.DriverSettings | null = {}): void {
    const args = this.args().handle(racer);
    if (args.given(driver)) args.options(driver);
    args.call('set_driver');
  }

  /** Takes a racer out of the race, or enters it again as a newcomer. */
  setRacing(racer: Handle, racing: boolean): void {
    this.args().handle(racer).flag(racing).call('set_racing');
  }

  /** Puts a racer back on the route in the next tick. */
  respawn(racer: Handle): void {
    this.args().handle(racer).call('respawn');
  }

  /** Sets how many laps a racer has done, and leaves it where it is. */
  setLaps(racer: Handle, lapsDone: number): void {
    this.args().handle(racer).number(lapsDone).call('set_laps');
  }

  /** Puts a racer at rest on the route, this many metres along it over all laps. */
  setProgress(racer: Handle, progress: number): void {
    this.args().handle(racer).number(progress).call('set_progress');
  }

  /** Sets a racer's health, from 0 to 1. At 0 it is wrecked. */
  setHealth(racer: Handle, health: number): void {
    this.args().handle(racer).number(health).call('set_health');
  }

  /** Sets what is left in a racer's boost tank, from 0 to 1. */
  setBoostLeft(racer: Handle, share: number): void {
    this.args().handle(racer).number(share).call('set_boost_left');
  }

  /** Takes away a racer's control for a while. */
  stun(racer: Handle, seconds: number): void {
    this.args().handle(racer).number(seconds).call('stun');
  }

  /** Holds a racer to a speed, in m/s. With `Infinity`, it is free again. */
  setSpeedLimit(racer: Handle, speed: number): void {
    this.args().handle(racer).number(speed).call('set_speed_limit');
  }
}
