//! Saving a simulation, and going back to it.

use anyup::glam::Vec3;
use anyup::grass::{Cuts, Lawn};
use anyup::race::Race;
use serde::{Deserialize, Serialize};

use super::actor::Kind;
use super::racing::RacingState;
use super::walking::WalkingState;
use super::{Actor, Digest, Simulation, Touch};
use crate::error::{ErrorKind, Place, Result};
use crate::read::check_format;

/// All that the later ticks of a simulation depend on: its movers with their cameras and AI, the
/// race, goals and pickups, and what is cut of the grass. How blades lean is left out, because it
/// affects nothing and fades in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    ticks: u64,
    actors: Vec<State>,
    race: Option<Race>,
    cuts: Vec<Cuts>,
    goals: Vec<Option<Touch>>,
    pickups: Vec<Option<Touch>>,
}

impl Snapshot {
    /// The version of its serialised form.
    pub const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Walker(Box<WalkingState>),
    Racer(Box<RacingState>),
}

impl Simulation {
    /// Its state at the end of the last tick.
    pub fn snapshot(&self) -> Snapshot {
        let state = |actor: &Actor| match &actor.kind {
            Kind::Walker(walking) => State::Walker(walking.state.into()),
            Kind::Racer(racing) => State::Racer(racing.state.into()),
        };
        Snapshot {
            version: Snapshot::VERSION,
            ticks: self.ticks,
            actors: self.actors.iter().map(state).collect(),
            race: self.race.clone(),
            cuts: self.lawns().map(Lawn::cuts).collect(),
            goals: self.goals.clone(),
            pickups: self.pickups.clone(),
        }
    }

    /// Goes back, or forward, to a snapshot of the same scene. One of another scene is refused,
    /// and changes nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        check_format(snapshot.version, Snapshot::VERSION, &Place::default())?;
        let foreign =
            || Place::default().error(ErrorKind::BadValue, "the snapshot is of another scene");
        if !self.fits(snapshot) {
            return Err(foreign());
        }
        let own: Vec<Cuts> = self.lawns().map(Lawn::cuts).collect();
        if !self.restore_cuts(&snapshot.cuts) {
            self.restore_cuts(&own);
            return Err(foreign());
        }
        for (actor, state) in self.actors.iter_mut().zip(&snapshot.actors) {
            actor.pinned = None;
            match (&mut actor.kind, state) {
                (Kind::Walker(walking), State::Walker(state)) => walking.state = **state,
                (Kind::Racer(racing), State::Racer(state)) => racing.state = **state,
                _ => {}
            }
        }
        self.ticks = snapshot.ticks;
        self.race.clone_from(&snapshot.race);
        self.goals.clone_from(&snapshot.goals);
        self.pickups.clone_from(&snapshot.pickups);
        self.world.move_to(self.ticks.saturating_sub(1));
        for (object, lawn) in &mut self.lawns {
            lawn.set_pose(
                self.scene.objects[*object].trajectory.pose_at(self.ticks as f64 / self.scene.hz),
            );
        }
        Ok(())
    }

    /// A hash of every bit of its movers, the race, goals, pickups and blades. Cameras and AI
    /// count only through what they made the movers do.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(&(self.ticks, &self.race, &self.goals, &self.pickups));
        self.actors.iter().for_each(|actor| digest.add(&(actor.walker(), actor.racer())));
        for blade in self.lawns().flat_map(Lawn::blades) {
            digest.add_vectors([blade.root, blade.direction, Vec3::splat(blade.height)]);
        }
        digest.finish()
    }

    fn fits(&self, snapshot: &Snapshot) -> bool {
        let walkers = self.actors.iter().map(|actor| actor.walker().is_some());
        walkers.eq(snapshot.actors.iter().map(|state| matches!(state, State::Walker(_))))
            && self.race.is_some() == snapshot.race.is_some()
            && [self.lawns.len(), self.goals.len(), self.pickups.len()]
                == [snapshot.cuts.len(), snapshot.goals.len(), snapshot.pickups.len()]
    }

    fn restore_cuts(&mut self, cuts: &[Cuts]) -> bool {
        self.lawns.iter_mut().zip(cuts).all(|((_, lawn), cuts)| lawn.restore(cuts).is_ok())
    }
}
