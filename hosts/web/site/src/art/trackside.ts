import type { World } from 'anyup';
import {
  Color,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  TorusGeometry,
  Vector3,
} from 'three';
import { anyDirection, seededRandom } from './random.js';
import { GOLD, ROSE, TEAL } from './palette.js';

const GATE_SPACING = 75;
const GATE_RADIUS = 25;
const ROCKS = 200;

/** What rushes by beside the route: gates of light, and floating rocks. */
export function trackside(world: World): Group {
  const length = world.race()?.length ?? 0;
  return new Group().add(gates(world, length), rocks(world, length));
}

function gates(world: World, length: number): InstancedMesh {
  const count = Math.floor(length / GATE_SPACING);
  const mesh = new InstancedMesh(
    new TorusGeometry(GATE_RADIUS, 0.35, 4, 6),
    new MeshBasicMaterial({ toneMapped: false }),
    count,
  );
  const clear = { movers: false };
  mesh.count = 0;
  for (let i = 0; i < count; i++) {
    const place = world.routeAt((length * i) / count);
    if (!place) continue;
    const up = new Vector3(...(place.up ?? [0, 1, 0]));
    const matrix = new Matrix4().lookAt(new Vector3(), new Vector3(...place.direction), up);
    matrix.setPosition(up.multiplyScalar(7).add(new Vector3(...place.position)));
    const corner = (n: number) =>
      new Vector3(Math.cos((n * Math.PI) / 3), Math.sin((n * Math.PI) / 3), 0)
        .multiplyScalar(GATE_RADIUS)
        .applyMatrix4(matrix);
    const crossesDeck = [0, 1, 2, 3, 4, 5].some(
      (n) =>
        world.overlapping({ start: corner(n), end: corner(n + 1), radius: 1 }, clear).length > 0,
    );
    if (crossesDeck) continue;
    mesh.setColorAt(mesh.count, new Color(i === 0 ? GOLD : i % 2 ? TEAL : ROSE));
    mesh.setMatrixAt(mesh.count++, matrix);
  }
  return mesh;
}

function rocks(world: World, length: number): InstancedMesh {
  const mesh = new InstancedMesh(
    new IcosahedronGeometry(1),
    new MeshLambertMaterial({ flatShading: true }),
    ROCKS,
  );
  const [roll, pen] = [seededRandom(ROCKS), new Object3D()];
  mesh.count = 0;
  for (let i = 0; i < ROCKS; i++) {
    const distance = 45 + 260 * roll() ** 2;
    const size = distance * (0.025 + 0.06 * roll() ** 2);
    anyDirection(roll, pen.position)
      .multiply(new Vector3(1, 0.55, 1))
      .setLength(distance);
    pen.position.add(new Vector3(...(world.routeAt(length * roll())?.position ?? [0, 0, 0])));
    if (world.nearest(pen.position, 4 * size + 22, { movers: false })) continue;
    pen.rotation.set(0.4 * roll(), 6 * roll(), 0.4 * roll());
    pen.scale.set(size, size * (0.8 + 1.4 * roll()), size);
    pen.updateMatrix();
    mesh.setColorAt(mesh.count, new Color().setHSL(0.68 + 0.14 * roll(), 0.55, 0.2 + 0.2 * roll()));
    mesh.setMatrixAt(mesh.count++, pen.matrix);
  }
  return mesh;
}
