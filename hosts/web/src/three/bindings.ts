import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { POSE_LENGTH, type Handle } from '../geometry.js';
import type { World } from '../world/world.js';

interface Binding {
  object: Object3D;
  thing: Handle;
  isMissing: boolean;
  /** Only a node of a level has this. */
  fixed?: Fixed;
}

interface Fixed {
  /** The node's matrix in the frame of its thing. */
  offset: Matrix4;
  /** The pose at which it was last put. */
  placed: Float32Array;
  /** That of the nearest bound node above it, which would drag it along. */
  above: Fixed | undefined;
  hasBelow: boolean;
  /** Whether it was put somewhere in the last update. */
  hasMoved: boolean;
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
  /** A node of a level comes after those above it. */
  readonly #bindings = new Map<Object3D, Binding>();
  /** The same as lists, which are made again after a change. */
  #lists: { bindings: Binding[]; things: Handle[]; poses: Float32Array } | undefined;
  /** The layers that each hidden part had. */
  readonly #masks = new WeakMap<Object3D, number>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Gives `object` the pose of `thing`, and leaves its scale alone. */
  add(object: Object3D, thing: Handle): void {
    this.#set({ object, thing, isMissing: false });
  }

  /** Has `object` keep the place that it has now in the frame of `thing`. */
  addFixed(object: Object3D, thing: Handle): void {
    const placed = this.#world.poses([thing]);
    const offset = compose(new Matrix4(), placed, 0).invert().multiply(object.matrixWorld);
    let above: Fixed | undefined;
    object.traverseAncestors((ancestor) => (above ??= this.#bindings.get(ancestor)?.fixed));
    if (above) above.hasBelow = true;
    const fixed = { offset, placed, above, hasBelow: false, hasMoved: false };
    this.#set({ object, thing, isMissing: false, fixed });
  }

  remove(object: Object3D): void {
    if (this.#bindings.delete(object)) this.#lists = undefined;
  }

  /** The objects that are bound to any of `things`. */
  boundTo(things: ReadonlySet<Handle>): Object3D[] {
    const bindings = [...this.#bindings.values()].filter(({ thing }) => things.has(thing));
    return bindings.map(({ object }) => object);
  }

  clear(): void {
    this.#bindings.clear();
    this.#lists = undefined;
  }

  update(share: number): void {
    const { bindings, things, poses } = (this.#lists ??= listsOf([...this.#bindings.values()]));
    this.#world.poses(things, share, poses);
    for (let i = 0; i < bindings.length; i++) {
      const binding = bindings[i] as Binding;
      const { object, fixed } = binding;
      const first = POSE_LENGTH * i;
      const isMissing = Number.isNaN(poses[first]);
      if (isMissing !== binding.isMissing) {
        if (fixed?.hasBelow) this.#showOwnParts(object, !isMissing);
        else object.visible = !isMissing;
      }
      binding.isMissing = isMissing;
      if (fixed) {
        if (isMissing) fixed.hasMoved = fixed.above?.hasMoved ?? false;
        else follow(object, fixed, poses, first);
      } else if (!isMissing) place(object, poses, first);
    }
  }

  #set(binding: Binding): void {
    this.#bindings.set(binding.object, binding);
    this.#lists = undefined;
  }

  /** Layers hide a node's own meshes, where `visible` would hide other things below it too. */
  #showOwnParts(object: Object3D, isShown: boolean): void {
    if (!isShown) this.#masks.set(object, object.layers.mask);
    object.layers.mask = isShown ? (this.#masks.get(object) ?? object.layers.mask) : 0;
    for (const child of object.children)
      if (!this.#bindings.has(child)) this.#showOwnParts(child, isShown);
  }
}

function listsOf(bindings: Binding[]) {
  const things = bindings.map(({ thing }) => thing);
  return { bindings, things, poses: new Float32Array(POSE_LENGTH * things.length) };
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

/** Puts a node of a level with its thing, if that or a node above it has moved. */
function follow(object: Object3D, fixed: Fixed, poses: Float32Array, first: number): void {
  fixed.hasMoved = fixed.above?.hasMoved ?? false;
  for (let i = 0; i < POSE_LENGTH; i++) {
    fixed.hasMoved ||= fixed.placed[i] !== poses[first + i];
    fixed.placed[i] = poses[first + i] as number;
  }
  if (!fixed.hasMoved) return;
  // Its matrix is set whole, since under a stretched parent it may be sheared.
  object.matrixAutoUpdate = false;
  object.matrix.multiplyMatrices(inParent(object, poses, first), fixed.offset);
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  object.matrixWorldNeedsUpdate = true;
}
