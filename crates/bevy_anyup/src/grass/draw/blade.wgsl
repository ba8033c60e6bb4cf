// Reads a blade out of `anyup::grass::PackedLawn`, layout 1, as `Lawn::blade` does.
#define_import_path bevy_anyup::grass::blade

const TAU: f32 = 6.2831853;
const BEATS_PER_SECOND: f32 = 1024.0;

const CHUNK_WORDS: u32 = 482u;
const STANCES: u32 = 192u;
const HEIGHTS_AND_AGES: u32 = 256u;
const TRAMPLED: u32 = 320u;
const HELD: u32 = 384u;
const STUBBLE: u32 = 448u;
const PRESSED_AT: u32 = 480u;
const CUT_AT: u32 = 481u;

// Positions and directions are in the lawn's frame, and angles in radians. What has no comment is
// the setting of that name in `GrassLook` or `GrassConfig`.
struct Lawn {
    // A camera's position; and the distance at which everything seems to be, or else -1.
    eyes: array<vec4<f32>, 4>,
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
    // How far the gusts have travelled, in metres.
    gusts: f32,
    suppleness: f32,
    softness: f32,
    detail_distance: f32,
    // The most that a far blade is widened by.
    widest: f32,
    eye_count: u32,
    // The time of the last tick, and the seconds since.
    beat: u32,
    overstep: f32,
    tallest: f32,
    // As a sine.
    max_tilt: f32,
    stiffness: f32,
    damping: f32,
    trail_strength: f32,
    trail_seconds: f32,
    // The share of its length that a blade grows in a second.
    regrowth: f32,
    words: array<u32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<storage, read> lawn: Lawn;

struct Blade {
    up: vec3<f32>,
    // Square to `up`, and as long as the sine of the angle.
    tilt: vec3<f32>,
    // In metres, uncut.
    height: f32,
    // The share of that which it has now.
    grown: f32,
}

fn has_chunk(chunk: u32) -> bool {
    return (chunk + 1u) * CHUNK_WORDS <= arrayLength(&lawn.words);
}

fn root_of(chunk: u32, lane: u32) -> vec3<f32> {
    let at = chunk * CHUNK_WORDS + lane;
    return bitcast<vec3<f32>>(vec3(lawn.words[at], lawn.words[at + 64u], lawn.words[at + 128u]));
}

fn halves(word: u32) -> vec2<f32> {
    return vec2(f32(bitcast<i32>(word << 16u) >> 16u), f32(bitcast<i32>(word) >> 16u));
}

fn beats_since(beat: u32) -> f32 {
    return f32(bitcast<i32>(lawn.beat - beat));
}

// The share of its tilt that a blade has, some seconds after it was let go.
fn recovery(seconds: f32) -> f32 {
    let left = saturate(1.0 - seconds / lawn.trail_seconds);
    if left == 0.0 {
        return 0.0;
    }
    let phase = TAU * lawn.stiffness * seconds;
    let swing = max(sqrt(1.0 - lawn.damping * lawn.damping), 1e-2);
    let spring = cos(swing * phase) + sin(swing * phase) * lawn.damping / swing;
    return left * left * mix(exp(-lawn.damping * phase) * spring, 1.0, lawn.trail_strength);
}

fn blade_of(chunk: u32, lane: u32) -> Blade {
    let first = chunk * CHUNK_WORDS;
    let at = first + lane;

    let stance = lawn.words[at + STANCES];
    let mirror = vec3(halves(stance & ~1u) / 32766.0, 1.0 - 2.0 * f32(stance & 1u));
    let scale = 2.0 / dot(mirror, mirror);

    let height_and_age = halves(lawn.words[at + HEIGHTS_AND_AGES]);
    let waited = beats_since(lawn.words[first + PRESSED_AT]);
    let seconds = max(height_and_age.y + waited, 0.0) / BEATS_PER_SECOND + lawn.overstep;
    let recovers = halves(lawn.words[at + TRAMPLED]) * recovery(seconds);
    let held = select(vec2(0.0), halves(lawn.words[at + HELD]), waited == 0.0);
    let blend = held + recovers * saturate(1.0 - length(held) / max(length(recovers), 1e-3));
    let tilt = vec3(blend * (lawn.max_tilt / 32768.0), 0.0);

    let left = unpack2x16unorm(lawn.words[first + STUBBLE + lane / 2u])[lane % 2u];
    let growing = max(beats_since(lawn.words[first + CUT_AT]), 0.0) / BEATS_PER_SECOND;

    return Blade(
        mirror * scale - vec3(0.0, 0.0, mirror.z),
        tilt - mirror * (dot(mirror, tilt) * scale),
        height_and_age.x / 32767.0 * lawn.tallest,
        min(left + growing * lawn.regrowth, 1.0),
    );
}
