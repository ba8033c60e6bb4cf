import { nodeModule } from '../bridge/node.js';
import { AnyupError } from '../error.js';
import { diskReader } from './disk.js';

/** The contents of a file. */
export type FileData = string | ArrayBuffer | ArrayBufferView | Blob;

/** A scene file or a model that is at hand already, with any files that it names. */
export interface LevelFiles {
  /** What messages call it, such as `levels/moon.toml`. The paths in it start from its folder. */
  name: string;
  data: FileData;
  /** The files that it names, by their paths, or a function that gives one if it exists. */
  files?: Readonly<Record<string, FileData>> | ((path: string) => Promise<FileData | undefined>);
}

/** A scene file or a glTF model: its URL, its path in Node, a `File`, or its contents. */
export type LevelSource = string | URL | File | LevelFiles;

/** A level, and the way to the files that it names. */
export interface Opened {
  path: string;
  bytes: Uint8Array;
  /** Files to hand over before any is asked for. */
  given: Readonly<Record<string, FileData>>;
  read: (path: string) => Promise<FileData | undefined>;
}

const nothing = () => Promise.resolve(undefined);

export async function open(source: LevelSource): Promise<Opened> {
  if (typeof source === 'string' || source instanceof URL) {
    const { path, read } = locate(source);
    const data = await read(path);
    if (!data) throw new AnyupError('level', `${String(source)}: there is no such file`);
    return { path, bytes: await bytesOf(data), given: {}, read };
  }
  const {
    name,
    data,
    files = {},
  } = source instanceof Blob ? { name: source.name, data: source } : source;
  const isFunction = typeof files === 'function';
  return {
    path: name,
    bytes: await bytesOf(data),
    given: isFunction ? {} : files,
    read: isFunction ? files : nothing,
  };
}

export async function bytesOf(data: FileData): Promise<Uint8Array> {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data);
}

function locate(source: string | URL): Pick<Opened, 'path' | 'read'> {
  const isPath = typeof source === 'string' && !/^[a-z][a-z\d+.-]+:/i.test(source);
  if (nodeModule && isPath) return { path: source.replaceAll('\\', '/'), read: diskReader() };
  const { document, location } = globalThis as Partial<typeof globalThis>;
  const url = new URL(source, document?.baseURI ?? location?.href);
  if (nodeModule && url.protocol === 'file:')
    return locate(nodeModule('node:url').fileURLToPath(url));
  if (!url.pathname.startsWith('/'))
    return { path: 'level', read: (path) => (path === 'level' ? download(url) : nothing()) };
  const own = decodeURIComponent(url.pathname);
  const beside = (path: string) => {
    // Only the path is set, so no name in a level can lead to another origin.
    const other = new URL(url.origin);
    other.pathname = path.split('/').map(encodeURIComponent).join('/');
    return other;
  };
  return { path: own, read: (path) => download(path === own ? url : beside(path)) };
}

async function download(url: URL): Promise<ArrayBuffer | undefined> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new AnyupError('level', `${url.href}: it could not be fetched`, { cause });
  });
  if (response.status === 404) return undefined;
  if (!response.ok)
    throw new AnyupError('level', `${url.href}: the server said ${response.status}`);
  return response.arrayBuffer();
}
