import { nodeModule } from '../bridge/node.js';
import { AnyupError } from '../error.js';

/**
 * Reads the files of one level in Node. As in a scene file, letter case does not matter. A model may
 * be a stranger's, so no link is followed out of the folder of one that has been read.
 */
export function diskReader(): (path: string) => Promise<Uint8Array | undefined> {
  if (!nodeModule) return () => Promise.resolve(undefined);
  const [disk, paths] = [nodeModule('node:fs'), nodeModule('node:path')];
  const modelFolders = new Set<string>();
  const respell = (wanted: string): string => {
    if (disk.existsSync(wanted) || paths.dirname(wanted) === wanted) return wanted;
    const folder = respell(paths.dirname(wanted));
    const isFolder = disk.statSync(folder, { throwIfNoEntry: false })?.isDirectory();
    const name = paths.basename(wanted).toLowerCase();
    const found = isFolder && disk.readdirSync(folder).find((it) => it.toLowerCase() === name);
    return found ? paths.join(folder, found) : wanted;
  };
  const isIn = (folder: string, file: string) => {
    const way = paths.relative(folder, file);
    return !paths.isAbsolute(way) && way.split(paths.sep)[0] !== '..';
  };
  const linksOutOf = (folder: string, file: string) =>
    isIn(folder, file) && !isIn(disk.realpathSync(folder), disk.realpathSync(file));
  return async (path) => {
    try {
      const file = respell(path);
      if (!disk.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
      if ([...modelFolders].some((folder) => linksOutOf(folder, file)))
        throw new AnyupError('level', `${path}: it is a link that leads out of its model's folder`);
      if (!/\.toml$/i.test(file)) modelFolders.add(paths.dirname(file));
      return await disk.promises.readFile(file);
    } catch (cause) {
      if (cause instanceof AnyupError) throw cause;
      throw new AnyupError('level', `${path}: it could not be read`, { cause });
    }
  };
}
