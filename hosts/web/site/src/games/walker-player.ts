import type { Handle, MoverState, Vec3, WorldEvent } from 'anyup';
import { Vector3 } from 'three';
import { Beast } from '../art/beast.js';
import { Fox } from '../art/fox.js';
import { CREAM } from '../art/palette.js';
import type { Controls } from '../input/controls.js';
import type { GameScene } from './game-scene.js';

/** Toward the camera and a little to its right, in its frame. */
const GREETING = new Vector3(0.45, 0, 1);
const CUT_RADIUS = 1.9;
/** A spin cuts in one tick of this many. */
const CUT_TICKS = 6;

/** The player as a fox, and the animals of the level. */
export class WalkerPlayer {
  readonly fox = new Fox();
  readonly beasts = new Map<Handle, Beast>();
  readonly state: MoverState;
  readonly #toward: Vec3 = [0, 0, 0];
  #beastState: MoverState | undefined;

  /** `second` is what the second button does. */
  constructor(
    readonly gameScene: GameScene,
    readonly controls: Controls,
    readonly player: { handle: Handle; camera: Handle },
    readonly second: 'dash' | 'cut',
  ) {
    const { world, stage, level } = gameScene;
    this.state = world.mover(player.handle);
    stage.bind(this.fox, player.handle);
    stage.follow(player.camera);
    for (const { handle, kind, look, color } of level.movers) {
      if (kind !== 'walker' || handle === player.handle) continue;
      this.beasts.set(
        handle,
        stage.bind(new Beast(color ?? '#8a5a44', look === 'sheep' ? 'sheep' : 'yak'), handle),
      );
    }
  }

  /** Call it before each tick. */
  control(): void {
    const {
      controls,
      player,
      gameScene: { world },
    } = this;
    const toward = world.stick(player.camera, controls.x, controls.y, this.#toward);
    const isSecond = controls.isDown('secondary');
    // Until the player begins, the fox looks at them.
    const face = controls.hasBegun
      ? undefined
      : GREETING.clone().applyQuaternion(this.gameScene.camera.quaternion);
    world.control(player.handle, {
      toward,
      face,
      jump: controls.isDown('primary'),
      dash: isSecond && this.second === 'dash',
    });
    this.fox.isSpinning = isSecond && this.second === 'cut';
    if (
      this.fox.isSpinning &&
      (controls.pressed.has('secondary') || world.ticks % CUT_TICKS === 0)
    ) {
      world.swing(player.handle, CUT_RADIUS, 360);
    }
    world.mover(player.handle, this.state);
  }

  /** Call it with each event of the player's. */
  react({ type, speed }: WorldEvent): void {
    const dust = (count: number) =>
      this.gameScene.sparks.burst(this.state.position, {
        color: CREAM,
        count,
        speed: 2.6,
        size: 0.05,
      });
    if (type === 'jumped') this.fox.jump(!this.state.grounded);
    if (type === 'landed') this.fox.land(speed);
    if (type === 'jumped' || type === 'dashed' || type === 'landed') dust(6 + Math.min(speed, 12));
  }

  frame(seconds: number): void {
    const {
      controls: { look },
      player,
      gameScene,
    } = this;
    if (look.yaw !== 0 || look.pitch !== 0)
      gameScene.world.look(player.camera, look.yaw, look.pitch);
    look.yaw = look.pitch = 0;
    gameScene.update(this.fox, seconds);
    this.fox.scale.setScalar(Number(gameScene.world.get(player.handle, 'height')) / 1.5);
    this.fox.animate(this.state, seconds);
    for (const [handle, beast] of this.beasts) {
      beast.animate((this.#beastState = gameScene.world.mover(handle, this.#beastState)), seconds);
    }
  }
}
