import { Vector3, type BufferGeometry, type Camera, type Object3D } from 'three';

/** No blade or flower of the site is taller, in metres. */
const TALLEST = 1.3;
const eye = new Vector3();

/** Leaves out the tiles of `grass` that the ball it grows on hides, which is most of them. */
export function cullBehindHorizon(grass: Object3D, radius: number, camera: Camera): void {
  grass.worldToLocal(eye.copy(camera.position));
  const inSight =
    Math.acos(Math.min(radius / eye.length(), 1)) + Math.acos(radius / (radius + TALLEST));
  for (const tile of grass.children as (Object3D & { geometry?: BufferGeometry })[]) {
    const bounds = tile.geometry?.boundingSphere;
    if (!bounds) continue;
    const distance = bounds.center.length();
    const spread = bounds.radius < distance ? Math.asin(bounds.radius / distance) : Math.PI;
    if (bounds.center.angleTo(eye) - spread < inSight) tile.layers.enable(0);
    else tile.layers.disable(0);
  }
}
