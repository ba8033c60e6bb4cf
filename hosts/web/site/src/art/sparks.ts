import type { Vec3 } from 'anyup';
import {
  Color,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  OctahedronGeometry,
  Vector3,
  type ColorRepresentation,
} from 'three';
import { anyDirection } from './random.js';

const MOST = 500;
const DRAG = 2.5;

export interface Burst {
  color: ColorRepresentation;
  count: number;
  /** In m/s. */
  speed: number;
  size: number;
  /** How many times as long as wide each is. */
  length?: number;
  /** A velocity that all of them share. */
  drift?: Vec3;
}

class Spark {
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  readonly size = new Vector3();
  /** From 1 down to 0. */
  life = 0;
}

/** Dust, glitter and clippings: flecks that fly, tumble and shrink away. */
export class Sparks extends InstancedMesh {
  readonly #sparks = Array.from({ length: MOST }, () => new Spark());
  readonly #pen = new Object3D();
  readonly #color = new Color();
  #next = 0;

  constructor() {
    super(new OctahedronGeometry(1), new MeshBasicMaterial(), MOST);
    this.frustumCulled = false;
    this.setColorAt(0, this.#color);
    this.update(0);
  }

  burst(at: Vec3, { color, count, speed, size, length = 1, drift }: Burst): void {
    for (let i = 0; i < count; i++) {
      const index = this.#next++ % MOST;
      const spark = this.#sparks[index] as Spark;
      spark.position.fromArray(at);
      anyDirection(Math.random, spark.velocity).multiplyScalar(speed * (0.4 + Math.random()));
      if (drift) spark.velocity.add(this.#pen.position.fromArray(drift));
      spark.size.set(size, size * length, size).multiplyScalar(0.6 + 0.8 * Math.random());
      spark.life = 1;
      this.setColorAt(index, this.#color.set(color).multiplyScalar(0.7 + 0.6 * Math.random()));
    }
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  update(seconds: number): void {
    const pen = this.#pen;
    this.#sparks.forEach((spark, index) => {
      spark.life = Math.max(spark.life - 1.3 * seconds, 0);
      spark.position.addScaledVector(
        spark.velocity.multiplyScalar(Math.exp(-DRAG * seconds)),
        seconds,
      );
      pen.position.copy(spark.position);
      pen.rotation.set(index + 6 * spark.life, 2 * index, 4 * spark.life);
      pen.scale.copy(spark.size).multiplyScalar(Math.min(2 * spark.life, 1));
      pen.updateMatrix();
      this.setMatrixAt(index, pen.matrix);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
