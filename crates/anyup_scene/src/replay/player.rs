//! Playing a recording in a scene that may have changed since.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::world::Edit;

use super::{Change, Recording, Take};
use crate::run::{Input, Simulation};
use crate::scene::{Action, Scene};

/// Where a mover that has strayed should be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Correction {
    /// Its recorded pose.
    pub pose: Pose,
    /// Its mean velocity over that tick of the recording, in m/s.
    pub velocity: Vec3,
}

/// Drives each mover of a scene by the take of its name, until that ends.
///
/// [`step`](Self::step) does it all for a [`Simulation`]. Another engine asks for each mover's
/// [`input`](Self::input) and [`actions`](Self::actions) and for the world's
/// [`edits`](Self::edits) before a tick, and for each mover's [`correction`](Self::correction)
/// after. A mover is known by its [`role`](Self::role).
#[derive(Clone, Debug)]
pub struct Replay {
    recording: Recording,
    /// The scene's ticks per second.
    hz: f64,
    /// In step with the scene's movers, and then those that the game added.
    roles: Vec<Option<Assignment>>,
    /// For each take, an index into `roles`.
    role_of_take: Vec<Option<usize>>,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug)]
struct Assignment {
    take: usize,
    strayed: bool,
}

impl Replay {
    /// Matches each mover of `scene` to the take of its name.
    pub fn new(recording: Recording, scene: &Scene) -> Self {
        let (takes, at_start) = (recording.takes(), recording.header().movers.len());
        let (mut roles, mut role_of_take) = (Vec::new(), vec![None; takes.len()]);
        let of_scene = scene.movers.iter().map(|mover| recording.take_of(&mover.name));
        for take in of_scene.chain((at_start..takes.len()).map(Some)) {
            let take = take.filter(|&take| role_of_take[take].is_none());
            take.into_iter().for_each(|take| role_of_take[take] = Some(roles.len()));
            roles.push(take.map(|take| Assignment { take, strayed: false }));
        }
        let missing = takes.iter().zip(&role_of_take).filter(|(_, role)| role.is_none());
        let missing = missing.map(|(take, _)| Change::Missing(take.name().into()));
        let changes =
            (!recording.is_of(scene)).then_some(Change::Level).into_iter().chain(missing).collect();
        Self { recording, hz: scene.hz, roles, role_of_take, changes }
    }

    /// The number by which the mover of this `name` is asked about, if it was recorded. For one of
    /// the scene's own movers, that is its index there.
    pub fn role(&self, name: &str) -> Option<usize> {
        self.role_of_take[self.recording.take_of(name)?]
    }

    /// What it plays.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// What has been found to differ so far, in the order of finding.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter()
    }

    /// Runs one tick of a simulation of its scene.
    pub fn step(&mut self, simulation: &mut Simulation) {
        let tick = simulation.ticks();
        (0..simulation.actors().len()).for_each(|actor| self.direct(actor, tick, simulation));
        for edit in self.edits(tick) {
            if matches!(edit, Edit::StepTo { .. }) {
                simulation.play_scripts();
            }
            let known = simulation.actors().len();
            // In a level that has changed, an edit may no longer fit. The poses then stand in.
            _ = simulation.world_mut().apply(edit);
            (known..simulation.actors().len()).for_each(|new| self.direct(new, tick, simulation));
        }
        simulation.step();
        for index in 0..simulation.actors().len() {
            let actor = &simulation.actors()[index];
            let right =
                self.role(actor.name()).and_then(|it| self.correction(it, tick, actor.pose()));
            if let Some(Correction { pose, velocity }) = right {
                simulation.pin(index, pose, velocity);
            }
        }
    }

    /// What the game did to the world for `tick`, in order.
    pub fn edits(&self, tick: u64) -> impl Iterator<Item = Edit> {
        let ticks = self.recorded_tick(tick)..self.recorded_tick(tick + 1);
        ticks.flat_map(|tick| self.recording.edits(tick)).map(|edit| match edit {
            Edit::StepTo { stage, .. } => Edit::StepTo { stage, dt: self.hz.recip() as f32 },
            edit => edit,
        })
    }

    /// The input of a mover in `tick`, if it was recorded.
    pub fn input(&self, mover: usize, tick: u64) -> Option<Input> {
        self.take(mover)?.input(self.recorded_tick(tick))
    }

    /// What is done to it in `tick`.
    pub fn actions(&self, mover: usize, tick: u64) -> impl Iterator<Item = Action> {
        let ticks = self.recorded_tick(tick)..self.recorded_tick(tick + 1);
        self.take(mover)
            .into_iter()
            .flat_map(move |take| ticks.clone().flat_map(|tick| take.actions(tick)))
    }

    /// Where to put a mover that ended `tick` at `pose`, if it has strayed from its recording.
    pub fn correction(&mut self, mover: usize, tick: u64, pose: Pose) -> Option<Correction> {
        let recorded = self.pose(mover, tick)?;
        let role = self.roles[mover].as_mut()?;
        if !role.strayed && pose != recorded {
            role.strayed = true;
            if self.changes.is_empty() {
                self.changes.push(Change::Simulation {
                    made_by: self.recording.made_by().into(),
                    is_certain: self.recording.has_details(),
                });
            }
            let mover = self.recording.takes()[role.take].name().into();
            self.changes.push(Change::Strayed { mover, seconds: (tick + 1) as f64 / self.hz });
        }
        role.strayed.then(|| {
            let before = tick.checked_sub(1).and_then(|last| self.pose(mover, last));
            let travel = recorded.position - before.unwrap_or(recorded).position;
            Correction { pose: recorded, velocity: travel * self.hz as f32 }
        })
    }

    /// Gives one of a simulation's actors its input and actions for `tick`.
    fn direct(&self, actor: usize, tick: u64, simulation: &mut Simulation) {
        if let Some(mover) = self.role(simulation.actors()[actor].name()) {
            simulation.control(actor, self.input(mover, tick));
            self.actions(mover, tick).for_each(|action| simulation.act(actor, action));
        }
    }

    fn take(&self, mover: usize) -> Option<&Take> {
        Some(&self.recording.takes()[self.roles.get(mover).copied()??.take])
    }

    fn pose(&self, mover: usize, tick: u64) -> Option<Pose> {
        let take = self.take(mover).filter(|take| self.recorded_tick(tick) < take.ticks())?;
        take.pose_after((tick + 1) as f64 * (self.recording.hz() / self.hz))
    }

    fn recorded_tick(&self, tick: u64) -> u64 {
        (tick as f64 * (self.recording.hz() / self.hz)) as u64
    }
}
