import { Instance } from '../bridge/instance.js';
import { compile, NEEDS, type Feature, type Subsystem } from '../bridge/parts.js';
import { AnyupError } from '../error.js';
import type { Vec3 } from '../geometry.js';
import { checkSubsystems } from './core.js';
import { open, type LevelSource } from './files.js';
import type { Level } from './level.js';
import type { HostNode, NodeLevel } from './nodes.js';
import { addFile, addNodes } from './reading.js';
import { Saves } from './saves.js';

export interface WorldOptions {
  /** Its ticks per second. By default, 60. */
  hz?: number;
  /** The subsystems to load with it. By default there are none. A level or a save loads its own. */
  uses?: readonly Subsystem[];
}

/** Everything that a game simulates. The same calls give the same bits here as in every other host. */
export class World extends Saves {
  /** An empty world. Until it has a field, things fall at 9.81 m/s² along -Y. */
  static async create({ hz = 60, uses = [] }: WorldOptions = {}): Promise<World> {
    await World.preload(...checkSubsystems(uses));
    const world = new World(await Instance.create());
    world.args().number(hz).call('begin');
    world.tickLength = 1 / hz;
    await world.use(...uses);
    return world;
  }

  /** The world of a scene file or a glTF model. Each mover plays its script until the game controls it. */
  static async open(source: LevelSource): Promise<{ world: World; level: Level }> {
    const [world, opened] = await Promise.all([
      World.create(),
      open(source),
      World.preload('files'),
    ]);
    const level = await addFile(world, opened, true).catch((error: unknown) => {
      world.dispose();
      throw error;
    });
    world.tickLength = 1 / level.hz;
    return { world, level };
  }

  /** Fetches now the parts of the module that some later calls would wait for. */
  static async preload(...features: Feature[]): Promise<void> {
    const unknown = features.find((it) => !Object.hasOwn(NEEDS, it));
    if (unknown !== undefined) {
      const known = Object.keys(NEEDS).join(', ');
      throw new AnyupError('invalid', `${JSON.stringify(unknown)} is none of ${known}`);
    }
    await Promise.all([compile('core'), ...features.flatMap((it) => NEEDS[it]).map(compile)]);
  }

  /** Adds all of a scene file or a glTF model, apart from its scripts. */
  addLevel(source: LevelSource): Promise<Level> {
    return this.inTurn(async () => addFile(this, await open(source), false));
  }

  /** Adds a level that is made of a renderer's own nodes, each after its parent. `name` is for messages. */
  addNodes(name: string, nodes: readonly HostNode[]): Promise<NodeLevel> {
    return this.inTurn(() => addNodes(this, name, nodes));
  }

  /** A place for a walker on the widest ground of the level that this world was opened from. */
  async findStart(): Promise<Vec3 | undefined> {
    await this.instance.link('starts');
    return this.args().call('find_start').maybeVector();
  }
}
