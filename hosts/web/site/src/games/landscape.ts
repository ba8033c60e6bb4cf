import type { LevelObject } from 'anyup';
import { geometryOf, type GrassLook } from 'anyup/three';
import { Color, Group, Vector3, type Object3D } from 'three';
import { atmosphere, ground } from '../art/planet.js';
import { flower, scenery } from '../art/scenery.js';
import { TOYS } from '../art/toys.js';
import type { GameScene } from './game-scene.js';

/** Draws a scene's planets, scenery, grass and flowers by their hints. */
export function drawLandscape(gameScene: GameScene, { hasAir }: { hasAir: boolean }): void {
  const lawns = new Set(gameScene.world.lawns());
  for (const object of gameScene.level.objects) {
    if (lawns.has(object.handle)) gameScene.stage.drawGrass(object.handle, grassLook(object));
    if (object.drawn)
      gameScene.stage.bind(
        model(gameScene, object, hasAir && lawns.has(object.handle)),
        object.handle,
      );
  }
}

function model(
  { world }: GameScene,
  { handle, look, color }: LevelObject,
  hasAir: boolean,
): Object3D {
  const round = world.capsule(handle);
  const height = round ? round.radius + new Vector3(...round.end).length() : 1;
  const known = scenery(look, height, color, handle);
  if (known) return known;
  const shapes = round ? [round] : world.meshes(handle);
  const group = new Group().add(
    ...shapes.map((shape) => (TOYS[look] ?? ground)(geometryOf(shape), new Color(color))),
  );
  return hasAir
    ? group.add(atmosphere(height, 4, new Color(color).lerp(new Color('#9fd8ff'), 0.5)))
    : group;
}

function grassLook({ color = 0xffffff, grassLook }: LevelObject): GrassLook {
  if (grassLook === 'flowers') return { model: flower(color) };
  const root = new Color(color);
  // Hues drift toward yellow as they lighten, as they do in sunlight.
  const { h: hue } = root.getHSL({ h: 0, s: 0, l: 0 });
  const warm = hue > 0.15 && hue < 0.7 ? -1 : 1;
  return {
    rootColor: root,
    tipColor: root.clone().offsetHSL(0.04 * warm, 0.05, 0.15),
    patchColor: root.clone().offsetHSL(0.11 * warm, 0.05, 0.24),
  };
}
