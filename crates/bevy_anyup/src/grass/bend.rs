//! Gathers all that bends grass, and steps each lawn.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::grass::Bender;
use anyup::world::stage;
use bevy::prelude::*;

use super::surroundings::Surroundings;
use super::{GrassCuts, GrassState};
use crate::mover::Awake;
use crate::{Clock, Placement, Racer, RacerState, StableId, Walker, WalkerState};

/// Makes any entity part the grass as it moves: a ball, a log, a character of your own. Walkers
/// and racers do so without it. Sizes are in metres, whatever the entity's scale.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[require(Placement)]
#[reflect(Component, Debug)]
#[non_exhaustive]
pub struct GrassBender {
    form: Form,
    /// How far from its axis, measured sideways, the tilt falls to nothing, in metres.
    pub reach: f32,
    /// How hard it pushes: from 0 to 1, which is the lawn's largest tilt.
    pub strength: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Form {
    Upright { height: f32 },
    Round(Capsule),
}

impl GrassBender {
    /// A ball round the entity's origin, with a reach of twice its radius.
    pub fn sphere(radius: f32) -> Self {
        Self::capsule(Capsule::sphere(Vec3::ZERO, radius))
    }

    /// A capsule in the entity's frame, with a reach of twice its radius.
    pub fn capsule(capsule: Capsule) -> Self {
        Self { form: Form::Round(capsule), reach: 2.0 * capsule.radius, strength: 1.0 }
    }

    /// Someone who stands at the entity's origin, `height` tall along its +Y, with a reach of 1 m.
    pub fn upright(height: f32) -> Self {
        Self { form: Form::Upright { height }, reach: 1.0, strength: 1.0 }
    }

    /// Sets [`reach`](field@Self::reach).
    #[must_use]
    pub const fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Sets [`strength`](field@Self::strength).
    #[must_use]
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    fn at(self, pose: Pose) -> Bender {
        let bender = match self.form {
            Form::Upright { height } => {
                Bender::upright(pose.position, pose.vector(Vec3::Y), height)
            }
            Form::Round(capsule) => Bender::capsule(capsule.placed(pose)),
        };
        bender.with_reach(self.reach).with_strength(self.strength)
    }
}

/// This tick's benders, in an order that is the same on every run.
#[derive(Resource, Default)]
pub(super) struct Benders {
    pub(super) owners: Vec<Owned>,
    benders: stage::Benders,
}

pub(super) struct Owned {
    pub(super) entity: Entity,
    /// An entity's mover comes before its [`GrassBender`].
    order: (StableId, u8),
    bender: Bender,
}

pub(super) fn gather(
    clock: Res<Clock>,
    mut benders: ResMut<Benders>,
    walkers: Query<(Entity, &StableId, &Walker, &WalkerState), Awake>,
    racers: Query<(Entity, &StableId, &Racer, &RacerState), Awake>,
    others: Query<(Entity, &StableId, &GrassBender, &Placement)>,
) {
    let Benders { owners, benders } = &mut *benders;
    owners.clear();
    owners.extend(walkers.iter().map(|(entity, &id, config, state)| Owned {
        entity,
        order: (id, 0),
        bender: state.bender(config, state.running.before(), clock.dt()),
    }));
    owners.extend(racers.iter().map(|(entity, &id, config, state)| Owned {
        entity,
        order: (id, 1),
        bender: state.bender(config, state.running.before(), clock.dt()),
    }));
    owners.extend(others.iter().map(|(entity, &id, bender, placement)| {
        let motion = placement.motion();
        let bender = bender.at(motion.now).swept_from(&bender.at(motion.before));
        Owned { entity, order: (id, 2), bender }
    }));
    owners.sort_unstable_by_key(|owned| owned.order);
    benders.set(owners.iter().map(|owned| owned.bender));
}

pub(super) fn step(
    clock: Res<Clock>,
    around: Surroundings,
    mut benders: ResMut<Benders>,
    mut lawns: Query<(&mut GrassState, &mut GrassCuts, &Placement)>,
) {
    for (mut lawn, mut cuts, placement) in &mut lawns {
        around.with_garden(|it| {
            it.step(&mut lawn, placement.motion(), &mut benders.benders, clock.dt())
        });
        lawn.record(&mut cuts);
    }
}
