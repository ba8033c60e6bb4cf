import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  Vector3,
  type Material,
} from 'three';
import { LawnView } from '../world/lawn-view.js';

/** The heights of a ribbon's pairs of vertices, and their shares of its width. Its tip comes last. */
const RIBBON_ROWS = [
  [0, 0.85],
  [0.4, 1],
  [0.75, 0.62],
] as const;
const NEAR_CORNERS = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6];
const FAR_CORNERS = [0, 1, 6];

/** A tapered blade that is 1 tall. Its groups are its triangles up close, and its one from afar. */
export function ribbon(width: number): BufferGeometry {
  const rows = RIBBON_ROWS.flatMap(([y, share]) =>
    [-1, 1].map((side) => ({ x: (side * share * width) / 2, y, side })),
  );
  const vertices = [...rows, { x: 0, y: 1, side: 0 }];
  const geometry = new BufferGeometry().setIndex([...NEAR_CORNERS, ...FAR_CORNERS]);
  geometry.setAttribute(
    'position',
    new BufferAttribute(Float32Array.from(vertices.flatMap(({ x, y }) => [x, y, 0])), 3),
  );
  geometry.setAttribute(
    'normal',
    new BufferAttribute(Float32Array.from(vertices.flatMap(({ side }) => [0.5 * side, 0, 0.6])), 3),
  );
  geometry.addGroup(0, NEAR_CORNERS.length);
  geometry.addGroup(NEAR_CORNERS.length, FAR_CORNERS.length);
  return geometry;
}

/** One tile of a lawn's view: a copy of `model` for each of its blades. */
export class GrassTile extends Mesh<InstancedBufferGeometry, Material> {
  readonly #instances = new InstancedInterleavedBuffer(
    new Float32Array(LawnView.TILE * LawnView.INSTANCE_LENGTH),
    LawnView.INSTANCE_LENGTH,
  );
  readonly #bends = new InstancedBufferAttribute(
    new Float32Array(LawnView.TILE * LawnView.BEND_LENGTH),
    LawnView.BEND_LENGTH,
  );
  readonly #levels: BufferGeometry['groups'];
  #hasBlades = false;

  /** `levels` are the ranges of the model's indices to draw, from the nearest on. */
  constructor(model: BufferGeometry, levels: BufferGeometry['groups'], material: Material) {
    super(new InstancedBufferGeometry(), material);
    this.#levels = levels;
    const { geometry } = this;
    geometry.setIndex(model.index);
    for (const [name, attribute] of Object.entries(model.attributes))
      geometry.setAttribute(name, attribute);
    ['bladeRoot', 'bladeStance', 'bladeTint'].forEach((name, row) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#instances, 4, 4 * row));
    });
    geometry.setAttribute('bladeBend', this.#bends.setUsage(DynamicDrawUsage));
    this.receiveShadow = true;
    this.matrixAutoUpdate = false;
  }

  /** Rays would meet the model where it is not drawn. */
  override raycast(): void {}

  replace(view: LawnView, index: number): void {
    const tile = view.tile(index);
    this.visible = this.#hasBlades = tile !== undefined;
    if (!tile) return;
    view.readInstances(index, this.#instances.array as Float32Array);
    this.#instances.needsUpdate = true;
    const box = new Box3(new Vector3(...tile.min), new Vector3(...tile.max)).expandByScalar(
      tile.tallest,
    );
    this.geometry.boundingBox = box;
    this.geometry.boundingSphere = box.getBoundingSphere(new Sphere());
    this.geometry.instanceCount = tile.blades;
    const level = this.#levels[Math.min(tile.halvings, this.#levels.length - 1)];
    if (level) this.geometry.setDrawRange(level.start, level.count);
  }

  setHidden(isHidden: boolean): void {
    this.visible = this.#hasBlades && !isHidden;
  }

  bend(view: LawnView, index: number): void {
    view.readBends(index, this.#bends.array as Float32Array);
    this.#bends.needsUpdate = true;
  }
}
