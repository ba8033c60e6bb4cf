import { setModuleLoader, World, type Part, type Subsystem } from 'anyup';

/**
 * Loads what a scene file that `uses` some subsystems needs, and reports the share of that which has
 * come. The built site holds each file compressed, and lists their sizes; see `vite.config.ts`.
 */
export async function loadSimulation(
  uses: Subsystem[],
  onProgress: (share: number) => void,
): Promise<void> {
  const listed = document.querySelector<HTMLMetaElement>('meta[name=packed-sizes]')?.content;
  const sizes = new Map(listed?.split(' ').map((entry) => entry.split(',') as [string, string]));
  let [total, received] = [0, 0];
  const unpack = async (url: URL, part: Part) => {
    // Every part is asked for before any byte comes.
    total += Number(sizes.get(part === 'core' ? 'anyup.wasm' : `anyup-${part}.wasm`));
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
  await World.preload('files', ...uses);
}
