//! Walkers and racers, and the systems that they share.

mod latch;
mod part;
mod push;
mod racer;
mod walker;

pub(crate) use part::{Bulk, Bulks, part};
pub use push::Push;
pub(crate) use racer::pose_hulls;
pub use racer::{Hull, Racer, RacerControls, RacerMessage, RacerState};
pub use walker::{Walker, WalkerControls, WalkerMessage, WalkerState};

use anyup::config::ConfigError;
use anyup::crowd::Solid;
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::surface::{BodyId, Impact};
use anyup::{Context, Scratch};
use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::utils::Parallel;

use crate::ground::Loading;
use crate::place::Arrival;
use crate::{AnyupQuery, Paused, Placement, StableId};
use latch::Latch;

/// What the systems need of a kind of mover. It is implemented by the component with its settings.
pub(crate) trait Mover: Component {
    type State: Component<Mutability = Mutable>;
    type Controls: Component<Mutability = Mutable>;
    type Message: Message;

    fn validate(&self) -> Result<(), ConfigError>;
    fn start(&self, pose: Pose, context: &Context) -> Self::State;
    fn teleport(&self, state: &mut Self::State, pose: Pose, context: &Context);
    fn step(
        &self,
        state: &mut Self::State,
        controls: &mut Self::Controls,
        context: &Context,
        scratch: &mut Scratch,
    );
    fn solid(&self, state: &Self::State) -> Option<Solid>;
    fn parted(
        &self,
        state: &mut Self::State,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    );
    fn capsule(&self, state: &Self::State) -> Capsule;
    fn pressure(&self, state: &Self::State) -> Option<Pressure>;
    fn face(&self, state: &mut Self::State, rotation: Quat);
    fn shift(state: &mut Self::State, offset: Vec3);
    #[cfg(feature = "scene")]
    fn set_velocity(state: &mut Self::State, velocity: Vec3);
    fn position(state: &Self::State) -> Vec3;
    fn pose(state: &Self::State) -> Pose;
    /// The body that it stands on, and where.
    fn footing(state: &Self::State) -> Option<(BodyId, Vec3)>;
    fn message(entity: Entity, state: &Self::State) -> Option<Self::Message>;
    fn latches(controls: &mut Self::Controls) -> impl Iterator<Item = (&mut Latch, bool)>;
}

/// A [`Push`] whose entities are yet to be looked up.
pub(crate) struct Pressure {
    impact: Impact,
    mass: f32,
}

pub(crate) fn start<M: Mover>(
    mut commands: Commands,
    world: AnyupQuery,
    loading: Query<(), With<Loading>>,
    mut new: Query<(NameOrEntity, &M, &mut Placement), Without<M::State>>,
) {
    if !loading.is_empty() {
        return;
    }
    for (name, mover, mut placement) in &mut new {
        if let Err(problem) = mover.validate() {
            warn!("the `{}` of {name} is out of range: {problem}", ShortName::of::<M>());
        }
        let state = mover.start(placement.pose(), &world.context());
        placement.teleport(M::pose(&state));
        commands.entity(name.entity).insert(state);
    }
}

/// Brings each state in line with what the game did since the last tick.
pub(crate) fn relocate<M: Mover>(
    world: AnyupQuery,
    grounds: Query<&Placement, Without<M>>,
    mut movers: Query<(&M, &mut M::State, &mut Placement, Has<Paused>)>,
) {
    let context = world.context();
    for (mover, mut state, mut placement, paused) in &mut movers {
        let pose = placement.pose();
        match placement.arrival() {
            _ if paused && placement.motion().is_still() => {}
            _ if paused => mover.teleport(&mut state, pose, &context),
            Arrival::Teleported if pose != M::pose(&state) => {
                mover.teleport(&mut state, pose, &context);
                placement.teleport(M::pose(&state));
            }
            Arrival::Turned => mover.face(&mut state, pose.rotation),
            // It came with its state, from a saved game.
            Arrival::Spawned => placement.teleport(M::pose(&state)),
            _ if pose.position != M::position(&state) => placement.teleport(M::pose(&state)),
            _ if world.any_reshaped() => {
                if let Some((body, point)) = M::footing(&state)
                    && let Some(ground) = world.entity(body).and_then(|it| grounds.get(it).ok())
                    && let Some(carried) = ground.rescaled(point)
                {
                    M::shift(&mut state, carried - point);
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn step<M: Mover>(
    world: AnyupQuery,
    scratch: Local<Parallel<Scratch>>,
    mut movers: Query<(&M, &mut M::State, &mut M::Controls), Without<Paused>>,
) {
    /// Fewer movers than this step sooner than another thread wakes.
    const LEAST_BATCH: usize = 32;
    let context = world.context();
    let batches = BatchingStrategy::new().min_batch_size(LEAST_BATCH);
    movers.par_iter_mut().batching_strategy(batches).for_each_init(
        || scratch.borrow_local_mut(),
        |scratch, (mover, mut state, mut controls)| {
            mover.step(&mut state, &mut controls, &context, scratch);
        },
    );
}

pub(crate) fn place<M: Mover>(
    mut movers: Query<(&M::State, &mut Placement), (With<M>, Without<Paused>)>,
) {
    for (state, mut placement) in &mut movers {
        placement.move_to(M::pose(state));
    }
}

/// Writes the messages in the order of the movers' ids, which a query's order is not.
pub(crate) fn report<M: Mover>(
    world: AnyupQuery,
    movers: Query<(Entity, &StableId, &M, &M::State), Without<Paused>>,
    mut eventful: Local<Vec<(StableId, Option<M::Message>, Option<Push>)>>,
    mut messages: MessageWriter<M::Message>,
    mut pushes: MessageWriter<Push>,
) {
    for (entity, &id, mover, state) in &movers {
        let message = M::message(entity, state);
        let push = mover.pressure(state).and_then(|Pressure { impact, mass }| {
            let Impact { body, point, normal, speed, .. } = impact;
            let ground = world.entity(body)?;
            Some(Push { mover: entity, ground, point, direction: -normal, speed, mass })
        });
        if message.is_some() || push.is_some() {
            eventful.push((id, message, push));
        }
    }
    eventful.sort_unstable_by_key(|(id, ..)| *id);
    for (_, message, push) in eventful.drain(..) {
        messages.write_batch(message);
        pushes.write_batch(push);
    }
}

/// Runs once a frame.
pub(crate) fn see_presses<M: Mover>(mut controls: Query<&mut M::Controls, Without<Paused>>) {
    for mut controls in &mut controls {
        M::latches(controls.bypass_change_detection()).for_each(|(latch, down)| latch.see(down));
    }
}

/// Forgets each press that no tick took.
pub(crate) fn forget_presses<M: Mover>(mut controls: Query<&mut M::Controls>) {
    for mut controls in &mut controls {
        M::latches(controls.bypass_change_detection()).for_each(|(latch, _)| latch.forget_press());
    }
}
