import type { Button, Controls } from './controls.js';

/** By their places, so that they lie alike on every layout. */
const DIRECTIONS: Record<string, [x: number, y: number] | undefined> = {
  KeyW: [0, 1],
  ArrowUp: [0, 1],
  KeyS: [0, -1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  ArrowLeft: [-1, 0],
  KeyD: [1, 0],
  ArrowRight: [1, 0],
};
const BUTTONS: Record<string, Button | undefined> = {
  Space: 'primary',
  ShiftLeft: 'secondary',
  ShiftRight: 'secondary',
  KeyE: 'secondary',
  KeyR: 'reset',
};

export function listenToKeys(controls: Controls): void {
  const source = controls.source('keys');
  const down = new Set<string>();
  const update = () => {
    const directions = [...down].map((code) => DIRECTIONS[code] ?? [0, 0]);
    source.x = Math.sign(directions.reduce((sum, [x = 0]) => sum + x, 0));
    source.y = Math.sign(directions.reduce((sum, [, y = 0]) => sum + y, 0));
    for (const button of ['primary', 'secondary', 'reset'] as const) {
      source.press(
        button,
        [...down].some((code) => BUTTONS[code] === button),
      );
    }
  };
  addEventListener('keydown', (event) => {
    if (!(event.code in DIRECTIONS || event.code in BUTTONS) || isForThePage(event)) return;
    event.preventDefault();
    down.add(event.code);
    source.touch();
    update();
  });
  addEventListener('keyup', (event) => {
    down.delete(event.code);
    update();
  });
  // No key comes up while the page is in the background.
  addEventListener('blur', () => {
    down.clear();
    update();
  });
}

/** Shortcuts, typing, and the keys that work a control which has the focus. */
function isForThePage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('textarea, input[type=text], input[type=search]')) return true;
  return !code.startsWith('Key') && target.matches('input, select, button, summary');
}
