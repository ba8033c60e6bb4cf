import { setModuleLoader, World, type Part } from 'anyup';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { MODELS, PACKAGE } from '../expect.js';

test('each part of the module is fetched once, and only for a call that needs it', async () => {
  const fetched: Part[] = [];
  setModuleLoader(() => Promise.resolve(new Response('', { status: 503 })));
  await assert.rejects(World.create(), { code: 'module', message: /anyup\.wasm.*503/ });
  setModuleLoader((url, part) => {
    fetched.push(part);
    return Promise.resolve(readFileSync(url));
  });
  const world = await World.create();
  world.addWalker();
  world.step();
  assert.deepEqual(fetched.splice(0), ['core']);
  await world.load(await world.save());
  assert.deepEqual(fetched.splice(0), ['common', 'saves']);
  await World.open({ name: 'bare.toml', data: 'walker = [{ position = [0, 1, 0] }]' });
  assert.deepEqual(fetched.splice(0), ['tracks', 'levels', 'files']);
  await World.create({ uses: ['grass'] });
  assert.deepEqual(fetched.splice(0), ['grass']);
  await World.open({ name: 'ship.toml', data: 'racer = [{ position = [0, 1, 0] }]' });
  assert.deepEqual(fetched.splice(0), ['racing']);
  await world.addLevel(join(MODELS, 'packed/draco_sequential.glb'));
  assert.deepEqual(fetched.splice(0), ['draco']);
});

test('a part of another build is refused, and the right one still loads', async () => {
  setModuleLoader((url) => {
    const bytes = readFileSync(url);
    return Promise.resolve(bytes.fill('z', bytes.length - 8));
  });
  const world = await World.create();
  await assert.rejects(world.use('paths'), { code: 'module', message: /another build/ });
  setModuleLoader((url) => Promise.resolve(readFileSync(url)));
  await world.use('paths');
  world.setErrand(world.addWalker(), { goTo: [5, 0, 5] });
  world.step();
});

test('the first download is at most 500 kB gzipped', () => {
  const dist = join(PACKAGE, 'dist');
  const scripts = readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(dist, name)));
  // The scripts count as one bundle, with their comments and with `anyup/three`.
  const files = [Buffer.concat(scripts), readFileSync(join(dist, 'anyup.wasm'))];
  const bytes = files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0);
  assert.ok(scripts.length > 0 && bytes <= 500_000, `it is ${bytes} bytes`);
});

test('a worker gives the same hash', async () => {
  const game = `
    const { World } = await import(${JSON.stringify(join(PACKAGE, 'dist/index.js'))});
    const world = await World.create();
    world.addProp({ velocity: [1, 2, 3] });
    world.step();
    return world.hash();`;
  const worker = new Worker(
    `(async () => {${game}})().then((hash) => require('node:worker_threads').parentPort.postMessage(hash))`,
    { eval: true },
  );
  const world = await World.create();
  world.addProp({ velocity: [1, 2, 3] });
  world.step();
  assert.deepEqual(await once(worker, 'message'), [world.hash()]);
});
