//! Repeating textures, painted by a function.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// In pixels. A power of two, so that it halves evenly down to one.
const SIDE: usize = 256;

/// The picture that `paint` gives for places from 0 to 1 each way. It has mipmaps, so that
/// stripes do not shimmer in the distance.
pub(super) fn picture(paint: impl Fn(Vec2) -> Color) -> Image {
    let place = |pixel: usize| Vec2::new((pixel % SIDE) as f32, (pixel / SIDE) as f32) + 0.5;
    let whole = (0..SIDE * SIDE).map(|pixel| paint(place(pixel) / SIDE as f32).to_linear());
    let levels = std::iter::successors(Some(Vec::from_iter(whole)), |level| halved(level));
    let size = Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    image.data =
        Some(levels.flatten().flat_map(|color| Srgba::from(color).to_u8_array()).collect());
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat).set_anisotropic_filter(4);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

fn halved(level: &[LinearRgba]) -> Option<Vec<LinearRgba>> {
    let side = level.len().isqrt();
    let mean = |pixel: usize| {
        let first = pixel / (side / 2) * 2 * side + pixel % (side / 2) * 2;
        (level[first] + level[first + 1] + level[first + side] + level[first + side + 1]) / 4.0
    };
    (side > 1).then(|| (0..level.len() / 4).map(mean).collect())
}
