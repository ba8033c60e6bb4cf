import { Instance } from '../bridge/instance.js';
import { compile, NEEDS, type Feature } from '../bridge/parts.js';
import type { Vec3 } from '../geometry.js';
import { bytesOf, open, type LevelSource, type Opened } from './files.js';
import { readLevel, type Level } from './level.js';
import { readNodeLevel, writeNode, type HostNode, type NodeLevel } from './nodes.js';
import { Saves } from './saves.js';

export interface WorldOptions {
  /** Its ticks per second. By default, 60. */
  hz?: number;
}

/** Everything that a game simulates. The same calls give the same bits here as in every other host. */
export class World extends Saves {
  /** An empty world. Until it has a field, things fall at 9.81 m/s² along -Y. */
  static async create({ hz = 60 }: WorldOptions = {}): Promise<World> {
    const world = new World(await Instance.create());
    world.args().number(hz).call('begin');
    world.tickLength = 1 / hz;
    return world;
  }

  /** The world of a scene file or a glTF model. Each mover plays its script until the game controls it. */
  static async open(source: LevelSource): Promise<{ world: World; level: Level }> {
    const [world, opened] = await Promise.all([
      World.create(),
      open(source),
      World.preload('files'),
    ]);
    const level = await world.#read(opened, true);
    world.tickLength = 1 / level.hz;
    return { world, level };
  }

  /** Fetches now the parts of the module that some later calls would wait for. */
  static async preload(...features: Feature[]): Promise<void> {
    await Promise.all([compile('core'), ...features.flatMap((it) => NEEDS[it]).map(compile)]);
  }

  /** The last level that is being read. Each waits for the one before, since they share a folder. */
  #reading: Promise<unknown> = Promise.resolve();

  /** Adds all of a scene file or a glTF model, apart from its scripts. */
  addLevel(source: LevelSource): Promise<Level> {
    const level = this.#reading.then(async () => this.#read(await open(source), false));
    this.#reading = level.catch(() => undefined);
    return level;
  }

  /** Adds a level that is made of a renderer's own nodes, each after its parent. `name` is for messages. */
  async addNodes(name: string, nodes: readonly HostNode[]): Promise<NodeLevel> {
    await this.instance.link('levels');
    const args = this.args().text(name);
    return readNodeLevel(args.list(nodes, (node) => writeNode(args, node)).call('add_nodes'));
  }

  /** A place for a walker on the widest ground of the level that this world was opened from. */
  async findStart(): Promise<Vec3 | undefined> {
    await this.instance.link('starts');
    return this.args().call('find_start').maybeVector();
  }

  /** Reads a level again and again, with the files that it asked for the last time. */
  async #read({ path, bytes, given, read }: Opened, plays: boolean): Promise<Level> {
    const absent: string[] = [];
    const linkFor = (file: Uint8Array) => this.instance.link(needsDraco(file) ? 'draco' : 'files');
    const add = async (name: string, data: Parameters<typeof bytesOf>[0]) => {
      const file = await bytesOf(data);
      await linkFor(file);
      this.args().text(name).bytes(file).call('add_file');
    };
    await linkFor(bytes);
    try {
      for (const [name, data] of Object.entries(given)) await add(name, data);
      for (;;) {
        const args = this.args().text(path).bytes(bytes);
        const results = args
          .list(absent, (name) => args.text(name))
          .flag(plays)
          .call('read_level');
        const wanted = results.texts();
        if (results.flag()) return readLevel(results);
        for (const { name, data } of await Promise.all(
          wanted.map(async (name) => ({ name, data: await read(name) })),
        )) {
          if (data === undefined) absent.push(name);
          else await add(name, data);
        }
      }
    } finally {
      if (this.instance.isAlive) this.args().call('drop_files');
    }
  }
}

/** Whether a file names the Draco extension. Of a `.glb`, only the JSON at its start is searched. */
function needsDraco(file: Uint8Array): boolean {
  const [magic, jsonLength, jsonStart] = [0x46546c67, 12, 20];
  const header = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const isBinary = file.length >= jsonStart && header.getUint32(0, true) === magic;
  const json = isBinary
    ? file.subarray(jsonStart, jsonStart + header.getUint32(jsonLength, true))
    : file;
  const name = new TextEncoder().encode('KHR_draco');
  for (let at = json.indexOf(name[0] ?? 0); at >= 0; at = json.indexOf(name[0] ?? 0, at + 1)) {
    if (name.every((byte, i) => json[at + i] === byte)) return true;
  }
  return false;
}
