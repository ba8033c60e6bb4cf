import { World } from 'anyup';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch } from '../../tools/chromium.js';
import { HALO, MODELS, near } from '../expect.js';
import { Visit } from './visit.js';

const browser = await launch();
after(() => browser.close());

const upload = (name: string, buffer: Buffer) => ({
  name,
  buffer,
  mimeType: 'application/octet-stream',
});

test('a setting that is tuned plays so, and goes into a link, code and a scene file', async () => {
  const visit = await Visit.open(browser, { viewport: { width: 640, height: 560 } });
  const type = async (setting: string, text: string) => {
    const box = visit.page.locator(`[data-setting="${setting}"] [type=text]`);
    await box.fill(text);
    await box.blur();
  };
  const copy = async (what: string) => {
    await visit.page.click(`#copy-${what}`);
    return visit.page.inputValue('#copied');
  };
  await visit.page.click('#tune');
  await type('walker.speed', '3,5');
  await type('walker.radius', '-1');
  assert.match((await visit.page.textContent('#toast')) ?? '', /`radius` must/);
  await visit.page.click('summary:text("Camera")');
  await type('followCamera.offset', '1, 4, 9');
  await visit.hold(['KeyS'], 0.6);
  near((await visit.player()).speed, 3.5, 0.05);

  assert.match(await copy('code'), /addWalker\(\{[^}]* speed: 3\.5,[^]*offset: \[1, 4, 9\]/);
  const { world, level } = await World.open({ name: 'copied.toml', data: await copy('scene') });
  const [fox] = level.movers;
  assert.deepEqual(fox && [world.get(fox.handle, 'speed'), world.get(fox.camera, 'offset')], [
    3.5,
    [1, 4, 9],
  ]);

  const friend = await Visit.open(browser, { address: new URL(await copy('link')).hash });
  await friend.hold(['KeyS'], 0.6);
  near((await friend.player()).speed, 3.5, 0.05);
  await Promise.all([visit.close(), friend.close()]);
});

test("a visitor's model is played at once, and a bad one only gives a message", async () => {
  const visit = await Visit.open(browser, { viewport: { width: 480, height: 480 } });
  const { page } = visit;
  const name = '<img src=x onerror=alert(1)>.glb';
  await page.setInputFiles('#picker', upload(name, readFileSync(HALO).subarray(0, 3000)));
  assert.ok((await page.locator('#toast.error').textContent())?.includes(name));
  await visit.hold(['KeyS'], 0.5);
  assert.ok((await visit.player()).speed > 3, 'play did not go on');

  const bytes = [...readFileSync(join(MODELS, 'packed/draco_edgebreaker.glb'))];
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes },
  );
  await page.dispatchEvent('#view', 'drop', { dataTransfer });
  await visit.loaded('own');
  assert.equal(await page.textContent('#own summary'), name);
  await page.getByLabel('Gravity').selectOption('surface');
  await visit.loaded('own');
  await page.getByLabel('Scale').fill('30');
  await page.getByLabel('Scale').press('Enter');
  await visit.loaded('own');
  await visit.play(1);
  await visit.hold(['KeyW'], 0.5);
  const { speed, grounded } = await visit.player();
  assert.ok(grounded && speed > 3);

  await page.setInputFiles('#picker', HALO);
  await page.locator('#own summary:text("halo.glb")').waitFor();
  await page.getByLabel('Play').selectOption('race');
  await visit.loaded('own');
  await visit.hold(['KeyW'], 4.5);
  assert.ok((await visit.player()).speed > 10);
  assert.match(await visit.stat('Lap'), /^1/);
  await visit.draw();
  assert.equal(await page.locator('img[src=x]').count(), 0);
  await visit.close();
});

test('it survives a resize and a hidden tab, and lowers its detail when frames are slow', async () => {
  const visit = await Visit.open(browser, {
    address: '#race',
    viewport: { width: 300, height: 200 },
  });
  const canvas = () =>
    visit.page.evaluate(() => {
      const view = document.querySelector('canvas');
      return {
        size: [view?.width, view?.height],
        detail: view?.dataset.detail,
        ticks: globalThis.anyup?.game?.gameScene.world.ticks,
      };
    });
  await visit.draw();
  await visit.page.setViewportSize({ width: 200, height: 320 });
  await visit.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await visit.draw(3600);
  assert.deepEqual(await canvas(), { size: [200, 320], detail: 'high', ticks: 0 });
  for (let frame = 0; frame < 20; frame++) await visit.draw(0.25);
  const { size, detail } = await canvas();
  assert.deepEqual([size, detail], [[120, 192], 'lowest']);
  await visit.close();
});

test('it starts though the browser takes WebGL away for a while as it loads', async () => {
  // The context is lost as soon as it is made, and comes back once the page says that it waits.
  const script = `
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (...options) {
      HTMLCanvasElement.prototype.getContext = getContext;
      const context = this.getContext(...options);
      const switcher = context.getExtension('WEBGL_lose_context');
      Promise.all([
        new Promise((lost) => this.addEventListener('webglcontextlost', () => setTimeout(lost))),
        new Promise((said) =>
          new MutationObserver(said).observe(document.getElementById('trouble'), { childList: true }),
        ),
      ]).then(() => switcher.restoreContext());
      switcher.loseContext();
      return context;
    };`;
  const visit = await Visit.open(browser, { address: '#race', script });
  assert.match((await visit.page.textContent('#trouble')) ?? '', /waiting/i);
  const hasColour = await visit.page.evaluate(`{
    drawFrame(0);
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0, 1, 1);
    copy.getImageData(0, 0, 1, 1).data.slice(0, 3).some((part) => part > 0);
  }`);
  assert.ok(hasColour, 'nothing was drawn');
  await visit.close();
});

test('a game that is chosen starts, though the last one then writes its address', async () => {
  const visit = await Visit.open(browser, { address: '#race' });
  const game = await visit.page.evaluate(`new Promise((resolve) => {
    const check = () => document.body.ariaBusy === 'false' && resolve(document.body.dataset.game);
    new MutationObserver(check).observe(document.body, { attributeFilter: ['aria-busy'] });
    document.querySelector('[data-tab=meadow]').click();
    history.replaceState(null, '', '#race');
  })`);
  assert.equal(game, 'meadow');
  await visit.close();
});

test('a game that throws says so once, and another can be chosen', async () => {
  const visit = await Visit.open(browser, { address: '#race' });
  await visit.page.evaluate(() => globalThis.anyup?.game?.gameScene.world.dispose());
  await visit.draw();
  await visit.draw();
  assert.match((await visit.page.textContent('#toast.error')) ?? '', /has stopped.*disposed/);
  await visit.choose('meadow');
  await visit.hold(['KeyW'], 0.5);
  assert.ok((await visit.player()).speed > 3);
  await visit.close();
});

test('with no WebGL 2 it says so, and still links to the manual', async () => {
  const visit = await Visit.attempt(browser, {
    script: 'HTMLCanvasElement.prototype.getContext = () => null;',
  });
  assert.match((await visit.page.textContent('#trouble:visible')) ?? '', /need WebGL 2/);
  assert.equal(await visit.page.getAttribute('#loading a', 'href'), 'manual/');
  await visit.close();
});
