import { readAddress, USES } from './address.js';
import type { App } from './app.js';
import { loadSimulation } from './loading.js';
import { byId } from './ui/dom.js';
import { messageOf } from './ui/toast.js';

const NO_WEBGL =
  'These games need WebGL 2, and this browser does not offer it. Turn on hardware acceleration in ' +
  'its settings, or try a recent Chrome, Firefox or Safari.';
const LOST_WEBGL =
  'Waiting for the browser to restart its graphics. If this lasts, reload the page.';

declare global {
  /** For the console: try `anyup.game.gameScene.world`. */
  var anyup: App | undefined;
}

function say(trouble: string): void {
  byId('trouble').hidden = false;
  byId('trouble').textContent = trouble;
}

async function start(): Promise<void> {
  const canvas = byId('view') as HTMLCanvasElement;
  const context = canvas.getContext('webgl2', {
    alpha: false,
    powerPreference: 'high-performance',
  });
  if (!context) throw new Error(NO_WEBGL);
  // A browser may take the context away at any time, and gives it back only if this is done.
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());

  const bar = byId('progress') as HTMLProgressElement;
  const uses = USES[readAddress(location.href).game];
  const loading = loadSimulation(uses, (share) => (bar.value = 0.04 + 0.9 * share));
  const [{ App }] = await Promise.all([import('./app.js'), loading]);
  // three.js survives a loss once it runs, but cannot start during one.
  if (context.isContextLost()) {
    say(LOST_WEBGL);
    await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
  }
  const app = (globalThis.anyup = new App(canvas, context));
  await app.followAddress(location.href);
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
  say(messageOf(error));
});
