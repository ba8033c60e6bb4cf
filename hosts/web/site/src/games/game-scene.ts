import {
  World,
  type Handle,
  type Level,
  type LevelFiles,
  type LevelMover,
  type WorldEvent,
} from 'anyup';
import { Stage } from 'anyup/three';
import {
  PerspectiveCamera,
  Scene,
  Vector3,
  type BufferGeometry,
  type Material,
  type Object3D,
} from 'three';
import type { Sky } from '../art/sky.js';
import { Sparks } from '../art/sparks.js';
import { Lights } from '../render/lights.js';
import { textOf, type SceneFile } from '../scenes/scene-file.js';

/** What every game has: a world, and a lit three.js scene that follows it. */
export class GameScene {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.2, 9000);
  readonly lights = new Lights();
  readonly sparks = new Sparks();
  readonly stage: Stage;
  /** The up of whoever is watched, eased. */
  readonly up = new Vector3(0, 1, 0);
  /** Whether the sky has a horizon, which then stays level with that up. */
  hasLevelSky = false;
  readonly #wanted = new Vector3();

  static async open(file: SceneFile, sky: Sky, files?: LevelFiles['files']): Promise<GameScene> {
    const { world, level } = await World.open({ name: 'scene.toml', data: textOf(file), files });
    return new GameScene(world, level, sky);
  }

  constructor(
    readonly world: World,
    readonly level: Level,
    readonly sky: Sky,
  ) {
    this.stage = new Stage(world, this.scene, this.camera);
    this.scene.add(this.camera, this.lights, this.sparks, sky);
  }

  get player(): LevelMover {
    const player = this.level.movers.find((mover) => mover.player);
    if (!player) throw new Error('the scene has no player');
    return player;
  }

  /** Has `react` hear each event of `mover`, after each tick. */
  onEvents(mover: Handle, react: (event: WorldEvent) => void): void {
    this.stage.afterTick = () => {
      for (const event of this.world.events()) if (event.mover === mover) react(event);
    };
  }

  /** Runs a frame of `seconds`, with the light on `watched`. */
  update(watched: Object3D, seconds: number): void {
    this.stage.update(seconds);
    this.sparks.update(seconds);
    this.#wanted.set(0, 1, 0).applyQuaternion(watched.quaternion);
    this.up.lerp(this.#wanted, 1 - Math.exp(-5 * seconds));
    if (this.up.lengthSq() < 1e-6) this.up.copy(this.#wanted);
    this.lights.follow(watched.position, this.up.normalize());
    this.sky.follow(this.camera, this.hasLevelSky ? this.up : undefined);
  }

  dispose(): void {
    this.stage.dispose();
    this.scene.traverse((object: Object3D & { geometry?: BufferGeometry; material?: Material }) => {
      object.geometry?.dispose();
      object.material?.dispose();
      object.dispose();
    });
    this.world.dispose();
  }
}
