import { Vector3 } from 'three';
import { anyDirection, seededRandom, evenDirection } from '../art/random.js';
import { flowers, FOX, prop, rounded, type SceneFile } from './scene-file.js';

export const MEADOW_RADIUS = 24;

const PROPS = 46;
const KINDS: [look: string, height: number, color?: string][] = [
  ['tree', 5.5],
  ['pine', 6],
  ['tree', 5, '#ff9ec4'],
  ['rock', 1],
  ['mushroom', 1.6],
  ['tree', 6, '#ffc04a'],
  ['pine', 5],
];

/** A planet of tall grass, with trees, and sheep that stroll through it. */
export function meadowScene(): SceneFile {
  const roll = seededRandom(7);
  const ball = { sphere: MEADOW_RADIUS };
  const onGround = (up: Vector3) => up.clone().multiplyScalar(MEADOW_RADIUS);
  const props = Array.from({ length: PROPS }, (_, i) => {
    const up = evenDirection(i, PROPS).addScaledVector(anyDirection(roll), 0.1).normalize();
    const [look = '', height = 1, color] = KINDS[i % KINDS.length] ?? [];
    return prop(look, height * (0.85 + 0.3 * roll()), onGround(up), up, color);
  });
  const flock = Array.from({ length: 12 }, (_, i) => ({
    name: `sheep ${i + 1}`,
    look: 'sheep',
    color: '#fff8ee',
    position: rounded(
      onGround(i < 2 ? new Vector3(0.32 * i - 0.17, 1, -0.2).normalize() : evenDirection(i, 12)),
    ),
    ...{ height: 1.2, radius: 0.5, speed: 1.8, wander: 9 },
  }));
  const lawn = {
    ...{
      grass: 190,
      grass_height: 0.75,
      grass_height_spread: 0.3,
      grass_lean: 14,
      grass_clumping: 0.45,
    },
    ...{
      grass_max_tilt: 72,
      grass_trail_seconds: 6,
      grass_regrow_seconds: 90,
      grass_stubble: 0.16,
    },
  };
  return {
    title: 'Part and cut a meadow',
    object: [
      {
        name: 'meadow',
        ...ball,
        color: '#35802f',
        gravity: 'point',
        gravity_strength: 20,
        ...lawn,
      },
      ...['#fff4e0', '#ff8fb0', '#9db8ff'].map((color, i) =>
        flowers(ball, color, 0.22, 0.95, i + 1),
      ),
      ...props.slice(1),
    ],
    walker: [
      { ...FOX, position: [0, MEADOW_RADIUS, 0], grass_reach: 1.5, camera_offset: [0, 3.6, 6] },
      ...flock,
    ],
  };
}
