//! Gather every pickup, reach a goal, and board the ship that waits there.

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneGoal, ScenePickup, SpawnedScene};

use super::{Flourish, FlourishKind};
use crate::notice::Notice;
use crate::player::{Player, Possess};
use crate::stage::Started;

/// How far the game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// There are stars left.
    #[default]
    Gathering,
    /// The goal is open.
    Homing,
    /// The ship has been boarded.
    Racing,
    /// There is nothing left to do.
    Done,
}

/// What there is to do in the open scene.
#[derive(Resource, Default)]
pub struct Quest {
    phase: Phase,
    stars: usize,
    gathered: usize,
    /// The racer that is boarded at the goal, and the race that waits for it.
    ship: Option<(Entity, Race)>,
}

impl Quest {
    /// How far the game has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many stars have been gathered.
    pub fn gathered(&self) -> usize {
        self.gathered
    }

    pub(super) fn has_stars(&self) -> bool {
        self.stars > 0
    }

    pub(crate) fn score(&self) -> Option<String> {
        match self.phase {
            Phase::Homing if self.ship.is_some() => Some("find your ship".into()),
            Phase::Homing => Some("find the goal".into()),
            Phase::Racing => None,
            _ => self.has_stars().then(|| format!("stars {} of {}", self.gathered, self.stars)),
        }
    }
}

pub(super) fn begin(
    _: On<Started>,
    mut commands: Commands,
    (scene, race): (Res<SpawnedScene>, Option<Res<Race>>),
    on_foot: Query<(), (With<Player>, With<Walker>)>,
    mut notice: ResMut<Notice>,
) {
    let own_racer = scene.movers.iter().position(|mover| mover.player && mover.racer().is_some());
    let ship = own_racer.filter(|_| !on_foot.is_empty() && !scene.goals.is_empty());
    let ship = ship.map(|index| scene.mover_entities()[index]).zip(race.as_deref().cloned());
    if let Some((ship, _)) = ship {
        commands.remove_resource::<Race>();
        commands.entity(ship).insert((Paused, Visibility::Hidden));
        notice.tell("Gather the stars, and mind the yaks. Jump at a planet to fall onto it.");
    }
    let phase = match (scene.pickups.len(), scene.goals.len()) {
        (0, 0) => Phase::Done,
        (0, _) => Phase::Homing,
        _ => Phase::Gathering,
    };
    commands.insert_resource(Quest { phase, stars: scene.pickups.len(), gathered: 0, ship });
}

pub(super) fn gather(
    mut commands: Commands,
    scene: Res<SpawnedScene>,
    player: Single<(Entity, &Transform), With<Player>>,
    stars: Query<(Entity, &Trigger, &Transform), With<ScenePickup>>,
    (mut quest, mut notice): (ResMut<Quest>, ResMut<Notice>),
) {
    let (player, body) = *player;
    for (star, _, place) in stars.iter().filter(|(_, trigger, _)| holds(trigger, player)) {
        commands.entity(star).despawn();
        commands.write_message(Flourish {
            kind: FlourishKind::Star,
            position: place.translation,
            up: *body.up(),
        });
        quest.gathered += 1;
        if quest.gathered == quest.stars {
            quest.phase = if scene.goals.is_empty() { Phase::Done } else { Phase::Homing };
            notice.tell("That is every star!");
        }
    }
}

pub(super) fn board(
    mut commands: Commands,
    player: Single<Entity, With<Player>>,
    goals: Query<(Entity, &Trigger), With<SceneGoal>>,
    (mut quest, mut notice): (ResMut<Quest>, ResMut<Notice>),
) {
    let Some((goal, _)) = goals.iter().find(|(_, trigger)| holds(trigger, *player)) else { return };
    match quest.phase {
        Phase::Gathering => {
            notice.tell(format!("Stars still to find: {}", quest.stars - quest.gathered))
        }
        Phase::Homing => {
            let Some((ship, race)) = quest.ship.take() else {
                quest.phase = Phase::Done;
                return notice.tell("You have reached the goal!");
            };
            quest.phase = Phase::Racing;
            notice.tell("All aboard!");
            commands.entity(goal).despawn();
            commands.entity(*player).insert((Paused, Visibility::Hidden));
            commands.entity(ship).remove::<Paused>().insert(Visibility::Inherited);
            commands.insert_resource(race);
            commands.queue(Possess(ship));
        }
        Phase::Racing | Phase::Done => {}
    }
}

pub(super) fn finish(
    race: If<Res<Race>>,
    player: Single<Entity, With<Player>>,
    mut quest: ResMut<Quest>,
) {
    let finish_time = race.standing(*player).and_then(|standing| standing.finish_time);
    if quest.phase == Phase::Racing && finish_time.is_some() {
        quest.phase = Phase::Done;
    }
}

fn holds(trigger: &Trigger, mover: Entity) -> bool {
    trigger.movers().any(|inside| inside == mover)
}
