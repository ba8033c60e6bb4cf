import { World } from 'anyup';
import { Stage } from 'anyup/three';
import * as THREE from 'three';

const world = await World.create({ uses: ['grass'] });
const planet = world.addObject({ sphere: 10, gravity: 'point', grassPreset: 'meadow' });
const fox = world.addWalker({ position: [0, 10, 0], preset: 'platformer' });
onkeydown = onkeyup = ({ type }) => world.control(fox, { forward: 1, jump: type === 'keydown' });

const scene = new THREE.Scene().add(new THREE.AmbientLight('white', 3));
const stage = new Stage(world, scene, new THREE.PerspectiveCamera(60, innerWidth / innerHeight));
stage.draw(planet, '#2f6b2c');
stage.drawGrass(planet);
const capsule = new THREE.CapsuleGeometry(0.4, 1, 8, 16).translate(0, 0.9, 0);
stage.bind(new THREE.Mesh(capsule, new THREE.MeshMatcapMaterial({ color: 'orange' })), fox);
stage.follow(world.addFollowCamera(fox));

const [renderer, timer] = [new THREE.WebGLRenderer({ antialias: true }), new THREE.Timer()];
renderer.setSize(innerWidth, innerHeight);
document.body.appendChild(renderer.domElement).style.cssText += 'position: fixed; inset: 0';
renderer.setAnimationLoop(() => {
  stage.update(timer.update().getDelta());
  renderer.render(scene, stage.camera);
});
