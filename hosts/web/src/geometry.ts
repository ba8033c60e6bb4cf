declare const brand: unique symbol;

/** Names one thing of one world. It is a number that is never zero, and never given out twice. */
export type Handle = number & { readonly [brand]: 'Handle' };

/** A point or a direction, as anyup gives it. */
export type Vec3 = [x: number, y: number, z: number];
/** A rotation, as anyup gives it. */
export type Quat = [x: number, y: number, z: number, w: number];

/** A point or a direction: `[x, y, z]`, a typed array, or an object such as three.js's `Vector3`. */
export type Vec3Like = ArrayLike<number> | Readonly<{ x: number; y: number; z: number }>;
/** A rotation: `[x, y, z, w]`, a typed array, or an object such as three.js's `Quaternion`. */
export type QuatLike = ArrayLike<number> | Readonly<{ x: number; y: number; z: number; w: number }>;

/** Where something is. Its own up is +Y, and its forward is -Z. */
export interface Pose {
  position: Vec3;
  rotation: Quat;
}

/** All points within `radius` metres of the line from `start` to `end`. */
export interface Capsule<Point = Vec3Like> {
  start: Point;
  end: Point;
  radius: number;
}

/** The value of any setting. With `null`, an optional one is unset. */
export type SettingValue = boolean | number | string | Vec3 | null;

/** How many numbers {@link World.poses} gives for each thing: a position, and then a rotation. */
export const POSE_LENGTH = 7;

export const ORIGIN: Readonly<Vec3> = [0, 0, 0];
export const UNTURNED: Readonly<Quat> = [0, 0, 0, 1];
