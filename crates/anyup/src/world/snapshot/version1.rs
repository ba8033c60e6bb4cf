//! Version 1 of a snapshot: the states of a scene's movers, race, lawns, goals and pickups, each
//! in the scene's order.

use serde::{Deserialize, Serialize};

use super::{Entry, SavedPlan, SavedThing, Whole};
use crate::camera::{ChaseCamera, FollowCamera, FollowRig, Stick, View};
use crate::frame::Motion;
use crate::grass::Cuts;
use crate::nav::Agent;
use crate::race::{Driver, Race};
use crate::racer::Racer;
use crate::stored::{self, Lead};
use crate::walker::Walker;
use crate::world::actor::Role;
use crate::world::cameras::Rig;
use crate::world::stage::{Contest, Touch, TrajectoryPhase, Visits};
use crate::world::{Actor, Id, Result, TriggerRole, WorldError};

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    version: Lead<u32>,
    ticks: u64,
    actors: Vec<State>,
    race: Option<Race>,
    cuts: Vec<Cuts>,
    goals: Vec<Option<First>>,
    pickups: Vec<Option<First>>,
}

stored::version_1!(Version1, version: u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct States {
    ticks: u64,
    actors: Vec<State>,
    race: Option<Race>,
    cuts: Vec<Cuts>,
    goals: Vec<Option<First>>,
    pickups: Vec<Option<First>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Walker(Box<WalkingState>),
    Racer(Box<RacingState>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct WalkingState {
    walker: Walker,
    agent: Agent,
    viewpoint: Viewpoint,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Viewpoint {
    stick: Stick,
    camera: FollowCamera,
    view: View,
    steers: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RacingState {
    racer: Racer,
    driver: Driver,
    camera: ChaseCamera,
}

/// Who first reached a goal or a pickup, by its place among the movers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct First {
    mover: usize,
    seconds: f64,
}

impl From<Version1> for States {
    fn from(Version1 { ticks, actors, race, cuts, goals, pickups, .. }: Version1) -> Self {
        Self { ticks, actors, race, cuts, goals, pickups }
    }
}

impl States {
    /// A `world` that was built from the same scene, with these states in it.
    pub(super) fn over(&self, mut world: Whole) -> Result<Whole> {
        let movers: Vec<Id> = world
            .things
            .iter()
            .filter(|it| matches!(it.thing, SavedThing::Actor(_)))
            .map(|it| it.id)
            .collect();
        (world.clock, world.stage, world.visits) =
            (world.clock.after(self.ticks), None, Visits::default());
        let times =
            [world.clock.after(self.ticks.saturating_sub(1)).seconds(), world.clock.seconds()];
        let (mut cuts, mut goals, mut pickups) =
            (self.cuts.iter(), self.goals.iter(), self.pickups.iter());
        let mut race = self.race.clone();
        let state_of = |id: Id| self.actors.get(movers.binary_search(&id).ok()?);
        for Entry { id, thing, .. } in &mut world.things {
            match thing {
                SavedThing::Object { plan: SavedPlan::Shared(plan), placement, cuts: own } => {
                    placement.phase = TrajectoryPhase::default();
                    let [before, now] =
                        times.map(|seconds| plan.object.trajectory.pose_at(seconds));
                    placement.motion = Motion::new(before, now);
                    if let Some(own) = own {
                        **own = cuts.next().ok_or(WorldError::OtherLevel)?.clone();
                    }
                    let first = match plan.object.trigger.map(|trigger| trigger.role) {
                        Some(TriggerRole::Goal) => *goals.next().ok_or(WorldError::OtherLevel)?,
                        Some(TriggerRole::Pickup) => {
                            *pickups.next().ok_or(WorldError::OtherLevel)?
                        }
                        _ => None,
                    };
                    if let Some(First { mover, seconds }) = first {
                        let mover = *movers.get(mover).ok_or(WorldError::OtherLevel)?;
                        world.visits.firsts.insert(*id, Touch { mover, seconds });
                    }
                }
                SavedThing::Object { .. } => {}
                SavedThing::Actor(actor) => {
                    state_of(*id).and_then(|it| it.enter(actor)).ok_or(WorldError::OtherLevel)?
                }
                SavedThing::Camera(camera) => {
                    state_of(camera.target).map_or((), |it| it.aim(&mut camera.rig))
                }
                SavedThing::Race(entity) => {
                    let mut contest = Contest::new(
                        race.take().ok_or(WorldError::OtherLevel)?,
                        entity.contest.route.clone(),
                    );
                    let ships =
                        movers.iter().filter(|&&id| matches!(state_of(id), Some(State::Racer(_))));
                    ships.enumerate().for_each(|(index, &id)| contest.assign(index, id));
                    entity.contest = contest;
                }
            }
        }
        let left_over = cuts.len() + goals.len() + pickups.len() + race.iter().len();
        match left_over == 0 && movers.len() == self.actors.len() {
            true => Ok(world),
            false => Err(WorldError::OtherLevel),
        }
    }
}

impl State {
    /// Becomes the state of `actor`, if that is of its kind.
    fn enter(&self, actor: &mut Actor) -> Option<()> {
        match (self, &mut actor.role) {
            (Self::Walker(state), Role::Walker(unit, assignment)) => {
                (unit.running, unit.controls) = (state.walker.into(), Default::default());
                assignment.iter_mut().for_each(|it| it.agent = state.agent);
                actor.view = state.viewpoint.view;
            }
            (Self::Racer(state), Role::Racer(unit, entrant)) => {
                (unit.running, unit.controls) = (state.racer.into(), Default::default());
                entrant.driving.iter_mut().for_each(|it| it.driver = state.driver);
                actor.view = state.camera.view();
            }
            _ => return None,
        }
        (actor.queued, actor.pinned) = Default::default();
        Some(())
    }

    fn aim(&self, rig: &mut Rig) {
        match (self, rig) {
            (Self::Walker(state), Rig::Follow(_, rig)) => {
                let Viewpoint { stick, camera, view, .. } = state.viewpoint;
                *rig = FollowRig::resume(camera, stick, view, state.walker.up());
            }
            (Self::Racer(state), Rig::Chase(_, rig)) => *rig = state.camera.into(),
            _ => {}
        }
    }
}
