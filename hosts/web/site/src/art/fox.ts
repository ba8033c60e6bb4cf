import type { MoverState } from 'anyup';
import { Group, MathUtils, TorusGeometry, type Object3D } from 'three';
import { Sculpture } from './clay.js';
import { CREAM, FOX, INK, TEAL } from './palette.js';

/** The height of the point that it flips and spins about. */
const WAIST = 0.7;
const RUNNING_SPEED = 7;
const FLIP_SECONDS = 0.45;
const SIDES = [-1, 1];

/** The player on foot, 1.5 m tall. It breathes, blinks, runs, squashes, flips and spins. */
export class Fox extends Group {
  /** Whether it whirls, as it does to cut grass. */
  isSpinning = false;

  readonly #trunk = new Group();
  readonly #head = head();
  readonly #eyes = eyes();
  readonly #ears = SIDES.map(ear);
  readonly #arms = SIDES.map(arm);
  readonly #legs = SIDES.map(leg);
  readonly #tail = tail();
  readonly #scarf = scarf();
  #time = 0;
  #stride = 0;
  #run = 0;
  #air = 0;
  #flip = 0;
  #spin = 0;
  /** A spring: above zero it is stretched, and below, squashed. */
  #stretch = 0;
  #stretchRate = 0;

  constructor() {
    super();
    const body = new Sculpture()
      .ball(FOX, { at: [0, -0.08, 0], size: [0.27, 0.33, 0.25] })
      .ball(CREAM, { at: [0, -0.1, -0.09], size: [0.2, 0.25, 0.19] })
      .add(new TorusGeometry(0.19, 0.075, 8, 16), TEAL, {
        at: [0, 0.19, 0],
        turn: [Math.PI / 2, 0, 0],
      });
    this.#head.add(this.#eyes, ...this.#ears);
    this.#trunk.add(body.mesh(), this.#head, ...this.#arms, ...this.#legs);
    this.#trunk.add(chain(this.#tail), chain(this.#scarf));
    this.#trunk.rotation.order = 'YXZ';
    this.add(this.#trunk);
  }

  jump(isInAir: boolean): void {
    this.#stretchRate += 4;
    if (isInAir) this.#flip = 1;
  }

  land(speed: number): void {
    this.#stretchRate -= Math.min(0.45 * speed, 6);
  }

  tumble(): void {
    this.#flip = 1;
  }

  animate(state: MoverState, seconds: number): void {
    const time = (this.#time += seconds);
    const run = (this.#run = MathUtils.damp(
      this.#run,
      Math.min(state.speed / RUNNING_SPEED, 1.3),
      14,
      seconds,
    ));
    const air = (this.#air = MathUtils.damp(this.#air, state.grounded ? 0 : 1, 16, seconds));
    this.#stride += seconds * (5 + 11 * run);
    const swing = Math.sin(this.#stride) * run * (1 - air);
    const idle = Math.max(1 - 2 * run - air, 0);
    this.#settle(seconds);

    const trunk = this.#trunk;
    const stretch = 1 + this.#stretch + 0.02 * idle * Math.sin(2.4 * time);
    trunk.scale.set(stretch ** -0.5, stretch, stretch ** -0.5);
    trunk.position.y = WAIST * stretch + 0.1 * Math.abs(swing);
    const lean = state.mode === 'dash' ? -1.1 : -0.28 * run * (1 - air);
    trunk.rotation.set(
      lean + 2 * Math.PI * MathUtils.smoothstep(this.#flip, 0, 1),
      this.#spin + 0.14 * swing,
      0.05 * swing,
    );
    this.#head.rotation.set(
      -0.5 * lean,
      idle * 1.1 * Math.sin(0.6 * time) ** 3,
      idle * 0.08 * Math.sin(0.9 * time),
    );
    this.#eyes.scale.y = time % 3.1 < 0.12 ? 0.1 : 1;
    SIDES.forEach((side, i) => {
      const twitch = 6 * Math.max(Math.sin(1.3 * time + 2 * side) - 0.96, 0);
      this.#ears[i]?.rotation.set(0.45 * run - 2 * this.#stretch, 0, -side * (0.3 + twitch));
      this.#arms[i]?.rotation.set(
        -1.2 * side * swing,
        0,
        side * (this.isSpinning ? 1.5 : 0.4 + 1.5 * air),
      );
      this.#legs[i]?.rotation.set(1.1 * side * swing + 0.55 * side * air, 0, 0);
    });
    this.#tail.forEach((joint, i) => {
      const wag = Math.sin(3 * time - 0.9 * i) * 0.3 + 0.25 * Math.sin(this.#stride - i) * run;
      joint.rotation.set(
        (i === 0 ? -0.1 : -0.45) * (1 - 0.6 * run) + 0.3 * air + this.#stretch,
        wag,
        0,
      );
    });
    this.#scarf.forEach((joint, i) => {
      joint.rotation.set(
        (i === 0 ? 1 - run : 0) + 0.4 * run * Math.sin(19 * time - 1.5 * i),
        i === 0 ? 0.6 : 0,
        0,
      );
    });
  }

  #settle(seconds: number): void {
    // The spring is stepped finely, so that a slow frame cannot make it blow up.
    for (let left = seconds; left > 0; left -= 0.01) {
      const step = Math.min(left, 0.01);
      this.#stretchRate -= (220 * this.#stretch + 14 * this.#stretchRate) * step;
      this.#stretch = MathUtils.clamp(this.#stretch + this.#stretchRate * step, -0.4, 0.4);
    }
    this.#flip = Math.max(this.#flip - seconds / FLIP_SECONDS, 0);
    const spin = this.#spin + 22 * seconds;
    this.#spin = this.isSpinning
      ? spin % (2 * Math.PI)
      : this.#spin > 0 && spin < 2 * Math.PI
        ? spin
        : 0;
  }
}

