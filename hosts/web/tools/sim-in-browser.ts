// Runs scene files in Chromium, and prints the hash of each as `anyup sim` does.

import { fileURLToPath } from 'node:url';
import { AnyupError } from '../src/error.js';
import { bytesOf, open } from '../src/world/files.js';
import { launch, newPage } from './chromium.js';
import { serve } from './serve.js';

type Outcome = { hash: string } | { error: string };

const server = await serve(fileURLToPath(new URL('../dist', import.meta.url)));
const browser = await launch();

async function simulate(scene: string): Promise<Outcome> {
  const { path, read } = await open(scene);
  const page = await newPage(browser);
  try {
    await page.exposeFunction('readAsBase64', async (wanted: string) => {
      const data = await read(wanted);
      return data && Buffer.from(await bytesOf(data)).toString('base64');
    });
    await page.goto(`${server.url}index.js`);
    // This runs in the page, where it can name nothing of this file's.
    return await page.evaluate<Outcome>(`(async (name) => {
      const { World } = await import('./index.js');
      const files = async (path) => {
        const text = await readAsBase64(path);
        return text === undefined ? text : (await fetch('data:;base64,' + text)).arrayBuffer();
      };
      try {
        const { world, level } = await World.open({ name, data: await files(name), files });
        for (let tick = 0; tick < level.ticks; tick++) world.step();
        return { hash: world.hash() };
      } catch (error) {
        return { error: error.message };
      }
    })(${JSON.stringify(path)})`);
  } finally {
    await page.close();
  }
}

try {
  for (const scene of process.argv.slice(2)) {
    const outcome = await simulate(scene).catch((error: unknown) => {
      if (error instanceof AnyupError) return { error: error.message };
      throw error;
    });
    if ('hash' in outcome) console.log(`state hash: ${outcome.hash}`);
    else {
      console.error(`error: ${outcome.error}`);
      process.exitCode = 2;
    }
  }
} finally {
  await browser.close();
  server.close();
}
