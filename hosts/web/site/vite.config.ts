import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/**
 * Compresses the WebAssembly, which many hosts send as it is, and tells the page the size of each
 * file, for its progress bar. `src/loading.ts` is the other side.
 */
function packModules(): Plugin {
  const sizes: Record<string, number> = {};
  return {
    name: 'pack-modules',
    apply: 'build',
    generateBundle(_, bundle) {
      for (const [fileName, file] of Object.entries(bundle)) {
        if (file.type !== 'asset' || !fileName.endsWith('.wasm')) continue;
        const source = gzipSync(file.source, { level: 9 });
        sizes[file.names[0] ?? ''] = source.length;
        this.emitFile({ type: 'asset', fileName: `${fileName}.bin`, source });
        Reflect.deleteProperty(bundle, fileName);
      }
    },
    transformIndexHtml: {
      order: 'post',
      handler: () => [
        {
          tag: 'meta',
          attrs: { name: 'packed-sizes', content: Object.entries(sizes).join(' ') },
          injectTo: 'head',
        },
      ],
    },
  };
}

export default defineConfig({
  base: './',
  appType: 'mpa',
  plugins: [packModules()],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 900 },
  server: { fs: { allow: ['../../..'] } },
});
