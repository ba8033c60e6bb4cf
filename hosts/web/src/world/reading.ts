import type { Core } from './core.js';
import { bytesOf, type FileData, type Opened } from './files.js';
import { readLevel, type Level } from './level.js';

/** Reads a level again and again, with the files that it asked for the last time. */
export async function readInto(
  world: Core,
  { path, bytes, given, read }: Opened,
  plays: boolean,
): Promise<Level> {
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
