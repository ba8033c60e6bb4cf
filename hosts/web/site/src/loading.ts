import { setModuleLoader, World, type Part } from 'anyup';

/** The files that the first game waits for. */
const FIRST = ['anyup', 'anyup-common', 'anyup-levels', 'anyup-files'];

/**
 * Loads the simulation, and reports the share of it that has come. The built site holds each file
 * compressed, and lists their sizes; see `vite.config.ts`.
 */
export async function loadSimulation(onProgress: (share: number) => void): Promise<void> {
  const listed = document.querySelector<HTMLMetaElement>('meta[name=packed-sizes]')?.content;
  const sizes = new Map(listed?.split(' ').map((entry) => entry.split(',') as [string, string]));
  const total = FIRST.reduce((sum, name) => sum + Number(sizes.get(`${name}.wasm`)), 0);
  let received = 0;
  const unpack = async (url: URL, part: Part) => {
    const { ok, status, body } = await fetch(`${url.href}.bin`);
    if (!ok || !body) throw new Error(`the server said ${status} for the part "${part}"`);
    const counter = new TransformStream<BufferSource, BufferSource>({
      transform(chunk, onward) {
        onProgress(Math.min((received += chunk.byteLength) / total, 1));
        onward.enqueue(chunk);
      },
    });
    const bytes = body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
    return new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } });
  };
  if (listed) setModuleLoader(unpack);
  await World.preload('files');
}
