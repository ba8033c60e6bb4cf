//! Bevy's standard material behind our vertex shader, so grass is lit like everything else.

use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::storage::ShaderBuffer;
use bevy::shader::ShaderRef;

const VERTEX_SHADER: &str = "embedded://bevy_anyup/grass/draw/vertex.wgsl";

pub(super) type GrassMaterial = ExtendedMaterial<StandardMaterial, Blades>;

/// A buffer with a header and then chunks of blades.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub(super) struct Blades {
    #[storage(100, read_only, visibility(vertex))]
    buffer: Handle<ShaderBuffer>,
}

pub(super) fn material(buffer: Handle<ShaderBuffer>) -> GrassMaterial {
    // Both sides are drawn, and lit by one normal, as light passes through a thin leaf.
    let base = StandardMaterial {
        perceptual_roughness: 0.85,
        reflectance: 0.12,
        cull_mode: None,
        ..default()
    };
    GrassMaterial { base, extension: Blades { buffer } }
}

impl MaterialExtension for Blades {
    fn vertex_shader() -> ShaderRef {
        VERTEX_SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        VERTEX_SHADER.into()
    }

    fn deferred_vertex_shader() -> ShaderRef {
        VERTEX_SHADER.into()
    }
}
