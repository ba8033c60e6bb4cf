import type { Handle } from 'anyup';
import { MeshStandardMaterial, Sphere, Vector3, type Object3D } from 'three';
import { nebulaSky } from '../art/sky.js';
import { Star } from '../art/star.js';
import type { SceneFile } from '../scenes/scene-file.js';
import { racerTunables, walkerTunables } from '../tuning/tunable.js';
import { DRIVING_LEGEND, walkingLegend } from '../ui/legend.js';
import { ShipPlayer } from './ship-player.js';
import type { Game, Page } from './game.js';
import { WalkerPlayer } from './walker-player.js';
import { measure, type OwnLevel } from './own-level.js';
import { addRacer, addWalker } from './own-player.js';
import { RaceBoard } from './race-board.js';
import { GameScene } from './game-scene.js';

/** Whoever gets this many metres outside the ball round the level is put back. */
const LOST_DISTANCE = 40;

/** Walk or race on a visitor's model. */
export async function own(
  page: Page,
  { name, files, gravity, scale, mode }: OwnLevel,
): Promise<Game> {
  const sceneFile: SceneFile = {
    title: 'Your level',
    object: [{ model: name, scale, ...(gravity !== 'file' && { gravity }) }],
  };
  const gameScene = await GameScene.open(sceneFile, nebulaSky(), files);
  try {
    const { world, level, stage } = gameScene;
    if (mode === 'race') await world.use('racing');
    const bounds = measure(world, level).box.getBoundingSphere(new Sphere());
    stage.drawLevel(level);
    // There is nothing here for metal to mirror, so it would be black.
    gameScene.scene.traverse(({ material }: Object3D & { material?: unknown }) => {
      if (material instanceof MeshStandardMaterial)
        material.metalness = Math.min(material.metalness, 0.3);
    });
    for (const { handle } of level.goals) stage.bind(new Star(), handle);
    return await (mode === 'walk' ? walk : fly)(page, gameScene, sceneFile, bounds);
  } catch (error) {
    gameScene.dispose();
    throw error;
  }
}

async function walk(
  { controls, hud }: Page,
  gameScene: GameScene,
  sceneFile: SceneFile,
  bounds: Sphere,
): Promise<Game> {
  const player = await addWalker(gameScene, sceneFile);
  const hero = new WalkerPlayer(gameScene, controls, player, 'dash');
  const rescue = rescuer(gameScene, player.handle, bounds);
  gameScene.stage.beforeTick = () => {
    hero.control();
    rescue(controls.pressed.has('reset'));
    controls.endTick();
  };
  gameScene.onEvents(player.handle, (event) => hero.react(event));
  return {
    gameScene,
    sceneFile,
    player: player.handle,
    goal: 'This is your file, and it has not left your browser.',
    legend: walkingLegend('Dash'),
    tunables: walkerTunables(player, player.table),
    frame(seconds) {
      hero.frame(seconds);
      hud.show({ Speed: `${hero.state.speed.toFixed(1)} m/s` });
    },
  };
}

async function fly(
  { controls, hud, restart }: Page,
  gameScene: GameScene,
  sceneFile: SceneFile,
  bounds: Sphere,
): Promise<Game> {
  const { world } = gameScene;
  const player = await addRacer(gameScene, sceneFile, 2 * bounds.radius);
  const pilot = new ShipPlayer(gameScene, controls, player);
  const board = player.race && new RaceBoard(world, player.race, player.handle, hud, restart);
  const rescue = rescuer(gameScene, player.handle, bounds);
  gameScene.stage.beforeTick = () => {
    pilot.control();
    if (!board) rescue(controls.pressed.has('reset'));
    else if (controls.pressed.has('reset')) world.respawn(player.handle);
    controls.endTick();
  };
  gameScene.onEvents(player.handle, (event) => {
    pilot.react(event);
    if (board) board.react(event);
  });
  return {
    gameScene,
    sceneFile,
    player: player.handle,
    goal: board
      ? 'This is your file, and it has not left your browser.'
      : 'No circuit was found in your file, so ride where you like.',
    legend: DRIVING_LEGEND,
    tunables: racerTunables(player, player.table),
    frame(seconds) {
      pilot.frame(hud, seconds);
      if (board) board.show();
    },
  };
}

/** Gives a function that puts `mover` back at its start if it is lost, or if it asks. */
function rescuer({ world }: GameScene, mover: Handle, bounds: Sphere): (asks: boolean) => void {
  const [start, now, place] = [world.pose(mover), world.pose(mover), new Vector3()];
  return (asks) => {
    const isLost =
      bounds.distanceToPoint(place.fromArray(world.pose(mover, now).position)) > LOST_DISTANCE;
    if (asks || isLost) world.teleport(mover, start.position, start.rotation);
  };
}
