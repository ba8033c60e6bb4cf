//! Draws every lawn, with no entity, mesh or upload for a single blade.
//!
//! A lawn's storage is mirrored in a GPU buffer. Each patch of it is one entity, which Bevy culls,
//! and which draws a template mesh that all lawns share. The vertex shader fetches each blade,
//! works out how far it has recovered and regrown, and bends the template to it.

mod detail;
mod header;
mod horizon;
mod look;
mod material;
mod model;
mod patches;
mod template;
mod upload;

pub use look::{GrassLook, GrassShape, GrassWind};

use bevy::asset::{AssetEventSystems, embedded_asset};
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::shader::load_shader_library;

use material::GrassMaterial;

/// Does nothing in an app with no renderer, or one that is added after this.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GrassWind>().register_type::<GrassWind>().register_type::<GrassLook>();
    if app.get_sub_app(RenderApp).is_none() || !app.is_plugin_added::<bevy::pbr::PbrPlugin>() {
        return;
    }
    load_shader_library!(app, "blade.wgsl");
    load_shader_library!(app, "shape.wgsl");
    embedded_asset!(app, "vertex.wgsl");
    let draw = (patches::clear, patches::lay, detail::find_eyes, detail::choose, upload::queue);
    app.add_plugins((MaterialPlugin::<GrassMaterial>::default(), upload::plugin))
        .init_resource::<template::Cache>()
        .init_resource::<detail::Eyes>()
        .add_systems(
            PostUpdate,
            (
                draw.chain()
                    .before(AssetEventSystems)
                    .before(TransformSystems::Propagate)
                    .before(VisibilitySystems::VisibilityPropagate),
                patches::unscale
                    .after(TransformSystems::Propagate)
                    .before(VisibilitySystems::CalculateBounds),
            ),
        );
}
