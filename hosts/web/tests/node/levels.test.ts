import { World, type LevelSource } from 'anyup';
import assert from 'node:assert/strict';
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../../tools/serve.js';
import { HALO, MODELS, nativeHash, near, scratchFolder } from '../expect.js';

async function hashOf(source: LevelSource): Promise<string> {
  const { world, level } = await World.open(source);
  for (let tick = 0; tick < level.ticks; tick++) world.step();
  return world.hash();
}

const sceneOn = (model: string) => `
  seconds = 2
  hz = 50
  object = [{ model = '${model}', scale = 5, gravity = "surface" }]
  walker = [{ position = [1, 9, 1], input = [{ at = 0, forward = 1 }] }]`;

test('every kind of glTF file gives the native hash', async (context) => {
  const scene = join(scratchFolder(context), 'scene.toml');
  for (const folder of ['packed', 'exported']) {
    for (const name of readdirSync(join(MODELS, folder)).filter((name) =>
      /\.gl(b|tf)$/.test(name),
    )) {
      const model = join(MODELS, folder, name);
      writeFileSync(
        scene,
        folder === 'packed' ? sceneOn(model) : `seconds = 1\nobject = [{ model = '${model}' }]`,
      );
      assert.equal(await hashOf(scene), nativeHash(scene), name);
    }
  }
});

test('a scene as Windows saves it finds its model, on a disk and on a server', async (context) => {
  const folder = scratchFolder(context);
  mkdirSync(join(folder, 'My Models'));
  copyFileSync(join(MODELS, 'packed/draco_edgebreaker.glb'), join(folder, 'My Models/mö#n.glb'));
  const save = (name: string, model: string) => {
    writeFileSync(
      join(folder, name),
      `\ufeff${sceneOn(model).replaceAll('\n', '\r\n')}`,
      'utf16le',
    );
    return join(folder, name);
  };
  const hash = nativeHash(save('exact.toml', 'My Models\\mö#n.glb'));
  assert.equal(await hashOf(save('loose.toml', 'my models\\mö#n.GLB')), hash);
  const server = await serve(folder);
  context.after(() => server.close());
  assert.equal(await hashOf(`${server.url}exact.toml?version=2`), hash);
  await assert.rejects(World.open(`${server.url}none.toml`), {
    code: 'level',
    message: /no such file/,
  });
});

test('a model reads no file through a link that leads out of its folder', async (context) => {
  const folder = scratchFolder(context);
  const [model, scene] = [join(folder, 'level/ground.gltf'), join(folder, 'scene.toml')];
  const corners = Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0);
  const gltf = (uri: string) => ({
    asset: { version: '2.0' },
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  });
  mkdirSync(join(folder, 'level'));
  writeFileSync(scene, 'object = [{ model = "level/ground.gltf" }]');
  for (const name of ['secret.bin', 'level/own.bin']) writeFileSync(join(folder, name), corners);
  symlinkSync('../secret.bin', join(folder, 'level/out.bin'));
  symlinkSync('own.bin', join(folder, 'level/in.bin'));
  for (const path of [model, scene]) {
    writeFileSync(model, JSON.stringify(gltf('in.bin')));
    assert.equal((await World.open(path)).level.objects.length, 1);
    writeFileSync(model, JSON.stringify(gltf('out.bin')));
    await assert.rejects(World.open(path), { code: 'level', message: /out\.bin.*link/ });
  }
});

test('a bad level names its fault, and leaves the world as it was', async () => {
  const world = await World.create();
  const halo = readFileSync(HALO);
  const faults: [LevelSource, RegExp][] = [
    [
      { name: 'a.toml', data: '[[object]]\nsphere = 1\ngravity = "piont"' },
      /a\.toml.*3.*did you mean "point"/,
    ],
    [{ name: 'a.toml', data: sceneOn('gone.glb') }, /gone\.glb/],
    [{ name: 'cut.glb', data: halo.subarray(0, 5000) }, /cut\.glb/],
    [new File([], 'empty.glb'), /empty\.glb/],
    ['/no/such/level.glb', /no such file/],
  ];
  for (const [source, message] of faults)
    await assert.rejects(world.addLevel(source), { code: 'level', message });
  assert.deepEqual(world.things(), []);
  const level = await world.addLevel({
    name: 'a.toml',
    data: 'object = [{ model = "halo.glb" }]',
    files: { 'halo.glb': halo },
  });
  assert.ok(
    level.movers.length > 0 && level.objects.some(({ handle }) => world.meshes(handle).length > 0),
  );
});

test('a level describes its things, and has a place to start', async () => {
  const data = `title = "Yard"
    object = [{ name = "lawn", box = [30, 2, 30], color = "#102030", look = "Turf" }]
    pickup = [{ position = [0, 2, 0], radius = 0.5 }]`;
  const { world, level } = await World.open({ name: 'yard.toml', data });
  assert.deepEqual(level.objects, [
    {
      handle: world.find('lawn'),
      name: 'lawn',
      look: 'turf',
      color: 0x102030,
      drawn: true,
      grassLook: '',
    },
  ]);
  assert.deepEqual(
    [level.title, level.hz, level.ticks, level.pickups[0]?.radius],
    ['Yard', 60, 600, 0.5],
  );
  near((await world.findStart())?.[1], 1, 0.5);
});
