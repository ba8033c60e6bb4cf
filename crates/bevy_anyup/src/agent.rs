//! Walkers that find their own way.

use anyup::nav::{self, Status, Task};
use bevy::ecs::entity::MapEntities;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::{AnyupQuery, Paused, Placement, StableId, Walker, WalkerControls, WalkerState};

/// Steers a [`Walker`] round walls and from planet to planet, in place of its controls. It needs
/// no set-up: the graph is built from the ground and the fields, where agents go.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn spawn(mut commands: Commands) {
///     let fox = commands.spawn(Walker::default()).id();
///     commands.spawn((Agent::chase(fox), Transform::from_xyz(8.0, 0.0, 0.0)));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[require(Walker)]
#[reflect(Component, Debug)]
pub struct Agent {
    /// What it is doing. It can be changed at any time.
    #[entities]
    pub errand: Errand,
    /// How near to come, how far to flee or how far to roam, in metres, if not as [`Task`] has it.
    pub distance: Option<f32>,
    #[reflect(ignore)]
    mind: Option<nav::Agent>,
    /// The last target that it found, to know it again when a rollback has respawned it.
    #[reflect(ignore)]
    known: Option<(Entity, StableId)>,
}

/// What an [`Agent`] does. Points are in world space. A target is any entity with a [`Placement`];
/// while it is missing, the agent stands still.
#[derive(Reflect, MapEntities, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Goes after a target.
    Chase(#[entities] Entity),
    /// Keeps away from a target.
    Flee(#[entities] Entity),
    /// Goes to a point.
    GoTo(Vec3),
    /// Goes round some points.
    Patrol(Vec<Vec3>),
    /// Strolls about a point.
    Wander(Vec3),
}

impl Agent {
    /// An agent on this `errand`.
    pub fn new(errand: Errand) -> Self {
        Self { errand, distance: None, mind: None, known: None }
    }

    /// Goes after `target`, until it is less than 2 m away.
    pub fn chase(target: Entity) -> Self {
        Self::new(Errand::Chase(target))
    }

    /// Goes to `point`.
    pub fn go_to(point: Vec3) -> Self {
        Self::new(Errand::GoTo(point))
    }

    /// Sets [`distance`](field@Self::distance).
    #[must_use]
    pub fn with_distance(self, distance: f32) -> Self {
        Self { distance: Some(distance), ..self }
    }

    /// Sets the seed of its chance choices. By default, that is its [`StableId`].
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { mind: Some(nav::Agent::new(seed)), ..self }
    }

    /// How its errand was going at the last tick.
    pub fn status(&self) -> Status {
        self.mind.map(|mind| mind.status()).unwrap_or_default()
    }

    /// Where its errand leads, for drawing.
    #[cfg(feature = "render")]
    pub(crate) fn destination(&self, locate: impl Fn(Entity) -> Option<Vec3>) -> Option<Vec3> {
        match self.errand {
            Errand::Chase(target) => locate(target),
            Errand::GoTo(point) => Some(point),
            _ => None,
        }
    }
}

impl Errand {
    fn task(&self, locate: impl FnOnce(Entity) -> Option<Vec3>) -> Option<Task<'_>> {
        /// How far a wanderer roams unless it is told, in metres.
        const ROAMING: f32 = 10.0;
        Some(match self {
            Self::Chase(target) => Task::chase(locate(*target)?),
            Self::Flee(target) => Task::flee(locate(*target)?),
            Self::GoTo(point) => Task::go_to(*point),
            Self::Patrol(points) => Task::patrol(points),
            Self::Wander(home) => Task::wander(*home, ROAMING),
        })
    }
}

pub(crate) fn steer(
    world: AnyupQuery,
    targets: Query<(&StableId, &Placement)>,
    mut agents: Query<
        (&StableId, &mut Agent, &Walker, &WalkerState, &mut WalkerControls),
        Without<Paused>,
    >,
) {
    let context = world.context();
    let mut by_id: Option<HashMap<StableId, Vec3>> = None;
    for (id, agent, walker, state, mut controls) in &mut agents {
        let Agent { errand, distance, mind, known } = agent.into_inner();
        let task = errand.task(|target| {
            if let Ok((&id, placement)) = targets.get(target) {
                *known = Some((target, id));
                return Some(placement.pose().position);
            }
            let (_, id) = known.filter(|(entity, _)| *entity == target)?;
            let all = || targets.iter().map(|(id, it)| (*id, it.pose().position)).collect();
            by_id.get_or_insert_with(all).get(&id).copied()
        });
        let mind = mind.get_or_insert_with(|| nav::Agent::new(id.get()));
        controls.overruled = Some(task.map_or_else(default, |task| {
            let task = distance.map_or(task, |distance| task.with_distance(distance));
            mind.steer(task, state, walker, world.navigator(), &context)
        }));
    }
}
