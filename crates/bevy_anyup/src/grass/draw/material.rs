//! The material that a lawn's blades are drawn with.

use bevy::prelude::*;

/// Draws this entity's blades with a material of your own, and keeps their bending.
///
/// Any `StandardMaterial` works. For another type, add a
/// [`GrassMaterialPlugin`](super::GrassMaterialPlugin). Its fragment shader gets the
/// [`GrassLook`](super::GrassLook)'s colour as `color` and the model's texture coordinates as `uv`.
/// In `uv_b` are the share of the way up the blade, and a random number for it.
///
/// If it has a vertex shader, that calls `bend_blade` from `bevy_anyup::grass::bend`. Bindings 200
/// and 201 are taken.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct GrassMaterial(pub(super) UntypedHandle);

impl GrassMaterial {
    /// With this `material`. Later edits of the asset show too.
    pub fn new<M: Material>(material: Handle<M>) -> Self {
        Self(material.untyped())
    }
}

/// What a lawn with no material of its own is drawn with.
#[derive(Resource)]
pub(super) struct PlainMaterial(pub(super) GrassMaterial);

impl FromWorld for PlainMaterial {
    /// Both sides are lit by one normal, as light passes through a thin leaf.
    fn from_world(world: &mut World) -> Self {
        Self(GrassMaterial::new(world.add_asset::<StandardMaterial>(StandardMaterial {
            perceptual_roughness: 0.85,
            reflectance: 0.12,
            ..default()
        })))
    }
}
