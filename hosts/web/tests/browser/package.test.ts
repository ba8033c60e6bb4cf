import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { build, createServer } from 'vite';
import { launch, newPage } from '../../tools/chromium.js';
import { serve } from '../../tools/serve.js';
import { CHECKOUT, PACKAGE, scratchFolder } from '../expect.js';
import { FRAMES_BY_HAND } from './visit.js';

const browser = await launch();
after(() => browser.close());

const EXAMPLE = join(PACKAGE, 'examples/planet.ts');
const FALL = `
  const world = await World.create();
  const stone = world.addProp();
  for (let tick = 0; tick < 60; tick++) world.step();
  const fall = Math.round(world.pose(stone).position[1]);`;

/** The share of the example's picture that is as green as grass, once it has drawn a frame. */
async function greenShare(page: Page, url: string): Promise<number> {
  await page.goto(url);
  await page.locator('canvas').waitFor();
  return page.evaluate(`{
    drawFrame(0.1);
    const copy = new OffscreenCanvas(32, 32).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0, 32, 32);
    const pixels = copy.getImageData(0, 0, 32, 32).data;
    pixels.filter((green, i) => i % 4 === 1 && green > 130 && green > pixels[i + 1] + 50).length / 1024;
  }`);
}

test("the manual's example is the one that is tested, and is under 25 lines", () => {
  const example = readFileSync(EXAMPLE, 'utf8');
  assert.ok(readFileSync(join(CHECKOUT, 'docs/web.md'), 'utf8').includes(example));
  assert.ok(example.trim().split('\n').length < 25);
});

test('the packed package runs that example in a new Vite project', async (context) => {
  const root = scratchFolder(context);
  const run = (command: string, ...options: string[]) =>
    execFileSync(command, options, { cwd: root, encoding: 'utf8' }).trim();
  const tarball = run('npm', 'pack', '--silent', PACKAGE);
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  run(
    'npm',
    'install',
    '--silent',
    '--prefer-offline',
    `./${tarball}`,
    'three@0.188',
    '@types/three@0.188',
  );
  copyFileSync(EXAMPLE, join(root, 'main.ts'));
  writeFileSync(
    join(root, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="./main.ts"></script>',
  );
  run(
    join(PACKAGE, 'node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--target',
    'es2022',
    '--module',
    'preserve',
    'main.ts',
  );

  const page = await newPage(browser, { viewport: { width: 240, height: 160 } });
  await page.addInitScript(FRAMES_BY_HAND);
  await build({ root, base: './', logLevel: 'error' });
  const built = await serve(join(root, 'dist'));
  context.after(() => built.close());
  assert.ok((await greenShare(page, built.url)) > 0.15, 'the built game shows no grass');
  assert.equal([...built.sent.keys()].filter((path) => path.endsWith('.wasm')).length, 2);

  const developing = await (
    await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  context.after(() => developing.close());
  assert.ok(
    (await greenShare(page, developing.resolvedUrls?.local[0] ?? '')) > 0.15,
    'the served game shows no grass',
  );
  await page.close();
});

test('it runs from a plain script tag and in a worker, with no bundler', async (context) => {
  const [server, page] = [await serve(join(PACKAGE, 'dist')), await newPage(browser)];
  context.after(() => server.close());
  const files = {
    'page.html': `<script type="module">
      import { World } from './index.js';${FALL}
      new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => (document.body.innerHTML = '<p>' + [fall, data]);
    </script>`,
    'worker.js': `import { World } from './index.js';${FALL} postMessage(fall);`,
  };
  for (const [name, body] of Object.entries(files)) {
    const contentType = name.endsWith('.js') ? 'text/javascript' : 'text/html';
    await page.route(server.url + name, (route) => route.fulfill({ body, contentType }));
  }
  await page.goto(`${server.url}page.html`);
  assert.equal(await page.textContent('p'), '-5,-5');
  await page.close();
});
