#import bevy_pbr::{forward_io::Vertex, view_transformations::position_world_to_clip}
#import bevy_anyup::grass::bend::bend_blade

struct Toon {
    root: vec4<f32>,
    middle: vec4<f32>,
    tip: vec4<f32>,
    sun: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> toon: Toon;

struct Leaf {
    @builtin(position) position: vec4<f32>,
    // How far up the blade this is. It is a little different for each, so the bands are ragged.
    @location(0) level: f32,
    @location(1) @interpolate(flat) sunlight: f32,
    @location(2) @interpolate(flat) pressed: f32,
}

@vertex
fn vertex(in: Vertex) -> Leaf {
    let bent = bend_blade(in.instance_index, in.uv_b.x, in.position, in.normal);
    let clip = position_world_to_clip(bent.world_position.xyz);
    let level = bent.along + 0.25 * (bent.luck - 0.5);
    return Leaf(clip, level, dot(bent.world_normal, toon.sun), bent.pressed);
}

@fragment
fn fragment(in: Leaf) -> @location(0) vec4<f32> {
    let tone = select(select(toon.root, toon.middle, in.level > 0.3), toon.tip, in.level > 0.75).rgb;
    let trodden = select(tone, tone * vec3(1.3, 1.1, 0.4) + 0.3 * toon.tip.rgb, in.pressed > 0.2);
    return vec4(trodden * select(vec3(0.4, 0.55, 0.8), vec3(1.0), in.sunlight > 0.5), 1.0);
}
