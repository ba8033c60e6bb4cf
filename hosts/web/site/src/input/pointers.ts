import { byId } from '../ui/dom.js';
import { clamped, type Button, type Controls, type Source } from './controls.js';

/** In degrees for each pixel. */
const LOOK_RATE = 0.28;
/** How far a thumb moves for a full push, in pixels. */
const STICK_REACH = 46;

/** What a finger or a mouse button does, from when it goes down until it comes up. */
interface Drag {
  move?(event: PointerEvent): void;
  end(): void;
}

/** A mouse looks round or steers, and its right button is the second. A thumb on the left is a stick. */
export function listenToPointers(controls: Controls, canvas: HTMLElement): void {
  const [mouse, thumbs] = [controls.source('keys'), controls.source('touch')];
  onDrag(canvas, (event) => {
    (document.activeElement as HTMLElement | null)?.blur();
    if (event.pointerType === 'mouse')
      return event.button === 2 ? hold(mouse, 'secondary') : look(mouse, event);
    return event.clientX < innerWidth / 2 ? stick(thumbs, event) : look(thumbs, event);
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  for (const button of ['primary', 'secondary', 'reset'] as const)
    onDrag(byId(button), () => hold(thumbs, button));
}

function onDrag(element: HTMLElement, begin: (event: PointerEvent) => Drag): void {
  const drags = new Map<number, Drag>();
  element.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    drags.set(event.pointerId, begin(event));
  });
  element.addEventListener('pointermove', (event) => drags.get(event.pointerId)?.move?.(event));
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, (event) => {
      drags.get(event.pointerId)?.end();
      drags.delete(event.pointerId);
    });
  }
}

function hold(source: Source, button: Button): Drag {
  source.press(button, true);
  return { end: () => source.press(button, false) };
}

function look(source: Source, start: PointerEvent): Drag {
  const { controls } = source;
  let last = start;
  const move = (event: PointerEvent) => {
    controls.look.yaw += LOOK_RATE * (event.clientX - last.clientX);
    controls.look.pitch -= LOOK_RATE * (event.clientY - last.clientY);
    if (event.pointerType === 'mouse')
      controls.pointerX = clamped((4 * event.clientX) / innerWidth - 2);
    last = event;
  };
  source.touch();
  move(start);
  return { move, end: () => (controls.pointerX = undefined) };
}

function stick(source: Source, start: PointerEvent): Drag {
  const base = byId('stick');
  base.style.removeProperty('translate');
  const home = base.getBoundingClientRect();
  base.style.translate = `${start.clientX - home.x - home.width / 2}px ${start.clientY - home.y - home.height / 2}px`;
  const push = (x: number, y: number) => {
    const length = Math.max(Math.hypot(x, y), STICK_REACH);
    [source.x, source.y] = [x / length, -y / length];
    byId('knob').style.translate = `${STICK_REACH * source.x}px ${-STICK_REACH * source.y}px`;
  };
  source.touch();
  return {
    move: (event) => push(event.clientX - start.clientX, event.clientY - start.clientY),
    end() {
      push(0, 0);
      base.style.removeProperty('translate');
    },
  };
}
