import {
  AdditiveBlending,
  DataTexture,
  LinearFilter,
  Sprite,
  SpriteMaterial,
  type ColorRepresentation,
} from 'three';

const SIZE = 64;

/** White, and fading from its middle to nothing at its edge. */
export const SPOT = (() => {
  const pixels = new Uint8Array(4 * SIZE * SIZE).fill(255);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const out =
      Math.hypot((i % SIZE) + 0.5 - SIZE / 2, Math.floor(i / SIZE) + 0.5 - SIZE / 2) / (SIZE / 2);
    pixels[4 * i + 3] = 255 * Math.max(1 - out, 0) ** 2.4;
  }
  const texture = new DataTexture(pixels, SIZE, SIZE);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
})();

/** A soft light that is `size` metres wide. */
export function glow(color: ColorRepresentation, size: number, opacity = 1): Sprite {
  const material = new SpriteMaterial({
    map: SPOT,
    color,
    opacity,
    blending: AdditiveBlending,
    depthWrite: false,
    fog: false,
  });
  const sprite = new Sprite(material);
  sprite.scale.setScalar(size);
  return sprite;
}
