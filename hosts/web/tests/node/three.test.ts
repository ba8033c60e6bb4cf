import { World } from 'anyup';
import { Stage } from 'anyup/three';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HALO, MODELS, near } from '../expect.js';

async function emptyStage(): Promise<Stage> {
  return new Stage(await World.create(), new THREE.Scene(), new THREE.PerspectiveCamera());
}

function play(stage: Stage, seconds: number): void {
  for (let frame = 0; frame < 10 * seconds; frame++) stage.update(0.1);
  stage.scene.updateMatrixWorld();
}

const loadGltf = (path: string) =>
  new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
const placeOf = (object: THREE.Object3D) => object.getWorldPosition(new THREE.Vector3()).toArray();

test('instances are solid where three.js draws them, under a stretched and mirrored parent', async () => {
  const stage = await emptyStage();
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 20);
  for (let i = 0; i < crates.count; i++) {
    crates.setMatrixAt(i, new THREE.Matrix4().makeRotationX(i).setPosition(3 * i, i % 3, 0));
  }
  const level = new THREE.Group().add(crates);
  level.scale.set(-2, 1, 3);
  level.rotation.y = 0.5;
  level.userData.owner = stage;
  await stage.addLevel(level);
  for (let i = 0; i < crates.count; i++) {
    const above = level.localToWorld(new THREE.Vector3(3 * i + 0.2, 9, 0.1));
    const [drawn] = new THREE.Raycaster(above, new THREE.Vector3(0, -1, 0)).intersectObject(level);
    near(stage.world.castRay(above, [0, -1, 0])?.distance, drawn?.distance ?? NaN);
  }
});

test('properties make a planet, a moving part and a pickup', async () => {
  const stage = await emptyStage();
  const [planet, moon, coin] = [10, 1, 0.3].map(
    (radius) => new THREE.Mesh(new THREE.IcosahedronGeometry(radius, 3)),
  );
  assert.ok(planet && moon && coin);
  Object.assign(moon, { userData: { orbit: new THREE.Vector3(0, 90, 0) } }).position.x = 30;
  Object.assign(coin, { userData: { pickup: true } }).position.y = -11;
  await stage.addLevel(planet.add(moon, coin), { gravity: 'point', gravityStrength: 20, grass: 5 });
  const { world } = stage;
  near(world.gravityAt([0, 0, 20]), [0, 0, -20]);
  const before = world.snapshot();
  const fox = world.addWalker({ position: [0, -13, 0] });
  const body = stage.bind(new THREE.Group(), fox);
  stage.follow(world.addFollowCamera(fox, { fov: 33 }));
  play(stage, 1);
  near(placeOf(moon), [0, 0, -30], 1.6);
  near(placeOf(body), [0, -10, 0], 0.15);
  assert.ok(stage.camera.position.y < -11);
  assert.ok(stage.camera instanceof THREE.PerspectiveCamera);
  assert.deepEqual([stage.camera.fov, coin.visible], [33, false]);
  assert.ok([...stage.grass.values()].some((grass) => grass.children.length > 0));
  stage.follow(null);
  world.restore(before);
  stage.update(0);
  assert.deepEqual([coin.visible, body.visible], [true, false]);
});

test('a loaded glTF means what its file means', async () => {
  const names = [
    'curve_gravity',
    'instanced_pickups',
    'keyframed_lift',
    'mirrored_field',
    'skinned',
    'start_placed_twice',
  ];
  for (const path of [HALO, ...names.map((name) => join(MODELS, `exported/${name}.glb`))]) {
    const [stage, file] = [await emptyStage(), await World.open(path)];
    const level = await stage.addLevel(await loadGltf(path));
    const census = ({ movers, pickups, goals, race }: typeof file.level) => [
      movers.map(({ name }) => name),
      pickups.length,
      goals.length,
      Boolean(race),
    ];
    assert.deepEqual(census(level), census(file.level), path);
    assert.equal(stage.world.lawns().length, file.world.lawns().length, path);
    for (let tick = 0; tick < 30; tick++)
      for (const world of [stage.world, file.world]) world.step();
    for (const point of [
      [0, 3, 0],
      [20, 5, 1],
      [-7, -9, 30],
    ]) {
      near(stage.world.gravityAt(point), file.world.gravityAt(point), 0.02);
      near(
        stage.world.nearest(point)?.distance ?? 0,
        file.world.nearest(point)?.distance ?? 0,
        0.02,
      );
    }
  }
});

