//! Playing a recording in a scene that may have changed since.

use std::collections::HashMap;
use std::fmt;

use anyup::frame::Pose;
use anyup::glam::Vec3;

use super::{Recording, Take};
use crate::run::{Input, Simulation};
use crate::scene::{Action, Scene};

/// A way in which a replay is not what was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The ground, the fields or the movers' settings differ.
    Level,
    /// The scene has no mover of this name.
    Missing(String),
    /// The level is the same, but the same input took a mover elsewhere.
    Simulation {
        /// The version of anyup that made the recording.
        made_by: String,
        /// Whether the level is surely the same. Version 1 leaves some settings out of its
        /// fingerprint, such as `gravity_smoothing` and `crease_angle`.
        is_certain: bool,
    },
    /// A mover's input stopped giving its recorded poses, so it follows those instead.
    Strayed {
        /// Its name.
        mover: String,
        /// When.
        seconds: f64,
    },
}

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
/// [`input`](Self::input) and [`actions`](Self::actions) before a tick, and for its
/// [`correction`](Self::correction) after.
#[derive(Clone, Debug)]
pub struct Replay {
    recording: Recording,
    /// The scene's ticks per second.
    hz: f64,
    /// In step with the scene's movers.
    roles: Vec<Option<Role>>,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug)]
struct Role {
    take: usize,
    strayed: bool,
}

impl Replay {
    /// Casts the movers of `scene`.
    pub fn new(recording: Recording, scene: &Scene) -> Self {
        let mut takes: HashMap<&str, usize> =
            recording.takes().iter().map(Take::name).zip(0..).collect();
        let role =
            |name: &String| takes.remove(name.as_str()).map(|take| Role { take, strayed: false });
        let roles = scene.movers.iter().map(|mover| &mover.name).map(role).collect();
        let missing =
            recording.takes().iter().map(Take::name).filter(|name| takes.contains_key(name));
        let level = (!recording.is_of(scene)).then_some(Change::Level);
        let changes =
            level.into_iter().chain(missing.map(|name| Change::Missing(name.into()))).collect();
        Self { recording, hz: scene.hz, roles, changes }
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
        let (tick, movers) = (simulation.ticks(), simulation.actors().len());
        for mover in 0..movers {
            simulation.control(mover, self.input(mover, tick));
            self.actions(mover, tick).for_each(|action| simulation.act(mover, action));
        }
        simulation.step();
        for mover in 0..movers {
            if let Some(right) = self.correction(mover, tick, simulation.actors()[mover].pose()) {
                simulation.pin(mover, right.pose, right.velocity);
            }
        }
    }

    /// The input of one of the scene's movers in `tick`, if it was recorded.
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

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => write!(formatter, "the level has changed since this was recorded"),
            Self::Missing(name) => {
                write!(formatter, "the scene has no mover called {name:?} to play")
            }
            Self::Simulation { made_by, is_certain } => {
                let doubt =
                    ", or else a setting of a mesh or a field that so old a recording omits";
                let doubt = if *is_certain { "" } else { doubt };
                write!(
                    formatter,
                    "the simulation has changed since anyup {made_by} recorded this{doubt}"
                )
            }
            Self::Strayed { mover, seconds } => write!(
                formatter,
                "{mover:?} strays from its recording at {seconds:.2} s, \
                and follows its recorded poses from there"
            ),
        }
    }
}
