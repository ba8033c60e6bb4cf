import type { Results } from '../bridge/results.js';
import type { Vec3 } from '../geometry.js';

/** Triangles for any renderer. An attribute that they lack is empty. */
export interface MeshData {
  /** A plain shape, a piece of a glTF model, or a part of a track. */
  part: 'ground' | 'model' | 'deck' | 'rail' | 'pad' | 'patch';
  positions: Float32Array;
  normals: Float32Array;
  /** On a track, x runs across from -1 to 1, or up a rail from 0 to 1, and y is metres along it. */
  uvs: Float32Array;
  /** Linear red, green and blue. */
  colors: Float32Array;
  indices: Uint32Array;
  material: MaterialData | undefined;
}

/** How a piece of a model looks. Colours are linear. */
export interface MaterialData {
  color: Vec3;
  opacity: number;
  /** The surface is there only where its opacity is at least this. */
  alphaCutoff: number;
  transparent: boolean;
  emissive: Vec3;
  metalness: number;
  roughness: number;
  texture: TextureData | undefined;
}

export type Wrap = 'repeat' | 'mirror' | 'clamp';

/** The image of a material's colour. */
export interface TextureData {
  /** The same for each use of one image in one world. `World.image` gives its file. */
  image: number;
  mimeType: string;
  wrap: [across: Wrap, down: Wrap];
  pixelated: boolean;
}

export function readMesh(results: Results): MeshData {
  return {
    part: results.text() as MeshData['part'],
    positions: results.floats(),
    normals: results.floats(),
    uvs: results.floats(),
    colors: results.floats(),
    indices: results.indices(),
    material: results.flag() ? readMaterial(results) : undefined,
  };
}

function readMaterial(results: Results): MaterialData {
  return {
    color: results.vector(),
    opacity: results.number(),
    alphaCutoff: results.number(),
    transparent: results.flag(),
    emissive: results.vector(),
    metalness: results.number(),
    roughness: results.number(),
    texture: results.flag() ? readTexture(results) : undefined,
  };
}

function readTexture(results: Results): TextureData {
  return {
    image: results.number(),
    mimeType: results.text(),
    wrap: [results.text() as Wrap, results.text() as Wrap],
    pixelated: results.flag(),
  };
}
