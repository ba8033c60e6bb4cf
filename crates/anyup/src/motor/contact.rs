//! What a motor stands on, holds on to and runs into.

use glam::Vec3;

use super::Motor;
use crate::frame::Motion;
use crate::surface::{BodyId, Contact, Impact};

/// What a walker stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// The body that carries it. On another mover's head, it is that mover's
    /// [`id`](crate::crowd::Solid::id), or [`Perch::NAMELESS`](crate::crowd::Perch::NAMELESS).
    pub body: BodyId,
    /// The point that bears it.
    pub point: Vec3,
    /// The unit normal of the face there. On the edge of a stair, that of the tread.
    pub normal: Vec3,
    /// The velocity of the ground under its feet, in m/s, with that of a conveyor.
    pub velocity: Vec3,
    /// The unit normal of the plane that it runs along. On an edge, it is that of the contact.
    pub(super) plane: Vec3,
    /// The body's [`ground_tag`](field@crate::surface::Terrain::ground_tag).
    #[cfg_attr(feature = "serde", serde(default))]
    pub tag: u32,
}

/// A place on a body that carries a motor as the ground would: a ledge, a ladder or a sea.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hold {
    /// The body that carries it.
    pub body: BodyId,
    /// A point of that body. It moves with the body.
    pub point: Vec3,
    /// The unit direction away from the body there. It turns with the body.
    pub normal: Vec3,
}

impl Hold {
    /// A hold on `body` at `point`, where the body faces along the unit `normal`.
    pub const fn new(body: BodyId, point: Vec3, normal: Vec3) -> Self {
        Self { body, point, normal }
    }
}

/// What a motor has met. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MotorEvents {
    /// It came down on the ground.
    pub landed: Option<Impact>,
    /// It ran into a wall that it was not touching before.
    pub hit_wall: Option<Impact>,
    /// Its head met something in the air.
    pub hit_ceiling: Option<Impact>,
    /// The hardest of its pushes on walls and ceilings.
    pub pushed: Option<Impact>,
    /// Another gravity field has it now, or none does.
    pub changed_field: bool,
    /// It is squeezed into less room than it needs.
    pub crushed: bool,
}

impl Motor<'_> {
    /// The velocity of the body of `contact`, where it is touched.
    pub(super) fn velocity_of(&self, contact: &Contact) -> Vec3 {
        self.surface_velocity(Hold::new(contact.piece.id().body, contact.point, contact.normal))
    }

    /// The velocity at which `place` carries what rests on it.
    #[inline(always)]
    pub(super) fn surface_velocity(&self, place: Hold) -> Vec3 {
        match (self.context.surface.motion(place.body), &self.state.perch) {
            _ if !self.context.advances() => Vec3::ZERO,
            (Some(motion), _) => {
                motion.velocity_at(place.point, self.context.dt) + self.belt(place, motion)
            }
            (None, Some(perch)) if perch.body == place.body => perch.velocity,
            _ => Vec3::ZERO,
        }
    }

    /// The velocity of the conveyor at `place`, along its face.
    #[inline(always)]
    pub(super) fn belt(&self, place: Hold, motion: Motion) -> Vec3 {
        self.room.terrain(place.body).belt_velocity(motion.now, place.normal)
    }

    /// Raises the events for running into `contact` at `speed`, and remembers a wall.
    pub(super) fn report_impact(&mut self, contact: &Contact, speed: f32) {
        /// What faces down by more than this cosine is a ceiling.
        const OVERHEAD: f32 = -0.7;
        let normal = contact.normal;
        let speed = speed.max(0.0);
        let bump = Impact { body: contact.piece.id().body, point: contact.point, normal, speed };
        if self.events.pushed.is_none_or(|hardest| speed > hardest.speed) {
            self.events.pushed = Some(bump);
        }
        if normal.dot(self.up()) < OVERHEAD && !self.state.is_grounded() {
            self.events.hit_ceiling.get_or_insert(bump);
        } else {
            if self.state.wall.is_none() {
                self.events.hit_wall.get_or_insert(bump);
            }
            self.state.wall = Some(normal);
        }
    }
}
