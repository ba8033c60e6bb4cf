// Makes a short looping animation of the three games, with libwebp's `img2webp`.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Visit } from '../tests/browser/visit.js';
import { CHECKOUT } from '../tests/expect.js';
import { launch } from './chromium.js';

const FRAMES_PER_SECOND = 15;

const folder = mkdtempSync(join(tmpdir(), 'anyup-'));
const frames: string[] = [];
const browser = await launch();
const visit = await Visit.open(browser, { viewport: { width: 560, height: 315 } });

/** Plays for `seconds` with some keys down, and keeps each frame of the canvas. */
async function film(keys: string[], seconds: number): Promise<void> {
  for (const key of keys) await visit.page.keyboard.down(key);
  for (let frame = 0; frame < Math.round(seconds * FRAMES_PER_SECOND); frame++) {
    await visit.play(1 / FRAMES_PER_SECOND);
    const url = await visit.page.evaluate<string>(
      `drawFrame(0), document.querySelector('canvas').toDataURL()`,
    );
    const path = join(folder, `${frames.length}.png`);
    writeFileSync(path, url.slice(url.indexOf(',') + 1), 'base64');
    frames.push(path);
  }
  for (const key of keys) await visit.page.keyboard.up(key);
}

await visit.play(0.2);
await visit.hold(['KeyW', 'KeyA'], 0.5);
await visit.hold(['KeyW', 'KeyD'], 0.5);
await film(['KeyW'], 0.55);
await film(['Space'], 1.9);

await visit.choose('race');
await visit.hold(['KeyW'], 6.3);
await film(['KeyW'], 2.4);

await visit.choose('meadow');
await visit.play(0.5);
await film(['KeyW', 'ShiftLeft'], 1.4);

await visit.close();
await browser.close();
// Each frame is whole, since the differences between lossy ones leave trails.
const options = [
  '-kmax',
  '1',
  '-lossy',
  '-q',
  '55',
  '-m',
  '6',
  '-d',
  `${Math.round(1000 / FRAMES_PER_SECOND)}`,
];
execFileSync('img2webp', [...options, ...frames, '-o', join(CHECKOUT, 'docs/images/demo.webp')]);
rmSync(folder, { recursive: true });
