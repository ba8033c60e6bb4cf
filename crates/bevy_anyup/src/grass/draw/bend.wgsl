// Bends and colours a vertex of the model to fit one blade. A vertex shader of your own calls
// `bend_blade` with what the mesh gives it; `vertex.wgsl` shows how.
#define_import_path bevy_anyup::grass::bend

#import bevy_pbr::mesh_functions::{get_tag, get_world_from_local}
#import bevy_anyup::grass::lawn::{
    TAU, Lawn, gust, patchiness, read_lawn, remoteness, share_drawn, far_grass_color, tip_color,
    wind_along, wind_sheen,
}

// Each tile of a `LawnView` takes four rows: three of instances, and one of bends.
@group(#{MATERIAL_BIND_GROUP}) @binding(201) var lawn_tiles: texture_2d<f32>;

// The most by which the blades that are kept are widened, to stand in for the rest.
const WIDEST: f32 = 8.0;

struct BentVertex {
    // In the lawn's frame.
    position: vec3<f32>,
    world_position: vec4<f32>,
    world_normal: vec3<f32>,
    // What the `GrassLook` paints it.
    color: vec3<f32>,
    // How far up the blade it is, from 0 to 1.
    along: f32,
    // A number from 0 to 1 that is the same for the whole blade.
    luck: f32,
    // The blade's tilt, as a share of the largest.
    pressed: f32,
    // The share of its length that the blade has.
    grown: f32,
}

fn instance_row(tile: i32, blade: i32, row: i32) -> vec4<f32> {
    let index = 3 * blade + row;
    return textureLoad(lawn_tiles, vec2(index & 1023, 4 * tile + (index >> 10u)), 0);
}

// Four numbers from 0 to 1 that follow from one.
fn dice(luck: f32) -> vec4<f32> {
    return fract(luck * vec4(1.0, 61.0, 1021.0, 16381.0));
}

// Turns a vector as `up` turns when it leans by `lean`, whose length is the angle.
fn leaned(vector: vec3<f32>, up: vec3<f32>, lean: vec3<f32>) -> vec3<f32> {
    let angle = max(length(lean), 1e-4);
    let axis = cross(up, lean) / angle;
    let across = cross(axis, vector);
    return vector + across * sin(angle) + cross(axis, across) * (1.0 - cos(angle));
}

// The colour at a `height` up a blade. With `distant` at 1, it is that of what is drawn behind it.
fn tint(
    lawn: Lawn,
    root: vec3<f32>,
    ground: vec3<f32>,
    luck: vec4<f32>,
    height: f32,
    sheen: f32,
    distant: f32,
) -> vec3<f32> {
    let patches = patchiness(root, 0.0);
    let shade = 1.0 + lawn.color_spread * 0.5 * (luck.w - 0.5);
    let tip = tip_color(lawn, patches, 0.9 * pow(luck.z, 6.0), sheen) * shade;
    let rise = saturate(height * sqrt(height) + 0.5 * sheen);
    let own = mix(lawn.root_color, tip, rise);
    let near = mix(own, ground * mix(0.6, (1.4 + sheen) * shade, rise), lawn.from_ground);
    let far = mix(far_grass_color(lawn, patches, sheen), ground, lawn.from_ground);
    return mix(near, far, distant * max(lawn.cover, lawn.from_ground));
}

// `blade` is the first of the vertex's second pair of texture coordinates.
fn bend_blade(instance_index: u32, blade: f32, position: vec3<f32>, normal: vec3<f32>) -> BentVertex {
    var out: BentVertex;
    out.world_normal = vec3(0.0, 1.0, 0.0);
    out.world_position = vec4(0.0, 0.0, 0.0, 1.0);
    let tile = i32(get_tag(instance_index));
    let root = instance_row(tile, i32(blade), 0);
    let stance = instance_row(tile, i32(blade), 1);
    let remote = remoteness(root.xyz);
    let share = share_drawn(remote);
    // The last fifth of the blades that are drawn are dwindling.
    let presence = saturate(5.0 * (1.0 - stance.w / max(share, 1e-6)));
    if root.w == 0.0 || presence == 0.0 {
        return out;
    }
    let lawn = read_lawn();
    let ground = instance_row(tile, i32(blade), 2);
    let bend = textureLoad(lawn_tiles, vec2(i32(blade), 4 * tile + 3), 0);
    // A clipping has a rank below zero, which widens it to match the blade that it was cut from.
    // In place of a tilt it has the up of its ground, by which it is lit as it tumbles.
    let is_clipping = stance.w < 0.0;
    let state = select(bend, vec4(0.0, 0.0, 0.0, 1.0), is_clipping);
    let up = stance.xyz;
    let grown = state.w;
    let luck = dice(ground.w);

    let first = normalize(cross(up, select(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), abs(up.x) > 0.6)));
    let side = first * cos(luck.x * TAU) + cross(up, first) * sin(luck.x * TAU);
    let front = cross(side, up);
    let axes = mat3x3(side, up, front);

    // Grass that is held aside is taut, and stubble is stiff: neither droops nor sways.
    let sine = length(state.xyz);
    let pressed = sine / max(lawn.max_tilt, 1e-4);
    let tilt = state.xyz * (asin(min(sine, 1.0)) / max(sine, 1e-4));
    let blowing = gust(lawn, root.xyz);
    let flutter = sin(lawn.travel * (TAU / 2.5) + luck.w * TAU) * (0.1 + 0.25 * blowing);
    let wind = (wind_along(lawn, up) * (0.15 + 1.5 * blowing) + front * flutter) * lawn.sway;
    // Far blades droop further, so that the few of them still cover the ground from above.
    let droop = lawn.droop * (0.3 + 1.4 * luck.y + 1.6 * saturate(1.0 - share));
    let slack = (wind - front * droop) * grown * (1.0 - 0.8 * pressed);

    // The spine is an arc, so it keeps its length, and its chord has the simulated tilt.
    let along = position.y;
    let base = tilt * (1.0 - lawn.suppleness);
    let curve = (tilt * lawn.suppleness + slack) * along;
    let arc = max(length(curve), 1e-4);
    let sinking = saturate((8.0 - remote) / 3.0);
    let spine = leaned(up, up, base + curve) * (along * grown * sinking * sin(arc) / arc);
    let widening = clamp(pow(max(remote, 1.0), 1.2), 1.0, WIDEST) * mix(0.55, 1.0, grown);
    let width = lawn.width * presence * select(widening, -stance.w, is_clipping);
    let section = leaned(axes * vec3(position.x, 0.0, position.z), up, base + 2.0 * curve) * width;

    let distant = smoothstep(1.0, 4.5, remote);
    let facing = leaned(axes * normal, up, base + 2.0 * curve);
    let sheen = 0.3 * pressed + wind_sheen(lawn, blowing) * grown + 0.35 * (1.0 - grown);
    let height = select(saturate(along) * mix(0.6, 1.0, grown), 0.9, is_clipping);
    let world_from_local = get_world_from_local(instance_index);
    let softened = mix(facing, select(up, bend.xyz, is_clipping), max(lawn.softness, distant * lawn.cover));

    out.position = root.xyz + (spine + section) * root.w;
    out.world_position = world_from_local * vec4(out.position, 1.0);
    out.world_normal = normalize((world_from_local * vec4(softened, 0.0)).xyz);
    out.color = tint(lawn, root.xyz, ground.xyz, luck, height, sheen, distant);
    out.along = saturate(along);
    out.luck = luck.w;
    out.pressed = pressed;
    out.grown = grown;
    return out;
}
