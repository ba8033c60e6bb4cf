//! Cameras that follow a mover. They move an entity; drawing from it is the game's business.

mod chase;
mod follow;

pub use chase::ChaseCamera;
pub use follow::FollowCamera;
pub(crate) use {chase::chase, follow::follow, follow::forget_looks};

use anyup::camera::View;
use bevy::prelude::*;

use crate::{Placement, StableId};

/// The mover that a rollback has brought back in place of the one with this `id`.
fn respawned<'a>(
    id: StableId,
    mut movers: impl Iterator<Item = (Entity, &'a StableId)>,
) -> Option<Entity> {
    movers.find(|(_, other)| **other == id).map(|(entity, _)| entity)
}

/// A cut is not eased.
fn show(view: View, cut: bool, mut placement: Mut<Placement>) {
    match cut {
        true => placement.teleport(view.pose),
        false => placement.move_to(view.pose),
    }
}

/// Gives each perspective projection the field of view of its camera.
#[cfg(feature = "render")]
pub(crate) fn project(mut cameras: Query<(AnyOf<(&FollowCamera, &ChaseCamera)>, &mut Projection)>) {
    for ((follow, chase), mut projection) in &mut cameras {
        let view = follow.and_then(FollowCamera::view).or(chase.and_then(ChaseCamera::view));
        if let (Some(view), Projection::Perspective(old)) = (view, &*projection)
            && old.fov != view.fov.to_radians()
        {
            *projection = PerspectiveProjection { fov: view.fov.to_radians(), ..*old }.into();
        }
    }
}
