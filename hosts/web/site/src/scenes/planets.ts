import { Vector3 } from 'three';
import { flowers, FOX, prop, rounded, type SceneFile, type Table } from './scene-file.js';

type Triple = [number, number, number];

interface Planet {
  name: string;
  color: string;
  /** From its centre to its ground, on the way to its neighbours. */
  reach: number;
  /** Which way it lies from the planet before it. */
  bearing: Triple;
  /** Its shape and its movement. Without these, it is a ball with grass. */
  keys?: Table;
  /** Where its stars are: directions on a ball, and otherwise places. */
  stars: Triple[];
  props?: [look: string, height: number, direction: Triple, color?: string][];
  yaks?: [direction: Triple, color: string][];
}

/** One jump crosses this many metres between two planets. */
const GAP = 3.6;
const STAR_HEIGHT = 1.1;
const LAWN = {
  grass: 150,
  grass_height: 0.42,
  grass_height_spread: 0.3,
  grass_lean: 14,
  grass_clumping: 0.4,
  grass_max_tilt: 70,
};

const PLANETS: Planet[] = [
  {
    name: 'home',
    color: '#3c8a3c',
    reach: 9,
    bearing: [0, 0, 0],
    stars: [
      [-0.24, 1, -0.2],
      [-1, -0.2, 0.2],
      [0.3, -1, 0],
    ],
    props: [
      ['tree', 3.6, [0.8, 1, 0.1]],
      ['tree', 4, [-1, 0.85, -0.25], '#ff9ec4'],
      ['tree', 5, [0.3, -0.6, 0.7]],
      ['pine', 4.5, [1, -0.3, -0.4]],
      ['mushroom', 1.2, [0.3, 1, -0.5]],
      ['mushroom', 0.8, [0.42, 1, 0.38]],
      ['rock', 0.9, [-0.2, -0.4, -1]],
    ],
    yaks: [[[-0.55, 1, 0.12], '#8a5a44']],
  },
  {
    name: 'blossom',
    color: '#b0417c',
    reach: 6,
    bearing: [0, 0.42, -1],
    stars: [
      [0, 1, 0.3],
      [-0.5, -0.6, -1],
    ],
    props: [
      ['pine', 3.6, [-0.8, 0.7, 0], '#fff4e0'],
      ['pine', 4, [0.1, 0.5, -1], '#ffc85a'],
      ['rock', 0.7, [-0.4, -1, 0]],
    ],
    yaks: [[[-1, -0.3, -0.5], '#c9b8a6']],
  },
  {
    name: 'die',
    color: '#79cdf0',
    reach: 4,
    bearing: [1, 0, 0],
    keys: { look: 'die', box: [8, 8, 8], spin: [10, 0, 0] },
    stars: [
      [0, 6.2, 0],
      [0, -6.2, 0],
    ],
  },
  {
    name: 'dune',
    color: '#c9882c',
    reach: 7,
    bearing: [1, 0, 0],
    stars: [
      [0.3, 1, -0.3],
      [1, -0.4, -0.4],
    ],
    props: [
      ['crystal', 2.2, [0, 0.6, -1]],
      ['crystal', 1.7, [0.8, 0.8, 0.2], '#2fe0d8'],
      ['tree', 3.8, [0, -1, -0.2], '#ff7a45'],
      ['rock', 1, [-0.4, 0.9, 0.5]],
    ],
    yaks: [[[0.5, -0.5, -1], '#a8503c']],
  },
  {
    name: 'doughnut',
    color: '#ff8fb8',
    reach: 9.4,
    bearing: [0, 0, 1],
    keys: { look: 'doughnut', torus: [7, 2.4], facets: 64, spin: [0, 12, 0] },
    stars: [
      [7, 3.5, 0],
      [-7, -3.5, 0],
      [3.5, 0, 0],
    ],
  },
  {
    name: 'lagoon',
    color: '#1f7fa8',
    reach: 6,
    bearing: [0, 0, 1],
    stars: [
      [0.4, 1, 0.4],
      [0.3, -1, 0.4],
    ],
    props: [
      ['mushroom', 2.4, [1, 0.4, 0.3], '#ffd042'],
      ['mushroom', 1.6, [-0.2, 0.2, 1]],
      ['mushroom', 1.9, [0.6, -0.7, -0.4], '#a888ff'],
    ],
    yaks: [[[0.2, -0.4, 1], '#5a4a7a']],
  },
  {
    name: 'bean',
    color: '#9a7cf0',
    reach: 7.5,
    bearing: [-1, 0, 0],
    keys: { capsule: [3, 15], rotation: [0, 0, 90] },
    stars: [[0, 4.1, 0]],
  },
];

/** A chain of small planets with stars on them, and yaks that chase the fox. */
export function planetsScene(): SceneFile {
  const fox = { ...FOX, position: [0, 8.8, 1.9], jump_height: 2.8, camera_offset: [0, 3.4, 7.2] };
  const scene = {
    title: 'Hop between planets',
    object: [] as Table[],
    walker: [fox] as Table[],
    pickup: [] as Table[],
  };
  const center = new Vector3();
  PLANETS.forEach((planet, index) => {
    const { name, color, reach, keys } = planet;
    const bearing = new Vector3(...planet.bearing).normalize();
    center.addScaledVector(bearing, (PLANETS[index - 1]?.reach ?? 0) + GAP + reach);
    const up = (direction: Triple) => new Vector3(...direction).normalize();
    const above = (direction: Triple, height = 0) =>
      up(direction)
        .multiplyScalar(reach + height)
        .add(center);

    const ball = { sphere: reach, position: rounded(center) };
    const shape = keys ? { ...keys, position: ball.position } : { ...ball, ...LAWN };
    scene.object.push({ name, color, ...shape, gravity: 'surface', gravity_strength: 20 });
    if (!keys) scene.object.push(flowers(ball, index % 2 ? '#ffd9ec' : '#fff4e0', 0.4, 0.65, 1));
    for (const [look, height, direction, tint] of planet.props ?? []) {
      scene.object.push(prop(look, height, above(direction), up(direction), tint));
    }
    for (const at of planet.stars) {
      const place = keys ? new Vector3(...at).add(center) : above(at, STAR_HEIGHT);
      scene.pickup.push({ position: rounded(place) });
    }
    for (const [direction, coat] of planet.yaks ?? []) {
      const build = { preset: 'heavy', height: 1.5, radius: 0.65, speed: 3.4, jump_height: 2.8 };
      scene.walker.push({
        name: `${name} yak`,
        look: 'yak',
        color: coat,
        position: rounded(above(direction)),
        ...build,
        chase: 'fox',
        errand_distance: 0,
        facing: [1, 0, 0.6],
      });
    }
  });
  return scene;
}
