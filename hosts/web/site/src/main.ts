import type { App } from './app.js';
import { loadSimulation } from './loading.js';
import { byId } from './ui/dom.js';

const NO_WEBGL =
  'These games need WebGL 2, and this browser does not offer it. Turn on hardware acceleration in ' +
  'its settings, or try a recent Chrome, Firefox or Safari.';

declare global {
  /** For the console: try `anyup.game.venue.world`. */
  var anyup: App | undefined;
}

async function start(): Promise<void> {
  const canvas = byId('view') as HTMLCanvasElement;
  const context = canvas.getContext('webgl2', {
    alpha: false,
    powerPreference: 'high-performance',
  });
  if (!context) throw new Error(NO_WEBGL);

  const bar = byId('progress') as HTMLProgressElement;
  const loading = loadSimulation((share) => (bar.value = 0.04 + 0.9 * share));
  const [{ App }] = await Promise.all([import('./app.js'), loading]);
  const app = (globalThis.anyup = new App(canvas, context));
  await app.followAddress();
  app.frame(0);
  byId('loading').hidden = true;

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    app.frame((now - (last ?? now)) / 1000);
    last = now;
  });
  // The game stands still while its tab is hidden.
  document.addEventListener('visibilitychange', () => (last = undefined));
}

start().catch((error: unknown) => {
  byId('progress').hidden = true;
  byId('trouble').hidden = false;
  byId('trouble').textContent = error instanceof Error ? error.message : String(error);
});
