//! Draws every lawn, with no entity or mesh for a single blade.
//!
//! Each lawn's `LawnView` is mirrored in textures. Each tile of it is one entity, which Bevy culls,
//! and which draws a template mesh that all lawns share. The vertex shader fetches each blade, and
//! bends the template to it. Past the last blades, the ground's own mesh is painted as grass.

mod analysis;
mod analyze;
mod assign;
mod clippings;
mod eyes;
mod far_grass;
mod follow;
mod ground;
mod header;
mod look;
mod material;
mod model;
mod patches;
mod template;
mod upload;

pub use assign::GrassMaterialPlugin;
pub use ground::GrassGround;
pub use look::{GrassLook, GrassShape, GrassWind};
pub use material::GrassMaterial;

use bevy::asset::{AssetEventSystems, embedded_asset};
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::RenderDevice;
use bevy::shader::load_shader_library;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Drawing {
    /// Patches are made and filled.
    Patches,
    /// They get their materials.
    Materials,
}

/// Does nothing in an app with no renderer, or one that is added after this.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GrassWind>().register_type::<(GrassWind, GrassLook, GrassGround)>();
    if app.get_sub_app(RenderApp).is_none() || !app.is_plugin_added::<bevy::pbr::PbrPlugin>() {
        app.add_systems(Startup, warn_of_late_renderer);
        return;
    }
    load_shader_library!(app, "lawn.wgsl");
    load_shader_library!(app, "bend.wgsl");
    embedded_asset!(app, "vertex.wgsl");
    embedded_asset!(app, "far_grass.wgsl");
    let stages = (Drawing::Patches, Drawing::Materials)
        .chain()
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate);
    let patches =
        (patches::rebuild_patches, analyze::analyze_ground, eyes::find, follow::follow).chain();
    let unscale = patches::unscale.after(TransformSystems::Propagate);
    app.init_resource::<template::Cache>()
        .init_resource::<eyes::Eyes>()
        .init_resource::<material::PlainMaterial>()
        .add_plugins((MaterialPlugin::<far_grass::FarGrassMaterial>::default(), upload::plugin))
        .add_plugins(GrassMaterialPlugin::<StandardMaterial>::default())
        .configure_sets(PostUpdate, stages)
        .add_systems(PostUpdate, patches.in_set(Drawing::Patches))
        .add_systems(PostUpdate, unscale.before(VisibilitySystems::CalculateBounds));
}

fn warn_of_late_renderer(
    device: Option<Res<RenderDevice>>,
    materials: Option<Res<Assets<StandardMaterial>>>,
) {
    if device.is_some() && materials.is_some() {
        warn!("no grass will be drawn; add `AnyupPlugin` after `DefaultPlugins`");
    }
}
