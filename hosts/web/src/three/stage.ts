import type {
  Camera,
  ColorRepresentation,
  Group,
  InstancedMesh,
  Object3D,
  PerspectiveCamera,
} from 'three';
import { DisposableBase } from '../disposal.js';
import type { Handle, SettingValue, Vec3Like } from '../geometry.js';
import type { View } from '../world/cameras.js';
import type { TickHooks } from '../world/core.js';
import type { Level } from '../world/level.js';
import type { NodeLevel } from '../world/nodes.js';
import type { World } from '../world/world.js';
import { Bindings } from './bindings.js';
import { Grass, type GrassLook } from './grass.js';
import { MeshMaker } from './meshes.js';
import { plain, readTree, unreadIn, type LoadedGltf, type Source } from './nodes.js';
import { Pickups } from './pickups.js';

/** The keys of a scene file's object, such as `gravity` or `grass`, in snake case or camel case. */
export type LevelProperties = Readonly<Record<string, SettingValue | Vec3Like | Vec3Like[]>>;

const PLAIN_COLOR = '#b9b4c9';

/** Runs a world in fixed ticks, and keeps a three.js scene and camera in step with it. */
export class Stage extends DisposableBase implements TickHooks {
  /** The place to control movers. */
  beforeTick: (() => void) | undefined;
  /** The place to read events. */
  afterTick: (() => void) | undefined;
  /** The grass that it draws, by the handle of its object. */
  readonly grass: ReadonlyMap<Handle, Grass>;

  readonly #grass = new Map<Handle, Grass>();
  #lawns: Grass[] = [];
  readonly #bindings: Bindings;
  readonly #pickups: Pickups;
  readonly #meshes: MeshMaker;
  #followed: Handle | undefined;
  #view: View | undefined;

  constructor(
    readonly world: World,
    readonly scene: Object3D,
    readonly camera: Camera,
  ) {
    super();
    this.grass = this.#grass;
    this.#bindings = new Bindings(world);
    this.#pickups = new Pickups(world);
    this.#meshes = new MeshMaker(world);
  }

  /**
   * Makes a level of any object or loaded glTF, as it is now, and shows it. Each node's `userData`
   * holds its properties, and `properties` are added to the root's. Its parts then move with the
   * world, its pickups vanish as they are taken, and its grass is drawn.
   */
  async addLevel(
    source: Object3D | LoadedGltf,
    properties: LevelProperties = {},
  ): Promise<NodeLevel> {
    const gltf = 'isObject3D' in source ? { scene: source, animations: source.animations } : source;
    const sources = readTree(gltf);
    const nodes = sources.map(({ node }) => node);
    Object.assign(nodes[0]?.properties ?? {}, plain(properties));
    const level = await this.world.addNodes(gltf.scene.name || 'level', nodes);
    level.warnings.push(...unreadIn(gltf));
    if (!gltf.scene.parent && gltf.scene !== this.scene) this.scene.add(gltf.scene);
    this.#bindNodes(sources, level);
    this.#drawLawns(level);
    return level;
  }

  /** Draws the ground and the grass of a level that the world read from a file. Its movers are yours to draw. */
  drawLevel(level: Level): void {
    for (const { handle, drawn, color } of level.objects) if (drawn) this.draw(handle, color);
    for (const { handle, color } of level.goals) this.draw(handle, color);
    for (const { handle, color } of level.pickups)
      this.#pickups.add(handle, this.draw(handle, color));
    this.#drawLawns(level);
  }

