import { MathUtils, Vector3, type Object3D } from 'three';
import { glow } from '../art/glow.js';
import { GOLD } from '../art/palette.js';
import type { GameScene } from './game-scene.js';

const FIREFLIES = 5;
/** They lead this many metres from the player. */
const REACH = 4;

/** Fireflies that drift from the player toward the nearest of some things. */
export class Compass {
  readonly #flies = Array.from({ length: FIREFLIES }, () => glow(GOLD, 0.55));
  readonly #way = new Vector3();
  readonly #wanted = new Vector3();
  #time = 0;

  constructor(readonly gameScene: GameScene) {
    gameScene.scene.add(...this.#flies);
  }

  point(from: Vector3, targets: Iterable<Object3D>, seconds: number): void {
    const { up } = this.gameScene;
    let distance = Infinity;
    for (const { position } of targets) {
      if (position.distanceTo(from) >= distance) continue;
      distance = position.distanceTo(from);
      this.#wanted.subVectors(position, from);
    }
    // What is below the horizon is reached along the ground.
    this.#wanted.addScaledVector(up, -Math.min(this.#wanted.dot(up), 0)).normalize();
    this.#way.lerp(this.#wanted, 1 - Math.exp(-4 * seconds));
    this.#time += seconds;
    this.#flies.forEach((fly, i) => {
      const share = (0.4 * this.#time + i / FIREFLIES) % 1;
      fly.position.copy(from).addScaledVector(this.#way, 0.8 + REACH * share);
      fly.position.addScaledVector(up, 1.1 + 0.15 * Math.sin(3 * this.#time + 2 * i));
      fly.material.opacity =
        distance === Infinity
          ? 0
          : Math.sin(Math.PI * share) * MathUtils.smoothstep(distance, 3, 6);
    });
  }
}
