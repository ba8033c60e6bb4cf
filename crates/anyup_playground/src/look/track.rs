//! Draws a track: a striped deck, lit rails, and pads with chevrons.

use anyup::track::{Part, Strip, Track};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::assets::{Drawn, ModelAssets, matte};
use super::picture::picture;
use crate::palette::{CREAM, GOLD, LEAF, NIGHT, ROSE, TEAL};

const DECK: Color = Color::srgb_u8(78, 74, 140);
/// How much of the track's length one picture covers, in metres.
const DECK_REPEAT: f32 = 24.0;
const PATCH_REPEAT: f32 = 6.0;

pub(super) fn parts(track: &Track, color: Option<Color>, assets: &mut ModelAssets) -> Vec<Drawn> {
    let deck = color.unwrap_or(DECK);
    let drawn = |strip: &Strip| {
        let (image, repeat, glow) = match strip.part {
            Part::Rail => (picture(|at| rail(at, deck)), DECK_REPEAT, 0.9),
            Part::Patch(terrain) if terrain.boost > 0.0 => (picture(chevrons), PATCH_REPEAT, 1.5),
            Part::Patch(terrain) => {
                let color = if terrain.damage > 0.0 { ROSE } else { LEAF };
                (picture(|at| hazard(at, color)), PATCH_REPEAT, 0.5)
            }
            _ => (picture(|at| road(at, deck)), DECK_REPEAT, 0.3),
        };
        let texture = Some(assets.images.add(image));
        let material = StandardMaterial {
            base_color_texture: texture.clone(),
            emissive_texture: texture,
            emissive: LinearRgba::gray(glow),
            double_sided: true,
            cull_mode: None,
            ..matte()
        };
        assets.with_own_material(mesh(strip, repeat), material)
    };
    track.strips().iter().map(drawn).collect()
}

fn mesh(strip: &Strip, repeat: f32) -> Mesh {
    let uvs = strip.coordinates.iter().map(|at| Vec2::new(0.5 + 0.5 * at.x, at.y / repeat));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, strip.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, strip.normals.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(uvs))
        .with_inserted_indices(Indices::U32(strip.triangles.as_flattened().into()))
}

/// How far from the middle line a place in a picture is, from 0 to 1.
fn outward(at: Vec2) -> f32 {
    (2.0 * at.x - 1.0).abs()
}

fn road(at: Vec2, deck: Color) -> Color {
    let out = outward(at);
    let is_kerb_lit = (at.y * 4.0).fract() < 0.5;
    match out {
        0.9.. if is_kerb_lit => CREAM,
        0.9.. => ROSE,
        ..0.02 if (at.y * 2.0).fract() < 0.4 => TEAL,
        _ if (at.y + 0.2 * out).fract() < 0.5 => deck,
        _ => deck.darker(0.025),
    }
}

/// A rail takes the right half of its picture, from foot to top.
fn rail(at: Vec2, deck: Color) -> Color {
    if (0.6..).contains(&outward(at)) { TEAL } else { deck.mix(&NIGHT, 0.4) }
}

fn chevrons(at: Vec2) -> Color {
    if (at.y + outward(at)).fract() < 0.5 { GOLD } else { ROSE.darker(0.15) }
}

fn hazard(at: Vec2, color: Color) -> Color {
    if (at.y + 4.0 * at.x).fract() < 0.5 { color } else { color.darker(0.12) }
}
