import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { POSE_LENGTH, type Handle } from '../geometry.js';
import type { World } from '../world/world.js';

interface Binding {
  object: Object3D;
  /** For a node of a level, its matrix in the frame of its thing. */
  offset: Matrix4 | undefined;
  /** For such a node, the pose at which it was last put. */
  placed: Float32Array | undefined;
  isMissing: boolean;
}

const UNSCALED = new Vector3(1, 1, 1);
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const matrix = new Matrix4();
const toParent = new Matrix4();

/** Objects that are kept where their things are. One whose thing is removed is hidden. */
export class Bindings {
  readonly #world: World;
  readonly #things: Handle[] = [];
  readonly #bindings: Binding[] = [];
  #poses = new Float32Array(0);

  constructor(world: World) {
    this.#world = world;
  }

  /** Gives `object` the pose of `thing`, and leaves its scale alone. */
  add(object: Object3D, thing: Handle): void {
    this.remove(object);
    this.#push(thing, { object, offset: undefined, placed: undefined, isMissing: false });
  }

  /** Has `object` keep the place that it has now in the frame of `thing`. */
  addFixed(object: Object3D, thing: Handle): void {
    const placed = this.#world.poses([thing]);
    const offset = compose(new Matrix4(), placed, 0).invert().multiply(object.matrixWorld);
    this.#push(thing, { object, offset, placed, isMissing: false });
  }

  remove(object: Object3D): void {
    const index = this.#bindings.findIndex((binding) => binding.object === object);
    if (index < 0) return;
    this.#bindings.splice(index, 1);
    this.#things.splice(index, 1);
  }

  update(share: number): void {
    const poses = this.#world.poses(this.#things, share, this.#poses);
    for (let i = 0; i < this.#bindings.length; i++) {
      const binding = this.#bindings[i] as Binding;
      const first = POSE_LENGTH * i;
      const isMissing = Number.isNaN(poses[first]);
      if (isMissing !== binding.isMissing) binding.object.visible = !isMissing;
      binding.isMissing = isMissing;
      if (isMissing) continue;
      if (!binding.offset) place(binding.object, poses, first);
      else if (hasMoved(binding, poses, first)) fix(binding.object, binding.offset, poses, first);
    }
  }

  #push(thing: Handle, binding: Binding): void {
    this.#things.push(thing);
    this.#bindings.push(binding);
    const needed = POSE_LENGTH * this.#things.length;
    if (this.#poses.length < needed) this.#poses = new Float32Array(2 * needed);
  }
}

function compose(target: Matrix4, poses: Float32Array, first: number): Matrix4 {
  return target.compose(
    position.fromArray(poses, first),
    rotation.fromArray(poses, first + 3),
    UNSCALED,
  );
}

/** A pose as a matrix in the space of the parent of `object`. */
function inParent({ parent }: Object3D, poses: Float32Array, first: number): Matrix4 {
  compose(matrix, poses, first);
  if (!parent) return matrix;
  parent.updateWorldMatrix(true, false);
  return matrix.premultiply(toParent.copy(parent.matrixWorld).invert());
}

function place(object: Object3D, poses: Float32Array, first: number): void {
  inParent(object, poses, first).decompose(object.position, object.quaternion, scale);
}

function fix(object: Object3D, offset: Matrix4, poses: Float32Array, first: number): void {
  // Its matrix is set whole, since under a stretched parent it may be sheared.
  object.matrixAutoUpdate = false;
  object.matrix.multiplyMatrices(inParent(object, poses, first), offset);
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  object.matrixWorldNeedsUpdate = true;
}

function hasMoved({ placed }: Binding, poses: Float32Array, first: number): boolean {
  let moved = false;
  for (let i = 0; placed && i < POSE_LENGTH; i++) {
    moved ||= placed[i] !== poses[first + i];
    placed[i] = poses[first + i] as number;
  }
  return moved;
}
