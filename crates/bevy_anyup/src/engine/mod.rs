//! What an adapter for a physics engine is made of.
//!
//! An adapter gives each collider a [`GroundShape`](crate::GroundShape), so that movers meet it
//! with the same narrow phase as any ground. It applies each [`Push`] to the engine's bodies, and
//! pulls them by [`AnyupQuery::gravity_at`](crate::AnyupQuery::gravity_at).

mod hold;
mod mirror;
mod recoil;
mod shapes;
mod twin;

pub use crate::mover::Push;
pub use crate::schedule::AnyupSchedule;
pub use hold::hold_transforms;
pub(crate) use mirror::Loose;
pub use mirror::{Contact, Mirror};
pub use recoil::Recoil;
pub use shapes::ColliderParts;
pub use twin::{HasTwins, StopsBodies, TwinOf, TwinPart, Twins};

use anyup::geometry::Aabb;
use anyup::gravity::{Gravity, should_wake_body};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::gravity::EngineGravity;
use crate::ground::loading::{Awaited, LastAwaited, must_wait};
use crate::index::Index;
use crate::{Clock, Placement};
use twin::Unbuilt;

/// The gravity for an engine's bodies.
#[derive(SystemParam)]
pub struct BodyGravity<'w, 's> {
    index: Res<'w, Index>,
    clock: Res<'w, Clock>,
    awaited: Awaited<'w, 's>,
    last_awaited: Res<'w, LastAwaited>,
    unbuilt: Query<'w, 's, (&'static Unbuilt, &'static Placement)>,
}

impl BodyGravity<'_, '_> {
    /// The acceleration at `point`, in m/s². Nothing falls before the fields have first been read,
    /// or where a body must [wait](Self::on).
    pub fn at(&self, point: Vec3) -> Vec3 {
        self.on(point, Vec3::ZERO).unwrap_or_default()
    }

    /// The same for a body at `point` that has this `velocity`. It is `None` while the body must be
    /// kept where it is, because ground near it is loading or has no collider yet.
    pub fn on(&self, point: Vec3, velocity: Vec3) -> Option<Vec3> {
        /// How far the centre of a body that lies on the ground is taken to be above it, in metres.
        const SIZE: f32 = 2.0;
        let reach = SIZE + velocity.length() * self.clock.dt();
        let is_near = |(Unbuilt(bounds), placement): (&Unbuilt, &Placement)| {
            bounds.overlaps(Aabb::around(placement.pose().local_point(point), reach))
        };
        let sites = self.awaited.sites().chain(self.last_awaited.iter().copied());
        let waits =
            must_wait(sites, point, reach, false, &self.index) || self.unbuilt.iter().any(is_near);
        let has_begun = self.clock.ticks() > 0;
        (!waits).then(|| if has_begun { self.index.fields.at(point) } else { Vec3::ZERO })
    }
}

/// Takes an engine's own gravity, which holds while the game has set no field and no
/// [`DefaultGravity`](crate::DefaultGravity).
#[derive(SystemParam)]
pub struct OwnGravity<'w>(ResMut<'w, EngineGravity>);

impl OwnGravity<'_> {
    /// Sets it, in m/s².
    pub fn set(&mut self, acceleration: Vec3) {
        self.0.0 = Some(acceleration);
    }
}

/// The gravity in which a body last was awake.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LastPull(Vec3);

impl LastPull {
    /// Takes note of `pull`, and says whether it should wake a body that is `asleep`.
    pub fn wakes(&mut self, pull: Vec3, asleep: bool) -> bool {
        if !asleep {
            self.0 = pull;
        }
        should_wake_body(self.0, pull)
    }
}
