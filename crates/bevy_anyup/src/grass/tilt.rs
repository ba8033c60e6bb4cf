//! Models that lean with the grass around them.

use bevy::prelude::*;

use super::GrassQuery;
use crate::{Eased, Placement};

/// Tilts this entity about its origin as the nearest blade tilts: for a flower or a bush with a
/// model of its own. For thousands of one model, draw a lawn with `GrassShape::Model` instead.
///
/// Whatever rotation the game gives its `Transform` is taken as its rotation at rest.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[require(Placement, Eased)]
#[reflect(Component, Default, Debug)]
pub struct TiltsWithGrass {
    /// How far away the blade may be, in metres. With none that near, it stays at rest.
    pub reach: f32,
    /// The share of the blade's tilt that it takes: less for a stiff bush.
    pub share: f32,
    rest: Quat,
    written: Option<Quat>,
}

impl Default for TiltsWithGrass {
    fn default() -> Self {
        Self { reach: 1.0, share: 1.0, rest: Quat::IDENTITY, written: None }
    }
}

impl TiltsWithGrass {
    /// Sets [`reach`](field@Self::reach).
    #[must_use]
    pub const fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Sets [`share`](field@Self::share).
    #[must_use]
    pub const fn with_share(self, share: f32) -> Self {
        Self { share, ..self }
    }
}

pub(super) fn follow(
    grass: GrassQuery,
    mut models: Query<(&mut TiltsWithGrass, &Placement, &mut Transform)>,
) {
    for (mut model, placement, mut transform) in &mut models {
        if model.written != Some(transform.rotation) {
            model.rest = transform.rotation;
        }
        let pose = placement.pose();
        let is_stirred = grass.is_stirred(pose.position, model.reach);
        let blade = is_stirred.then(|| grass.nearest(pose.position, model.reach)).flatten();
        let tilt = blade.map_or(Vec3::ZERO, |blade| blade.tilt().to_scaled_axis() * model.share);
        let in_parent = transform.rotation * pose.local_vector(tilt);
        let rotation = Quat::from_scaled_axis(in_parent) * model.rest;
        model.written = Some(rotation);
        if transform.rotation != rotation {
            transform.rotation = rotation;
        }
    }
}
