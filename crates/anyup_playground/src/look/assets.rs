//! The asset stores, and the few materials that the generated models share.

use anyup_scene::Look;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ground;

/// Materials that take their colours from the mesh, and the ground's tiles.
#[derive(Resource)]
pub(super) struct SharedAssets {
    pub(super) matte: Handle<StandardMaterial>,
    pub(super) glossy: Handle<StandardMaterial>,
    /// Lit, and bright enough in the shade to be seen from afar.
    pub(super) golden: Handle<StandardMaterial>,
    /// Adds its light to whatever is behind it.
    pub(super) glow: Handle<StandardMaterial>,
    pub(super) ghostly: Handle<StandardMaterial>,
    pub(super) tiles: Handle<Image>,
}

impl FromWorld for SharedAssets {
    fn from_world(world: &mut World) -> Self {
        let tiles = world.add_asset(ground::tiles());
        let mut add = |material: StandardMaterial| world.add_asset(material);
        let light = StandardMaterial { unlit: true, cull_mode: None, ..default() };
        Self {
            matte: add(matte()),
            glossy: add(StandardMaterial { perceptual_roughness: 0.35, ..default() }),
            golden: add(StandardMaterial {
                emissive: LinearRgba::rgb(0.9, 0.5, 0.04),
                ..default()
            }),
            glow: add(StandardMaterial {
                base_color: LinearRgba::rgb(2.0, 2.0, 2.0).into(),
                alpha_mode: AlphaMode::Add,
                ..light
            }),
            ghostly: add(StandardMaterial {
                base_color: Color::srgba(0.6, 0.9, 1.0, 0.4),
                emissive: LinearRgba::rgb(0.1, 0.35, 0.5),
                alpha_mode: AlphaMode::Blend,
                ..matte()
            }),
            tiles,
        }
    }
}

pub(super) fn matte() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.15, ..default() }
}

/// All that it takes to make a model.
#[derive(SystemParam)]
pub(super) struct ModelAssets<'w> {
    pub(super) meshes: ResMut<'w, Assets<Mesh>>,
    pub(super) materials: ResMut<'w, Assets<StandardMaterial>>,
    pub(super) images: ResMut<'w, Assets<Image>>,
    pub(super) shared: Res<'w, SharedAssets>,
}

/// A mesh and its material.
pub(super) type Drawn = (Mesh3d, MeshMaterial3d<StandardMaterial>);

impl ModelAssets<'_> {
    /// `mesh` with one of the shared materials.
    pub(super) fn with_shared_material(
        &mut self,
        mesh: impl Into<Mesh>,
        finish: impl FnOnce(&SharedAssets) -> &Handle<StandardMaterial>,
    ) -> Drawn {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(finish(&self.shared).clone()))
    }

    /// `mesh` with a material of its own.
    pub(super) fn with_own_material(&mut self, mesh: Mesh, material: StandardMaterial) -> Drawn {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(material)))
    }
}

pub(super) fn color_of(look: &Look) -> Option<Color> {
    look.color.map(|[red, green, blue]| Color::srgb_u8(red, green, blue))
}
