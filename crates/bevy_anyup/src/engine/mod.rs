//! What an adapter for a physics engine is made of.
//!
//! An adapter gives each collider a [`GroundShape`](crate::GroundShape), so that movers meet it
//! with the same narrow phase as any ground. It applies each [`Push`] to the engine's bodies, and
//! pulls them by [`AnyupQuery::gravity_at`](crate::AnyupQuery::gravity_at).

mod mirror;
mod shapes;

pub use crate::mover::Push;
pub use mirror::{Contact, Mirror};
pub use shapes::ColliderParts;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::{AnyupQuery, Clock};

/// The schedule that [`AnyupPlugin`](crate::AnyupPlugin) was told to run in.
#[derive(Resource, Clone, Copy, Debug)]
pub struct AnyupSchedule(pub(crate) InternedScheduleLabel);

impl AnyupSchedule {
    /// The one of `app`.
    ///
    /// # Panics
    /// If the plugin has not been added.
    pub fn of(app: &App) -> InternedScheduleLabel {
        app.world().get_resource::<Self>().expect("add `AnyupPlugin` before its adapters").0
    }

    pub(crate) fn is_fixed(self) -> bool {
        [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()].contains(&self.0)
    }
}

/// The gravity for an engine's bodies.
#[derive(SystemParam)]
pub struct BodyGravity<'w> {
    world: AnyupQuery<'w>,
    clock: Res<'w, Clock>,
}

impl BodyGravity<'_> {
    /// The acceleration at `point`, in m/s². An engine may step before the fields have been read
    /// for the first time, and then nothing falls.
    pub fn at(&self, point: Vec3) -> Vec3 {
        if self.clock.ticks() == 0 { Vec3::ZERO } else { self.world.gravity_at(point) }
    }
}

/// The gravity in which a body last was awake.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LastPull(Vec3);

impl LastPull {
    /// Takes note of `pull`, and says whether it should wake a body that is `asleep`.
    pub fn wakes(&mut self, pull: Vec3, asleep: bool) -> bool {
        /// A pull that changes by this share tilts by 3°, which may set something rolling.
        const NOTICEABLE: f32 = 0.05;
        if !asleep {
            self.0 = pull;
        }
        pull.distance(self.0) > NOTICEABLE * self.0.length()
    }
}
