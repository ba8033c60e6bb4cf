//! Plays the quest for `--demo`: the nearest star each time, and then the goal.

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

#[derive(Component)]
pub(super) struct Seeking {
    /// The star or goal that it is on its way to. That is kept until it is gone, because the
    /// nearest in a straight line changes on the way round a planet.
    mark: Option<Entity>,
    /// Where it started. It goes back there from a dead end, and tries again.
    home: Vec3,
    is_going_home: bool,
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
        let home = player.1.position();
        let seeking = Seeking { mark: None, home, is_going_home: false, spent: 0.0 };
        commands.entity(player.0).insert((Agent::go_to(home).with_distance(NEAR), seeking));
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
    let is_home = seeking.is_going_home && walker.position().distance(seeking.home) < 2.0;
    if is_home || seeking.spent > PATIENCE {
        (seeking.is_going_home, seeking.mark, seeking.spent) = (!seeking.is_going_home, None, 0.0);
    }
    if seeking.is_going_home {
        agent.errand = Errand::GoTo(seeking.home);
        return;
    }
    let order = |(_, place, is_goal): &(Entity, &Transform, bool)| {
        (*is_goal, place.translation.distance(walker.position()).to_bits())
    };
    let kept = seeking.mark.and_then(|mark| marks.get(mark).ok());
    if let Some((mark, place, _)) = kept.or_else(|| marks.iter().min_by_key(order)) {
        if seeking.mark.replace(mark) != Some(mark) {
            seeking.spent = 0.0;
        }
        agent.errand = Errand::GoTo(place.translation);
    }
}
