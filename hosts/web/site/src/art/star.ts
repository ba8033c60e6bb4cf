import type { Vec3 } from 'anyup';
import { BufferGeometry, Group, Mesh, MeshLambertMaterial, Vector3 } from 'three';
import { glow } from './glow.js';
import { GOLD } from './palette.js';

const POINTS = 5;

/** A golden star that turns about its up. */
export class Star extends Group {
  readonly #mesh = new Mesh(
    starGeometry(),
    new MeshLambertMaterial({ color: GOLD, emissive: '#c97800', flatShading: true }),
  );

  constructor(up: Vec3 = [0, 1, 0]) {
    super();
    this.#mesh.castShadow = true;
    const stand = new Group().add(this.#mesh);
    stand.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...up));
    this.add(stand, glow('#ffb830', 3.6, 0.8));
  }

  animate(time: number): void {
    this.#mesh.rotation.y = 2.2 * time + this.id;
    this.#mesh.position.y = 0.12 * Math.sin(2.5 * time + this.id);
  }
}

function starGeometry(): BufferGeometry {
  const corner = (i: number) => {
    const [angle, radius] = [(Math.PI * i) / POINTS, i % 2 ? 0.3 : 0.62];
    return new Vector3(radius * Math.sin(angle), radius * Math.cos(angle), 0);
  };
  const [front, back] = [new Vector3(0, 0, 0.22), new Vector3(0, 0, -0.22)];
  const faces = (i: number) => [front, corner(i + 1), corner(i), back, corner(i), corner(i + 1)];
  return new BufferGeometry().setFromPoints(
    Array.from({ length: 2 * POINTS }, (_, i) => faces(i)).flat(),
  );
}
