//! Sends the GPU only the rows that changed. Editing an `Image` asset would send them all.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension,
    TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};

/// A texture of zeros, with four floats to a texel. Unlike a storage buffer, any GPU has these.
pub(super) fn table(width: usize, height: usize) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba32Float;
    Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD)
}

/// Whole rows of a [`table`].
struct Write {
    table: Handle<Image>,
    row: u32,
    texels: Vec<[f32; 4]>,
}

/// Writes on their way, in both worlds.
#[derive(Resource, Default)]
pub(super) struct Writes(Vec<Write>);

impl Writes {
    /// Has `texels` written to whole rows of `table`, from `row` on.
    pub(super) fn add(&mut self, table: &Handle<Image>, row: usize, texels: &[[f32; 4]]) {
        self.0.push(Write { table: table.clone(), row: row as u32, texels: texels.to_vec() });
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Writes>();
    app.sub_app_mut(RenderApp)
        .init_resource::<Writes>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, send.in_set(RenderSystems::PrepareResources));
}

fn extract(mut main: ResMut<MainWorld>, mut writes: ResMut<Writes>) {
    writes.0.append(&mut main.resource_mut::<Writes>().0);
}

/// A write waits here until its table has reached the GPU.
fn send(mut writes: ResMut<Writes>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    writes.0.retain(|write| {
        let Some(GpuImage { texture, .. }) = images.get(&write.table) else { return true };
        let (width, origin) = (texture.width(), Origin3d { x: 0, y: write.row, z: 0 });
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytemuck::cast_slice(&write.texels),
            TexelCopyBufferLayout { bytes_per_row: Some(16 * width), ..default() },
            Extent3d { width, height: write.texels.len() as u32 / width, ..default() },
        );
        false
    });
}