/** Hangs each joint from the one before, and gives the first. */
function chain(joints: Object3D[]): Object3D {
  return joints.reduceRight((child, parent) => parent.add(child));
}

function head(): Object3D {
  return new Sculpture()
    .ball(FOX, { at: [0, 0.22, 0], size: [0.34, 0.29, 0.3] })
    .ball(CREAM, { at: [0, 0.13, -0.24], size: [0.15, 0.1, 0.2] })
    .ball(INK, { at: [0, 0.17, -0.43], size: 0.045 })
    .both((it, side) =>
      it.ball(CREAM, { at: [0.17 * side, 0.13, -0.09], size: [0.18, 0.13, 0.18] }),
    )
    .both((it, side) =>
      it.cone(CREAM, {
        at: [0.27 * side, 0.14, -0.03],
        size: [0.1, 0.2, 0.1],
        turn: [0, 0, -1.85 * side],
      }),
    )
    .mesh([0, 0.22, 0]);
}

function eyes(): Object3D {
  return new Sculpture()
    .both((it, side) => it.ball(INK, { at: [0.14 * side, 0, 0], size: [0.042, 0.062, 0.03] }))
    .both((it, side) => it.ball('white', { at: [0.14 * side + 0.012, 0.022, -0.022], size: 0.015 }))
    .mesh([0, 0.29, -0.26]);
}

function ear(side: number): Object3D {
  return new Sculpture()
    .cone(FOX, { size: [0.15, 0.38, 0.09] })
    .cone(INK, { at: [0, 0.235, 0], size: [0.062, 0.16, 0.04] })
    .cone(CREAM, { at: [0, 0.02, -0.045], size: [0.09, 0.24, 0.05] })
    .mesh([0.18 * side, 0.4, 0]);
}

function arm(side: number): Object3D {
  return new Sculpture()
    .ball(FOX, { at: [0, -0.12, 0], size: [0.07, 0.17, 0.07] })
    .ball(INK, { at: [0, -0.27, 0], size: 0.078 })
    .mesh([0.23 * side, 0.1, 0]);
}

function leg(side: number): Object3D {
  return new Sculpture()
    .ball(FOX, { at: [0, -0.12, 0], size: [0.1, 0.19, 0.1] })
    .ball(INK, { at: [0, -0.32, -0.04], size: [0.095, 0.08, 0.14] })
    .mesh([0.13 * side, -0.3, 0]);
}

function tail(): Object3D[] {
  const tip = new Sculpture()
    .ball(CREAM, { at: [0, 0, 0.08], size: [0.15, 0.15, 0.17] })
    .cone(CREAM, { at: [0, 0, 0.14], size: [0.135, 0.26, 0.135], turn: [Math.PI / 2, 0, 0] });
  return [
    new Sculpture().ball(FOX, { at: [0, 0, 0.1], size: [0.11, 0.11, 0.2] }).mesh([0, -0.24, 0.18]),
    new Sculpture().ball(FOX, { at: [0, 0, 0.14], size: [0.185, 0.185, 0.26] }).mesh([0, 0, 0.17]),
    tip.mesh([0, 0, 0.26]),
  ];
}

function scarf(): Object3D[] {
  const piece = () => new Sculpture().ball(TEAL, { at: [0, 0, 0.1], size: [0.075, 0.025, 0.14] });
  return [piece().mesh([0.08, 0.19, 0.2]), piece().mesh([0, 0, 0.18]), piece().mesh([0, 0, 0.18])];
}
