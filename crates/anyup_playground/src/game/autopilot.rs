//! Plays the quest for `--demo`: the nearest star each time, and then the goal.

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneGoal, ScenePickup, Script};

use crate::player::{Autoplay, Player};
use crate::stage::Started;

/// How near to a star's place on the ground the autopilot goes, in metres.
const NEAR: f32 = 0.3;

#[derive(Component, Default)]
pub(super) struct Seeking {
    /// The star or goal that it is on its way to. That is kept until it is gone, because the
    /// nearest in a straight line changes on the way round a planet.
    mark: Option<Entity>,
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
    seeker: Single<(&mut Agent, &mut Seeking, &WalkerState)>,
    marks: Query<(Entity, &Transform, Has<SceneGoal>), Or<(With<ScenePickup>, With<SceneGoal>)>>,
) {
    let (mut agent, mut seeking, walker) = seeker.into_inner();
    let order = |(_, place, is_goal): &(Entity, &Transform, bool)| {
        (*is_goal, place.translation.distance(walker.position()).to_bits())
    };
    let kept = seeking.mark.and_then(|mark| marks.get(mark).ok());
    if let Some((mark, place, _)) = kept.or_else(|| marks.iter().min_by_key(order)) {
        seeking.mark = Some(mark);
        agent.errand = Errand::GoTo(place.translation);
    }
}
