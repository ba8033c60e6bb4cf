import {
  AdditiveBlending,
  BackSide,
  BufferGeometry,
  Color,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
  type Camera,
} from 'three';
import { paint, Sculpture } from './clay.js';
import { anyDirection, seededRandom, noise } from './random.js';
import { glow, SPOT } from './glow.js';
import { giant } from './planet.js';

const RADIUS = 4000;
const { smoothstep } = MathUtils;
const turn = new Quaternion();
const ownUp = new Vector3();

/** All that is too far away to come nearer. */
export class Sky extends Group {
  constructor(choose: (direction: Vector3, color: Color) => void) {
    super();
    const material = new MeshBasicMaterial({
      vertexColors: true,
      side: BackSide,
      fog: false,
      depthWrite: false,
      dithering: true,
      toneMapped: false,
    });
    const dome = new Mesh(
      paint(new SphereGeometry(1, 96, 64), choose).scale(RADIUS, RADIUS, RADIUS),
      material,
    );
    this.add(dome);
  }

  /** Keeps it round the camera and, if given an `up`, level with that. */
  follow(camera: Camera, up?: Vector3): void {
    this.position.copy(camera.position);
    if (!up) return;
    this.quaternion
      .premultiply(turn.setFromUnitVectors(ownUp.set(0, 1, 0).applyQuaternion(this.quaternion), up))
      .normalize();
  }

  hang(body: Group, direction: [number, number, number], tilt = 0): this {
    body.position.set(...direction).setLength(0.75 * RADIUS);
    body.rotation.set(0.35, 0, tilt);
    return this.add(body);
  }

  withStars(count: number): this {
    const roll = seededRandom(count);
    for (const [share, size] of [
      [1, 5],
      [0.1, 12],
    ] as const) {
      const places = Array.from({ length: count * share }, () =>
        anyDirection(roll).multiplyScalar(0.98 * RADIUS),
      );
      const geometry = paint(new BufferGeometry().setFromPoints(places), (_, color) =>
        color.setHSL(0.55 + 0.55 * roll(), 0.8, 0.7 + 0.3 * roll()),
      );
      const look = {
        size,
        map: SPOT,
        sizeAttenuation: false,
        vertexColors: true,
        fog: false,
        toneMapped: false,
      };
      this.add(
        new Points(
          geometry,
          new PointsMaterial({
            ...look,
            blending: AdditiveBlending,
            transparent: true,
            depthWrite: false,
          }),
        ),
      );
    }
    return this;
  }
}

const colors = <Name extends string>(named: Record<Name, string>) =>
  Object.fromEntries(
    Object.entries<string>(named).map(([name, it]) => [name, new Color(it)]),
  ) as Record<Name, Color>;

/** Deep space, with a warm nebula all round it. */
export function nebulaSky(): Sky {
  const { deep, violet, rose, peach, teal } = colors({
    deep: '#120f3a',
    violet: '#3d2488',
    rose: '#c2489a',
    peach: '#ffb08a',
    teal: '#176a9a',
  });
  const sky = new Sky((at, color) => {
    const band = 1 - Math.abs(at.y + 0.42 + 0.3 * at.x + 0.16 * noise(at, 2.4, 1));
    color.copy(deep).lerp(teal, 0.5 * smoothstep(noise(at, 1.7, 9), 0, 0.9));
    color.lerp(violet, smoothstep(band, 0.25, 0.85));
    color.lerp(rose, 0.75 * smoothstep(band + 0.1 * noise(at, 6, 3), 0.68, 1.05));
    color.lerp(peach, 0.5 * smoothstep(band + 0.1 * noise(at, 9, 5), 0.9, 1.12));
  });
  sky.hang(giant(330, ['#ffc89a', '#f0788c'], '#33206e'), [-0.55, 0.06, -0.78], -0.4);
  return sky
    .hang(giant(150, ['#bfe6ff', '#7f9cf0'], '#1c1650', false), [0.7, -0.3, 0.6])
    .withStars(2600);
}

/** The last light of a sunset, over a sea of cloud. */
export function duskSky(): Sky {
  const { night, violet, rose, fire, sea } = colors({
    night: '#0e0c34',
    violet: '#42218c',
    rose: '#e0468f',
    fire: '#ffb060',
    sea: '#2a1668',
  });
  const sun = new Vector3(0.25, 0.07, -1).normalize();
  const sky = new Sky((at, color) => {
    const height = Math.abs(at.y + 0.025 * noise(at, 7) * Math.min(8 * Math.abs(at.y), 1));
    color.copy(at.y > 0 ? night : sea).lerp(violet, 1 - smoothstep(height, 0.05, 0.65));
    color.lerp(rose, (1 - smoothstep(height, 0, 0.3)) ** 2 * (0.7 + 0.25 * at.dot(sun)));
    color.lerp(fire, (1 - smoothstep(height, 0, 0.14)) * smoothstep(at.dot(sun), 0.2, 1));
  });
  const disc = new Group().add(
    glow('#ff9a50', 2600, 0.8),
    glow('#fff0c0', 900),
    glow('white', 450),
  );
  sky
    .hang(disc, sun.toArray())
    .hang(giant(400, ['#9fe0ff', '#8a78f0'], '#241566'), [-0.42, 0.3, -0.86], 0.5);
  return sky
    .hang(giant(380, ['#ffc89a', '#f0788c'], '#33206e'), [0.3, 0.3, 1], -0.3)
    .withStars(1500);
}

/** A summer's day. Its horizon is low, as on a small planet. */
export function daySky(): Sky {
  const { zenith, blue, haze } = colors({ zenith: '#2f7fe0', blue: '#74c4f7', haze: '#fff0d2' });
  const sky = new Sky((at, color) => {
    color
      .copy(haze)
      .lerp(blue, smoothstep(at.y, -0.52, -0.12))
      .lerp(zenith, smoothstep(at.y, -0.2, 0.5));
  });
  const roll = seededRandom(3);
  const clouds = new Sculpture();
  for (let i = 0; i < 22; i++) {
    const [angle, height] = [0.2856 * i + 0.15 * roll(), -0.44 + 0.3 * roll()];
    for (let puff = -2; puff <= 2; puff++) {
      const size = (150 - 32 * Math.abs(puff)) * (0.7 + 0.5 * roll());
      const at = new Vector3().setFromCylindricalCoords(
        3000,
        angle + 0.036 * puff,
        3000 * height + 0.5 * size,
      );
      clouds.ball('white', { at: at.toArray(), size: [size, 0.65 * size, size] });
    }
  }
  const geometry = clouds.geometry();
  const normals = geometry.getAttribute('normal');
  let vertex = 0;
  paint(geometry, (_, color) =>
    color.set('#c9dcf7').lerp(new Color('white'), smoothstep(normals.getY(vertex++), -0.9, 0.2)),
  );
  return sky.add(
    new Mesh(
      geometry,
      new MeshBasicMaterial({ vertexColors: true, fog: false, toneMapped: false }),
    ),
  );
}
