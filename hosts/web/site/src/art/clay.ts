import {
  BufferAttribute,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type ColorRepresentation,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export type Triple = readonly [number, number, number];

/** Where a piece goes in its model. */
export interface Place {
  at?: Triple;
  size?: number | Triple;
  /** About X, Y and Z, in radians. */
  turn?: Triple;
}

/** Matt, with vertex colours, and a rim of light that lifts a shape off its background. */
export function clay(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <opaque_fragment>',
      `float rim = pow(1.0 - saturate(dot(normal, normalize(vViewPosition))), 3.0);
      outgoingLight += rim * (0.1 + diffuseColor.rgb) * vec3(0.55, 0.45, 0.6);
      $&`,
    );
  };
  return material;
}

/** Gives each vertex the colour that `choose` picks for its position. */
export function paint(
  geometry: BufferGeometry,
  choose: (at: Vector3, color: Color) => void,
): BufferGeometry {
  const positions = geometry.getAttribute('position');
  const colors = new Float32Array(3 * positions.count);
  const [at, color] = [new Vector3(), new Color()];
  for (let i = 0; i < positions.count; i++) {
    choose(at.fromBufferAttribute(positions, i), color);
    color.toArray(colors, 3 * i);
  }
  return geometry.setAttribute('color', new BufferAttribute(colors, 3));
}

/** Coloured pieces that are pressed into one mesh. Each basic piece has a radius and a height of 1. */
export class Sculpture {
  readonly #pieces: BufferGeometry[] = [];

  add(shape: BufferGeometry, color: ColorRepresentation, place: Place = {}): this {
    const { at = [0, 0, 0], size = 1, turn = [0, 0, 0] } = place;
    const scale = typeof size === 'number' ? new Vector3().setScalar(size) : new Vector3(...size);
    const rotation = new Quaternion().setFromEuler(new Euler(...turn));
    const piece = (shape.index ? shape.toNonIndexed() : shape).deleteAttribute('uv');
    const tint = new Color(color);
    piece.applyMatrix4(new Matrix4().compose(new Vector3(...at), rotation, scale));
    this.#pieces.push(paint(piece, (_, target) => target.copy(tint)));
    return this;
  }

  ball(color: ColorRepresentation, place: Place): this {
    return this.add(new SphereGeometry(1, 14, 10), color, place);
  }

  /** A ball with flat faces. */
  lump(color: ColorRepresentation, place: Place, detail = 1): this {
    const shape = new IcosahedronGeometry(1, detail);
    shape.computeVertexNormals();
    return this.add(shape, color, place);
  }

  /** Its base is at its place. */
  cone(color: ColorRepresentation, place: Place, sides = 10): this {
    return this.add(new ConeGeometry(1, 1, sides).translate(0, 0.5, 0), color, place);
  }

  /** Its base is at its place, and its top is `taper` times as wide. */
  post(color: ColorRepresentation, place: Place, taper = 1, sides = 8): this {
    return this.add(new CylinderGeometry(taper, 1, 1, sides).translate(0, 0.5, 0), color, place);
  }

  /** Builds the same on the left, with -1, and on the right, with 1. */
  both(build: (sculpture: this, side: number) => unknown): this {
    for (const side of [-1, 1]) build(this, side);
    return this;
  }

  geometry(): BufferGeometry {
    return mergeGeometries(this.#pieces);
  }

  /** A mesh whose origin is `at` in its parent. */
  mesh(at: Triple = [0, 0, 0]): Mesh {
    const mesh = new Mesh(this.geometry(), clay());
    mesh.position.set(...at);
    mesh.castShadow = true;
    return mesh;
  }
}
