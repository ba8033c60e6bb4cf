import { readAddress, type GameName } from './address.js';
import type { Game, Page } from './games/game.js';
import { meadow } from './games/meadow.js';
import { inspect, type OwnLevel } from './games/own-level.js';
import { own } from './games/own.js';
import { planets } from './games/planets.js';
import { race } from './games/race.js';
import { Controls } from './input/controls.js';
import { Gamepads } from './input/gamepad.js';
import { listenToKeys } from './input/keyboard.js';
import { listenToPointers } from './input/pointers.js';
import { AutoDetail } from './render/detail.js';
import { Screen } from './render/screen.js';
import { Panel } from './tuning/panel.js';
import { Tuning } from './tuning/tuning.js';
import { Hud } from './ui/hud.js';
import { showLegend } from './ui/legend.js';
import { listenForFiles, showOwnPanel } from './ui/own-panel.js';
import { messageOf, toast, toastError } from './ui/toast.js';

const GAMES = { planets, race, meadow };
/** A longer frame, as after a hidden tab, is played as this many seconds. */
const LONGEST_FRAME = 0.25;

/** What to play: one of the site's games, or a visitor's level. */
type Choice = GameName | OwnLevel;

interface Playing {
  choice: Choice;
  game: Game;
  tuning: Tuning;
}

/** The page: it runs one game at a time, and keeps that and its tuning in the address. */
export class App {
  readonly #screen: Screen;
  readonly #controls = new Controls();
  readonly #gamepads = new Gamepads(this.#controls);
  readonly #autoDetail = new AutoDetail();
  readonly #hud = new Hud();
  readonly #panel = new Panel(this.#autoDetail, () => this.#writeAddress());
  #playing: Playing | undefined;
  /** The game that last threw, which runs no more. */
  #stopped: Game | undefined;
  /** Counts the games that were asked for, so that a slow one cannot replace a later one. */
  #requests = 0;
  #addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.#screen = new Screen(canvas, context);
    listenToKeys(this.#controls);
    listenToPointers(this.#controls, canvas);
    listenForFiles((files) => void this.#play(inspect(files)));
    this.#controls.onDevice = () => this.#showLegend();
    // By the time of this event, the last game may have written its own address again.
    addEventListener('hashchange', ({ newURL }) => void this.followAddress(newURL));
    // After a click, the keys go back to the game.
    addEventListener('click', ({ detail }) => {
      if (detail > 0 && document.activeElement?.matches('button, a, summary'))
        (document.activeElement as HTMLElement).blur();
    });
  }

  get game(): Game | undefined {
    return this.#playing?.game;
  }

  /** Plays what the address names. */
  async followAddress(address: string): Promise<void> {
    const { game, query } = readAddress(address);
    await this.#play(game, query);
  }

  frame(seconds: number): void {
    const game = this.game;
    if (!game || game === this.#stopped) return;
    const played = Math.min(seconds, LONGEST_FRAME);
    this.#autoDetail.noteFrame(seconds);
    this.#gamepads.poll(played, game.legend.isDriving);
    try {
      game.frame(played);
      this.#screen.draw(game.gameScene, this.#autoDetail.detail);
    } catch (error) {
      this.#stopped = game;
      toast(`The game has stopped, so choose another: ${messageOf(error)}`, 'error');
    }
    document.body.classList.toggle('begun', this.#controls.hasBegun);
  }

  /** The last game goes on until the new one is ready, and for good if that fails. */
  async #play(asked: Choice | Promise<Choice>, query = ''): Promise<void> {
    const request = ++this.#requests;
    clearTimeout(this.#addressTimer);
    document.body.ariaBusy = 'true';
    try {
      const choice = await asked;
      const page: Page = {
        controls: this.#controls,
        hud: this.#hud,
        restart: () => void this.#play(choice, this.#playing?.tuning.query()),
      };
      const game = await (typeof choice === 'string' ? GAMES[choice](page) : own(page, choice));
      if (request === this.#requests)
        this.#begin({ choice, game, tuning: new Tuning(game) }, query);
      else game.gameScene.dispose();
    } catch (error) {
      if (!this.#playing) throw error;
      toastError(error);
      this.#showChoice(this.#playing.choice);
    } finally {
      if (request === this.#requests) document.body.ariaBusy = 'false';
    }
  }

  #begin(playing: Playing, query: string): void {
    const { choice, game, tuning } = playing;
    this.game?.gameScene.dispose();
    this.#playing = playing;
    this.#controls.hasBegun = false;
    this.#controls.endTick();
    this.#hud.begin(game.goal);
    const [warning, ...others] = game.gameScene.level.warnings;
    if (warning) toast(others.length > 0 ? `${warning} (and ${others.length} more)` : warning);
    try {
      tuning.applyQuery(new URLSearchParams(query));
    } catch (error) {
      toastError(error);
    }
    this.#panel.show(tuning);
    this.#showLegend();
    this.#showChoice(choice);
    this.#writeAddress();
  }

  #showChoice(choice: Choice): void {
    const name = typeof choice === 'string' ? choice : 'own';
    document.body.dataset.game = name;
    for (const tab of document.querySelectorAll<HTMLElement>('[data-tab]'))
      tab.ariaCurrent = String(tab.dataset.tab === name);
    showOwnPanel(
      typeof choice === 'string' ? undefined : choice,
      (level) => void this.#play(level),
    );
  }

  #showLegend(): void {
    if (this.game) showLegend(this.game.legend, this.#controls.device);
  }

  /** Gives the link to the game as it is tuned. A visitor's file is in no link, so that leads to a like game. */
  #writeAddress(): string {
    if (!this.#playing) return location.href;
    const { choice, tuning } = this.#playing;
    const name = typeof choice === 'string' ? choice : choice.mode === 'race' ? 'race' : 'planets';
    const link = new URL(`#${[name, tuning.query()].filter(Boolean).join('?')}`, location.href);
    clearTimeout(this.#addressTimer);
    // Browsers refuse an address that changes as often as a slider does.
    this.#addressTimer = setTimeout(
      () => history.replaceState(null, '', typeof choice === 'string' ? link : '#own'),
      300,
    );
    return link.href;
  }
}
