// Bends and colours a vertex of the model to fit one blade.
#define_import_path bevy_anyup::grass::shape

#import bevy_anyup::grass::blade::{TAU, Blade, blade_of, has_chunk, lawn, root_of}

// The share of the blades that the coarsest template has.
const FEWEST: f32 = 0.03125;

// In the lawn's frame.
struct Shaped {
    position: vec3<f32>,
    normal: vec3<f32>,
    color: vec3<f32>,
}

// Four numbers from 0 to 1 that belong to one root.
fn dice(root: vec3<f32>) -> vec4<f32> {
    let bits = bitcast<vec3<u32>>(root);
    var word = bits.x * 0x9e3779b1u + bits.y * 0x85ebca77u + bits.z * 0xc2b2ae3du;
    word = (word ^ (word >> 16u)) * 0x7feb352du;
    word = (word ^ (word >> 15u)) * 0x846ca68bu;
    return unpack4x8unorm(word ^ (word >> 16u));
}

// Smooth blotches in space, from about -1 to 1 and some 3 units across.
fn blotches(point: vec3<f32>) -> f32 {
    let bent = point + 0.9 * sin(point.yzx * vec3(0.83, 1.21, 0.67) + point.zxy * 0.57);
    return dot(sin(bent), cos(bent.yzx * 0.77 + 1.0)) * 0.7;
}

// The share of the blades that are drawn around a root. The last fifth of them are dwindling.
fn kept(root: vec3<f32>) -> f32 {
    var nearest = 1e9;
    for (var index = 0u; index < lawn.eye_count; index += 1u) {
        let eye = lawn.eyes[index];
        nearest = min(nearest, select(distance(eye.xyz, root), eye.w, eye.w >= 0.0));
    }
    let remoteness = max(nearest / lawn.detail_distance, 1.0);
    return max(1.25 / (remoteness * sqrt(remoteness)), FEWEST);
}

// How hard it blows at a root, from 0 to 1. Each wavelength divides the 1,000 m after which
// `gusts` wraps round.
fn gust(root: vec3<f32>) -> f32 {
    let along = dot(root, lawn.wind) - lawn.gusts + 2.2 * blotches(root * 0.35);
    let waves = 0.5 + 0.32 * sin(along * (TAU / 12.5)) + 0.18 * sin(along * (TAU / 5.0));
    return waves * waves;
}

// Turns a vector as `up` turns when it leans by `lean`, whose length is the angle.
fn leaned(vector: vec3<f32>, up: vec3<f32>, lean: vec3<f32>) -> vec3<f32> {
    let angle = max(length(lean), 1e-4);
    let axis = cross(up, lean) / angle;
    let across = cross(axis, vector);
    return vector + across * sin(angle) + cross(axis, across) * (1.0 - cos(angle));
}

fn tint(root: vec3<f32>, luck: vec4<f32>, height: f32, sheen: f32) -> vec3<f32> {
    let patches = 0.6 * blotches(root * 0.45 + 5.0) + 0.4 * blotches(root.zxy * 1.3);
    let dryness = saturate(0.25 + 0.75 * patches + 0.9 * pow(luck.z, 6.0)) * lawn.color_spread;
    let shade = 1.0 + lawn.color_spread * (0.5 * (luck.w - 0.5) + 0.25 * min(patches, 0.0));
    let tip = mix(lawn.tip_color, lawn.dry_color, saturate(dryness + sheen)) * shade;
    return mix(lawn.root_color, tip, saturate(height * sqrt(height) + 0.5 * sheen));
}

fn shape(chunk: u32, lane: u32, position: vec3<f32>, normal: vec3<f32>) -> Shaped {
    let unseen = Shaped(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.0));
    if !has_chunk(chunk) {
        return unseen;
    }
    let root = root_of(chunk, lane);
    let luck = dice(root);
    let share = kept(root);
    let presence = saturate(5.0 * (1.0 - (f32(lane) + luck.y) / (64.0 * share)));
    if presence == 0.0 {
        return unseen;
    }
    let blade = blade_of(chunk, lane);
    let up = blade.up;

    let first = normalize(cross(up, select(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), abs(up.x) > 0.6)));
    let side = first * cos(luck.x * TAU) + cross(up, first) * sin(luck.x * TAU);
    let front = cross(side, up);
    let axes = mat3x3(side, up, front);

    // Grass that is held aside is taut, and stubble is stiff: neither droops nor sways.
    let sine = length(blade.tilt);
    let pressed = sine / max(lawn.max_tilt, 1e-4);
    let tilt = blade.tilt * (asin(min(sine, 1.0)) / max(sine, 1e-4));
    let blowing = gust(root);
    let flutter = sin(lawn.gusts * (TAU / 2.5) + luck.w * TAU) * (0.1 + 0.25 * blowing);
    let wind = ((lawn.wind - up * dot(lawn.wind, up)) * (0.15 + 1.5 * blowing) + front * flutter) * lawn.sway;
    // Far blades droop further, so that the few of them still cover the ground from above.
    let droop = lawn.droop * (0.3 + 1.4 * luck.z + 1.6 * saturate(1.0 - share));
    let slack = (wind - front * droop) * blade.grown * (1.0 - 0.8 * pressed);

    // The spine is an arc, so it keeps its length, and its chord has the simulated tilt.
    let along = position.y;
    let base = tilt * (1.0 - lawn.suppleness);
    let curve = (tilt * lawn.suppleness + slack) * along;
    let bend = max(length(curve), 1e-4);
    let spine = leaned(up, up, base + curve) * (along * blade.grown * sin(bend) / bend);
    let width = lawn.width * presence * clamp(pow(share, -0.7), 1.0, lawn.widest) * mix(0.55, 1.0, blade.grown);
    let section = leaned(axes * vec3(position.x, 0.0, position.z), up, base + 2.0 * curve) * width;

    let facing = leaned(axes * normal, up, base + 2.0 * curve);
    let sheen = 0.3 * pressed + 0.9 * blowing * lawn.sway * blade.grown + 0.35 * (1.0 - blade.grown);
    return Shaped(
        root + (spine + section) * blade.height,
        mix(facing, up, lawn.softness),
        tint(root, luck, saturate(along) * mix(0.6, 1.0, blade.grown), sheen),
    );
}
