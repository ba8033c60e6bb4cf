//! Walkers that find their own way.

use std::convert::Infallible;

use anyup::frame::Motion;
use anyup::nav::{self, Status};
use anyup::world::{self, ErrandConfig, Id, Target};
use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;

use crate::index::Index;
use crate::mover::{Awake, Mover, State};
use crate::navigation::Navigation;
use crate::place::Ancestry;
use crate::{Clock, Placement, Prop, Racer, StableId, Walker, WalkerControls, WalkerState};

/// Steers a [`Walker`] round walls and from planet to planet. The buttons of its controls still
/// count. It needs no set-up: the graph is built from the ground and the fields, where agents go.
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
#[component(map_entities)]
#[reflect(Component, Debug, Clone)]
pub struct Agent {
    /// What it is doing. It can be changed at any time.
    pub errand: Errand,
    /// How near to come or how far to flee, in metres. With none, that follows the two sizes.
    pub distance: Option<f32>,
    #[reflect(ignore)]
    mind: Option<nav::Agent>,
    /// The last target that it found, to know it again when a rollback has respawned it.
    #[reflect(ignore)]
    known: Option<(Entity, Id)>,
}

/// What an [`Agent`] does. A target is any entity with a `Transform`.
pub type Errand = world::Errand<Entity>;

impl Agent {
    /// An agent on this `errand`.
    pub fn new(errand: Errand) -> Self {
        Self { errand, distance: None, mind: None, known: None }
    }

    /// Goes after `target`, until it is beside that.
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

impl MapEntities for Agent {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let Ok(errand) =
            self.errand.clone().try_map(|it| Ok::<_, Infallible>(mapper.get_mapped(it)));
        self.errand = errand;
    }
}

type Movers<'w, 's, M> = Query<'w, 's, (&'static M, &'static <M as Mover>::State)>;

/// Whatever an errand may be about.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Targets<'w, 's> {
    index: Res<'w, Index>,
    movers: (Movers<'w, 's, Walker>, Movers<'w, 's, Racer>, Movers<'w, 's, Prop>),
    placed: Query<'w, 's, &'static Placement>,
    others: Ancestry<'w, 's>,
}

impl Targets<'_, '_> {
    fn locate(&self, entity: Entity) -> Option<Target> {
        fn mover<M: Mover>(movers: &Movers<M>, entity: Entity) -> Option<Target> {
            use anyup::world::stage::Mover as _;
            let (mover, state) = movers.get(entity).ok()?;
            let state = &state.running().now;
            Some(Target::new(state.pose(), Some(state.capsule(mover).radius)))
        }
        let (walkers, racers, props) = &self.movers;
        let object = || {
            let body = self.index.id(entity).and_then(|id| self.index.bodies.get(id));
            Some(match self.placed.get(entity) {
                Ok(it) => Target::of_object(it.motion(), it.carrier().is_some(), body),
                Err(_) => Target::of_object(
                    Motion::still(self.others.space_of(entity)?.pose),
                    false,
                    None,
                ),
            })
        };
        mover(walkers, entity).or(mover(racers, entity)).or(mover(props, entity)).or_else(object)
    }
}

pub(crate) fn follow_level(
    (index, clock, mut navigation): (Res<Index>, Res<Clock>, ResMut<Navigation>),
    agents: Query<(), (With<Agent>, Awake)>,
) {
    navigation.update(&index, clock.dt(), !agents.is_empty());
}

/// Agents share a budget, so they steer in the order of their ids.
pub(crate) fn steer(
    (targets, navigation, clock): (Targets, Res<Navigation>, Res<Clock>),
    mut agents: Query<(&StableId, &mut Agent, &Walker, &WalkerState, &mut WalkerControls), Awake>,
) {
    let index = &targets.index;
    for (id, agent, walker, state, mut controls) in agents.iter_mut().sort_unstable::<&StableId>() {
        let Agent { errand, distance, mind, known } = agent.into_inner();
        let mut locate = |target: Entity| match targets.locate(target) {
            Some(found) => {
                *known = index.id(target).map(|id| (target, id));
                Some(found)
            }
            None => targets.locate(index.entity(known.filter(|(it, _)| *it == target)?.1)?),
        };
        let task = errand.task(&ErrandConfig::default().with_distance(*distance), &mut locate);
        let mind = mind.get_or_insert_with(|| nav::Agent::new(id.get()));
        controls.held.steered = Some(task.map_or_else(default, |task| {
            index.apart_from(id.id(), clock.dt(), |context| {
                mind.steer(task, state, walker, &navigation.navigator, context)
            })
        }));
    }
}
