import { Matrix4, Object3D, type InstancedMesh } from 'three';
import type { Handle } from '../geometry.js';
import type { World } from '../world/world.js';

interface Pickup {
  trigger: Handle;
  object: Object3D;
  isThere: boolean;
}

const NOWHERE = new Matrix4().makeScale(0, 0, 0);

/** Stands for one instance of a mesh, so that it can be moved and hidden as an object is. */
class InstanceProxy extends Object3D {
  #wasVisible = true;

  constructor(
    readonly mesh: InstancedMesh,
    readonly index: number,
  ) {
    super();
    this.parent = mesh;
    mesh.getMatrixAt(index, this.matrix);
    mesh.frustumCulled = false;
    this.matrixWorld.multiplyMatrices(mesh.matrixWorld, this.matrix);
  }

  write(): void {
    if (!this.matrixWorldNeedsUpdate && this.visible === this.#wasVisible) return;
    this.matrixWorldNeedsUpdate = false;
    this.#wasVisible = this.visible;
    this.mesh.setMatrixAt(this.index, this.visible ? this.matrix : NOWHERE);
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}

/** Hides each pickup that is taken, and shows it again after a rollback. */
export class Pickups {
  readonly #world: World;
  #pickups: Pickup[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  add(trigger: Handle, object: Object3D): void {
    this.#pickups.push({ trigger, object, isThere: true });
  }

  /** Gives the object that stands for the instance. */
  addInstance(trigger: Handle, mesh: InstancedMesh, index: number): Object3D {
    const proxy = new InstanceProxy(mesh, index);
    this.add(trigger, proxy);
    return proxy;
  }

  /** Lets go of those of some triggers, or of all. */
  forget(triggers?: ReadonlySet<Handle>): void {
    this.#pickups = triggers ? this.#pickups.filter(({ trigger }) => !triggers.has(trigger)) : [];
  }

  update(): void {
    for (let i = 0; i < this.#pickups.length; i++) {
      const pickup = this.#pickups[i] as Pickup;
      const isThere =
        this.#world.contains(pickup.trigger) && !this.#world.isReached(pickup.trigger);
      // A binding shows again what a rollback brings back, though that may have been taken.
      if (!isThere || !pickup.isThere) pickup.object.visible = pickup.isThere = isThere;
      if (pickup.object instanceof InstanceProxy) pickup.object.write();
    }
  }
}
