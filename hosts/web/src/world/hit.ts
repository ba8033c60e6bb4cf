import type { Results } from '../bridge/results.js';
import type { Handle, Vec3 } from '../geometry.js';

/** Where a query met something. */
export interface Hit {
  /** The mover or the object. */
  thing: Handle;
  point: Vec3;
  /** How far the ray or the capsule went, or how far away the nearest point is, in metres. */
  distance: number;
  /** The direction of the contact, which at an edge is not that of either face. */
  normal: Vec3;
  /** The normal of the flat face. */
  faceNormal: Vec3;
  /** The normal of the curve that a coarse mesh stands for. */
  smoothNormal: Vec3;
}

export function readHit(results: Results): Hit {
  return {
    thing: results.handle(),
    point: results.vector(),
    distance: results.number(),
    normal: results.vector(),
    faceNormal: results.vector(),
    smoothNormal: results.vector(),
  };
}

export function maybeHit(results: Results): Hit | undefined {
  return results.flag() ? readHit(results) : undefined;
}
