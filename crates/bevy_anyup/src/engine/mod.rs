//! What an adapter for a physics engine is made of.
//!
//! An adapter gives each collider a [`GroundShape`](crate::GroundShape), so that movers meet it
//! with the same narrow phase as any ground. It applies each [`Push`] to the engine's bodies, and
//! pulls them by [`AnyupQuery::gravity_at`](crate::AnyupQuery::gravity_at).

mod hold;
mod mirror;
mod shapes;
mod twin;

pub use crate::mover::Push;
pub use crate::schedule::AnyupSchedule;
pub use hold::hold_transforms;
pub(crate) use mirror::Loose;
pub use mirror::{Contact, Mirror};
pub use shapes::ColliderParts;
pub use twin::{HasTwins, StopsBodies, TwinOf, TwinPart, Twins};

use anyup::gravity::Gravity;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::Clock;
use crate::gravity::EngineGravity;
use crate::ground::loading::{Awaited, LastAwaited};
use crate::index::Index;

/// The gravity for an engine's bodies.
#[derive(SystemParam)]
pub struct BodyGravity<'w, 's> {
    index: Res<'w, Index>,
    clock: Res<'w, Clock>,
    awaited: Awaited<'w, 's>,
    last_awaited: Res<'w, LastAwaited>,
}

impl BodyGravity<'_, '_> {
    /// The acceleration at `point`, in m/s². Nothing falls before the fields have first been read,
    /// or where a mover would wait for ground to load.
    pub fn at(&self, point: Vec3) -> Vec3 {
        /// How far the centre of a body that lies on the ground is taken to be above it, in metres.
        const SIZE: f32 = 2.0;
        let waits = self.awaited.holds(point, SIZE, false, &self.index)
            || self.last_awaited.iter().any(|site| site.holds(point, SIZE, false, &self.index));
        match self.clock.ticks() == 0 || waits {
            true => Vec3::ZERO,
            false => self.index.fields.at(point),
        }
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
        /// A pull that changes by this share tilts by 3°, which may set something rolling.
        const NOTICEABLE: f32 = 0.05;
        if !asleep {
            self.0 = pull;
        }
        pull.distance(self.0) > NOTICEABLE * self.0.length()
    }
}
