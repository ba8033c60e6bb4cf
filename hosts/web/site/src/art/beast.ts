import type { MoverState } from 'anyup';
import { Color, Group, MathUtils, type ColorRepresentation, type Object3D } from 'three';
import { Sculpture } from './clay.js';
import { seededRandom, evenDirection } from './random.js';
import { CREAM, INK, ROSE } from './palette.js';

const TUFTS = 26;

/** A shaggy animal on four legs: a yak with horns, or a sheep without. */
export class Beast extends Group {
  readonly #trunk = new Group();
  readonly #head: Object3D;
  readonly #legs: Object3D[];
  #stride = 0;
  #pace = 0;
  #dazed = 0;

  constructor(color: ColorRepresentation, kind: 'yak' | 'sheep') {
    super();
    const roll = seededRandom(TUFTS);
    const coat = new Sculpture().ball(color, { at: [0, 0.85, 0], size: [0.55, 0.5, 0.68] });
    for (let i = 0; i < TUFTS; i++) {
      const { x, y, z } = evenDirection(i, TUFTS);
      const shade = new Color(color).offsetHSL(0, 0, 0.05 * y + 0.03 * roll());
      coat.lump(shade, { at: [0.42 * x, 0.85 + 0.36 * y, 0.55 * z], size: 0.24 + 0.08 * roll() });
    }
    this.#head = head(color, kind);
    this.#legs = [0, 1, 2, 3].map((i) =>
      new Sculpture()
        .post(INK, { at: [0, -0.5, 0], size: [0.1, 0.5, 0.1] }, 1.3)
        .mesh([i % 2 ? 0.27 : -0.27, 0.5, i < 2 ? -0.33 : 0.33]),
    );
    this.add(this.#trunk.add(coat.mesh(), this.#head, ...this.#legs));
    this.scale.setScalar(kind === 'yak' ? 1.1 : 0.85);
  }

  get isDazed(): boolean {
    return this.#dazed > 0;
  }

  /** Flattens it for a while. */
  daze(seconds: number): void {
    this.#dazed = seconds;
  }

  animate({ speed }: MoverState, seconds: number): void {
    const pace = (this.#pace = MathUtils.damp(this.#pace, Math.min(speed / 3, 1), 8, seconds));
    const stride = (this.#stride += seconds * (2 + 10 * pace));
    this.#dazed -= seconds;
    const height = MathUtils.damp(this.#trunk.scale.y, this.isDazed ? 0.55 : 1, 14, seconds);
    this.#trunk.scale.set(height ** -0.4, height, height ** -0.4);
    this.#trunk.position.y = 0.12 * pace * Math.abs(Math.sin(stride));
    this.#trunk.rotation.set(0.08 * pace * Math.sin(2 * stride), 0, 0.06 * pace * Math.sin(stride));
    this.#head.rotation.set(
      (pace - 1) * (0.35 + 0.2 * Math.sin(stride)),
      0,
      this.isDazed ? 0.4 * Math.sin(4 * stride) : 0,
    );
    this.#legs.forEach(
      (leg, i) => (leg.rotation.x = 0.8 * pace * Math.sin(stride) * (i % 3 ? 1 : -1)),
    );
  }
}

function head(color: ColorRepresentation, kind: 'yak' | 'sheep'): Object3D {
  const face = kind === 'yak' ? new Color(color).offsetHSL(0, 0, -0.08) : '#4a3f5c';
  const head = new Sculpture()
    .ball(face, { at: [0, 0, -0.2], size: [0.3, 0.3, 0.32] })
    .lump(color, { at: [0, 0.24, -0.16], size: [0.27, 0.17, 0.25] })
    .ball(kind === 'yak' ? '#f2b6a0' : face, { at: [0, -0.12, -0.43], size: [0.21, 0.14, 0.15] })
    .both((it, side) => {
      it.ball('white', { at: [0.14 * side, 0.08, -0.44], size: 0.075 });
      it.ball(INK, { at: [0.135 * side, 0.075, -0.5], size: 0.036 });
      it.ball(kind === 'yak' ? face : ROSE, {
        at: [0.35 * side, 0.03, -0.14],
        size: [0.14, 0.06, 0.08],
      });
    });
  if (kind === 'yak') {
    head.both((it, side) => {
      it.post(
        CREAM,
        { at: [0.2 * side, 0.17, -0.18], size: [0.09, 0.3, 0.09], turn: [0, 0, -1.25 * side] },
        0.85,
      );
      it.cone(CREAM, {
        at: [0.46 * side, 0.23, -0.18],
        size: [0.08, 0.36, 0.08],
        turn: [-0.3, 0, -0.15 * side],
      });
      it.post(INK, {
        at: [0.05 * side, 0.13, -0.5],
        size: [0.022, 0.18, 0.022],
        turn: [0, 0, -1.15 * side],
      });
    });
  }
  return head.mesh([0, 0.95, -0.55]);
}
