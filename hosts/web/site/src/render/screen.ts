import { NeutralToneMapping, WebGLRenderer } from 'three';
import type { GameScene } from '../games/game-scene.js';
import type { Detail } from './detail.js';

/** An upright screen shows at least this much from side to side, as a share of a square one's. */
const NARROWEST = 0.8;

/** The canvas, at whatever size the page gives it. */
export class Screen {
  readonly #renderer: WebGLRenderer;
  #size = '';

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
  }

  draw({ scene, camera, lights, stage }: GameScene, detail: Detail): void {
    const [width, height] = [
      Math.max(this.canvas.clientWidth, 1),
      Math.max(this.canvas.clientHeight, 1),
    ];
    const ratio = Math.min(devicePixelRatio, detail.pixelRatio);
    const size = `${width} ${height} ${ratio}`;
    if (size !== this.#size) this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.#size = size;
    camera.aspect = width / height;
    camera.zoom = Math.min(camera.aspect / NARROWEST, 1);
    camera.updateProjectionMatrix();
    lights.sun.castShadow = detail.shadows && lights.hasShadows;
    for (const grass of stage.grass.values()) grass.view.detailDistance = detail.grassDistance;
    this.canvas.dataset.detail = detail.name;
    this.#renderer.render(scene, camera);
  }
}
