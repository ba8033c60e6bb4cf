//! All that a motor remembers, and what can be asked of it.

use glam::Vec3;

use super::hint::Hint;
use super::overrun::Overruns;
use super::reference::ReferenceBody;
use super::run::along_plane;
use super::{Ground, Hold, MotorConfig};
use crate::crowd::Perch;
use crate::frame::{Frame, Pose, rotation};
use crate::geometry::Capsule;
use crate::gravity::FieldId;
use crate::surface::Stamp;

/// The hull is wider than the capsule by this share of its radius, so that rounding never puts the
/// feet under the ground: half a millimetre for a person.
const SOLE: f32 = 0.001_25;

/// Where a capsule is, how it stands and how it moves. A copy is a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotorState {
    /// The centre of the capsule's lower end. Gravity is felt there, and the body pivots on it.
    pub(super) center: Vec3,
    /// What rounding has left out of `center`, to be added to the next move. Without it, a slow
    /// walker far from the origin would not move at all.
    pub(super) residue: Vec3,
    /// Where the centre was when the last tick began.
    pub(super) last_center: Vec3,
    /// Whether the next move begins a new tick.
    pub(super) is_between_ticks: bool,
    /// In metres, after any `squash`.
    pub(super) radius: f32,
    /// The share of its size that a squeeze leaves it.
    pub(super) squash: f32,
    /// It has no room left at all, and cannot move.
    pub(super) is_jammed: bool,
    pub(super) overruns: Overruns,
    pub(super) is_crouching: bool,
    /// How much further it clings to get through a crease in its ring, in metres.
    pub(super) scramble: f32,
    pub(super) course: Frame,
    /// The body's turn from the course, in radians to the left.
    pub(super) yaw: f32,
    /// The turn that the body has yet to roll out of, as a scaled axis in the course's own axes.
    pub(super) body_roll: Vec3,
    /// The same for a roll that keeps to `roll_speed`, and is not hurried by a landing. Cameras
    /// follow it.
    pub(super) camera_roll: Vec3,
    /// How far the feet that are drawn are above the real ones after a stair, in metres.
    pub(super) stair_lag: f32,
    /// Its velocity apart from `platform_velocity`. On the ground it is level, whatever the slope.
    pub(super) own_velocity: Vec3,
    /// The velocity that it has from the ground, and keeps in the air.
    pub(super) platform_velocity: Vec3,
    /// The velocity that is layered on this tick's moves.
    pub(super) drift: Vec3,
    /// The acceleration that is layered on this tick's moves.
    pub(super) acceleration: Vec3,
    pub(super) is_ballistic: bool,
    /// Gravity at its centre, in m/s².
    pub(super) pull: Vec3,
    pub(super) field: Option<FieldId>,
    pub(super) ground: Option<Ground>,
    pub(super) hold: Option<Hold>,
    pub(super) reference: Option<ReferenceBody>,
    /// The mover whose head is under its feet.
    pub(super) perch: Option<Perch>,
    /// The normal of the wall that it ran into and still touches.
    pub(super) wall: Option<Vec3>,
    /// A point of its ring's plane.
    pub(super) anchor: Vec3,
    /// It comes from a save, so its body ids may name other bodies now.
    pub(super) was_loaded: Hint<bool>,
    /// Its surroundings when a tick last changed nothing.
    pub(super) rest: Hint<Option<Stamp>>,
}

