import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  Vector3,
  type Object3D,
} from 'three';

const JOINTS = 14;
const JOINT_SECONDS = 1 / 50;
const HALF_WIDTH = 0.04;
const point = new Vector3();

/** A ribbon of light that a point of an object leaves behind, in world space. */
export class Trail extends Mesh {
  readonly #positions = new BufferAttribute(new Float32Array(6 * JOINTS), 3);
  #age = 0;
  #isNew = true;

  constructor(
    readonly source: Object3D,
    readonly origin: Vector3,
    color: Color,
  ) {
    const look = {
      vertexColors: true,
      side: DoubleSide,
      blending: AdditiveBlending,
      transparent: true,
      depthWrite: false,
    };
    super(new BufferGeometry(), new MeshBasicMaterial(look));
    const joints = Array.from({ length: JOINTS }, (_, i) => i);
    const fade = (i: number) =>
      color
        .clone()
        .multiplyScalar((1 - i / (JOINTS - 1)) ** 2)
        .toArray();
    this.geometry.setAttribute('position', this.#positions);
    this.geometry.setAttribute(
      'color',
      new BufferAttribute(Float32Array.from(joints.flatMap((i) => [...fade(i), ...fade(i)])), 3),
    );
    this.geometry.setIndex(
      joints.slice(1).flatMap((i) => [-2, -1, 0, 0, -1, 1].map((corner) => 2 * i + corner)),
    );
    this.frustumCulled = false;
  }

  /** With `anew`, it begins again where its source is. */
  extend(seconds: number, anew: boolean): void {
    const { array } = this.#positions;
    this.#age += seconds;
    if (this.#age >= JOINT_SECONDS) {
      array.copyWithin(6, 0);
      this.#age = 0;
    }
    this.source.updateMatrix();
    for (let vertex = 0; vertex < (anew || this.#isNew ? 2 * JOINTS : 2); vertex++) {
      point.copy(this.origin).x += vertex % 2 ? HALF_WIDTH : -HALF_WIDTH;
      point.applyMatrix4(this.source.matrix).toArray(array, 3 * vertex);
    }
    this.#isNew = false;
    this.#positions.needsUpdate = true;
  }
}
