import type { Controls, Source } from './controls.js';

const DEAD_ZONE = 0.16;
/** In degrees per second. */
const LOOK_SPEED = 170;
/** The buttons of the standard mapping. */
const [A, B, X, Y, LEFT_TRIGGER, RIGHT_TRIGGER, UP, DOWN, LEFT, RIGHT] = [
  0, 1, 2, 3, 6, 7, 12, 13, 14, 15,
];

/** Every gamepad, which has to be asked in each frame. */
export class Gamepads {
  readonly #source: Source;

  constructor(controls: Controls) {
    this.#source = controls.source('gamepad');
  }

  /** With `isDriving`, the triggers take the place of the stick's up and down. */
  poll(seconds: number, isDriving: boolean): void {
    const source = this.#source;
    // A page that is not served securely has no gamepads.
    const pads =
      'getGamepads' in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const axis = (index: number) =>
      pads.reduce((sum, pad) => sum + applyDeadZone(pad.axes[index] ?? 0), 0);
    const button = (index: number) =>
      Math.max(0, ...pads.map((pad) => pad.buttons[index]?.value ?? 0));
    source.x = axis(0) + button(RIGHT) - button(LEFT);
    source.y =
      button(UP) -
      button(DOWN) +
      (isDriving ? button(RIGHT_TRIGGER) - button(LEFT_TRIGGER) : -axis(1));
    source.press('primary', button(A) > 0);
    source.press('secondary', button(X) + button(B) > 0);
    source.press('reset', button(Y) > 0);
    source.controls.look.yaw += axis(2) * LOOK_SPEED * seconds;
    source.controls.look.pitch -= axis(3) * LOOK_SPEED * seconds;
    if (source.x !== 0 || source.y !== 0) source.touch();
  }
}

function applyDeadZone(amount: number): number {
  return (Math.sign(amount) * Math.max(Math.abs(amount) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
