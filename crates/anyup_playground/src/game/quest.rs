//! Gather every pickup, reach a goal, and board the ship that waits there.

use anyup::world::Edit;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{Edits, SceneGoal, SceneId, ScenePickup, SpawnedScene};

use super::burst::{Burst, BurstKind};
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
    /// The racer that is boarded at the goal. Its race waits for that.
    ship: Option<(Entity, SceneId)>,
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
    (scene, mut edits): (Res<SpawnedScene>, ResMut<Edits>),
    ids: Query<&SceneId>,
    on_foot: Query<(), (With<Player>, With<Walker>)>,
    mut notice: ResMut<Notice>,
) {
    let own_racer = scene.movers.iter().position(|mover| mover.player && mover.racer().is_some());
    let ship = own_racer.filter(|_| !on_foot.is_empty() && !scene.goals.is_empty());
    let ship = ship.map(|index| scene.mover_entities()[index]).filter(|_| edits.race().is_some());
    let ship = ship.and_then(|ship| Some((ship, *ids.get(ship).ok()?)));
    if let Some((ship, id)) = ship {
        hold_race(&mut edits, id, true);
        commands.entity(ship).insert(Visibility::Hidden);
        notice.tell("Gather the stars, and mind the yaks. Jump at a planet to fall onto it.");
    }
    let phase = match (scene.pickups.len(), scene.goals.len()) {
        (0, 0) => Phase::Done,
        (0, _) => Phase::Homing,
        _ => Phase::Gathering,
    };
    commands.insert_resource(Quest { phase, stars: scene.pickups.len(), gathered: 0, ship });
}

/// Stops the race and the player's `ship`, or lets them go.
fn hold_race(edits: &mut Edits, ship: SceneId, held: bool) {
    edits.race().into_iter().chain([ship.0]).for_each(|id| edits.push(Edit::Paused(id, held)));
}

pub(super) fn gather(
    mut commands: Commands,
    (scene, mut edits): (Res<SpawnedScene>, ResMut<Edits>),
    mut reached: MessageReader<TriggerReached>,
    (stars, bodies): (Query<(&SceneId, &Transform), With<ScenePickup>>, Query<&Transform>),
    (mut quest, mut notice): (ResMut<Quest>, ResMut<Notice>),
) {
    for taken in reached.read() {
        let (Ok((star, place)), Ok(body)) = (stars.get(taken.trigger), bodies.get(taken.mover))
        else {
            continue;
        };
        edits.push(Edit::Remove(star.0));
        commands.write_message(Burst {
            kind: BurstKind::Star,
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
    player: Single<(Entity, &SceneId), With<Player>>,
    goals: Query<(&SceneId, &Trigger), With<SceneGoal>>,
    (mut quest, mut notice, mut edits): (ResMut<Quest>, ResMut<Notice>, ResMut<Edits>),
) {
    let (player, fox) = *player;
    let Some((goal, _)) = goals.iter().find(|(_, trigger)| holds(trigger, player)) else { return };
    match quest.phase {
        Phase::Gathering => {
            notice.tell(format!("Stars still to find: {}", quest.stars - quest.gathered))
        }
        Phase::Homing => {
            let Some((ship, id)) = quest.ship.take() else {
                quest.phase = Phase::Done;
                return notice.tell("You have reached the goal!");
            };
            quest.phase = Phase::Racing;
            notice.tell("All aboard!");
            edits.push(Edit::Remove(goal.0));
            edits.push(Edit::Paused(fox.0, true));
            hold_race(&mut edits, id, false);
            commands.entity(player).insert(Visibility::Hidden);
            commands.entity(ship).insert(Visibility::Inherited);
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
