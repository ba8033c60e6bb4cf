import type { Handle, WorldEvent } from 'anyup';
import { Vector3 } from 'three';
import { CREAM, GOLD, ROSE } from '../art/palette.js';
import { nebulaSky } from '../art/sky.js';
import { Star } from '../art/star.js';
import { planetsScene } from '../scenes/planets.js';
import { walkerTunables } from '../tuning/tunable.js';
import { clock } from '../ui/hud.js';
import { walkingLegend } from '../ui/legend.js';
import { Compass } from './compass.js';
import type { Game, Page } from './game.js';
import { drawLandscape } from './landscape.js';
import { WalkerPlayer } from './walker-player.js';
import { GameScene } from './game-scene.js';

const DAZE_SECONDS = 4;
/** After a butt, the fox is left alone for this many seconds. */
const MERCY_SECONDS = 2;

/** Gather every star, and keep clear of the yaks or land on them. */
export async function planets({ controls, hud, restart }: Page): Promise<Game> {
  const sceneFile = planetsScene();
  const gameScene = await GameScene.open(sceneFile, nebulaSky());
  const { world, stage, level, player, sparks } = gameScene;
  drawLandscape(gameScene, { hasAir: true });
  const hero = new WalkerPlayer(gameScene, controls, player, 'dash');
  const stars = new Map(
    level.pickups.map(({ handle }) => [
      handle,
      stage.bind(new Star(world.upAt(world.pose(handle).position)), handle),
    ]),
  );
  const compass = new Compass(gameScene);
  const total = stars.size;
  const resting = new Set<Handle>(hero.beasts.keys());
  let [time, safeUntil] = [0, 0];
  for (const yak of resting) world.setErrand(yak, null);

  function collect(star: Handle): void {
    sparks.burst(world.pose(star).position, { color: GOLD, count: 40, speed: 6, size: 0.09 });
    world.remove(star);
    stars.delete(star);
    if (stars.size > 0) return;
    hero.fox.tumble();
    hud.finish('Every star!', [`in ${clock(time)}`], restart);
  }

  function meet(yak: Handle, { normal, point }: WorldEvent): void {
    const beast = hero.beasts.get(yak);
    const up = new Vector3(...(world.upAt(point) ?? normal));
    const away = new Vector3(...normal);
    if (away.dot(up) > 0.5) {
      world.act(player.handle, 'bounce', up.multiplyScalar(11));
      world.setErrand(yak, null);
      resting.add(yak);
      beast?.daze(DAZE_SECONDS);
      sparks.burst(point, { color: CREAM, count: 24, speed: 5, size: 0.1 });
    } else if (!resting.has(yak) && world.seconds > safeUntil) {
      world.knockBack(player.handle, away.add(up).multiplyScalar(7), 0.5);
      safeUntil = world.seconds + MERCY_SECONDS;
      sparks.burst(point, { color: ROSE, count: 24, speed: 5, size: 0.1 });
      hero.fox.tumble();
    }
  }

  stage.beforeTick = () => {
    hero.control();
    if (controls.pressed.has('reset')) restart();
    controls.endTick();
    if (!controls.hasBegun || stars.size === 0) return;
    time += world.dt;
    for (const yak of resting) {
      if (hero.beasts.get(yak)?.isDazed) continue;
      world.setErrand(yak, { chase: player.handle });
      world.set(yak, { errandDistance: 0 });
      resting.delete(yak);
    }
  };
  gameScene.onEvents(player.handle, (event) => {
    hero.react(event);
    if (event.type === 'reached' && event.other) collect(event.other);
    if (event.type === 'contact' && event.other) meet(event.other, event);
  });

  return {
    gameScene,
    sceneFile,
    player: player.handle,
    goal: 'Jump from planet to planet, and gather every star. Yaks butt, unless you land on them.',
    legend: walkingLegend('Dash'),
    tunables: walkerTunables(player, sceneFile.walker?.[0]),
    frame(seconds) {
      hero.frame(seconds);
      for (const star of stars.values()) star.animate(world.seconds);
      compass.point(hero.fox.position, stars.values(), seconds);
      hud.show({ Stars: `${total - stars.size}/${total}`, Time: clock(time) });
    },
  };
}
