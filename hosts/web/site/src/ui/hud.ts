import { byId, element, setText } from './dom.js';

/** Such as `1:07.3`. */
export function clock(seconds: number): string {
  const tenths = Math.floor(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** What is written over the game. */
export class Hud {
  readonly #stats = new Map<string, HTMLElement>();

  /** Clears it for a new game. */
  begin(goal: string): void {
    this.#stats.clear();
    byId('stats').replaceChildren();
    byId('result').hidden = byId('gauge').hidden = true;
    setText(byId('goal'), goal);
    this.announce('');
  }

  /** Figures by their labels. */
  show(stats: Record<string, string>): void {
    for (const [label, text] of Object.entries(stats))
      setText(this.#stats.get(label) ?? this.#add(label), text);
  }

  announce(text: string): void {
    setText(byId('announcement'), text);
  }

  /** `speed` is in m/s, and `boost` is from 0 to 1. */
  gauge(speed: number, boost: number): void {
    byId('gauge').hidden = false;
    setText(byId('speed'), (3.6 * speed).toFixed(0));
    byId('boost').style.scale = `${boost.toFixed(2)} 1`;
  }

  finish(title: string, lines: string[], again: () => void): void {
    const button = element('button', { className: 'bold', onclick: again }, 'Play again');
    byId('result').replaceChildren(
      element('h2', {}, title),
      ...lines.map((line) => element('p', {}, line)),
      button,
    );
    byId('result').hidden = false;
  }

  #add(label: string): HTMLElement {
    const value = element('dd');
    byId('stats').append(element('div', {}, element('dt', {}, label), value));
    this.#stats.set(label, value);
    return value;
  }
}
