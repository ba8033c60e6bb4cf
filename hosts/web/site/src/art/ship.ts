import type { MoverState } from 'anyup';
import {
  AdditiveBlending,
  BufferGeometry,
  Color,
  ConeGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type ColorRepresentation,
} from 'three';
import { Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { Sculpture, type Triple } from './clay.js';
import { glow, SPOT } from './glow.js';
import { CREAM, INK, TEAL } from './palette.js';
import { Trail } from './trail.js';

const ENGINE: Triple = [0.62, 0, 1.35];
const light = { blending: AdditiveBlending, transparent: true, depthWrite: false };

/** A hover racer, whose flames grow with its speed. Add its `trails` to the scene beside it. */
export class Ship extends Group {
  readonly trails: Trail[];
  readonly #flames: Group[];
  #power = 0;

  constructor(color: ColorRepresentation) {
    super();
    const flameColor = new Color(color).lerp(new Color('white'), 0.15);
    this.#flames = [-1, 1].map((side) => flame(flameColor, side));
    this.trails = [-1, 1].map(
      (side) => new Trail(this, new Vector3(1.5 * side, -0.1, 1.3), flameColor),
    );
    const pool = new Mesh(
      new PlaneGeometry(6, 8).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ ...light, map: SPOT, color }),
    );
    pool.position.y = -0.55;
    this.add(hull(color), pool, ...this.#flames);
  }

  animate({ speed, boosting, teleported }: MoverState, seconds: number): void {
    this.#power = MathUtils.damp(
      this.#power,
      0.25 + Math.min(speed / 150, 1) + (boosting ? 0.9 : 0),
      8,
      seconds,
    );
    for (const flame of this.#flames)
      flame.scale.set(1, 1, this.#power * (0.9 + 0.2 * Math.random()));
    for (const trail of this.trails) trail.extend(seconds, teleported);
  }
}

/** The convex solid round `corners`, with X times `side`. */
function solid(corners: Triple[], sides: number[]): BufferGeometry {
  return new ConvexGeometry(
    sides.flatMap((side) => corners.map(([x, y, z]) => new Vector3(side * x, y, z))),
  );
}

function hull(color: ColorRepresentation): Mesh {
  const [x, y, z] = ENGINE;
  return new Sculpture()
    .add(
      solid(
        [
          [0.08, -0.08, -2.2],
          [0.42, 0, -0.4],
          [0.24, 0.3, 0.2],
          [0.42, 0, 1.1],
          [0.2, 0.24, 1.2],
          [0.25, -0.25, 0.8],
        ],
        [-1, 1],
      ),
      color,
    )
    .add(
      solid(
        [
          [0.03, -0.04, -2.15],
          [0.1, 0.32, 0.2],
          [0.09, 0.27, 1.22],
          [0.1, 0, 1.22],
        ],
        [-1, 1],
      ),
      CREAM,
    )
    .ball(INK, { at: [0, 0.23, -0.15], size: [0.23, 0.23, 0.62] })
    .both((it, side) => {
      it.add(
        solid(
          [
            [0.35, 0.06, -0.7],
            [0.35, -0.1, 1],
            [0.35, 0.1, 1],
            [1.5, -0.12, 0.75],
            [1.5, -0.12, 1.3],
          ],
          [side],
        ),
        color,
      );
      it.add(
        solid(
          [
            [1.44, -0.14, 0.1],
            [1.54, -0.14, 1.35],
            [1.42, -0.14, 1.35],
            [1.7, 0.5, 1.2],
            [1.7, 0.5, 1.55],
          ],
          [side],
        ),
        CREAM,
      );
      it.post(
        CREAM,
        { at: [side * x, y, z - 0.2], size: [0.26, 1.3, 0.26], turn: [-Math.PI / 2, 0, 0] },
        0.55,
        10,
      );
      it.post(
        INK,
        { at: [side * x, y, z], size: [0.22, 0.25, 0.22], turn: [-Math.PI / 2, 0, 0] },
        1.25,
        10,
      );
      it.ball(TEAL, { at: [side * x, y, z - 1.5], size: 0.14 });
    })
    .mesh();
}

function flame(color: Color, side: number): Group {
  const cone = (radius: number, length: number, tint: ColorRepresentation) =>
    new Mesh(
      new ConeGeometry(radius, length, 10).translate(0, length / 2, 0).rotateX(Math.PI / 2),
      new MeshBasicMaterial({ ...light, color: tint, opacity: 0.8 }),
    );
  const group = new Group().add(
    cone(0.2, 1.3, color),
    cone(0.12, 0.7, 'white'),
    glow(color, 1.9, 0.9),
  );
  group.position.set(side * ENGINE[0], ENGINE[1], ENGINE[2] + 0.03);
  return group;
}
