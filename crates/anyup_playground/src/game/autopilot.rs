//! Plays the quest for `--demo`: the nearest star each time, and then the goal.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneGoal, ScenePickup, Script};

use crate::player::{Autoplay, Player};
use crate::stage::Started;

/// How near to a star's place on the ground the autopilot goes, in metres.
const NEAR: f32 = 0.3;

/// How long it tries for one place, in seconds. Standing still counts several times over.
const PATIENCE: f32 = 60.0;
const IDLING: f32 = 6.0;

#[derive(Component, Default)]
pub(super) struct Seeking {
    /// The star or goal that it is on its way to. That is kept until it is gone, because the
    /// nearest in a straight line changes on the way round a planet.
    mark: Option<Entity>,
    /// Where it set out for each mark. From a dead end it goes back to the first of these, and
    /// tries again from there; that place then waits for its next turn.
    trail: VecDeque<Vec3>,
    retreat: Option<Vec3>,
    /// How much of its patience it has used.
    spent: f32,
}

pub(super) fn engage(
    _: On<Started>,
    mut commands: Commands,
    autoplay: Res<Autoplay>,
    player: Single<(Entity, &WalkerState), (With<Player>, Without<Script>, Without<Agent>)>,
) {
    if *autoplay == Autoplay::Demo {
        let agent = Agent::go_to(player.1.position()).with_distance(NEAR);
        commands.entity(player.0).insert((agent, Seeking::default()));
    }
}

pub(super) fn seek(
    time: Res<Time>,
    seeker: Single<(&mut Agent, &mut Seeking, &WalkerState)>,
    marks: Query<(Entity, &Transform, Has<SceneGoal>), Or<(With<ScenePickup>, With<SceneGoal>)>>,
) {
    let (mut agent, mut seeking, walker) = seeker.into_inner();
    let is_idle = walker.velocity().length() < 0.1;
    seeking.spent += time.delta_secs() * if is_idle { IDLING } else { 1.0 };
    let here = walker.position();
    if seeking.retreat.is_some_and(|it| it.distance(here) < 2.0) || seeking.spent > PATIENCE {
        if seeking.retreat.take().is_none() {
            seeking.retreat = seeking.trail.pop_front();
        }
        (seeking.mark, seeking.spent) = (None, 0.0);
        // A new agent, since the old one may still be waiting for a route.
        *agent = Agent::go_to(here).with_distance(NEAR);
    }
    if let Some(place) = seeking.retreat {
        agent.errand = Errand::GoTo(place);
        return;
    }
    let order = |(_, place, is_goal): &(Entity, &Transform, bool)| {
        (*is_goal, place.translation.distance(walker.position()).to_bits())
    };
    let kept = seeking.mark.and_then(|mark| marks.get(mark).ok());
    if let Some((mark, place, _)) = kept.or_else(|| marks.iter().min_by_key(order)) {
        if seeking.mark.replace(mark) != Some(mark) {
            seeking.spent = 0.0;
            seeking.trail.push_back(here);
        }
        agent.errand = Errand::GoTo(place.translation);
    }
}
