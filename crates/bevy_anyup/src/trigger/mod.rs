//! Volumes that report the movers in them: pickups, goals and traps.

mod detect;

pub(crate) use detect::{detect, refresh, restore_visitors};

use anyup::surface::Layers;
use anyup::world::{self, TriggerRole, stage};
use bevy::prelude::*;

use crate::Placement;
use crate::id::NeedsId;

/// A volume that movers pass through, and that writes [`TriggerEntered`] and [`TriggerExited`] as
/// they do. It moves, turns and scales with its entity, and never sees the mover that it hangs from.
///
/// Each mover's whole move is tested, so none is too fast for it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn scatter(mut commands: Commands) {
///     commands.spawn(Trigger::sphere(0.5).with_role(TriggerRole::Pickup));
/// }
///
/// fn collect(mut commands: Commands, mut reached: MessageReader<TriggerReached>) {
///     for message in reached.read() {
///         commands.entity(message.trigger).despawn();
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[require(Placement, NeedsId)]
#[reflect(Component, Debug)]
pub struct Trigger {
    /// Its size, its role and the layers that it sees.
    pub config: world::Trigger,
    /// Whether it also sees a physics engine's dynamic bodies, each as a capsule round its collider.
    pub sees_bodies: bool,
    inside: Vec<Visitor>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
struct Visitor {
    id: u64,
    entity: Entity,
}

/// A mover has come into a [`Trigger`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerEntered {
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The walker, racer or prop, or the collider of an engine's body.
    pub mover: Entity,
}

/// A mover has left a [`Trigger`], or was paused or despawned in it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerExited {
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The walker, racer or prop, or the collider of an engine's body.
    pub mover: Entity,
}

/// A mover has taken a pickup, or is the first to reach a goal. It is written once for each.
///
/// Racers do so, and walkers that have no errand or were sent to a point. A chaser does not.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerReached {
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The walker or racer.
    pub mover: Entity,
}

impl Trigger {
    /// A trigger with these settings.
    pub fn new(config: world::Trigger) -> Self {
        Self { config, sees_bodies: false, inside: Vec::new() }
    }

    /// A ball of this radius, in metres. Under an uneven scale it grows by the largest.
    pub fn sphere(radius: f32) -> Self {
        Self::new(world::Trigger::sphere(radius))
    }

    /// A box of this full size, in metres.
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(world::Trigger::cuboid(size.abs()))
    }

    /// Makes it a goal or a pickup, which writes [`TriggerReached`].
    #[must_use]
    pub fn with_role(self, role: TriggerRole) -> Self {
        Self { config: self.config.with_role(role), ..self }
    }

    /// Has it see only what is in one of `layers`.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { config: self.config.with_layers(layers), ..self }
    }

    /// Sets [`sees_bodies`](field@Self::sees_bodies), as for a pressure plate.
    #[must_use]
    pub fn seeing_bodies(self) -> Self {
        Self { sees_bodies: true, ..self }
    }

    /// The movers that were in it during the last tick.
    pub fn movers(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.inside.iter().map(|visitor| visitor.entity)
    }
}

/// Who is in which trigger, and who has reached which.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub(crate) struct Visits(stage::Visits);
