import { Euler, MathUtils, Mesh, Vector3, type BufferGeometry, type Color } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { paint, Sculpture, type Triple } from './clay.js';
import { seededRandom, noise } from './random.js';
import { CREAM, GOLD, INK, TEAL, VIOLET } from './palette.js';

/** Each makes a planet that looks like something else, from the triangles that are walked on. */
type Toy = (shape: BufferGeometry, color: Color) => Mesh;

/** For each face, the turn that brings +Z to it, and its pips on a grid of nine. */
const FACES: [turn: Triple, pips: number[]][] = [
  [[-Math.PI / 2, 0, 0], [4]],
  [
    [Math.PI / 2, 0, 0],
    [0, 2, 3, 5, 6, 8],
  ],
  [
    [0, 0, 0],
    [0, 2, 4, 6, 8],
  ],
  [
    [0, Math.PI, 0],
    [0, 8],
  ],
  [
    [0, -Math.PI / 2, 0],
    [0, 4, 8],
  ],
  [
    [0, Math.PI / 2, 0],
    [0, 2, 6, 8],
  ],
];
const SPRINKLES = 260;

const die: Toy = (shape, color) => {
  shape.computeBoundingBox();
  const half = shape.boundingBox?.max.x ?? 1;
  const it = new Sculpture().add(new RoundedBoxGeometry(2, 2, 2, 3, 0.08), color, { size: half });
  for (const [turn, pips] of FACES) {
    for (const pip of pips) {
      const at = new Vector3(0.52 * ((pip % 3) - 1), 0.52 * (Math.floor(pip / 3) - 1), 1)
        .applyEuler(new Euler(...turn))
        .multiplyScalar(half);
      it.ball(INK, { at: at.toArray(), size: [0.18 * half, 0.18 * half, 0.03], turn });
    }
  }
  return Object.assign(it.mesh(), { receiveShadow: true });
};

const doughnut: Toy = (shape, icing) => {
  const [it, roll] = [new Sculpture(), seededRandom(SPRINKLES)];
  const positions = shape.getAttribute('position');
  const corner = (index: number) => new Vector3().fromBufferAttribute(positions, index);
  for (let i = 0; i < SPRINKLES; i++) {
    const at = corner(Math.floor(roll() * positions.count));
    if (at.y < 1.2) continue;
    const color = [CREAM, GOLD, TEAL, VIOLET][i % 4] ?? CREAM;
    it.ball(color, { at: at.toArray(), size: [0.34, 0.1, 0.1], turn: [0, 6 * roll(), 0] });
  }
  const mesh = it.mesh();
  const baked = paint(shape, (at, color) =>
    color.set('#dc9a55').lerp(icing, MathUtils.smoothstep(at.y + 0.6 * noise(at, 0.7), -0.2, 0.2)),
  );
  const ring = new Mesh(baked, mesh.material);
  ring.receiveShadow = true;
  return mesh.add(ring);
};

export const TOYS: Record<string, Toy | undefined> = { die, doughnut };
