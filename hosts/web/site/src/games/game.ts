import type { Handle } from 'anyup';
import type { Controls } from '../input/controls.js';
import type { SceneFile } from '../scenes/scene-file.js';
import type { Tunable } from '../tuning/tunable.js';
import type { Hud } from '../ui/hud.js';
import type { Legend } from '../ui/legend.js';
import type { GameScene } from './game-scene.js';

/** What the page gives a game. */
export interface Page {
  controls: Controls;
  hud: Hud;
  /** Begins the same game anew. */
  restart: () => void;
}

/** Something to play. It touches the page only from `frame` and its ticks. */
export interface Game {
  gameScene: GameScene;
  player: Handle;
  /** One sentence that says what to do. */
  goal: string;
  legend: Legend;
  sceneFile: SceneFile;
  tunables: Tunable[];
  /** Plays and animates a frame of `seconds`. */
  frame(seconds: number): void;
}
