//! Reaching goals and taking pickups.

use anyup::glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Actor;
use crate::scene::Marker;

/// A mover's coming to a goal or a pickup.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// An index into [`Scene::movers`](crate::Scene::movers).
    pub mover: usize,
    /// The time at the end of that tick.
    pub seconds: f64,
}

/// The first actor to touch `marker` in the tick of length `dt` that ends at `seconds`.
pub(super) fn first(marker: &Marker, actors: &[Actor], seconds: f64, dt: f32) -> Option<Touch> {
    let center = marker.trajectory.pose_at(seconds).position;
    let its_move = center - marker.trajectory.pose_at(seconds - f64::from(dt)).position;
    let touches = |actor: &Actor| {
        let capsule = actor.capsule();
        let now = nearest(capsule.start, capsule.end, center);
        // Either may cross the whole of the other in a tick.
        let passing = nearest(now - actor.velocity() * dt + its_move, now, center);
        passing.distance(center) <= marker.radius + capsule.radius
    };
    actors.iter().position(touches).map(|mover| Touch { mover, seconds })
}

fn nearest(start: Vec3, end: Vec3, point: Vec3) -> Vec3 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
}
