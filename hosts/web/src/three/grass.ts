import {
  DoubleSide,
  Group,
  Matrix4,
  MeshLambertMaterial,
  Vector3,
  type BufferGeometry,
  type Camera,
  type ColorRepresentation,
  type Material,
  type OrthographicCamera,
} from 'three';
import type { Handle } from '../geometry.js';
import type { Eye, LawnView, TileListener } from '../world/lawn-view.js';
import type { World } from '../world/world.js';
import { bendBlades, createUniforms } from './grass-shader.js';
import { GrassTile, ribbon } from './grass-tile.js';

export interface GrassLook {
  /** Give the ground this colour too, since it shows between the blades. */
  rootColor?: ColorRepresentation;
  tipColor?: ColorRepresentation;
  /** The colour of the tips in patches here and there. */
  patchColor?: ColorRepresentation;
  /** The width of a blade, as a share of its length. */
  width?: number;
  /** A mesh of your own, such as a flower, that is 1 tall along +Y. It is white unless you give colours. */
  model?: BufferGeometry;
  /** Any of three.js's own mesh materials, for this lawn alone. Its colour multiplies the others. */
  material?: Material;
  /** Every blade is drawn within this many metres, and none past eight times as far. */
  detailDistance?: number;
}

/** A steady wind. It is only drawn, and no query feels it. */
export interface Wind {
  /** In world space. */
  direction: Vector3;
  /** How far it bends a blade, from 0 to 1. */
  strength: number;
  /** How fast its waves travel, in m/s. */
  speed: number;
}

/** The wind's waves repeat after this many metres. */
const WIND_PERIOD = 1000;
const toLawn = new Matrix4();
const blowing = new Vector3();

/** The blades of one lawn. Keep it at the pose of the lawn's object, as `Stage.drawGrass` does. */
export class Grass extends Group {
  readonly wind: Wind = { direction: new Vector3(1, 0.2, 0.5), strength: 0.6, speed: 3 };
  /** Lower its `detailDistance` on a slow GPU. */
  readonly view: LawnView;
  readonly material: Material;

  readonly #uniforms = createUniforms();
  readonly #tiles: (GrassTile | undefined)[] = [];
  readonly #model: BufferGeometry;
  readonly #modelSize: number;
  readonly #hidden: boolean[] = [];
  readonly #isRibbon: boolean;
  readonly #ownsMaterial: boolean;
  readonly #eye: Eye & { position: Vector3 } = { position: new Vector3() };
  readonly #gaze = { direction: new Vector3(), width: 0, height: 0 };
  #wasThere = true;
  readonly #listener: TileListener = {
    replaced: (index) => this.#tile(index).replace(this.view, index),
    bent: (index) => this.#tile(index).bend(this.view, index),
  };

  constructor(world: World, object: Handle, look: GrassLook = {}) {
    super();
    this.name = 'grass';
    this.view = world.lawnView(object);
    this.view.detailDistance = look.detailDistance ?? this.view.detailDistance;
    this.#isRibbon = !look.model;
    this.#ownsMaterial = !look.material;
    this.#model = look.model ?? ribbon(look.width ?? 0.11);
    this.#modelSize = reachOf(this.#model);
    this.material =
      look.material ??
      new MeshLambertMaterial({
        side: DoubleSide,
        vertexColors: this.#model.hasAttribute('color'),
      });
    const uniforms = this.#uniforms;
    uniforms.grassRootColor.value.set(look.rootColor ?? (look.model ? 'white' : '#2f6b2c'));
    uniforms.grassTipColor.value.set(look.tipColor ?? (look.model ? 'white' : '#8fcf4a'));
    uniforms.grassPatchColor.value.set(
      look.patchColor ?? look.tipColor ?? (look.model ? 'white' : '#d2d95c'),
    );
    uniforms.grassIsRibbon.value = look.model ? 0 : 1;
    bendBlades(this.material, uniforms);
  }

  /**
   * Grows and bends the blades that `camera` is near, and leaves out those behind their planet.
   * `ahead` is the time since the last tick, and `seconds` the length of the frame. It has no
   * blades while its lawn is gone.
   */
  update(camera: Camera, ahead: number, seconds: number): void {
    this.#watch(camera);
    const isThere = this.view.update(this.#eye, ahead, this.#listener);
    if (this.#wasThere !== isThere) this.visible = this.#wasThere = isThere;
    this.view.readHidden(this.#hidden, this.#modelSize);
    for (let i = 0; i < this.#tiles.length; i++)
      this.#tiles[i]?.setHidden(this.#hidden[i] ?? false);

    this.updateWorldMatrix(true, false);
    toLawn.copy(this.matrixWorld).invert();
    const { grassEye, grassGaze, grassDetail, grassWind, grassSway } = this.#uniforms;
    const { direction, width, height } = this.#gaze;
    grassEye.value.copy(this.#eye.position).applyMatrix4(toLawn);
    blowing.copy(this.wind.direction).transformDirection(toLawn);
    const travel = (grassWind.value.w + this.wind.speed * seconds) % WIND_PERIOD;
    grassWind.value.set(blowing.x, blowing.y, blowing.z, travel);
    grassGaze.value.copy(direction).transformDirection(toLawn);
    grassDetail.value.set(
      Math.sqrt(width * width + height * height) / 2,
      height,
      this.view.drawnDistance,
    );
    grassSway.value = this.wind.strength;
  }

  override dispose(): void {
    this.removeFromParent();
    this.view.dispose();
    if (this.#ownsMaterial) this.material.dispose();
    for (const tile of this.#tiles.splice(0)) tile?.removeFromParent().geometry.dispose();
  }

  #watch(camera: Camera): void {
    camera.getWorldPosition(this.#eye.position);
    if ('isOrthographicCamera' in camera) {
      const { left, right, top, bottom, zoom } = camera as OrthographicCamera;
      camera.getWorldDirection(this.#gaze.direction);
      this.#gaze.width = Math.abs(right - left) / zoom;
      this.#gaze.height = Math.abs(top - bottom) / zoom;
      this.#eye.orthographic = this.#gaze;
    } else {
      this.#gaze.direction.setScalar((this.#gaze.width = this.#gaze.height = 0));
      this.#eye.orthographic = undefined;
    }
  }

  #tile(index: number): GrassTile {
    let tile = this.#tiles[index];
    if (!tile) {
      tile = new GrassTile(this.#model, this.#isRibbon ? this.#model.groups : [], this.material);
      this.add((this.#tiles[index] = tile));
    }
    return tile;
  }
}

/** How far a model reaches from its origin. */
function reachOf(model: BufferGeometry): number {
  const [positions, vertex] = [model.getAttribute('position'), new Vector3()];
  let reach = 0;
  for (let i = 0; i < positions.count; i++)
    reach = Math.max(reach, vertex.fromBufferAttribute(positions, i).length());
  return reach;
}
