import { Fog, Group, Vector3 } from 'three';
import { evenDirection } from '../art/random.js';
import { glow } from '../art/glow.js';
import { GOLD } from '../art/palette.js';
import { daySky } from '../art/sky.js';
import { Star } from '../art/star.js';
import { MEADOW_RADIUS, meadowScene } from '../scenes/meadow.js';
import { walkerTunables } from '../tuning/tunable.js';
import { clock } from '../ui/hud.js';
import { walkingLegend } from '../ui/legend.js';
import { Compass } from './compass.js';
import type { Game, Page } from './game.js';
import { drawLandscape } from './landscape.js';
import { WalkerPlayer } from './walker-player.js';
import { GameScene } from './game-scene.js';

const HIDDEN_STARS = 10;
/** A cut this many metres from a hidden star uncovers it. */
const FIND_DISTANCE = 2.2;
const MOST_CLIPPINGS = 26;

/** A glimmer in the grass, and the star that rises from it. */
class Secret extends Group {
  readonly #glimmer = glow(GOLD, 1);
  readonly #star = new Star();
  /** The seconds since it was found. */
  #age = -1;

  constructor(up: Vector3) {
    super();
    this.position.copy(up).multiplyScalar(MEADOW_RADIUS + 0.8);
    this.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), up);
    this.#star.visible = false;
    this.add(this.#glimmer, this.#star);
  }

  uncover(): void {
    this.#age = 0;
  }

  animate(time: number, seconds: number): void {
    this.#glimmer.scale.setScalar(this.#age < 0 ? 2.4 + 0.8 * Math.sin(5 * time + this.id) : 0);
    if (this.#age < 0) return;
    this.#age += seconds;
    this.#star.visible = true;
    this.#star.position.y = 2.2 * (1 - Math.exp(-4 * this.#age));
    this.#star.animate(time);
  }
}

/** Wade through tall grass, and cut it to find the stars that it hides. */
export async function meadow({ controls, hud, restart }: Page): Promise<Game> {
  const sceneFile = meadowScene();
  const gameScene = await GameScene.open(sceneFile, daySky());
  const { world, stage, level, player, sparks, scene, lights } = gameScene;
  gameScene.hasLevelSky = true;
  scene.fog = new Fog('#e6f2d0', 12, 75);
  lights.sky.groundColor.set('#a8c878');
  drawLandscape(gameScene, { hasAir: false });
  const hero = new WalkerPlayer(gameScene, controls, player, 'cut');
  const compass = new Compass(gameScene);
  const secrets = Array.from(
    { length: HIDDEN_STARS },
    (_, i) =>
      new Secret(
        i === 0 ? new Vector3(0.03, 1, -0.24).normalize() : evenDirection(i, HIDDEN_STARS),
      ),
  );
  const hidden = new Set(secrets);
  scene.add(...secrets);
  let [time, blades] = [0, 0];

  function harvest(amount: number): void {
    blades += amount;
    const clippings = world.clippings();
    for (let i = 0; i < clippings.length; i += Math.ceil(clippings.length / MOST_CLIPPINGS)) {
      const { position, velocity } = clippings[i] ?? {};
      if (position)
        sparks.burst(position, {
          color: '#9fdc50',
          count: 1,
          speed: 2.5,
          size: 0.028,
          length: 6,
          drift: velocity,
        });
    }
  }

  function search(): void {
    for (const secret of hidden) {
      if (secret.position.distanceTo(hero.fox.position) > FIND_DISTANCE) continue;
      hidden.delete(secret);
      secret.uncover();
      world.blast(secret.position, 9);
      sparks.burst(secret.position.toArray(), { color: GOLD, count: 50, speed: 7, size: 0.09 });
      if (hidden.size === 0)
        hud.finish(
          'Every star!',
          [`in ${clock(time)}`, `with ${blades.toLocaleString('en')} blades cut`],
          restart,
        );
    }
  }

  stage.beforeTick = () => {
    hero.control();
    if (controls.pressed.has('reset')) restart();
    controls.endTick();
    if (controls.hasBegun && hidden.size > 0) time += world.dt;
    if (hero.fox.isSpinning) search();
  };
  gameScene.onEvents(player.handle, (event) => {
    hero.react(event);
    if (event.type === 'harvest') harvest(event.amount);
  });

  const grass = level.objects.slice(0, 1).map(({ handle }) => ({
    title: 'Grass',
    group: 'grass',
    thing: handle,
    table: sceneFile.object[0],
  }));
  return {
    gameScene,
    sceneFile,
    player: player.handle,
    goal: 'Over a million blades part round you. Follow the fireflies, and cut where it glimmers.',
    legend: walkingLegend('Cut'),
    tunables: [...grass, ...walkerTunables(player, sceneFile.walker?.[0])],
    frame(seconds) {
      hero.frame(seconds);
      for (const secret of secrets) secret.animate(world.seconds, seconds);
      compass.point(hero.fox.position, hidden, seconds);
      hud.show({
        Stars: `${HIDDEN_STARS - hidden.size}/${HIDDEN_STARS}`,
        'Blades cut': blades.toLocaleString('en'),
      });
    },
  };
}