  /** Draws the shape of one of the world's objects: with its model's materials, or else in `color`. */
  draw(object: Handle, color: ColorRepresentation = PLAIN_COLOR): Group {
    return this.bind(this.#meshes.make(object, color), object);
  }

  /** Draws the grass of an object, in place of any that is drawn for it already. */
  drawGrass(object: Handle, look?: GrassLook): Grass {
    const grass = new Grass(this.world, object, look);
    const old = this.#grass.get(object);
    if (old) this.unbind(old);
    old?.dispose();
    this.#lawns = [...this.#grass.set(object, grass).values()];
    return this.bind(grass, object);
  }

  /**
   * Keeps `object` where a mover or an object of the world is, eased between ticks, and hides it
   * while that is removed. It is added to the scene, unless it has a parent.
   */
  bind<T extends Object3D>(object: T, thing: Handle): T {
    this.world.kind(thing);
    if (!object.parent) this.scene.add(object);
    this.#bindings.add(object, thing);
    return object;
  }

  /** Stops moving `object`. */
  unbind(object: Object3D): void {
    this.#bindings.remove(object);
  }

  /**
   * Lets go of some things for good: it frees what it drew for them, and stops moving your own objects.
   * Until then it keeps all that for a removed thing, since a rollback may bring that back.
   */
  forget(things: readonly Handle[]): void {
    const forgotten = new Set(things);
    const objects = this.#bindings.boundTo(forgotten);
    for (const object of objects) this.unbind(object);
    this.#meshes.free(objects);
    this.#pickups.forget(forgotten);
    for (const thing of things) {
      this.#grass.get(thing)?.dispose();
      this.#grass.delete(thing);
    }
    this.#lawns = [...this.#grass.values()];
  }

  /** Removes from the world what is left of a level, and forgets it. Your own nodes stay in the scene. */
  removeLevel({ race, movers, goals, pickups, objects }: Level): void {
    const things = [
      ...(race === undefined ? [] : [race]),
      ...movers.map(({ camera }) => camera),
      ...[...movers, ...goals, ...pickups, ...objects].map(({ handle }) => handle),
    ];
    for (const thing of things) if (this.world.contains(thing)) this.world.remove(thing);
    this.forget(things);
  }

  /** Gives the camera the view of one of the world's, and wakes that. With `null`, it is yours again. */
  follow(camera: Handle | null): void {
    if (camera === null) this.unbind(this.camera);
    else {
      this.#view = this.world.view(camera);
      this.world.setPaused(camera, false);
      this.#bindings.add(this.camera, camera);
    }
    this.#followed = camera ?? undefined;
  }

  /** Runs the ticks that fit in a frame of `seconds`, and moves all that is drawn. Call it before each render. */
  update(seconds: number): void {
    const share = this.world.advance(seconds, this);
    this.#bindings.update(share);
    this.#pickups.update();
    this.#zoom(share);
    for (let i = 0; i < this.#lawns.length; i++) {
      this.#lawns[i]?.update(this.camera, share * this.world.dt, seconds > 0 ? seconds : 0);
    }
  }

  /** Frees the meshes and the grass that it made. The world and your own objects stay. */
  dispose(): void {
    for (const grass of this.#lawns.splice(0)) grass.dispose();
    this.#grass.clear();
    this.#meshes.free();
    this.#bindings.clear();
    this.#pickups.forget();
  }

  #zoom(share: number): void {
    if (this.#followed === undefined || !('fov' in this.camera)) return;
    if (!this.world.contains(this.#followed)) return;
    const camera = this.camera as PerspectiveCamera;
    const { fov } = this.world.view(this.#followed, share, this.#view);
    if (camera.fov === fov) return;
    camera.fov = fov;
    camera.updateProjectionMatrix();
  }

  #drawLawns({ objects }: Level): void {
    const lawns = new Set(this.world.lawns());
    for (const { handle } of objects) if (lawns.has(handle)) this.drawGrass(handle);
  }

  #bindNodes(sources: Source[], { nodes, pickups }: NodeLevel): void {
    const isPickup = new Set(pickups.map(({ handle }) => handle));
    nodes.forEach(({ drawn, things }, index) => {
      const { node, object, drawables } = sources[index] as Source;
      // Layers hide an object's own mesh, where `visible` would hide its children too.
      if (!drawn) for (const drawable of drawables) drawable.layers.disableAll();
      const [thing] = things;
      if (thing === undefined || thing === nodes[node.parent ?? -1]?.things[0]) return;
      if (isPickup.has(thing) && node.instances) {
        for (const mesh of drawables.filter(isInstanced)) {
          things.forEach((pickup, i) =>
            this.#bindings.addFixed(this.#pickups.addInstance(pickup, mesh, i), pickup),
          );
        }
      } else {
        this.#bindings.addFixed(object, thing);
        if (isPickup.has(thing)) this.#pickups.add(thing, object);
      }
    });
  }
}

function isInstanced(object: Object3D): object is InstancedMesh {
  return 'isInstancedMesh' in object;
}
