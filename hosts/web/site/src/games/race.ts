import { Fog } from 'three';
import { duskSky } from '../art/sky.js';
import { TrackArt } from '../art/track.js';
import { trackside } from '../art/trackside.js';
import { circuitScene } from '../scenes/circuit.js';
import { racerTunables } from '../tuning/tunable.js';
import { DRIVING_LEGEND } from '../ui/legend.js';
import { ShipPlayer } from './ship-player.js';
import type { Game, Page } from './game.js';
import { RaceBoard } from './race-board.js';
import { GameScene } from './game-scene.js';

/** Three laps against seven drivers. */
export async function race({ controls, hud, restart }: Page): Promise<Game> {
  const sceneFile = circuitScene();
  const gameScene = await GameScene.open(sceneFile, duskSky());
  const { world, stage, level, player, scene } = gameScene;
  const deck = world.find('circuit');
  if (!deck || !level.race) throw new Error('the circuit has no track');
  const track = stage.bind(new TrackArt(world, deck), deck);
  scene.add(trackside(world));
  scene.fog = new Fog('#7a2f8c', 60, 1300);
  const pilot = new ShipPlayer(gameScene, controls, player);
  const board = new RaceBoard(world, level.race, player.handle, hud, restart);

  stage.beforeTick = () => {
    pilot.control();
    if (controls.pressed.has('reset')) {
      if (board.isFinished) restart();
      else world.respawn(player.handle);
    }
    controls.endTick();
  };
  gameScene.onEvents(player.handle, (event) => {
    pilot.react(event);
    board.react(event);
  });

  return {
    gameScene,
    sceneFile,
    player: player.handle,
    goal: 'Three laps: loop, corkscrew, pipe and jump.',
    legend: DRIVING_LEGEND,
    tunables: racerTunables(player, sceneFile.racer?.at(-1)),
    frame(seconds) {
      pilot.frame(hud, seconds);
      track.animate(seconds);
      board.show();
    },
  };
}
