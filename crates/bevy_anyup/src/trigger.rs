//! Volumes that report the movers in them: pickups, goals and traps.

use anyup::surface::Layers;
use anyup::world::stage::{self, Bulk, Crossing, Visit};
use anyup::world::{self, Id, TriggerRole};
use bevy::prelude::*;

use crate::engine::Loose;
use crate::id::Named;
use crate::index::Index;
use crate::{Clock, Placement, StableId};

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
#[require(Placement, Named)]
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

    pub(crate) fn scaled(&self, scale: Vec3) -> world::Trigger {
        let config = self.config;
        config.with_size(config.size * scale).with_radius(config.radius * scale.max_element())
    }
}

/// Who is in which trigger, and who has reached which.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub(crate) struct Visits(stage::Visits);

type Messages<'w> = (
    MessageWriter<'w, TriggerEntered>,
    MessageWriter<'w, TriggerExited>,
    MessageWriter<'w, TriggerReached>,
);

pub(crate) fn detect(
    (index, mut visits, clock): (ResMut<Index>, ResMut<Visits>, Res<Clock>),
    mut triggers: Query<&mut Trigger>,
    bodies: Query<(&StableId, &Loose, &Placement)>,
    (mut entered, mut exited, mut reached): Messages,
    mut crossings: Local<Vec<(Crossing, Visit)>>,
) {
    let index = index.into_inner();
    let loose = bodies.iter().map(|(id, loose, placement)| {
        let (motion, capsule) = (placement.motion(), loose.capsule.placed(placement.pose()));
        let mut bulk = Bulk::new(id.id(), capsule, motion.now.position - motion.before.position);
        bulk.layers = loose.layers;
        bulk
    });
    let all = index.movers.iter().copied().chain(loose);
    index.triggers.detect(all, &mut visits, clock.seconds(), |crossing, visit| {
        crossings.push((crossing, visit));
    });
    for (crossing, visit) in crossings.drain(..) {
        let Some(trigger) = index.entity(visit.trigger) else { continue };
        let Ok(mut state) = triggers.get_mut(trigger) else { continue };
        let place = state.inside.binary_search_by_key(&visit.mover, |it| Id(it.id));
        match (crossing, place, index.entity(visit.mover)) {
            (Crossing::Exited, Ok(place), found) => {
                let mover = found.unwrap_or(state.inside[place].entity);
                state.inside.remove(place);
                exited.write(TriggerExited { trigger, mover });
            }
            (Crossing::Entered, Err(place), Some(mover))
                if state.sees_bodies || !bodies.contains(mover) =>
            {
                state.inside.insert(place, Visitor { id: visit.mover.0, entity: mover });
                entered.write(TriggerEntered { trigger, mover });
            }
            (Crossing::Reached, _, Some(mover)) => {
                _ = reached.write(TriggerReached { trigger, mover })
            }
            _ => {}
        }
    }
}

/// Empties each trigger that was paused or taken, and finds visitors that a rollback has respawned.
pub(crate) fn refresh(
    (index, visits): (Res<Index>, Res<Visits>),
    mut triggers: Query<(&StableId, &mut Trigger)>,
) {
    for (id, mut trigger) in triggers.iter_mut().filter(|(_, it)| !it.inside.is_empty()) {
        trigger.bypass_change_detection().inside.retain_mut(|visitor| {
            visitor.entity = index.entity(Id(visitor.id)).unwrap_or(visitor.entity);
            visits.inside(id.id()).any(|inside| inside.0 == visitor.id)
        });
    }
}
