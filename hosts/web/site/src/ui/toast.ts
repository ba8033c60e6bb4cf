import { byId } from './dom.js';

let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a line for a while. Play goes on under it. */
export function toast(text: string, kind: 'note' | 'error' = 'note'): void {
  const box = byId('toast');
  box.textContent = text;
  box.className = kind;
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(
    () => (box.hidden = true),
    kind === 'error' ? 12_000 : 2000 + 50 * text.length,
  );
}

export function toastError(error: unknown): void {
  toast(messageOf(error), 'error');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
