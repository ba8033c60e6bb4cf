//! Things that stand against gravity.

use anyup::frame::Pose;
use bevy::prelude::*;

use crate::place::{pose_of, set_pose};
use crate::{AnyupQuery, Placement};

/// Keeps an entity's +Y against the gravity where it is. It is only turned, never moved.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Placement)]
#[reflect(Component, Default, Debug)]
pub struct Upright;

pub(crate) fn stand_up(
    world: AnyupQuery,
    mut props: Query<(&Placement, &mut Transform), With<Upright>>,
) {
    /// A prop whose unit up is this near is left alone, so that one at rest stays unchanged.
    const NEAR_ENOUGH: f32 = 1e-5;
    for (placement, transform) in &mut props {
        let (was, local) = (placement.pose(), pose_of(&transform));
        let stood = world.gravity().upright(was);
        if !stood.vector(Vec3::Y).abs_diff_eq(was.vector(Vec3::Y), NEAR_ENOUGH) {
            let rotation = local.pose(was.inverse().pose(stood)).rotation;
            set_pose(transform, Pose::new(local.position, rotation));
        }
    }
}
