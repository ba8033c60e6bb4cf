import { setModuleLoader, World, type Part } from 'anyup';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { HALO, MODELS, PACKAGE } from '../expect.js';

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
  await World.open(HALO);
  assert.deepEqual(fetched.splice(0), ['levels', 'files']);
  await world.addLevel(join(MODELS, 'packed/draco_sequential.glb'));
  assert.deepEqual(fetched.splice(0), ['draco']);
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
