import type { Handle, MoverState, WorldEvent } from 'anyup';
import { MathUtils } from 'three';
import { FOX, GOLD, TEAL } from '../art/palette.js';
import { Ship } from '../art/ship.js';
import { Streaks } from '../art/streaks.js';
import type { Controls } from '../input/controls.js';
import type { Hud } from '../ui/hud.js';
import type { GameScene } from './game-scene.js';

/** How fast steering follows a key, per second. A tap then corrects, and a hold turns. */
const STEER_RATE = 9;
const MODEL_RADIUS = 0.8;

/** The player in a ship, and the other ships of the world. */
export class ShipPlayer {
  readonly state: MoverState;
  readonly #ships = new Map<Handle, Ship>();
  readonly #own = new Ship(FOX);
  readonly #streaks = new Streaks();
  #steer = 0;
  #rivalState: MoverState | undefined;

  constructor(
    readonly gameScene: GameScene,
    readonly controls: Controls,
    readonly player: { handle: Handle; camera: Handle },
  ) {
    const { world, stage, scene, camera, level, lights } = gameScene;
    this.state = world.mover(player.handle);
    for (const handle of world.things().filter((thing) => world.kind(thing) === 'racer')) {
      const color = level.movers.find((mover) => mover.handle === handle)?.color ?? TEAL;
      const ship = stage.bind(handle === player.handle ? this.#own : new Ship(color), handle);
      ship.scale.setScalar((0.8 * Number(world.get(handle, 'radius'))) / MODEL_RADIUS);
      scene.add(...ship.trails);
      this.#ships.set(handle, ship);
    }
    stage.follow(player.camera);
    camera.add(this.#streaks);
    lights.hasShadows = false;
  }

  /** Call it before each tick. */
  control(): void {
    const {
      controls,
      player,
      gameScene: { world },
    } = this;
    const { pointerX, device } = controls;
    const wanted = controls.x === 0 ? (pointerX ?? 0) : controls.x;
    this.#steer = MathUtils.damp(
      this.#steer,
      wanted * Math.abs(wanted) ** 0.5,
      STEER_RATE,
      world.dt,
    );
    // A thumb or a mouse only has to steer.
    const isDriven = device === 'touch' || pointerX !== undefined;
    const pedal = isDriven ? (controls.y < -0.8 ? -1 : 1) : controls.y;
    const airbrake = controls.isDown('secondary') ? 1 : 0;
    world.control(player.handle, {
      throttle: Math.max(pedal, 0),
      reverse: Math.max(-pedal, 0),
      steer: this.#steer,
      boost: controls.isDown('primary'),
      leftBrake: wanted <= 0 ? airbrake : 0,
      rightBrake: wanted >= 0 ? airbrake : 0,
    });
    world.mover(player.handle, this.state);
  }

  /** Call it with each event of the player's. */
  react({ type, point, speed }: WorldEvent): void {
    if (type !== 'hitWall' && type !== 'pushed' && type !== 'contact') return;
    const count = type === 'pushed' ? 1 : Math.min(2 + speed, 20);
    this.gameScene.sparks.burst(point, {
      color: GOLD,
      count,
      speed: 9,
      size: 0.04,
      length: 4,
      drift: this.state.velocity,
    });
  }

  frame(hud: Hud, seconds: number): void {
    const { world } = this.gameScene;
    this.controls.look.yaw = this.controls.look.pitch = 0;
    this.gameScene.update(this.#own, seconds);
    this.#streaks.update(this.state.speed, seconds);
    for (const [handle, ship] of this.#ships) {
      ship.animate((this.#rivalState = world.mover(handle, this.#rivalState)), seconds);
    }
    hud.gauge(this.state.speed, this.state.boostLeft);
  }
}
