#import bevy_pbr::forward_io::VertexOutput

struct Toon {
    root: vec4<f32>,
    middle: vec4<f32>,
    tip: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> toon: Toon;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // How far up the blade this is, and the blade's own random number.
    let along = in.uv_b.x;
    let luck = in.uv_b.y;
    let level = along + 0.3 * (luck - 0.5);
    let tone = select(select(toon.root, toon.middle, level > 0.3), toon.tip, level > 0.75);
    // One half of each blade is in shade.
    return vec4(tone.rgb * select(1.0, 0.72, in.uv.x < 0.5), 1.0);
}
