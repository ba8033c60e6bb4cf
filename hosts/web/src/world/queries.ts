import type { Arguments } from '../bridge/arguments.js';
import type { Capsule, Handle, Vec3, Vec3Like } from '../geometry.js';
import { Cameras } from './cameras.js';
import { maybeHit, type Hit } from './hit.js';

/** What a query sees. By default, all ground and every mover that is not paused. */
export interface Filter {
  /** A bit for each layer that counts. */
  layers?: number;
  /** Whether walkers, racers and props count. */
  movers?: boolean;
  /** A mover or an object that does not count, such as whoever is looking. */
  except?: Handle;
}

/** Rays, sweeps, overlaps, nearest points and gravity. */
export class Queries extends Cameras {
  /** The first thing that a ray meets within `length` metres. */
  castRay(
    origin: Vec3Like,
    direction: Vec3Like,
    length = Infinity,
    filter?: Filter,
  ): Hit | undefined {
    const args = this.args().vector(origin).vector(direction).number(length);
    return maybeHit(filtered(args, filter).call('cast_ray'));
  }

  /** The first thing that a capsule touches as it moves by `travel`. */
  sweep(capsule: Capsule, travel: Vec3Like, filter?: Filter): Hit | undefined {
    return maybeHit(filtered(this.args().capsule(capsule).vector(travel), filter).call('sweep'));
  }

  /** The point that is nearest to `point`, if one is within `reach` metres. */
  nearest(point: Vec3Like, reach = Infinity, filter?: Filter): Hit | undefined {
    return maybeHit(filtered(this.args().vector(point).number(reach), filter).call('nearest'));
  }

  /** All that a capsule touches or lies in, from the oldest on. */
  overlapping(capsule: Capsule, filter?: Filter): Handle[] {
    return filtered(this.args().capsule(capsule), filter).call('overlapping').handles();
  }

  /** The acceleration at a point, in m/s². */
  gravityAt(point: Vec3Like, target?: Vec3): Vec3 {
    return this.args().vector(point).call('gravity_at').vector(target);
  }

  /** The unit direction against gravity at a point, unless nothing pulls there. */
  upAt(point: Vec3Like, target?: Vec3): Vec3 | undefined {
    return this.args().vector(point).call('up_at').maybeVector(target);
  }
}

function filtered(args: Arguments, filter: Filter | undefined): Arguments {
  return args
    .maybeNumber(filter?.layers)
    .flag(filter?.movers ?? true)
    .maybeNumber(filter?.except);
}
