import type { MoverState } from 'anyup';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type {} from '../../site/src/main.js';
import { newPage } from '../../tools/chromium.js';
import { serve, type Server } from '../../tools/serve.js';
import { PACKAGE } from '../expect.js';

/**
 * Frames and their clock move only when asked, so nothing depends on how fast this machine is. Drawing
 * in software is slow, so a frame that was not asked for compiles its shaders and draws no triangle.
 */
export const FRAMES_BY_HAND = `
  let waiting = [], now = 0, isAsked = false;
  performance.now = () => now;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.drawFrame = (seconds) => {
    now += 1000 * seconds;
    isAsked = true;
    for (const callback of waiting.splice(0)) callback(now);
  };
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...options) {
      if (isAsked) draw.apply(this, options);
    };
  }`;

export interface VisitOptions extends BrowserContextOptions {
  /** What follows the site's address, such as `#race`. */
  address?: string;
  /** Runs before the page's own scripts. */
  script?: string;
}

/** One visit to the built site, on a host that serves it from a sub-path. */
export class Visit {
  /** Errors of the page, and requests that went anywhere but the site. */
  readonly problems: string[] = [];

  private constructor(
    readonly page: Page,
    readonly server: Server,
  ) {
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on(
      'console',
      (message) => message.type() === 'error' && this.problems.push(message.text()),
    );
    page.on('request', (request) => {
      if (!request.url().startsWith(server.url) || request.method() !== 'GET')
        this.problems.push(request.url());
    });
  }

  /** The parts of the module that it has fetched beside the first, in the order of their names. */
  get parts(): string[] {
    const names = /^assets\/anyup-([a-z]+)-[\w-]{8}\.wasm/;
    return [...this.server.sent.keys()].flatMap((path) => names.exec(path)?.[1] ?? []).sort();
  }

  /** Opens the site, and fails with the page's own message if no game starts. */
  static async open(browser: Browser, options?: VisitOptions): Promise<Visit> {
    const visit = await Visit.attempt(browser, options);
    const trouble = await visit.page.textContent('#trouble');
    assert.ok(await visit.page.isHidden('#loading'), `the page says: ${trouble ?? ''}`);
    return visit;
  }

  /** Opens the site, and waits until it has started a game or given up. */
  static async attempt(
    browser: Browser,
    { address = '', script = '', ...options }: VisitOptions = {},
  ): Promise<Visit> {
    const page = await newPage(browser, { viewport: { width: 480, height: 320 }, ...options });
    const visit = new Visit(page, await serve(join(PACKAGE, 'site/dist')));
    await page.addInitScript(FRAMES_BY_HAND + script);
    await page.goto(visit.server.url + address);
    await page.locator('#loading[hidden], #progress[hidden]').waitFor({ state: 'attached' });
    return visit;
  }

  /** Waits for the game that was just asked for. */
  async loaded(name: string): Promise<void> {
    await this.page
      .locator(`body[data-game=${name}][aria-busy=false]`)
      .waitFor({ state: 'attached' });
  }

  async choose(tab: string): Promise<void> {
    await this.page.click(`[data-tab=${tab}]`);
    await this.loaded(tab);
  }

  /** Plays for `seconds`, and draws nothing. */
  async play(seconds: number): Promise<void> {
    await this.page.evaluate(
      (frames) => {
        for (let frame = 0; frame < frames; frame++) globalThis.anyup?.game?.frame(1 / 60);
      },
      Math.round(60 * seconds),
    );
  }

  /** Plays for `seconds` with some keys down. */
  async hold(keys: string[], seconds: number): Promise<void> {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.play(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** Has the page run a whole frame of its own, `seconds` after the last. */
  async draw(seconds = 1 / 60): Promise<void> {
    await this.page.evaluate(`drawFrame(${seconds})`);
  }

  async player(): Promise<MoverState & { groundName: string }> {
    const state = await this.page.evaluate(() => {
      const game = globalThis.anyup?.game;
      const state = game?.gameScene.world.mover(game.player);
      return (
        state && {
          ...state,
          groundName: (state.ground && game?.gameScene.world.name(state.ground)) || '',
        }
      );
    });
    assert.ok(state, 'no game is running');
    return state;
  }

  /** The figure that is shown under `label`. */
  async stat(label: string): Promise<string> {
    return (
      (await this.page.locator(`#stats div:has(dt:text-is("${label}")) dd`).textContent()) ?? ''
    );
  }

  /** Ends the visit, and fails if anything went wrong in it. */
  async close(): Promise<void> {
    await this.page.context().close();
    this.server.close();
    assert.deepEqual(this.problems, []);
  }
}
