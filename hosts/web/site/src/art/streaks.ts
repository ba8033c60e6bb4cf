import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
} from 'three';
import { seededRandom } from './random.js';

const COUNT = 70;
const DEPTH = 90;

/** Lines of air that rush past the camera that they hang from. */
export class Streaks extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #ends = new BufferAttribute(new Float32Array(6 * COUNT), 3);
  #travel = 0;

  constructor() {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({
        color: '#cfe8ff',
        blending: AdditiveBlending,
        transparent: true,
        depthWrite: false,
      }),
    );
    const roll = seededRandom(COUNT);
    for (let i = 0; i < 2 * COUNT; i += 2) {
      const [angle, radius] = [2 * Math.PI * roll(), 5 + 9 * roll()];
      for (const end of [i, i + 1])
        this.#ends.setXY(end, 1.4 * radius * Math.cos(angle), radius * Math.sin(angle));
    }
    this.geometry.setAttribute('position', this.#ends);
    this.frustumCulled = false;
  }

  update(speed: number, seconds: number): void {
    this.#travel += speed * seconds;
    this.material.opacity = 0.55 * MathUtils.smoothstep(speed, 50, 170);
    for (let i = 0; i < COUNT; i++) {
      const z = ((this.#travel + (DEPTH * i) / COUNT) % DEPTH) - DEPTH;
      this.#ends.setZ(2 * i, z).setZ(2 * i + 1, z - 0.06 * speed);
    }
    this.#ends.needsUpdate = true;
  }
}
