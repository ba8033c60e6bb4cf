//! All that a walker remembers, and what the game can ask of it and do to it.

use glam::{Quat, Vec3};

use super::moves::Moves;
use super::run::along_plane;
use super::{Ground, WalkerConfig};
use crate::frame::direction::flatten;
use crate::frame::{Frame, Pose, rotation};
use crate::geometry::Capsule;
use crate::gravity::FieldId;

/// The capsule is wider by this share of its radius, so that rounding never puts the feet under
/// the ground: half a millimetre for a person.
const SOLE: f32 = 0.001_25;

/// A character that runs, jumps and falls. A copy is a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    /// The centre of the capsule's lower end. Gravity is felt there, and the body pivots on it.
    pub(super) center: Vec3,
    /// Where that was when the last step began.
    pub(super) last_center: Vec3,
    pub(super) radius: f32,
    pub(super) course: Frame,
    /// The body's turn from the course, in radians to the left.
    pub(super) yaw: f32,
    /// The turn that the body has yet to roll out of, as a scaled axis in the course's own axes.
    pub(super) roll: Vec3,
    /// Its velocity apart from `carried`. On the ground it is level, whatever the slope.
    pub(super) own: Vec3,
    /// The velocity that it has from the ground, and keeps in the air.
    pub(super) carried: Vec3,
    /// Gravity at its centre, in m/s².
    pub(super) pull: Vec3,
    pub(super) field: Option<FieldId>,
    pub(super) ground: Option<Ground>,
    /// The normal of the wall that it ran into and still touches.
    pub(super) wall: Option<Vec3>,
    /// A point of its ring's plane.
    pub(super) anchor: Vec3,
    pub(super) moves: Moves,
}

