// Makes the pictures of the demo site that the manual shows.

import { join } from 'node:path';
import { Visit } from '../tests/browser/visit.js';
import { CHECKOUT } from '../tests/expect.js';
import { launch } from './chromium.js';

const browser = await launch();
const visit = await Visit.open(browser, { viewport: { width: 1280, height: 720 } });

async function picture(name: string): Promise<void> {
  await visit.draw();
  await visit.page.screenshot({ path: join(CHECKOUT, `docs/images/web-${name}.jpg`), quality: 78 });
}

await visit.play(1);
await picture('planets');
await visit.choose('race');
await visit.hold(['KeyW'], 6.3);
await picture('race');
await visit.close();
await browser.close();
