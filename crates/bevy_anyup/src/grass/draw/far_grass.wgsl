// The ground's own mesh, drawn again in the colour of far grass. It fades in as blades thin out.
#import bevy_pbr::{
    forward_io::{Vertex, VertexOutput},
    mesh_functions::{get_world_from_local, mesh_normal_local_to_world},
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    view_transformations::position_world_to_clip,
}
#import bevy_anyup::grass::lawn::{
    blotches, gust, lawn_from_ground, patchiness, read_lawn, remoteness, far_grass_color, wind_sheen,
}

struct FarGrass {
    @builtin(position) position: vec4<f32>,
    @location(0) world_position: vec4<f32>,
    @location(1) world_normal: vec3<f32>,
    // The point in the lawn's frame, and the share of the grass that grows there.
    @location(2) place: vec4<f32>,
    @location(3) @interpolate(flat) instance_index: u32,
}

@vertex
fn vertex(in: Vertex) -> FarGrass {
    var out: FarGrass;
    out.world_position = get_world_from_local(in.instance_index) * vec4(in.position, 1.0);
    out.position = position_world_to_clip(out.world_position.xyz);
    // A hair nearer than the ground, whose depth may round another way.
    out.position.z *= 1.00005;
    out.world_normal = mesh_normal_local_to_world(in.normal, in.instance_index);
    out.place = vec4(lawn_from_ground(in.position), 1.0);
#ifdef VERTEX_COLORS
    out.place.w = in.color.a;
#endif
    out.instance_index = in.instance_index;
    return out;
}

@fragment
fn fragment(in: FarGrass) -> @location(0) vec4<f32> {
    let lawn = read_lawn();
    let point = in.place.xyz;
    let blur = length(fwidth(point));
    let remote = remoteness(point);

    var ground: VertexOutput;
    ground.position = in.position;
    ground.world_position = in.world_position;
    ground.world_normal = in.world_normal;
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    ground.instance_index = in.instance_index;
#endif
    var pbr = pbr_input_from_vertex_output(ground, true, false);

    // Gusts and tussocks are evened out where they would be finer than a pixel.
    let blowing = mix(gust(lawn, point), 0.32, saturate(blur * 0.7 - 0.2));
    let tussocks = 0.14 * blotches(point * 5.0) * saturate(1.5 - 4.0 * blur);
    let color = far_grass_color(lawn, patchiness(point, blur), wind_sheen(lawn, blowing));
    pbr.material.base_color = vec4(color * (1.0 + tussocks), 1.0);
    pbr.material.perceptual_roughness = 0.85;
    pbr.material.reflectance = vec3(0.12);

    let lit = main_pass_post_lighting_processing(pbr, apply_pbr_lighting(pbr));
    let opacity = lawn.cover * (1.0 - lawn.from_ground) * smoothstep(0.6, 3.0, remote);
    return vec4(lit.rgb, opacity * in.place.w);
}
