// What all the blades of a lawn share: its look, its wind and the cameras near it.
#define_import_path bevy_anyup::grass::lawn

const TAU: f32 = 6.2831853;

// One row of texels, laid out by `Header` in `header.rs`.
@group(#{MATERIAL_BIND_GROUP}) @binding(200) var lawn_header: texture_2d<f32>;

// Positions and directions are in the lawn's frame, and angles in radians. What has no comment is
// the setting of that name in `GrassLook`.
struct Lawn {
    root_color: vec3<f32>,
    color_spread: f32,
    tip_color: vec3<f32>,
    width: f32,
    dry_color: vec3<f32>,
    droop: f32,
    // A unit direction.
    wind: vec3<f32>,
    // How far a full gust bends a blade.
    sway: f32,
    // How far the wind has blown, in metres.
    travel: f32,
    suppleness: f32,
    softness: f32,
    from_ground: f32,
    // The sine of the largest tilt.
    max_tilt: f32,
    // How much of the ground far grass hides, from 0 to 1.
    cover: f32,
}

fn header_texel(index: i32) -> vec4<f32> {
    return textureLoad(lawn_header, vec2(index, 0), 0);
}

fn read_lawn() -> Lawn {
    let a = header_texel(1);
    let b = header_texel(2);
    let c = header_texel(3);
    let d = header_texel(4);
    let e = header_texel(5);
    let f = header_texel(0);
    return Lawn(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w, f.z, f.w);
}

// A point of the mesh that the ground is drawn with, in the lawn's frame.
fn lawn_from_ground(point: vec3<f32>) -> vec3<f32> {
    let whole = vec4(point, 1.0);
    return vec3(dot(header_texel(6), whole), dot(header_texel(7), whole), dot(header_texel(8), whole));
}

// How many detail distances a point seems to be from the nearest camera, as in `Eye::distance`.
fn remoteness(point: vec3<f32>) -> f32 {
    let first = header_texel(0);
    var nearest = 1e9;
    for (var index = 0; index < i32(first.x); index += 1) {
        let place = header_texel(9 + 2 * index);
        let aim = header_texel(10 + 2 * index);
        let offset = point - place.xyz;
        let across = length(offset - aim.xyz * dot(offset, aim.xyz));
        nearest = min(nearest, aim.w + max(across - place.w, 0.0));
    }
    return nearest / max(first.y, 1e-3);
}

// The share of the blades that are drawn at a remoteness, as in `LawnView::share_drawn`.
fn share_drawn(remote: f32) -> f32 {
    let far = max(remote, 1.0);
    return 1.25 / (far * far) * saturate(2.0 - far / 4.0);
}

// Smooth blotches in space, from about -1 to 1 and some 3 units across.
fn blotches(point: vec3<f32>) -> f32 {
    let bent = point + 0.9 * sin(point.yzx * vec3(0.83, 1.21, 0.67) + point.zxy * 0.57);
    return dot(sin(bent), cos(bent.yzx * 0.77 + 1.0)) * 0.7;
}

// How hard it blows at a point, from 0 to 1, as in `Wind::at`. The fronts are made ragged.
fn gust(lawn: Lawn, point: vec3<f32>) -> f32 {
    let along = dot(point, lawn.wind) - lawn.travel + 2.2 * blotches(point * 0.35);
    let swell = 0.5 + 0.32 * sin(along * (TAU / 12.5)) + 0.18 * sin(along * (TAU / 5.0));
    return swell * swell;
}

// The way that the wind blows along ground that faces `up`.
fn wind_along(lawn: Lawn, up: vec3<f32>) -> vec3<f32> {
    let level = lawn.wind - up * dot(lawn.wind, up);
    return level * inverseSqrt(dot(level, level) + 0.02);
}

// How dry the grass is at a point, from about -1 to 1, in patches of every size from a pace to a
// province. Those finer than `blur` metres are left out. Each size is turned against the last.
fn patchiness(point: vec3<f32>, blur: f32) -> f32 {
    let turn = mat3x3(vec3(0.0, 0.8, 0.6), vec3(-0.8, 0.36, -0.48), vec3(-0.6, -0.48, 0.64));
    var at = point * 1.3;
    var size = 1.0;
    var sum = 0.0;
    for (var octave = 0; octave < 5; octave += 1) {
        sum += blotches(at + 0.8 * f32(octave)) * saturate(1.5 - blur / size);
        at = turn * at / 3.9;
        size *= 3.9;
    }
    return 0.4 * sum;
}

// The colour of the tips, where `extra` makes one drier than its patch.
fn tip_color(lawn: Lawn, patches: f32, extra: f32, sheen: f32) -> vec3<f32> {
    let dryness = saturate(0.25 + 0.75 * patches + extra) * lawn.color_spread;
    let shade = 1.0 + lawn.color_spread * 0.45 * min(patches, 0.0);
    return mix(lawn.tip_color, lawn.dry_color, saturate(dryness + sheen)) * shade;
}

// The colour of many blades together, as they look from afar.
fn far_grass_color(lawn: Lawn, patches: f32, sheen: f32) -> vec3<f32> {
    return mix(lawn.root_color, tip_color(lawn, patches, 0.1, sheen), 0.56 + 0.4 * sheen);
}

// How much a gust pales the grass that it bends.
fn wind_sheen(lawn: Lawn, blowing: f32) -> f32 {
    return 0.9 * blowing * lawn.sway;
}
