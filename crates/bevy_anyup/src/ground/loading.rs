//! Ground that is on its way, and who waits for it.

use anyup::frame::Pose;
use anyup::geometry::Aabb;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::meshes::Meshes;
use super::{Ground, GroundShape, Source};
use crate::Placement;
use crate::index::Index;

/// How far from its origin ground of unknown size is taken to reach, in metres.
const UNKNOWN_REACH: f32 = 1000.0;

/// On a level or a [`Ground`] that is not yet solid, because it is being read or prepared.
///
/// A mover waits for it if it has no other ground as near. One that is new or was teleported also
/// waits if it is within its bounds or, until those are known, within 1 km of its origin.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Placement)]
pub struct GroundLoading {
    /// In the entity's frame.
    pub(super) bounds: Option<Aabb>,
}

/// All ground that is on its way.
#[derive(SystemParam)]
pub(crate) struct Awaited<'w, 's> {
    grounds:
        Query<'w, 's, (&'static GroundLoading, &'static Placement), Without<crate::place::Driven>>,
}

impl Awaited<'_, '_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.grounds.is_empty()
    }

    /// Whether something at `point` must wait. Ground within `size` metres of it holds it up.
    pub(crate) fn holds(&self, point: Vec3, size: f32, is_arriving: bool, index: &Index) -> bool {
        must_wait(self.sites(), point, size, is_arriving, index)
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = PendingGround> {
        self.grounds
            .iter()
            .map(|(it, placement)| PendingGround { pose: placement.pose(), bounds: it.bounds })
    }
}

/// Where some ground is to come.
#[derive(Clone, Copy)]
pub(crate) struct PendingGround {
    pose: Pose,
    bounds: Option<Aabb>,
}

/// Whether something at `point` must wait for any of `sites`. Ground within `size` metres holds it up.
pub(crate) fn must_wait(
    sites: impl Iterator<Item = PendingGround>,
    point: Vec3,
    size: f32,
    is_arriving: bool,
    index: &Index,
) -> bool {
    let mut nearest = None;
    for PendingGround { pose, bounds } in sites {
        let local = pose.local_point(point);
        let (distance, reach) = match bounds {
            Some(bounds) => (local.distance(local.max(bounds.min).min(bounds.max)), size),
            None => (local.length(), UNKNOWN_REACH),
        };
        if is_arriving && distance <= reach {
            return true;
        }
        nearest = Some(distance.min(nearest.unwrap_or(distance)));
    }
    nearest.is_some_and(|distance| !index.has_firm_ground(point, distance + size))
}

/// The ground that was on its way in the last tick. A physics engine steps once more before the
/// plugin has taken in a level that has come since.
#[derive(Resource, Default, Deref)]
pub(crate) struct LastAwaited(Vec<PendingGround>);

pub(crate) fn note_awaited(awaited: Awaited, mut last: ResMut<LastAwaited>) {
    last.0.clear();
    last.0.extend(awaited.sites());
}

/// In lockstep no time passes while ground loads, so that it comes in the same tick for every peer.
pub(crate) fn hold_time(
    mut time: ResMut<Time<Virtual>>,
    meshes: Meshes,
    levels: Query<(), (With<GroundLoading>, Without<Ground>)>,
    bare: Query<(&Ground, Option<&Mesh3d>), Without<GroundShape>>,
    mut is_holding: Local<bool>,
) {
    let is_loading = !levels.is_empty()
        || bare.iter().any(|(ground, own)| {
            matches!(ground.source.resolved(own), Source::Mesh(mesh) if meshes.is_loading(&mesh))
        });
    if is_loading && !time.is_paused() {
        *is_holding = true;
        time.pause();
    } else if !is_loading && std::mem::take(&mut *is_holding) {
        time.unpause();
    }
}
