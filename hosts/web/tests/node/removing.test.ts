import { World, type TrackOptions } from 'anyup';
import { Stage } from 'anyup/three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { HALO, near } from '../expect.js';

const TRACK: TrackOptions = {
  points: [
    [150, 0, 0],
    [0, 20, 100],
    [-150, 0, 0],
    [0, 0, -100],
  ],
};

async function emptyStage(): Promise<Stage> {
  return new Stage(await World.create(), new THREE.Scene(), new THREE.PerspectiveCamera());
}

test('tracks that come and go take no more and more memory', async () => {
  const world = await World.create({ uses: ['racing'] });
  const memoryAfter = (tracks: number) => {
    for (let i = 0; i < tracks; i++) {
      world.remove(world.addTrack(TRACK));
      world.step();
    }
    return world.instance.numbers.byteLength;
  };
  const first = memoryAfter(3);
  assert.ok(memoryAfter(12) < 1.5 * first);
});

test('a rollback makes a track again of one that was changed or removed', async () => {
  const world = await World.create({ uses: ['racing'] });
  const track = world.addTrack(TRACK);
  const [snapshot, meshes] = [world.snapshot(), world.meshes(track)];
  for (const spoil of [() => world.change(track, { sphere: 1 }), () => world.remove(track)]) {
    spoil();
    world.restore(snapshot);
    assert.deepEqual(world.meshes(track), meshes);
  }
  assert.equal(world.kind(world.addRace({ track })), 'race');
});

test('a level that is removed leaves nothing in the world, the scene or the GPU', async () => {
  const stage = await emptyStage();
  const level = await stage.world.addLevel(HALO);
  stage.drawLevel(level);
  const held = new Set<THREE.BufferGeometry>();
  stage.scene.traverse(({ geometry }: THREE.Object3D & { geometry?: THREE.BufferGeometry }) => {
    if (geometry) held.add(geometry);
    geometry?.addEventListener('dispose', () => held.delete(geometry));
  });
  assert.ok(held.size > 0 && stage.grass.size > 0);
  stage.removeLevel(level);
  stage.update(0.1);
  assert.deepEqual(
    [stage.world.things(), stage.scene.children, held.size, stage.grass.size],
    [[], [], 0, 0],
  );
});

test('a node stays with its ground when the node above it is moved or removed', async () => {
  const stage = await emptyStage();
  const parent = new THREE.Mesh(new THREE.BoxGeometry());
  const child = new THREE.Mesh(new THREE.BoxGeometry());
  Object.assign(parent, { name: 'parent', userData: { traction: 0.5 } });
  Object.assign(child, { name: 'child', userData: { traction: 0.2 } }).position.x = 5;
  await stage.addLevel(new THREE.Group().add(parent.add(child)));
  const { world, scene, camera } = stage;
  const [upper, lower] = [world.find('parent'), world.find('child')];
  assert.ok(upper && lower);
  world.teleport(upper, [0, 10, 0]);
  stage.update(0.1);
  near(child.getWorldPosition(new THREE.Vector3()).toArray(), world.pose(lower).position);
  world.remove(upper);
  stage.update(0.1);
  const seen: string[] = [];
  scene.traverseVisible(
    ({ name, layers }) => name && layers.test(camera.layers) && seen.push(name),
  );
  assert.deepEqual(seen, ['child']);
});

test("a lawn that is drawn again with the game's material bends its blades once", async () => {
  const stage = await emptyStage();
  await stage.world.use('grass');
  const planet = stage.world.addObject({ sphere: 2, grassDensity: 1 });
  const material = new THREE.MeshLambertMaterial();
  const vertexShader = () => {
    stage.drawGrass(planet, { material });
    const shader = { ...THREE.ShaderLib.lambert, uniforms: {} };
    material.onBeforeCompile(shader as never, undefined as never);
    return shader.vertexShader;
  };
  assert.equal(vertexShader(), vertexShader());
});
