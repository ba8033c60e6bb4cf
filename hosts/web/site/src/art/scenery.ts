import {
  Color,
  SphereGeometry,
  type BufferGeometry,
  type ColorRepresentation,
  type Mesh,
} from 'three';
import { Sculpture } from './clay.js';
import { seededRandom, evenDirection } from './random.js';
import { BARK, CREAM, GOLD, ROSE, VIOLET } from './palette.js';

/** Each builds something that stands on the origin, and is about 1 tall. */
type Builder = (it: Sculpture, color: Color, roll: () => number) => void;

const shade = (color: Color, lightness: number) =>
  color.clone().offsetHSL(-0.1 * lightness, 0, lightness);

const tree: Builder = (it, color, roll) => {
  it.post(BARK, { at: [0, -0.05, 0], size: [0.085, 0.75, 0.085] }, 0.5);
  it.post(BARK, { at: [0, 0.38, 0], size: [0.035, 0.35, 0.035], turn: [0, 0, 0.7] }, 0.5);
  for (let i = 0; i < 9; i++) {
    const { x, y, z } = evenDirection(i, 11);
    const at = [0.27 * x, 0.8 + 0.2 * y, 0.27 * z] as const;
    it.lump(shade(color, 0.07 * y), { at, size: 0.17 + 0.08 * roll(), turn: [roll(), roll(), 0] });
  }
};

const pine: Builder = (it, color, roll) => {
  it.post(BARK, { at: [0, -0.05, 0], size: [0.06, 0.4, 0.06] }, 0.7);
  for (let i = 0; i < 4; i++) {
    const radius = 0.32 - 0.065 * i;
    it.cone(
      shade(color, 0.03 * i),
      { at: [0, 0.25 + 0.18 * i, 0], size: [radius, 0.36, radius], turn: [0, roll(), 0] },
      7,
    );
  }
};

const mushroom: Builder = (it, color) => {
  it.post(CREAM, { at: [0, -0.1, 0], size: [0.17, 0.85, 0.17] }, 0.7);
  it.add(new SphereGeometry(1, 16, 6, 0, 2 * Math.PI, 0, Math.PI / 2), color, {
    at: [0, 0.68, 0],
    size: [0.55, 0.38, 0.55],
  });
  it.ball(CREAM, { at: [0, 0.68, 0], size: [0.53, 0.06, 0.53] });
  for (let i = 0; i < 9; i++) {
    const { x, y, z } = evenDirection(i, 22);
    it.lump(CREAM, { at: [0.52 * x, 0.68 + 0.35 * y, 0.52 * z], size: 0.065 });
  }
};

const crystal: Builder = (it, color, roll) => {
  for (let i = 0; i < 5; i++) {
    const [length, lean] = i === 0 ? [1, 0] : [0.4 + 0.3 * roll(), 0.5];
    const turn = [lean * Math.sin(1.6 * i), 0, lean * Math.cos(1.6 * i)] as const;
    it.lump(shade(color, 0.12 * roll()), { size: [0.2 * length, length, 0.2 * length], turn }, 0);
  }
};

const rock: Builder = (it, color, roll) => {
  it.lump(color, { size: [1.05, 1, 1.1], turn: [roll(), roll(), roll()] });
  it.lump(shade(color, 0.05), { at: [1, -0.1, 0.4], size: 0.45 }, 0);
};

const LOOKS: Record<string, { build: Builder; color: string } | undefined> = {
  tree: { build: tree, color: '#4db35a' },
  pine: { build: pine, color: '#2f9a78' },
  mushroom: { build: mushroom, color: ROSE },
  crystal: { build: crystal, color: VIOLET },
  rock: { build: rock, color: '#9a94b8' },
};

/** The mesh for a `look`, if that is one of the site's. */
export function scenery(
  look: string,
  height: number,
  color: ColorRepresentation | undefined,
  seed: number,
): Mesh | undefined {
  const known = LOOKS[look];
  if (!known) return undefined;
  const sculpture = new Sculpture();
  known.build(sculpture, new Color(color ?? known.color), seededRandom(seed));
  const mesh = sculpture.mesh();
  mesh.scale.setScalar(height);
  return mesh;
}

/** A daisy that is 1 tall, to be bent as a blade is. */
export function flower(color: ColorRepresentation): BufferGeometry {
  const it = new Sculpture().post('#4f9a3c', { size: [0.012, 1, 0.012] }, 1, 3);
  for (let i = 0; i < 6; i++) {
    const angle = (Math.PI * i) / 3;
    const at = [0.09 * Math.sin(angle), 1, 0.09 * Math.cos(angle)] as const;
    it.add(new SphereGeometry(1, 4, 2), color, {
      at,
      size: [0.06, 0.018, 0.09],
      turn: [0, angle, 0],
    });
  }
  return it
    .add(new SphereGeometry(1, 5, 2), GOLD, { at: [0, 1.015, 0], size: [0.05, 0.03, 0.05] })
    .geometry();
}
