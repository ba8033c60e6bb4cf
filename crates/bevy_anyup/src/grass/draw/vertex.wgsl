// The vertex stage of every pass, so that shadows and depth move with the blades.
#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_anyup::grass::bend::bend_blade

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{Vertex, VertexOutput}
#else
#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#endif

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    var normal = vec3(0.0, 1.0, 0.0);
#ifndef PREPASS_PIPELINE
    normal = in.normal;
#else ifdef NORMAL_PREPASS_OR_DEFERRED_PREPASS
    normal = in.normal;
#endif
    let bent = bend_blade(in.instance_index, in.uv_b.x, in.position, normal);

    var out: VertexOutput;
    out.world_position = bent.world_position;
    out.position = position_world_to_clip(out.world_position.xyz);
    out.color = vec4(in.color.rgb * mix(vec3(1.0), bent.color, in.color.a), 1.0);
    out.uv = in.uv;
    out.uv_b = vec2(bent.along, bent.luck);
#ifndef PREPASS_PIPELINE
    out.world_normal = bent.world_normal;
#else ifdef NORMAL_PREPASS_OR_DEFERRED_PREPASS
    out.world_normal = bent.world_normal;
#endif
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    out.instance_index = in.instance_index;
#endif

#ifdef PREPASS_PIPELINE
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.unclipped_depth = out.position.z;
    out.position.z = min(out.position.z, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
    let previous = mesh_functions::get_previous_world_from_local(in.instance_index);
    out.previous_world_position = previous * vec4(bent.position, 1.0);
#endif
#endif
    return out;
}