impl Walker {
    /// Where its feet are.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.center - self.axis() * self.radius
    }

    /// How its body stands and faces.
    pub fn frame(&self) -> Frame {
        self.rolled_course().turned(self.yaw)
    }

    /// Its feet and its body's rotation, for drawing.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position(), self.frame().rotation())
    }

    /// The frame of `forward` and `right` input. It starts as the facing and is carried along the
    /// ground, however the body turns. In a ring it looks along the ring's normal, from its front.
    pub fn course(&self) -> Frame {
        self.course
    }

    /// The unit up that it moves by. Its body differs from that only while it rolls over.
    pub fn up(&self) -> Vec3 {
        self.course.up()
    }

    /// Its velocity in the world, in m/s. It leaves out the swing of its feet as it stands up.
    pub fn velocity(&self) -> Vec3 {
        self.carried + self.relative_velocity()
    }

    /// Its velocity without that of the ground that it stands on or jumped from, for animation.
    pub fn relative_velocity(&self) -> Vec3 {
        match self.ground {
            Some(ground) => along_plane(self.own, ground.plane, self.up()),
            None => self.own,
        }
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Ground> {
        self.ground
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it is down, by choice or for want of room.
    pub fn is_crouching(&self) -> bool {
        self.moves.crouching
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.moves.dash_left > 0.0
    }

    /// Whether a wall is slowing its fall.
    pub fn is_wall_sliding(&self) -> bool {
        self.moves.wall_sliding
    }

    /// The unit normal of the wall that it ran into, while it still touches it.
    pub fn wall(&self) -> Option<Vec3> {
        self.wall
    }

    /// The gravity field that has it.
    pub fn field(&self) -> Option<FieldId> {
        self.field
    }

    /// Its height now, in metres, which is less in a crouch.
    #[inline]
    pub fn height(&self, config: &WalkerConfig) -> f32 {
        let limit = if self.moves.crouching { config.crouch_height } else { f32::INFINITY };
        config.height.min(limit).max(2.0 * self.radius)
    }

    /// Its body in the world, from the feet's end to the head's.
    #[inline]
    pub fn capsule(&self, config: &WalkerConfig) -> Capsule {
        let length = self.height(config) - 2.0 * self.radius;
        Capsule::new(self.center, self.center + self.axis() * length, self.radius)
    }

    /// Gives it a world `velocity` in m/s, for a move of the game's own. The next step does not
    /// steer or brake it, so call this before each step for as long as the move lasts.
    ///
    /// It stays on the ground unless the velocity leads away from it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        /// A velocity that rises from the ground by less than this share of its length runs along it.
        const ALONG: f32 = 0.02;
        if !velocity.length().is_finite() {
            return;
        }
        self.own = velocity - self.carried;
        self.moves.take_over();
        let Some(ground) = self.ground else { return };
        let rise = self.own.dot(self.up()).min(self.own.dot(ground.plane));
        if rise > ALONG * self.own.length() {
            self.ground = None;
            self.moves.throw();
        } else {
            let level = flatten(self.own, self.up());
            let along = flatten(self.own, ground.plane).length().max(level.length());
            self.own = level.normalize_or_zero() * along.min(self.own.length());
        }
    }

    /// Throws it at `velocity` in m/s, relative to the ground: a spring, a cannon, a launch star.
    /// Until it lands it flies as a stone does, apart from air control.
    pub fn launch(&mut self, velocity: Vec3) {
        self.set_velocity(self.carried + velocity);
        if self.ground.is_none() && velocity.length().is_finite() {
            self.moves.throw();
        }
    }

    /// Like [`launch`](Self::launch), and for `seconds` it cannot steer, brake, jump or dash.
    pub fn knock_back(&mut self, velocity: Vec3, seconds: f32) {
        self.launch(velocity);
        self.moves.stun(seconds);
    }

    /// Moves it by `offset` and changes nothing else, for a world that was moved or scaled under
    /// it. The move is not swept.
    pub fn shift(&mut self, offset: Vec3) {
        if (self.center + offset).length_squared().is_finite() {
            self.center += offset;
            self.anchor += offset;
            self.ground.iter_mut().for_each(|ground| ground.point += offset);
        }
    }

    /// Turns it toward `direction` at once, with the velocity that it has. Outside a ring, that
    /// becomes its [`course`](Self::course) too.
    pub fn face(&mut self, direction: Vec3, config: &WalkerConfig) {
        let Some(direction) = flatten(direction, self.up()).try_normalize() else { return };
        if config.ring_normal().is_none() {
            self.course = Frame::new(self.up(), direction);
        }
        self.yaw = self.course.angle_to(direction);
    }

    /// At rest in the air, with its lower end at `center`.
    pub(super) fn afloat(center: Vec3, radius: f32, course: Frame) -> Self {
        Self {
            center,
            last_center: center,
            radius,
            course,
            yaw: 0.0,
            roll: Vec3::ZERO,
            own: Vec3::ZERO,
            carried: Vec3::ZERO,
            pull: Vec3::ZERO,
            field: None,
            ground: None,
            wall: None,
            anchor: center - course.up() * radius,
            moves: Moves::default(),
        }
    }

    /// The capsule that is kept out of the surface.
    #[inline]
    pub(super) fn hull(&self, config: &WalkerConfig) -> Capsule {
        Capsule { radius: self.radius * (1.0 + SOLE), ..self.capsule(config) }
    }

    /// The body's unit up.
    #[inline]
    pub(super) fn axis(&self) -> Vec3 {
        self.rolled_course().up()
    }

    /// The course, as far as the body has rolled over to it.
    #[inline]
    pub(crate) fn rolled_course(&self) -> Frame {
        if self.roll == Vec3::ZERO { self.course } else { self.course.rotated(self.world_roll()) }
    }

    fn world_roll(&self) -> Quat {
        rotation::from_scaled_axis(rotation::rotate(self.course.rotation(), self.roll))
    }

    pub(super) fn is_finite(&self) -> bool {
        let parts = self.center + self.own + self.carried + self.roll + self.course.forward();
        (parts.length_squared() + self.yaw + self.radius).is_finite()
    }
}
