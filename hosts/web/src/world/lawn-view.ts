import type { Results } from '../bridge/results.js';
import type { Handle, Vec3, Vec3Like } from '../geometry.js';
import type { Core } from './core.js';
import { WasmResource } from './resource.js';

/** A camera, in world space. An orthographic one also has the direction and the size of its view. */
export interface Eye {
  position: Vec3Like;
  orthographic?: { direction: Vec3Like; width: number; height: number } | undefined;
}

/** A compact patch of blades, which can be culled and drawn as one. */
export interface Tile {
  /** The number of its blades, which come first in its arrays. */
  blades: number;
  /** The corners of a box that holds their roots, in the lawn's frame. */
  min: Vec3;
  max: Vec3;
  /** The length of the longest. */
  tallest: number;
  /** How often the number of its blades was halved for its distance, from 0 to 6. */
  halvings: number;
}

/** What to upload after an update of a {@link LawnView}. */
export interface TileListener {
  /** The tile holds other blades now, or none. */
  replaced(tile: number): void;
  /** Its bends changed. This follows each `replaced` too. */
  bent(tile: number): void;
}

/**
 * The blades of one lawn that are near a camera, in tiles of instance attributes. The manual's page
 * on grass has their layout, and a vertex shader.
 */
export class LawnView extends WasmResource {
  /** The most blades in a tile. */
  static readonly TILE = 1024;
  /** The floats of a blade at rest: its `root`, `stance` and `tint`. */
  static readonly INSTANCE_LENGTH = 12;
  /** The floats of a blade's `bend`. */
  static readonly BEND_LENGTH = 4;

  /** Every blade is drawn within this many metres of the eye, and none past eight times as far. */
  detailDistance = 12;
  /** About how many blades one update may grow. */
  budget = 20_000;

  readonly #object: Handle;
  readonly #replaced = new TileList();
  readonly #bent = new TileList();
  #drawnDistance = this.detailDistance;
  #isComplete = false;

  /** @internal */
  constructor(world: Core, object: Handle) {
    super(world, world.args().handle(object).call('add_lawn_view').number(), 'drop_lawn_view');
    this.#object = object;
  }

  /** The detail distance for the shader. On a large lawn it is less than was asked. */
  get drawnDistance(): number {
    return this.#drawnDistance;
  }

  /** Whether the last update left no tile to be grown. */
  get isComplete(): boolean {
    return this.#isComplete;
  }

  /**
   * Follows the lawn and the eye, and says whether the lawn is still there. Blades spring back as
   * they will have `ahead` seconds after the last tick.
   */
  update({ position, orthographic }: Eye, ahead: number, listener: TileListener): boolean {
    const args = this.args().handle(this.#object).vector(position);
    if (args.given(orthographic)) {
      args.vector(orthographic.direction).number(orthographic.width).number(orthographic.height);
    }
    const results = args
      .number(ahead)
      .number(this.detailDistance)
      .number(this.budget)
      .call('update_lawn_view');
    if (!results.flag()) return false;
    this.#drawnDistance = results.number();
    this.#isComplete = results.flag();
    const replaced = this.#replaced.read(results);
    const bent = this.#bent.read(results);
    for (let i = 0; i < replaced.count; i++) listener.replaced(replaced.tiles[i] as number);
    for (let i = 0; i < bent.count; i++) listener.bent(bent.tiles[i] as number);
    return true;
  }

  /** What a tile holds, if anything. */
  tile(tile: number): Tile | undefined {
    const results = this.args().number(tile).call('lawn_tile');
    if (!results.flag()) return undefined;
    return {
      blades: results.number(),
      min: results.vector(),
      max: results.vector(),
      tallest: results.number(),
      halvings: results.number(),
    };
  }

  /**
   * Fills `target` with whether the lawn's own ground hid each tile in the last update, as a planet
   * hides its far side. `modelSize` is how far a drawn blade reaches from its root, in blade lengths.
   */
  readHidden(target: boolean[], modelSize = 1): void {
    const results = this.args().number(modelSize).call('hidden_tiles');
    target.fill(false);
    while (results.flag()) {
      const tile = results.number();
      while (target.length < tile) target.push(false);
      target[tile] = true;
    }
  }

  /** Copies a tile's blades at rest into `target`. */
  readInstances(tile: number, target: Float32Array): void {
    this.args().number(tile).call('lawn_instances').floatsInto(target);
  }

  /** Copies how each of a tile's blades is bent and cut into `target`. */
  readBends(tile: number, target: Float32Array): void {
    this.args().number(tile).call('lawn_bends').floatsInto(target);
  }
}

/** A list that keeps its storage from frame to frame. */
class TileList {
  readonly tiles: number[] = [];
  count = 0;

  read(results: Results): this {
    this.count = 0;
    while (results.flag()) this.tiles[this.count++] = results.number();
    return this;
  }
}
