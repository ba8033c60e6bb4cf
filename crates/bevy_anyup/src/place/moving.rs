//! Lifts, turntables and orbiting planets.

use anyup::frame::{Movement, Pose};
use bevy::prelude::*;

use super::{Eased, pose_of, set_pose};
use crate::Clock;

/// Spins, shuttles or orbits an entity, in its parent's axes. Its children go with it.
///
/// If the game changes the movement or the `Transform`, it starts again from where it is.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(Eased)]
#[reflect(Component, Default, Debug)]
pub struct Moving {
    /// How it moves.
    #[deref]
    pub movement: Movement,
    #[reflect(ignore)]
    course: Option<Course>,
}

/// A movement that is under way.
#[derive(Clone, Copy, Debug)]
struct Course {
    movement: Movement,
    start: Pose,
    /// The [`Clock::seconds`] at which it was at `start`.
    since: f64,
    last: Pose,
    /// When it was at `last`. Opening a scene sets the clock back.
    last_at: f64,
}

impl Moving {
    /// Follows `movement` from wherever the entity is at its first tick.
    pub fn new(movement: Movement) -> Self {
        Self { movement, course: None }
    }
}

pub(crate) fn advance(clock: Res<Clock>, mut moving: Query<(&mut Moving, &mut Transform)>) {
    for (mut moving, transform) in &mut moving {
        let (movement, here) = (moving.movement, pose_of(&transform));
        let since = match moving.course {
            Some(_) => clock.seconds() - f64::from(clock.dt()),
            None => clock.seconds(),
        };
        let course = moving
            .course
            .filter(|course| course.movement == movement && course.last == here)
            .filter(|course| course.last_at <= clock.seconds())
            .unwrap_or(Course { movement, start: here, since, last: here, last_at: since });
        let pose = movement.pose_at(course.start, clock.seconds() - course.since);
        if pose.position.is_finite() && pose.rotation.is_finite() {
            moving.course = Some(Course { last: pose, last_at: clock.seconds(), ..course });
            set_pose(transform, pose);
        }
    }
}
