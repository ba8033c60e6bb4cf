import type { Arguments } from '../bridge/arguments.js';
import type { Core } from './core.js';
import { bytesOf, type FileData, type Opened } from './files.js';
import { readLevel, type Level } from './level.js';
import { readNodeLevel, writeNode, type HostNode, type NodeLevel } from './nodes.js';

/** Adds a file's level to `world` or, if it `plays`, makes that a new world of it. */
export async function addFile(world: Core, file: Opened, plays: boolean): Promise<Level> {
  const scene = await readScene(world, file);
  return addScene(world, scene, (args) => readLevel(args.flag(plays).call('add_level')));
}

export async function addNodes(
  world: Core,
  name: string,
  nodes: readonly HostNode[],
): Promise<NodeLevel> {
  await world.instance.link('levels');
  const args = world.args().text(name);
  const results = args.list(nodes, (node) => writeNode(args, node)).call('read_nodes');
  return addScene(world, results.number(), (args) => readNodeLevel(args.call('add_nodes')));
}

/** Adds the scene that has been read into a slot, with the subsystems that it needs, and frees it. */
async function addScene<T>(world: Core, slot: number, add: (args: Arguments) => T): Promise<T> {
  try {
    return await world.withSubsystems(() => add(world.args().number(slot)));
  } finally {
    if (world.instance.isAlive) world.args().number(slot).call('drop_scene');
  }
}

/** Reads a level again and again, with the files that it asked for the last time. Gives its slot. */
async function readScene(world: Core, { path, bytes, given, read }: Opened): Promise<number> {
  const absent: string[] = [];
  const linkFor = (file: Uint8Array) => world.instance.link(needsDraco(file) ? 'draco' : 'files');
  const add = async (name: string, data: FileData) => {
    const file = await bytesOf(data);
    await linkFor(file);
    world.args().text(name).bytes(file).call('add_file');
  };
  await linkFor(bytes);
  try {
    for (const [name, data] of Object.entries(given)) await add(name, data);
    for (;;) {
      const args = world.args().text(path).bytes(bytes);
      const results = args.list(absent, (name) => args.text(name)).call('read_level');
      const wanted = results.texts();
      if (results.flag()) return results.number();
      for (const { name, data } of await Promise.all(
        wanted.map(async (name) => ({ name, data: await read(name) })),
      )) {
        if (data === undefined) absent.push(name);
        else await add(name, data);
      }
    }
  } finally {
    if (world.instance.isAlive) world.args().call('drop_files');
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
