//! Scenery, by the word in an object's `look`. Each model stands on its origin, with +Y up.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::builder::{ModelBuilder, section};
use crate::game::MUZZLE;
use crate::palette::{BARK, CREAM, GOLD, INK, LEAF, ROSE, STONE, TEAL};

/// A model, and how far it rises above its origin, in metres.
pub(super) struct Scenery {
    pub(super) builder: ModelBuilder,
    pub(super) height: f32,
}

/// The model that `look` names, if it is one of ours.
pub(super) fn named(look: &str, color: Option<Color>) -> Option<Scenery> {
    let (builder, height) = match look {
        "tree" => (tree(color.unwrap_or(LEAF)), 5.0),
        "pine" => (pine(color.unwrap_or(LEAF)), 5.0),
        "mushroom" => (mushroom(color.unwrap_or(ROSE)), 1.5),
        "rock" => (rock(color.unwrap_or(STONE)), 0.9),
        "crystal" => (crystal(color.unwrap_or(ROSE)), 2.2),
        "cannon" => (cannon(color.unwrap_or(TEAL)), 1.0),
        _ => return None,
    };
    Some(Scenery { builder, height })
}

/// A five-pointed star round its origin, facing ±Z.
pub(super) fn star() -> ModelBuilder {
    let rim: Vec<_> = (0..10)
        .map(|corner| {
            let (x, y) = (TAU * corner as f32 / 10.0).sin_cos();
            let reach = if corner % 2 == 0 { 0.62 } else { 0.31 };
            [x * reach, y * reach, 0.0]
        })
        .collect();
    ModelBuilder::default().gem(&rim, [[0.0, 0.0, 0.22], [0.0, 0.0, -0.22]], GOLD)
}

fn trunk(height: f32) -> ModelBuilder {
    ModelBuilder::default().tube(&[
        section([0.0, -0.3, 0.0], 0.48, BARK),
        section([0.0, 0.4, 0.0], 0.28, BARK),
        section([0.06, height, 0.0], 0.18, BARK),
    ])
}

fn tree(leaves: Color) -> ModelBuilder {
    trunk(2.8)
        .ball([0.0, 3.5, 0.0], [1.35, 1.15, 1.35], leaves.lighter(0.04))
        .ball([0.95, 2.85, 0.3], [0.95, 0.8, 0.95], leaves)
        .ball([-0.85, 2.9, 0.55], [0.9, 0.75, 0.9], leaves.darker(0.02))
        .ball([-0.15, 2.8, -0.95], [1.0, 0.8, 1.0], leaves)
        .ball([0.3, 4.35, 0.1], [0.75, 0.6, 0.75], leaves.lighter(0.08))
}

fn pine(needles: Color) -> ModelBuilder {
    (0..3).fold(trunk(1.6), |pine, tier| {
        let tier = tier as f32;
        let (base, radius) = (1.4 + 0.95 * tier, 1.4 - 0.33 * tier);
        let tips = [[0.0, base + 1.8, 0.0], [0.0, base - 0.15, 0.0]];
        pine.gem(&ring(7, radius, base, tier), tips, needles.lighter(0.03 * tier))
    })
}

fn mushroom(cap: Color) -> ModelBuilder {
    let stalk = [section([0.0, -0.2, 0.0], 0.3, CREAM), section([0.0, 1.0, 0.0], 0.2, CREAM)];
    let plain = ModelBuilder::default().tube(&stalk).ball([0.0, 1.1, 0.0], [0.8, 0.42, 0.8], cap);
    let spots = ring(6, 0.5, 1.36, 0.0).into_iter().chain([[0.0, 1.46, 0.0]]);
    spots.fold(plain, |mushroom, spot| mushroom.ball(spot, [0.14, 0.09, 0.14], CREAM))
}

/// A flower one metre tall, with few enough corners to be sown as grass.
pub(super) fn flower(petals: Color) -> ModelBuilder {
    let stem = ModelBuilder::default().gem(
        &ring(3, 0.022, 0.3, 0.0),
        [[0.0, 1.0, 0.0], [0.0, -1.0, 0.0]],
        LEAF,
    );
    let heart = stem.gem(&ring(5, 0.055, 0.97, 0.0), [[0.0, 1.02, 0.0], [0.0, 0.86, 0.0]], GOLD);
    (0..5).fold(heart, |flower, petal| {
        let turn = Quat::from_rotation_y(TAU * petal as f32 / 5.0);
        let at = |x, y, z| (turn * Vec3::new(x, y, z)).to_array();
        let rim =
            [at(0.0, 0.94, 0.0), at(0.07, 0.99, 0.13), at(0.0, 1.02, 0.2), at(-0.07, 0.99, 0.13)];
        flower.gem(&rim, [at(0.0, 1.0, 0.11), at(0.0, 0.95, 0.12)], petals)
    })
}

fn rock(stone: Color) -> ModelBuilder {
    ModelBuilder::default()
        .gem(&ring(6, 0.85, 0.4, 0.3), [[0.1, 0.95, 0.0], [0.0, -1.5, 0.0]], stone)
        .gem(&ring(5, 1.05, 0.1, 1.0), [[-0.2, 0.7, 0.2], [0.0, -0.8, 0.0]], stone.darker(0.06))
}

fn crystal(glass: Color) -> ModelBuilder {
    let shards = [
        (Vec3::new(0.0, 2.2, 0.0), 0.36),
        (Vec3::new(0.8, 1.3, 0.2), 0.25),
        (Vec3::new(-0.5, 1.1, -0.5), 0.22),
    ];
    shards.into_iter().fold(ModelBuilder::default(), |cluster, (tip, radius)| {
        let lean = Quat::from_rotation_arc(Vec3::Y, tip.normalize());
        let shoulder = ring(5, radius, tip.length() * 0.72, 0.0);
        let rim: Vec<_> = shoulder.into_iter().map(|at| (lean * Vec3::from(at)).into()).collect();
        cluster.gem(&rim, [tip.into(), (-tip).into()], glass)
    })
}

fn cannon(paint: Color) -> ModelBuilder {
    let ring = |along: f32, radius, color| section((MUZZLE * along).into(), radius, color);
    let barrel = [
        ring(0.0, 0.3, paint),
        ring(0.78, 0.21, paint),
        ring(0.8, 0.26, GOLD),
        ring(0.92, 0.26, GOLD),
        ring(0.93, 0.18, GOLD),
        ring(0.93, 0.18, INK),
        ring(0.94, 0.0, INK),
    ];
    ModelBuilder::default().ball([0.0; 3], [0.5, 0.42, 0.5], CREAM).tube(&barrel)
}

/// The corners of a level, regular polygon, turned by `twist` radians.
fn ring(corners: u32, radius: f32, height: f32, twist: f32) -> Vec<[f32; 3]> {
    (0..corners)
        .map(|corner| (twist + TAU * corner as f32 / corners as f32).sin_cos())
        .map(|(x, z)| [x * radius, height, z * radius])
        .collect()
}
