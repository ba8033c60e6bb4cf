import type { Results } from '../bridge/results.js';
import type { Handle, Vec3, Vec3Like } from '../geometry.js';
import { LawnView } from './lawn-view.js';
import { Races } from './races.js';

/** How much grass a cut took. */
export interface Harvest {
  /** How many blades are shorter for it. */
  blades: number;
  /** The length that they lost, all together, in metres. */
  length: number;
  /** The middle of those blades, for the game's loot. */
  center: Vec3;
}

/** A sword's swing round `center`, in the plane square to `up`, `degrees` wide about `facing`. */
export interface Arc {
  center: Vec3Like;
  up: Vec3Like;
  facing: Vec3Like;
  radius: number;
  degrees: number;
}

/** One blade, in world space. */
export interface Blade {
  root: Vec3;
  /** Its unit direction at rest. */
  up: Vec3;
  /** Its unit direction now. */
  direction: Vec3;
  /** Its length now, which is less after a cut. */
  height: number;
}

/** The top of a blade that was cut, to be drawn as it flies. */
export interface Clipping {
  position: Vec3;
  up: Vec3;
  velocity: Vec3;
  length: number;
}

/** Someone who moved through standing grass in the last tick. */
export interface Rustle {
  position: Vec3;
  speed: number;
}

/** Reading, cutting and blowing grass. */
export class Lawns extends Races {
  /** The objects that have grass. */
  lawns(): Handle[] {
    return this.args().call('lawns').handles();
  }

  /** Cuts every lawn with a ball, such as a blast or a mower. */
  cutSphere(center: Vec3Like, radius: number): Harvest {
    return readHarvest(this.args().vector(center).number(radius).call('cut_sphere'));
  }

  /** Cuts every lawn with a sword's swing. */
  cutArc({ center, up, facing, radius, degrees }: Arc): Harvest {
    const args = this.args().vector(center).vector(up).vector(facing);
    return readHarvest(args.number(radius).number(degrees).call('cut_arc'));
  }

  /** Sends a ring through the grass that dies away at `radius`, as from an explosion. */
  blast(center: Vec3Like, radius: number): void {
    this.args().vector(center).number(radius).call('blast');
  }

  /** Blows on the grass within `radius` of `center`, for a while. */
  blow(center: Vec3Like, direction: Vec3Like, radius: number, seconds: number): void {
    this.args().vector(center).vector(direction).number(radius).number(seconds).call('blow');
  }

  /** The tops of the blades that were cut in the last tick, or since. */
  clippings(): Clipping[] {
    return this.args().call('clippings').list(readClipping);
  }

  /** The mean length of an object's blades within `radius` of `point`, or 0. */
  grassHeight(object: Handle, point: Vec3Like, radius: number): number {
    return this.#near('grass_height', object, point, radius).number();
  }

  /** An object's blades whose roots are within `radius` of `point`. */
  blades(object: Handle, point: Vec3Like, radius: number): Blade[] {
    return this.#near('blades', object, point, radius).list(readBlade);
  }

  /** Whoever moved through an object's grass within `radius` of `point`, in the last tick. */
  rustles(object: Handle, point: Vec3Like, radius: number): Rustle[] {
    return this.#near('rustles', object, point, radius).list((results) => ({
      position: results.vector(),
      speed: results.number(),
    }));
  }

  /** The blades of an object's lawn that are near a camera, for any renderer that can draw instances. */
  lawnView(object: Handle): LawnView {
    return new LawnView(this, object);
  }

  #near(call: string, object: Handle, point: Vec3Like, radius: number): Results {
    return this.args().handle(object).vector(point).number(radius).call(call);
  }
}

function readHarvest(results: Results): Harvest {
  return { blades: results.number(), length: results.number(), center: results.vector() };
}

function readClipping(results: Results): Clipping {
  return {
    position: results.vector(),
    up: results.vector(),
    velocity: results.vector(),
    length: results.number(),
  };
}

function readBlade(results: Results): Blade {
  return {
    root: results.vector(),
    up: results.vector(),
    direction: results.vector(),
    height: results.number(),
  };
}
