import { Color, Vector3, Vector4, type Material } from 'three';

/** What the shader needs to know besides each blade. Vectors are in the lawn's frame. */
export function createUniforms() {
  return {
    grassEye: { value: new Vector3() },
    /** The direction of an orthographic eye, or zero. */
    grassGaze: { value: new Vector3() },
    /** The half diagonal and the height of its view, or zeros; then the detail distance. */
    grassDetail: { value: new Vector3() },
    /** The wind's unit direction, and how far it has blown. */
    grassWind: { value: new Vector4() },
    /** How far the wind bends a blade, as a share of its length. */
    grassSway: { value: 0 },
    /** 1 for ribbons, which droop, shine, and widen as they thin out. 0 for a model, which shrinks. */
    grassIsRibbon: { value: 1 },
    grassRootColor: { value: new Color() },
    grassTipColor: { value: new Color() },
    grassPatchColor: { value: new Color() },
  };
}

export type GrassUniforms = ReturnType<typeof createUniforms>;

/** The thinning is `LawnView::share_drawn` and the wind is `Wind::at`, of the Rust crate. */
const DECLARATIONS = /* glsl */ `
attribute vec4 bladeRoot, bladeStance, bladeTint, bladeBend;
uniform vec3 grassEye, grassGaze, grassDetail, grassRootColor, grassTipColor, grassPatchColor;
uniform vec4 grassWind;
uniform float grassSway, grassIsRibbon;
varying vec3 vBladeColor;

float bladeWidth() {
  vec3 away = bladeRoot.xyz - grassEye;
  float across = length(away - grassGaze * dot(away, grassGaze));
  float far = max((grassDetail.y + max(across - grassDetail.x, 0.0)) / grassDetail.z, 1.0);
  float share = 1.25 / (far * far) * clamp(2.0 - far / 4.0, 0.0, 1.0);
  return clamp(5.0 * (1.0 - bladeStance.w / max(share, 1e-6)), 0.0, 1.0) * mix(1.0, far, grassIsRibbon);
}

vec3 bladeWind() {
  float along = 6.2831853 * (dot(bladeRoot.xyz, grassWind.xyz) - grassWind.w);
  float swell = 0.5 + 0.32 * sin(along / 12.5) + 0.18 * sin(along / 5.0);
  vec3 level = grassWind.xyz - bladeStance.xyz * dot(grassWind.xyz, bladeStance.xyz);
  return level * (0.1 + 0.9 * swell * swell) * inversesqrt(dot(level, level) + 0.02);
}
`;

const BENDING = /* glsl */ `
vec3 bladeUp = bladeStance.xyz;
vec3 bladeSide = normalize(cross(bladeUp, sin(bladeTint.w * vec3(61.0, 127.0, 251.0) + 1.0)));
vec3 bladeFront = cross(bladeSide, bladeUp);
float bladePressed = min(length(bladeBend.xyz), 1.0);
float bladeAlong = clamp(position.y, 0.0, 1.0) * bladeBend.w;
vec3 bladeBreeze = bladeWind();
vec3 bladeDroop = (bladeBreeze * grassSway + bladeFront * 0.55 * grassIsRibbon * bladeTint.w) * (1.0 - bladePressed);
vec3 bladeAxis = normalize(bladeUp * sqrt(1.0 - bladePressed * bladePressed) + bladeBend.xyz + bladeDroop * bladeAlong);
vec3 bladeAcross = normalize(bladeSide - bladeAxis * dot(bladeSide, bladeAxis));
mat3 bladeFrame = mat3(bladeAcross, bladeAxis, cross(bladeAcross, bladeAxis));
float bladeWide = bladeWidth();
vec3 bladeSize = vec3(bladeWide, bladeBend.w * mix(min(bladeWide, 1.0), 1.0, grassIsRibbon), bladeWide);
vec3 bladePosition = bladeRoot.xyz + bladeFrame * (position * bladeSize) * bladeRoot.w;
vec3 bladeNormal = normalize(bladeFrame * normal + bladeUp * 2.0 * grassIsRibbon);

float bladePatch = sin(dot(bladeRoot.xyz, vec3(0.31, 0.23, 0.41)) + 2.0 * sin(dot(bladeRoot.xyz, vec3(-0.19, 0.37, 0.13))));
vec3 bladeTip = mix(grassTipColor, grassPatchColor, clamp(0.3 + 0.35 * bladePatch + 0.5 * (bladeTint.w - 0.5), 0.0, 1.0));
float bladeSheen = (0.35 * length(bladeBreeze) + 0.25 * bladePressed) * bladeAlong * grassIsRibbon;
vBladeColor = mix(grassRootColor, bladeTip, bladeAlong) * (1.0 + bladeSheen) * bladeTint.rgb;
`;

/** What each material did before it bent blades, so that a second lawn does not bend them twice. */
const unbent = new WeakMap<Material, { before: Material['onBeforeCompile']; key: string }>();

/** Has any of three.js's own mesh materials bend and colour blades. It keeps its light, shadow and fog. */
export function bendBlades(material: Material, uniforms: GrassUniforms): void {
  const earlier = unbent.get(material);
  const { before, key } = earlier ?? {
    before: material.onBeforeCompile.bind(material),
    key: material.customProgramCacheKey(),
  };
  unbent.set(material, { before, key });
  // Disposing of it has three.js compile it again, and so take the new uniforms.
  if (earlier) material.dispose();
  material.customProgramCacheKey = () => `anyup grass ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace('void main() {', `${DECLARATIONS}\nvoid main() {${BENDING}`)
      .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = bladeNormal;')
      .replace('#include <begin_vertex>', '$&\ntransformed = bladePosition;');
    shader.fragmentShader = shader.fragmentShader
      .replace('void main() {', 'varying vec3 vBladeColor;\n$&')
      .replace('#include <color_fragment>', '$&\ndiffuseColor.rgb *= vBladeColor;')
      // A thin blade is lit alike from both sides.
      .replace(
        '#include <normal_fragment_begin>',
        '$&\n#if defined(DOUBLE_SIDED) && !defined(FLAT_SHADED)\nnormal *= faceDirection;\n#endif',
      );
  };
}
