//! Whom a camera follows on foot.

use glam::Vec3;

use crate::frame::{Frame, Pose};
use crate::surface::BodyId;

/// Someone on foot at the end of a tick, as a camera needs to know them.
///
/// [`Walker::follow_target`](crate::walker::Walker::follow_target) gives a walker's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowTarget {
    /// Who it is. When this changes, a rig blends to the new target.
    pub id: u64,
    /// Whether it was teleported in this tick. A rig then cuts.
    pub teleported: bool,
    /// Its feet and its body's rotation.
    pub pose: Pose,
    /// Its height, in metres.
    pub height: f32,
    /// Its velocity in the world, in m/s.
    pub velocity: Vec3,
    /// The up that it moves by, with the heading that a new camera looks along.
    pub course: Frame,
    /// The course as it catches up after a sudden change of up, which the camera eases toward. For
    /// a mover that turns over at once, it is the same as `course`.
    pub rolled_course: Frame,
    /// The body that it stands on, holds on to or swims in.
    pub ground: Option<BodyId>,
    /// The velocity that it has from the ground, and keeps in the air, in m/s.
    pub ground_velocity: Vec3,
    /// The normal of the plane that it stays in.
    pub ring: Option<Vec3>,
}

impl FollowTarget {
    /// Someone `height` metres tall whose feet are at `pose`, and who rides nothing.
    pub fn new(pose: Pose, height: f32) -> Self {
        let course = Frame::from_rotation(pose.rotation);
        Self {
            id: 0,
            teleported: false,
            pose,
            height,
            velocity: Vec3::ZERO,
            course,
            rolled_course: course,
            ground: None,
            ground_velocity: Vec3::ZERO,
            ring: None,
        }
    }
}
