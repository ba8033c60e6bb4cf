import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from '../../tools/chromium.js';
import { near } from '../expect.js';
import { Visit } from './visit.js';

const browser = await launch();
after(() => browser.close());

test('keys take the fox to a star and on to the next planet, after less than 2 MB', async () => {
  const visit = await Visit.open(browser);
  const bytes = [...visit.server.sent.values()].reduce((sum, size) => sum + size);
  assert.ok(bytes < 2_000_000, `${bytes} bytes came before the first play`);
  assert.deepEqual(visit.parts, ['common', 'files', 'grass', 'levels', 'paths', 'tracks']);
  assert.match((await visit.page.textContent('#legend')) ?? '', /WASDRun.*SpaceJump/);
  await visit.play(0.2);
  assert.equal((await visit.player()).groundName, 'home');

  await visit.hold(['KeyW', 'KeyA'], 0.5);
  await visit.hold(['KeyW', 'KeyD'], 0.5);
  assert.match(await visit.stat('Stars'), /^1\//);
  await visit.hold(['ArrowUp'], 0.55);
  await visit.page.keyboard.down('Space');
  // It may be off the ground again at the end, so this looks all through the two seconds.
  const grounds = [];
  for (let i = 0; i < 20; i++) {
    await visit.play(0.1);
    grounds.push((await visit.player()).groundName);
  }
  assert.ok(grounds.includes('blossom'), `it stood on ${grounds.join()}`);
  await visit.page.keyboard.up('Space');
  await visit.draw();

  await visit.hold(['KeyR'], 0.1);
  await visit.page.locator('#stats:empty').waitFor({ state: 'attached' });
  await visit.play(0.2);
  assert.match(await visit.stat('Stars'), /^0\//);
  await visit.close();
});

test('a yak chases the fox and butts it', async () => {
  const visit = await Visit.open(browser);
  await visit.hold(['KeyS'], 0.05);
  await visit.play(0.3);
  const speeds = [];
  for (let i = 0; i < 20; i++)
    speeds.push((await visit.play(0.2).then(() => visit.player())).speed);
  assert.ok(Math.max(...speeds) > 5, 'the fox was never thrown');
  await visit.close();
});

test('keys drive a ship through the loop, and a race ends with places', async () => {
  const visit = await Visit.open(browser, { address: '#race' });
  assert.deepEqual(visit.parts, ['common', 'files', 'levels', 'racing', 'tracks']);
  await visit.hold(['KeyW'], 2);
  assert.match((await visit.page.textContent('#announcement')) ?? '', /^[12]$/);
  await visit.page.keyboard.down('KeyW');
  const ups = [];
  for (let i = 0; i < 40; i++)
    ups.push((await visit.play(0.2).then(() => visit.player())).groundNormal[1]);
  assert.ok(Math.min(...ups) < -0.9, 'the ship was never upside down');
  await visit.hold(['Space'], 0.5);
  assert.ok((await visit.player()).boostLeft < 0.9);
  await visit.draw();

  await visit.page.evaluate(() => {
    const game = globalThis.anyup?.game;
    game?.gameScene.world.setLaps(game.player, 2);
    game?.gameScene.world.setDriver(game.player);
  });
  await visit.play(0.1);
  assert.deepEqual([await visit.stat('Lap'), await visit.stat('Place')], ['3/3', '1/8']);
  await visit.play(45);
  assert.match((await visit.page.textContent('#result')) ?? '', /You win!1st +You +0:\d\d/);
  await visit.close();
});

test('keys cut the meadow and uncover a star, and the mouse turns the camera', async () => {
  const visit = await Visit.open(browser, { address: '#meadow' });
  await visit.hold(['KeyW', 'ShiftLeft'], 1.2);
  assert.equal(await visit.stat('Stars'), '1/10');
  assert.ok(Number((await visit.stat('Blades cut')).replace(',', '')) > 3000);
  await visit.page.mouse.move(80, 220);
  await visit.page.mouse.down();
  await visit.page.mouse.move(400, 220, { steps: 4 });
  await visit.page.mouse.up();
  await visit.play(0.5);
  await visit.hold(['KeyW'], 0.5);
  const { velocity, speed } = await visit.player();
  near(velocity[0] / speed, 1, 0.1);
  await visit.draw();
  await visit.close();
});

test('two thumbs run and jump at once on a phone', async () => {
  const visit = await Visit.open(browser, {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    script: `addEventListener('pointerdown', ({ target }) => (document.body.dataset.touched = target.id));`,
  });
  const button = await visit.page.locator('#primary:text("Jump")').boundingBox();
  assert.ok(button);
  const screen = await visit.page.context().newCDPSession(visit.page);
  const [start, pushed] = [
    { id: 0, x: 80, y: 540 },
    { id: 0, x: 150, y: 540 },
  ];
  await visit.play(0.2);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [start] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [pushed] });
  await screen.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [pushed, { id: 1, x: button.x + 40, y: button.y + 40 }],
  });
  // Chromium may answer for a touch before the page has had it.
  await visit.page.locator('body[data-touched=primary]').waitFor({ state: 'attached' });
  await visit.play(0.3);
  const { grounded, velocity } = await visit.player();
  assert.ok(!grounded && velocity[0] > 2, `it moves at ${velocity.join()}`);
  await visit.close();
});

test('a gamepad drives, and the hints change to its buttons', async () => {
  const buttons = Array.from({ length: 16 }, (_, i) => ({ value: i === 7 ? 1 : 0 }));
  const script = `navigator.getGamepads = () => [null, ${JSON.stringify({ axes: [-0.5, 0.05, 0, 0], buttons })}];`;
  const visit = await Visit.open(browser, { address: '#race', script });
  await visit.draw();
  await visit.play(3.5);
  const { velocity } = await visit.player();
  assert.ok(velocity[2] < -15 && velocity[0] < -1, `it moves at ${velocity.join()}`);
  assert.match((await visit.page.textContent('#legend')) ?? '', /RTGo/);
  await visit.close();
});
