import { Vector3 } from 'three';

/** Numbers from 0 to 1 that are the same for the same seed, so that each visit sees one world. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

/** A unit vector, any as likely as another. */
export function anyDirection(roll: () => number, target = new Vector3()): Vector3 {
  return target.setFromSphericalCoords(1, Math.acos(2 * roll() - 1), 2 * Math.PI * roll());
}

/** One of `count` unit vectors that are spread evenly, from the top down. */
export function evenDirection(index: number, count: number): Vector3 {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return new Vector3().setFromSphericalCoords(
    1,
    Math.acos(1 - (2 * index + 1) / count),
    goldenAngle * index,
  );
}

/** Smooth noise from about -1 to 1, with features about one unit wide. */
export function noise({ x, y, z }: Vector3, scale: number, seed = 0): number {
  let sum = 0;
  for (let octave = 0, f = scale, weight = 0.6; octave < 3; octave++, f *= 2.13, weight /= 2) {
    const shift = seed + 1.7 * octave;
    const a = Math.sin(f * (x + 0.6 * y) + shift + 1.3 * Math.sin(f * (z - 0.4 * x) + 2 * shift));
    const b = Math.sin(f * (y - 0.7 * z) - shift + 1.3 * Math.sin(f * (x + 0.5 * z) + 3 * shift));
    sum += weight * (a * b + 0.3 * (a + b));
  }
  return sum;
}