test('a keyframed lift is drawn where its own animation puts it', async () => {
  const path = join(MODELS, 'exported/keyframed_lift.glb');
  const [stage, ours, theirs] = [await emptyStage(), await loadGltf(path), await loadGltf(path)];
  await stage.addLevel(ours);
  const [clip] = theirs.animations;
  assert.ok(clip);
  const mixer = new THREE.AnimationMixer(theirs.scene);
  mixer.clipAction(clip).play();
  play(stage, 1);
  mixer.update(1 - stage.world.dt);
  const heights = (root: THREE.Object3D) => root.children.map((child) => placeOf(child)[1]);
  assert.ok(Math.max(...heights(ours.scene)) > 0.5);
  near(heights(ours.scene), heights(theirs.scene), 0.02);
});

test('of instanced pickups, only the one that is taken vanishes', async () => {
  const stage = await emptyStage();
  const coins = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  for (let i = 0; i < 3; i++) coins.setMatrixAt(i, new THREE.Matrix4().setPosition(10 * i, 0, 0));
  await stage.addLevel(coins, { pickup: true, spin: [0, 90, 0] });
  stage.world.addWalker({ position: [10, 0, 0] });
  play(stage, 0.5);
  const cells = (cell: number) => [0, 1, 2].map((i) => coins.instanceMatrix.array[16 * i + cell]);
  near(cells(0), [Math.SQRT1_2, 0, Math.SQRT1_2], 0.05);
  near(cells(12), [0, 0, 20]);
});

test('what a level of nodes cannot hold is named in its warnings', async () => {
  const floor = new THREE.Mesh(new THREE.BoxGeometry());
  const rocks = Object.assign(new THREE.BatchedMesh(1, 24, 36), { name: 'rocks' });
  rocks.addInstance(rocks.addGeometry(new THREE.BoxGeometry(9, 9, 9)));
  floor.userData.gltfExtensions = { OMI_physics_gravity: { type: 'point' } };
  const stage = await emptyStage();
  const { warnings } = await stage.addLevel(new THREE.Group().add(floor, rocks));
  assert.match(warnings.join('\n'), /OMI_physics_gravity.*\n"rocks": a BatchedMesh/);
  near(stage.world.nearest([0, 9, 0])?.distance, 8.5);
});

test('the grass behind a planet is not drawn, and that in sight is', async () => {
  const stage = await emptyStage();
  await stage.world.use('grass');
  const planet = stage.world.addObject({ sphere: 10, grassDensity: 100, grassHeight: 0.3 });
  const grass = stage.drawGrass(planet);
  stage.camera.position.y = 13;
  do stage.update(1 / 60);
  while (!grass.view.isComplete);
  const tiles = grass.children.flatMap(
    ({ geometry, visible }: THREE.Object3D & { geometry?: THREE.BufferGeometry }) =>
      geometry?.boundingBox ? [{ top: geometry.boundingBox.max.y, visible }] : [],
  );
  // From 3 m up, the horizon is at a height of 10 * 10 / 13.
  const [inSight, behind] = [
    tiles.filter(({ top }) => top > 8.1),
    tiles.filter(({ top }) => top < -3),
  ];
  assert.ok(inSight.length > 0 && inSight.every(({ visible }) => visible));
  assert.ok(behind.length > 0 && behind.every(({ visible }) => !visible));
});
