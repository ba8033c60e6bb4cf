import { stringify } from 'smol-toml';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

/** One table of a scene file, such as an `[[object]]`. */
export type Table = Record<string, unknown>;

/** A scene file as data, so that it can be built in code and tuned. */
export interface SceneFile {
  title: string;
  race?: Table;
  object: Table[];
  track?: Table[];
  walker?: Table[];
  racer?: Table[];
  pickup?: Table[];
}

export const textOf = (scene: SceneFile): string => stringify(scene);

/** To the centimetre, which keeps a copied file readable. */
export const rounded = (numbers: Iterable<number>): number[] =>
  Array.from(numbers, (it) => Number(it.toFixed(2)));

/** The keys that stand something at `position`, along `up`. */
function standing(position: Vector3, up: Vector3): Table {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), up);
  const { x, y, z } = new Euler().setFromQuaternion(turn, 'ZYX');
  return { position: rounded(position), rotation: rounded([x, y, z].map(MathUtils.radToDeg)) };
}

/** Something to walk round. It is on layer 2, which the player bumps into and the camera does not. */
export function prop(
  look: string,
  height: number,
  position: Vector3,
  up: Vector3,
  color?: string,
): Table {
  const width = { mushroom: 0.16, crystal: 0.2 }[look] ?? 0.07;
  const shape =
    look === 'rock' ? { sphere: height } : { capsule: rounded([width * height, 2 * height]) };
  return { look, ...shape, ...standing(position, up), layers: 2, ...(color && { color }) };
}

/** Flowers of one colour all over a shape. */
export function flowers(
  shape: Table,
  color: string,
  density: number,
  height: number,
  seed: number,
): Table {
  const grass = { grass: density, grass_look: 'flowers', grass_height: height, grass_seed: seed };
  return {
    name: 'flowers',
    ...shape,
    solid: false,
    drawn: false,
    color,
    ...grass,
    grass_lean: 14,
    grass_height_spread: 0.2,
    grass_stubble: 0,
  };
}

export const FOX = {
  name: 'fox',
  player: true,
  preset: 'platformer',
  height: 1.5,
  grass_reach: 1.3,
  camera_layers: 1,
} as const;
