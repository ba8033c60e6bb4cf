import type { Arguments } from '../bridge/arguments.js';
import {
  ORIGIN,
  UNTURNED,
  type Capsule,
  type Handle,
  type QuatLike,
  type Vec3,
  type Vec3Like,
} from '../geometry.js';
import type * as settings from '../settings.generated.js';
import { readMesh, type MeshData } from './mesh-data.js';
import { Tuning } from './tuning.js';

/** Where an object starts. */
export interface Placement {
  /** What a save knows it by, and `find`. */
  name?: string;
  position?: Vec3Like;
  rotation?: QuatLike;
}

/** An object has at most one shape, round its own origin. */
export interface ShapeOptions extends settings.MeshSettings {
  /** An exact, solid ball of this radius. */
  sphere?: number;
  /** A solid box of this full size. */
  box?: Vec3Like;
  /** A solid cylinder along its own Y, of this radius and full height. */
  cylinder?: { radius: number; height: number };
  /** An exact, solid capsule. */
  capsule?: Capsule;
  /** Any triangles, which need not be closed or welded. With no indices, each three vertices are one. */
  mesh?: { positions: ArrayLike<number>; indices?: ArrayLike<number> | undefined };
}

export interface GravityOptions extends settings.FieldSettings {
  /**
   * What its field pulls toward. A round one is so about the object's own Y.
   *
   * | `gravity` | pulls toward | sized by |
   * |---|---|---|
   * | `point` | its origin | its shape, or `gravityRadius` |
   * | `directional` | its own -Y | `gravitySize`, the box from which its range counts |
   * | `surface` | the nearest point of its shape | `gravitySmoothing`, or 2 m |
   * | `box` | a box | `gravitySize` |
   * | `capsule`, `cylinder`, `cone` | that solid | `gravityRadius`, `gravityHeight` |
   * | `disc` | a disc | `gravityRadius` |
   * | `torus` | a ring | `gravityRadius`, `gravityTubeRadius` |
   * | `curve` | a line | `gravityPoints`, `gravityClosed` |
   */
  gravity?:
    | 'none'
    | 'point'
    | 'directional'
    | 'surface'
    | 'box'
    | 'capsule'
    | 'cylinder'
    | 'cone'
    | 'disc'
    | 'torus'
    | 'curve';
  gravitySize?: Vec3Like;
  gravityRadius?: number;
  gravityHeight?: number;
  gravityTubeRadius?: number;
  gravitySmoothing?: number;
  gravityPoints?: readonly Vec3Like[];
  gravityClosed?: boolean;
}

/**
 * The parts of an object. It has a trigger if that has any option, and grass if that has a density.
 * For grass, the world must use `grass`.
 */
export interface ObjectParts
  extends ShapeOptions, GravityOptions, settings.GrassSettings, settings.TriggerSettings {
  /** For each vertex of its mesh, the share of the blades that come up, and then a factor of their height. */
  paint?: ArrayLike<number>;
}

export interface ObjectOptions
  extends
    Placement,
    ObjectParts,
    settings.ObjectSettings,
    settings.MovementSettings,
    settings.TerrainSettings {
  /** The mover or the object that it hangs from. Its place is then in that one's frame. */
  parent?: Handle;
}

/** Who took a pickup or first reached a goal, unless that mover has been removed, and when. */
export interface Touch {
  mover: Handle | undefined;
  seconds: number;
}

/** Ground, fields, lawns and triggers. */
export class Objects extends Tuning {
  /** Adds ground, a field, a lawn, a trigger, or any mix of them. */
  addObject(options: ObjectOptions): Handle {
    const { name = '', parent, position = ORIGIN, rotation = UNTURNED, ...parts } = options;
    const args = this.args().text(name).maybeNumber(parent).vector(position).rotation(rotation);
    return writeParts(args, parts).call('add_object').handle();
  }

  /** Gives an object another shape, field, lawn or trigger. The parts that are not named stay. */
  change(object: Handle, parts: ObjectParts): void {
    writeParts(this.args().handle(object), parts).call('change');
  }

  /** Moves an object during the next tick, so that it carries its riders. See {@link teleport}. */
  moveTo(object: Handle, position: Vec3Like, rotation?: QuatLike): void {
    this.args().handle(object).vector(position).maybeRotation(rotation).call('move_to');
  }

  /** The movers that were in a trigger during the last tick. */
  inside(trigger: Handle): Handle[] {
    return this.args().handle(trigger).call('inside').handles();
  }

  /** Whether a pickup is taken, or a goal reached. */
  isReached(trigger: Handle): boolean {
    return this.args().handle(trigger).call('reached_by').flag();
  }

  /** Who took a pickup or first reached a goal, if anyone has. */
  reachedBy(trigger: Handle): Touch | undefined {
    const results = this.args().handle(trigger).call('reached_by');
    return results.flag() ? { mover: results.maybeHandle(), seconds: results.number() } : undefined;
  }

  /** An object's triangles in its own frame, for drawing. A sphere or a {@link capsule} has none. */
  meshes(object: Handle): MeshData[] {
    return this.args().handle(object).call('meshes').list(readMesh);
  }

  /** The file of an image, such as a PNG, that a texture of the object's {@link meshes} names. */
  image(object: Handle, image: number): Uint8Array<ArrayBuffer> {
    return this.args().handle(object).number(image).call('image').bytes();
  }

  /** The room that a mover takes up in the world, or an object's round shape in its own frame. */
  capsule(thing: Handle): Capsule<Vec3> | undefined {
    const results = this.args().handle(thing).call('capsule');
    return results.flag() ? results.capsule() : undefined;
  }
}

function writeParts(args: Arguments, parts: ObjectParts): Arguments {
  const { capsule, cylinder, mesh, gravity, gravityPoints = [], paint, ...options } = parts;
  if (args.given(capsule)) args.capsule(capsule);
  if (args.given(mesh) && args.floats(mesh.positions).given(mesh.indices))
    args.indices(mesh.indices);
  if (args.given(gravity)) args.word(gravity);
  if (args.vectors(gravityPoints).given(paint)) args.floats(paint);
  return args.options({
    ...options,
    cylinderRadius: cylinder?.radius,
    cylinderHeight: cylinder?.height,
  });
}
