import type { Handle, MeshData, World } from 'anyup';
import { geometryOf } from 'anyup/three';
import { DoubleSide, Group, Mesh, ShaderMaterial } from 'three';

const VERTEX = /* glsl */ `
varying vec2 at;
varying vec3 seen, facing;
void main() {
  at = uv;
  seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
  facing = normalMatrix * normal;
  gl_Position = projectionMatrix * vec4(seen, 1.0);
}`;

/** Each part sets `color`, in sRGB, from `at`: its place across the track and its metres along it. */
const fragment = (part: string) => /* glsl */ `
uniform float time;
varying vec2 at;
varying vec3 seen, facing;

// 1 for the first share of each unit of x, and 0 for the rest, blurred over a pixel.
float stripes(float x, float share) {
  float blur = max(fwidth(x), 1e-4), from = x - blur / 2.0, to = x + blur / 2.0;
  return ((floor(to) - floor(from)) * share + min(fract(to), share) - min(fract(from), share)) / blur;
}

void main() {
  float outward = abs(at.x), grazing = pow(1.0 - abs(dot(normalize(facing), normalize(seen))), 4.0);
  vec3 neon = mix(vec3(0.15, 0.95, 0.95), vec3(1.0, 0.35, 0.7), smoothstep(-0.4, 0.4, sin(at.y / 190.0)));
  vec3 color;
  ${part}
  gl_FragColor = vec4(mix(color, vec3(0.5, 0.2, 0.58), 0.85 - 0.85 * exp(-length(seen) / 900.0)), 1.0);
}`;

const PARTS: Partial<Record<MeshData['part'], string>> = {
  deck: /* glsl */ `
    color = vec3(0.085, 0.08, 0.2) + 0.035 * stripes(at.y / 24.0 + 0.25 * outward, 0.5) + grazing * vec3(0.14, 0.07, 0.22);
    color += neon * (0.22 * stripes(3.0 * at.x + 0.008, 0.016) + 0.5 * pow(outward, 10.0));
    float rib = fract(at.y / 24.0 + 0.25 * outward);
    color += neon.gbr * 0.05 + neon * (0.8 * stripes(at.y / 24.0 + 0.25 * outward, 0.03) + 0.16 * pow(1.0 - rib, 4.0));
    color = mix(color, vec3(1.0, 0.95, 0.88), stripes(at.x / 4.0 + 0.002, 0.004) * stripes(at.y / 16.0, 0.4));
    color = mix(color, vec3(1.0, 0.95, 0.88), 0.85 * stripes(outward - 0.9, 0.045) * stripes(at.y / 12.0, 0.5));
    if (at.y < 6.0) color = vec3(0.1 + 0.85 * abs(stripes(3.0 * at.x, 0.5) - stripes(at.y / 4.0, 0.5)));
    if (!gl_FrontFacing) color = vec3(0.13, 0.09, 0.3) + neon * (0.5 * stripes(at.y / 24.0, 0.06) + 0.4 * pow(outward, 12.0));`,
  rail: /* glsl */ `
    color = mix(vec3(0.1, 0.08, 0.25) + neon * (0.15 + 0.5 * stripes(at.y / 12.0 + 0.15 * at.x, 0.3)), neon + 0.3, smoothstep(0.6, 0.7, at.x));`,
  pad: /* glsl */ `
    color = mix(vec3(1.0, 0.4, 0.1), vec3(1.0, 0.95, 0.5), stripes(at.y / 8.0 + 0.6 * outward - 3.0 * time, 0.5));`,
};

/** A track in neon, whose pads flow. */
export class TrackArt extends Group {
  readonly #time = { value: 0 };

  constructor(world: World, track: Handle) {
    super();
    for (const data of world.meshes(track)) {
      const fragmentShader = fragment(PARTS[data.part] ?? 'color = neon;');
      const material = new ShaderMaterial({
        uniforms: { time: this.#time },
        vertexShader: VERTEX,
        fragmentShader,
        side: DoubleSide,
      });
      this.add(new Mesh(geometryOf(data), material));
    }
  }

  animate(seconds: number): void {
    this.#time.value = (this.#time.value + seconds) % 1;
  }
}
