/** What the player last touched, which decides the hints that are shown. */
export type Device = 'keys' | 'gamepad' | 'touch';

/** The two buttons of a game, and one to begin again. */
export type Button = 'primary' | 'secondary' | 'reset';

/** What one device is asking for. */
export class Source {
  /** To the right and up the screen, each from -1 to 1. */
  x = 0;
  y = 0;
  readonly held = new Set<Button>();

  constructor(
    readonly controls: Controls,
    readonly device: Device,
  ) {}

  /** Notes that the player is using this device. */
  touch(): void {
    this.controls.use(this.device);
  }

  press(button: Button, isDown: boolean): void {
    if (isDown === this.held.has(button)) return;
    if (this.held.delete(button)) return;
    this.held.add(button);
    this.controls.pressed.add(button);
    this.touch();
  }
}

/** Keys, mouse, gamepad and touch, as one stick, one camera stick and three buttons. */
export class Controls {
  device: Device = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keys';
  onDevice: (() => void) | undefined;
  /** Whether the player has done anything since the game began. */
  hasBegun = false;
  /** The buttons that went down since the last tick, so that no tap is lost in a slow frame. */
  readonly pressed = new Set<Button>();
  /** How far to turn the camera, in degrees, since the game last took that. */
  readonly look = { yaw: 0, pitch: 0 };
  /** While the mouse is held, how far right of the middle it is, from -1 to 1. */
  pointerX: number | undefined;
  readonly #sources: Source[] = [];

  source(device: Device): Source {
    const source = new Source(this, device);
    this.#sources.push(source);
    return source;
  }

  use(device: Device): void {
    this.hasBegun = true;
    if (device === this.device) return;
    this.device = device;
    this.onDevice?.();
  }

  get x(): number {
    return clamped(this.#sources.reduce((sum, source) => sum + source.x, 0));
  }

  get y(): number {
    return clamped(this.#sources.reduce((sum, source) => sum + source.y, 0));
  }

  isDown(button: Button): boolean {
    return this.pressed.has(button) || this.#sources.some((source) => source.held.has(button));
  }

  endTick(): void {
    this.pressed.clear();
  }
}

export const clamped = (amount: number): number => Math.min(Math.max(amount, -1), 1);
