import { AnyupError } from '../error.js';
import { nodeModule } from './node.js';

/**
 * The module comes in parts, and all but the first are loaded only for a call that needs them.
 * Each URL is written out, so that bundlers find the files.
 */
const FILES = {
  core: () => new URL('../anyup.wasm', import.meta.url),
  grass: () => new URL('../anyup-grass.wasm', import.meta.url),
  paths: () => new URL('../anyup-paths.wasm', import.meta.url),
  tracks: () => new URL('../anyup-tracks.wasm', import.meta.url),
  racing: () => new URL('../anyup-racing.wasm', import.meta.url),
  common: () => new URL('../anyup-common.wasm', import.meta.url),
  levels: () => new URL('../anyup-levels.wasm', import.meta.url),
  files: () => new URL('../anyup-files.wasm', import.meta.url),
  draco: () => new URL('../anyup-draco.wasm', import.meta.url),
  starts: () => new URL('../anyup-starts.wasm', import.meta.url),
  saves: () => new URL('../anyup-saves.wasm', import.meta.url),
};

export type Part = keyof typeof FILES;

/** The parts that each feature needs. `tools/split.ts` cuts the module to match. */
export const NEEDS = {
  grass: ['grass'],
  paths: ['paths'],
  racing: ['tracks', 'racing'],
  levels: ['common', 'tracks', 'levels'],
  files: ['common', 'tracks', 'levels', 'files'],
  draco: ['common', 'tracks', 'levels', 'files', 'draco'],
  starts: ['common', 'tracks', 'levels', 'files', 'paths', 'starts'],
  saves: ['common', 'saves'],
} as const satisfies Record<string, Part[]>;

export type Feature = keyof typeof NEEDS;

/** Every {@link Subsystem}. */
export const SUBSYSTEMS = ['grass', 'paths', 'racing'] as const satisfies Feature[];

/**
 * A part of the simulation that a world loads only if it is to use it.
 *
 * | subsystem | is needed for |
 * |---|---|
 * | `grass` | an object with grass |
 * | `paths` | a walker with an errand |
 * | `racing` | a racer, a track or a race |
 */
export type Subsystem = (typeof SUBSYSTEMS)[number];

/** Gives one file of the WebAssembly module, whose usual place is `url`. */
export type ModuleLoader = (
  url: URL,
  part: Part,
) => Promise<Response | BufferSource | WebAssembly.Module>;

let loader: ModuleLoader = (url) =>
  nodeModule && url.protocol === 'file:'
    ? nodeModule('node:fs').promises.readFile(url)
    : fetch(url);

const compiled = new Map<Part, Promise<WebAssembly.Module>>();

/** Has the module's files come another way from now on: from elsewhere, or with a progress bar. */
export function setModuleLoader(own: ModuleLoader): void {
  loader = own;
}

/** Fetches and compiles a part, once. After a failure, the next call tries again. */
export function compile(part: Part): Promise<WebAssembly.Module> {
  let module = compiled.get(part);
  if (!module) {
    const url = FILES[part]();
    module = loadMatching(url, part).catch((cause: unknown) => {
      compiled.delete(part);
      const why = cause instanceof Error ? cause.message : String(cause);
      throw new AnyupError('module', `${url.href} could not be loaded: ${why}`, { cause });
    });
    compiled.set(part, module);
  }
  return module;
}

/** The name of the custom section that says which build a file is of. */
export const BUILD_SECTION = 'anyup-build';

/** A part of another build would put its code and its constants in the wrong places. */
async function loadMatching(url: URL, part: Part): Promise<WebAssembly.Module> {
  const buildOf = (module: WebAssembly.Module) =>
    new TextDecoder().decode(WebAssembly.Module.customSections(module, BUILD_SECTION)[0]);
  const module = await load(url, part);
  if (part !== 'core' && buildOf(module) !== buildOf(await compile('core')))
    throw new Error('it is of another build than anyup.wasm, so reload the page');
  return module;
}

async function load(url: URL, part: Part): Promise<WebAssembly.Module> {
  const source = await loader(url, part);
  if (source instanceof WebAssembly.Module) return source;
  if (!('ok' in source)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`the server said ${source.status}`);
  // Streaming needs the right type, which not every server gives.
  const canStream = source.headers.get('Content-Type') === 'application/wasm';
  return canStream
    ? WebAssembly.compileStreaming(source)
    : WebAssembly.compile(await source.arrayBuffer());
}
