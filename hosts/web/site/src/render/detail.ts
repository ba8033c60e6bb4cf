/** How much is drawn. */
export interface Detail {
  name: string;
  /** The most pixels that are drawn for each of the page's. */
  pixelRatio: number;
  shadows: boolean;
  /** Every blade is drawn within this many metres. */
  grassDistance: number;
  /** Frames that take longer than this many seconds lead to the next lower detail. */
  slowFrame: number;
}

export const DETAILS = [
  { name: 'high', pixelRatio: 2, shadows: true, grassDistance: 12, slowFrame: 1 / 45 },
  { name: 'medium', pixelRatio: 1.25, shadows: true, grassDistance: 8, slowFrame: 1 / 40 },
  // A phone that saves power gives 30 frames a second, however little is drawn.
  { name: 'low', pixelRatio: 1, shadows: false, grassDistance: 5, slowFrame: 1 / 26 },
  { name: 'lowest', pixelRatio: 0.6, shadows: false, grassDistance: 3, slowFrame: Infinity },
] as const satisfies Detail[];

/** How long frames must be slow for, in seconds. */
const PATIENCE = 1;
/** One long frame, as for a shader or a hidden tab, counts for no more than this many seconds. */
const LONGEST_COUNTED = 0.2;

/** Lowers the detail while frames are slow, unless the player has chosen one. */
export class AutoDetail {
  chosen: Detail | undefined;
  #level = 0;
  #slowSeconds = 0;

  get detail(): Detail {
    return this.chosen ?? DETAILS[this.#level] ?? DETAILS[0];
  }

  noteFrame(seconds: number): void {
    if (this.chosen) return;
    const counted = Math.min(seconds, LONGEST_COUNTED);
    this.#slowSeconds = Math.max(
      this.#slowSeconds + (seconds > this.detail.slowFrame ? counted : -counted),
      0,
    );
    if (this.#slowSeconds < PATIENCE) return;
    this.#slowSeconds = 0;
    this.#level++;
  }
}