impl MotorState {
    /// Where its feet are.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.center - self.axis() * self.radius
    }

    /// The centre of the capsule's lower end. Gravity is felt there, and the body pivots on it.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// How its body stands and faces.
    pub fn frame(&self) -> Frame {
        self.body_course().turned(self.yaw)
    }

    /// Its feet and its body's rotation.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position(), self.frame().rotation())
    }

    /// Like [`pose`](Self::pose), but it rises and sinks smoothly on stairs. Draw the model here.
    pub fn eased_pose(&self) -> Pose {
        Pose::new(self.position() + self.up() * self.stair_lag, self.frame().rotation())
    }

    /// A frame that is carried along the ground, however the body turns. In a ring it looks along
    /// the ring's normal, from its front.
    #[inline]
    pub fn course(&self) -> Frame {
        self.course
    }

    /// The course, as far as a roll at `roll_speed` has come round to it. A camera follows this.
    pub(crate) fn camera_course(&self) -> Frame {
        self.course_behind_by(self.camera_roll)
    }

    /// The body's turn from the course, in radians to the left.
    #[inline]
    pub fn yaw(&self) -> f32 {
        self.yaw
    }

    /// The unit up that it moves by. Its body differs from that only while it rolls over.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.course.up()
    }

    /// Its velocity in the world, in m/s, without layered drift.
    pub fn velocity(&self) -> Vec3 {
        self.platform_velocity + self.relative_velocity()
    }

    /// Its velocity without that of the ground that it stands on or jumped from.
    pub fn relative_velocity(&self) -> Vec3 {
        match self.ground {
            Some(ground) => along_plane(self.own_velocity, ground.plane, self.up()),
            None => self.own_velocity,
        }
    }

    /// The velocity that a mode steers: the relative one, but level on the ground whatever the slope.
    #[inline]
    pub fn own_velocity(&self) -> Vec3 {
        self.own_velocity
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<Ground> {
        self.ground
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What it holds on to.
    #[inline]
    pub fn hold(&self) -> Option<Hold> {
        self.hold
    }

    /// The unit normal of the wall that it ran into, while it still touches it.
    #[inline]
    pub fn wall(&self) -> Option<Vec3> {
        self.wall
    }

    /// The gravity field that has it.
    pub fn field(&self) -> Option<FieldId> {
        self.field
    }

    /// Whether it is down, by choice or for want of room.
    #[inline]
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// Whether it flies as a stone does; see [`set_ballistic`](Self::set_ballistic).
    #[inline]
    pub fn is_ballistic(&self) -> bool {
        self.is_ballistic
    }

    /// Its radius now, in metres, which is less while it is crushed.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its height now, in metres, which is less in a crouch and while it is crushed.
    #[inline]
    pub fn height(&self, config: &MotorConfig) -> f32 {
        let height = if self.is_crouching { self.low_height(config) } else { config.height };
        (height * self.squash).max(2.0 * self.radius)
    }

    /// How low it gets when it is down. Jammed, or in a scramble, it curls into a ball.
    #[cold]
    fn low_height(&self, config: &MotorConfig) -> f32 {
        let is_curled = self.is_jammed || self.scramble > 0.0;
        if is_curled { 0.0 } else { config.height.min(config.crouch_height) }
    }

    /// Its body in the world, from the feet's end to the head's.
    #[inline(always)]
    pub fn capsule(&self, config: &MotorConfig) -> Capsule {
        let length = self.height(config) - 2.0 * self.radius;
        Capsule::new(self.center, self.center + self.axis() * length, self.radius)
    }

    /// Moves the centre by `travel`, and keeps what rounding leaves out for the next move.
    #[inline]
    pub(super) fn move_by(&mut self, travel: Vec3) {
        let (start, travel) = (self.center, travel + self.residue);
        self.center += travel;
        self.residue = travel - (self.center - start);
    }

    /// The capsule that is kept out of the surface.
    #[inline(always)]
    pub(super) fn hull(&self, config: &MotorConfig) -> Capsule {
        Capsule { radius: self.radius * (1.0 + SOLE), ..self.capsule(config) }
    }

    /// The body's unit up.
    #[inline]
    pub(super) fn axis(&self) -> Vec3 {
        if self.body_roll == Vec3::ZERO {
            self.up()
        } else {
            self.course_rolled_by(self.body_roll).up()
        }
    }

    /// The course, as far as the body has rolled over to it.
    #[inline]
    pub(super) fn body_course(&self) -> Frame {
        self.course_behind_by(self.body_roll)
    }

    #[inline]
    fn course_behind_by(&self, roll: Vec3) -> Frame {
        if roll == Vec3::ZERO { self.course } else { self.course_rolled_by(roll) }
    }

    #[cold]
    fn course_rolled_by(&self, roll: Vec3) -> Frame {
        let axis = rotation::rotate(self.course.rotation(), roll);
        self.course.rotated(rotation::from_scaled_axis(axis))
    }

    #[inline]
    pub(super) fn is_finite(&self) -> bool {
        let held = self.hold.map_or(Vec3::ZERO, |hold| hold.point + hold.normal);
        let parts = self.center
            + self.own_velocity
            + self.platform_velocity
            + self.body_roll
            + self.camera_roll
            + self.course.forward()
            + held;
        (parts.length_squared() + self.yaw + self.radius + self.stair_lag).is_finite()
    }
}
