import {
  AdditiveBlending,
  BackSide,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type ColorRepresentation,
} from 'three';
import { clay, paint } from './clay.js';
import { noise } from './random.js';

/** Ground in `color`, a little mottled. */
export function ground(geometry: BufferGeometry, color: ColorRepresentation): Mesh {
  const base = new Color(color);
  const mesh = new Mesh(
    paint(geometry, (at, it) =>
      it.copy(base).offsetHSL(0.015 * noise(at, 0.3, 4), 0, 0.035 * noise(at, 0.45)),
    ),
    clay(),
  );
  mesh.receiveShadow = true;
  return mesh;
}

/** A haze round a ball of `radius`, which fades out by `depth` metres above it. */
export function atmosphere(
  radius: number,
  depth: number,
  color: ColorRepresentation,
  strength = 0.5,
): Mesh {
  const material = new ShaderMaterial({
    uniforms: {
      tint: { value: new Color(color).convertLinearToSRGB().multiplyScalar(strength) },
      radius: { value: radius },
      depth: { value: depth },
    },
    vertexShader: /* glsl */ `
      varying vec3 seen, center;
      void main() {
        seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
        center = modelViewMatrix[3].xyz;
        gl_Position = projectionMatrix * vec4(seen, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      uniform vec3 tint;
      uniform float radius, depth;
      varying vec3 seen, center;
      void main() {
        vec3 ray = normalize(seen);
        float lowest = length(center - ray * max(dot(center, ray), 0.0));
        gl_FragColor = vec4(tint * pow(clamp(1.0 - (lowest - radius) / depth, 0.0, 1.0), 3.0), 1.0);
      }`,
    side: BackSide,
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
  });
  return new Mesh(new SphereGeometry(radius + depth, 32, 20), material);
}

/** A far, banded planet with rings. Its light is painted on, so that it keeps its crescent. */
export function giant(
  radius: number,
  [first, second]: [string, string],
  night: string,
  hasRings = true,
): Group {
  const [light, band, dark] = [
    new Vector3(-0.6, 0.55, 0.6).normalize(),
    new Color(second),
    new Color(night),
  ];
  const ball = paint(new SphereGeometry(1, 64, 96), (at, color) => {
    color
      .set(first)
      .lerp(band, 0.5 + 0.5 * Math.sin(17 * at.y + 2.5 * Math.sin(7 * at.y) + 0.7 * noise(at, 3)));
    color.lerp(dark, Math.min(Math.max(0.55 - 0.9 * at.dot(light), 0), 0.96));
  });
  const look = { vertexColors: true, fog: false };
  const group = new Group().add(
    new Mesh(ball.scale(radius, radius, radius), new MeshBasicMaterial(look)),
  );
  group.add(atmosphere(radius, 0.22 * radius, second, 0.45));
  if (!hasRings) return group;
  const rings = paint(new RingGeometry(1.35, 2.15, 96, 40).rotateX(Math.PI / 2), (at, color) => {
    color
      .set(first)
      .multiplyScalar(0.11 + 0.05 * Math.sin(31 * at.length()) + 0.05 * Math.sin(11 * at.length()));
  });
  const veil = {
    ...look,
    side: DoubleSide,
    forceSinglePass: true,
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
  };
  return group.add(new Mesh(rings.scale(radius, radius, radius), new MeshBasicMaterial(veil)));
}
