//! A mover in a running simulation, of either kind.

use anyup::camera::View;
use anyup::crowd::Solid;
use anyup::frame::{Frame, Pose};
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::grass::Bender;
use anyup::nav::Status;
use anyup::race::RaceEvents;
use anyup::racer::{Racer, RacerEvents, RacerInput};
use anyup::walker::{Walker, WalkerEvents, WalkerInput};
use anyup::{Context, Scratch};
use serde::{Deserialize, Serialize};

use super::Tick;
use super::racing::Racing;
use super::walking::Walking;
use crate::scene::Action;

/// What a mover is asked in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// For a walker.
    Walker(WalkerInput),
    /// For a racer.
    Racer(RacerInput),
}

/// What happened to a mover in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Events {
    /// To a walker.
    Walker(WalkerEvents),
    /// To a racer, on the track and in the race.
    Racer(RacerEvents, RaceEvents),
}

/// One of a scene's movers as it runs.
#[derive(Clone, Debug)]
pub struct Actor {
    pub(super) kind: Kind,
    /// The input that takes the place of its own.
    pub(super) control: Option<Input>,
    /// Asked for from outside, for the next tick.
    pub(super) queued: Vec<Action>,
    actions: Vec<Action>,
    /// Where a recording says that it is, and its velocity there.
    pub(super) pinned: Option<(Pose, Vec3)>,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Walker(Box<Walking>),
    Racer(Box<Racing>),
}

impl Actor {
    /// Its state, if it is a walker.
    pub fn walker(&self) -> Option<&Walker> {
        if let Kind::Walker(walking) = &self.kind { Some(&walking.state.walker) } else { None }
    }

    /// Its state, if it is a racer.
    pub fn racer(&self) -> Option<&Racer> {
        if let Kind::Racer(racing) = &self.kind { Some(&racing.state.racer) } else { None }
    }

    /// A walker's feet or a racer's centre, and its rotation.
    pub fn pose(&self) -> Pose {
        match (self.pinned, &self.kind) {
            (Some((pose, _)), _) => pose,
            (_, Kind::Walker(walking)) => walking.state.walker.pose(),
            (_, Kind::Racer(racing)) => racing.state.racer.pose(),
        }
    }

    /// The position of its [`pose`](Self::pose), which takes less to work out.
    pub fn position(&self) -> Vec3 {
        match (self.pinned, &self.kind) {
            (Some((pose, _)), _) => pose.position,
            (_, Kind::Walker(walking)) => walking.state.walker.position(),
            (_, Kind::Racer(racing)) => racing.state.racer.position(),
        }
    }

    /// That of its [`position`](Self::position), in m/s.
    pub fn velocity(&self) -> Vec3 {
        match (self.pinned, &self.kind) {
            (Some((_, velocity)), _) => velocity,
            (_, Kind::Walker(walking)) => walking.state.walker.velocity() + walking.swing,
            (_, Kind::Racer(racing)) => racing.state.racer.velocity(),
        }
    }

    /// Whether it stands or hovers on something.
    pub fn is_grounded(&self) -> bool {
        self.walker().is_some_and(Walker::is_grounded)
            || self.racer().is_some_and(Racer::is_grounded)
    }

    /// What its camera shows.
    ///
    /// That needs a simulation made [`with_views`](super::Simulation::with_views).
    pub fn view(&self) -> View {
        match &self.kind {
            Kind::Walker(walking) => walking.state.viewpoint.view(),
            Kind::Racer(racing) => racing.state.camera.view(),
        }
    }

    /// How a walker's errand is going, if it has one.
    pub fn errand(&self) -> Option<Status> {
        let Kind::Walker(walking) = &self.kind else { return None };
        walking.setup.errand.as_ref().map(|_| walking.state.agent.status())
    }

    /// A racer's index in the [`race`](super::Simulation::race), if there is one.
    pub fn race_entry(&self) -> Option<usize> {
        if let Kind::Racer(racing) = &self.kind { racing.entry } else { None }
    }

    /// What it was asked in the last tick.
    pub fn input(&self) -> Input {
        match &self.kind {
            Kind::Walker(walking) => Input::Walker(walking.input),
            Kind::Racer(racing) => Input::Racer(racing.input),
        }
    }

    /// What was done to it in the last tick.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What happened to it in the last tick.
    pub fn events(&self) -> Events {
        match &self.kind {
            Kind::Walker(walking) => Events::Walker(walking.events),
            Kind::Racer(racing) => Events::Racer(racing.events, racing.race_events),
        }
    }

    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, control: None, queued: Vec::new(), actions: Vec::new(), pinned: None }
    }

    pub(super) fn step(&mut self, tick: &Tick, scratch: &mut Scratch) {
        self.pinned = None;
        self.actions.clear();
        self.actions.append(&mut self.queued);
        match (&mut self.kind, self.control) {
            (Kind::Walker(walking), Some(Input::Walker(input))) => {
                // Its errand is followed though overruled, so that its status stays true.
                walking.decide(tick);
                walking.step(input, &self.actions, &tick.context, scratch)
            }
            (Kind::Racer(racing), Some(Input::Racer(input))) => {
                racing.step(input, &self.actions, tick, scratch)
            }
            (Kind::Walker(walking), _) => {
                self.actions.extend(walking.setup.script.actions(tick.number, tick.hz));
                let input = walking.decide(tick);
                walking.step(input, &self.actions, &tick.context, scratch);
            }
            (Kind::Racer(racing), _) => {
                self.actions.extend(racing.setup.script.actions(tick.number, tick.hz));
                let input = racing.decide(tick);
                racing.step(input, &self.actions, tick, scratch);
            }
        }
    }

    pub(super) fn solid(&self) -> Option<Solid> {
        match &self.kind {
            Kind::Walker(walking) => walking.state.walker.solid(&walking.setup.config),
            Kind::Racer(racing) => racing.state.racer.solid(&racing.setup.config),
        }
    }

    pub(super) fn parted(&mut self, solid: &Solid, context: &Context, scratch: &mut Scratch) {
        match &mut self.kind {
            Kind::Walker(walking) => {
                walking.state.walker.parted(&walking.setup.config, solid, context, scratch)
            }
            Kind::Racer(racing) => {
                racing.state.racer.parted(&racing.setup.config, solid, context, scratch)
            }
        }
    }

    pub(super) fn bender(&self, dt: f32) -> Bender {
        match &self.kind {
            Kind::Walker(walking) => {
                walking.state.walker.bender(&walking.setup.config, &walking.before, dt)
            }
            Kind::Racer(racing) => {
                racing.state.racer.bender(&racing.setup.config, &racing.before, dt)
            }
        }
    }

    pub(super) fn capsule(&self) -> Capsule {
        match &self.kind {
            Kind::Walker(walking) => walking.state.walker.capsule(&walking.setup.config),
            Kind::Racer(racing) => racing.state.racer.capsule(&racing.setup.config),
        }
    }

    pub(super) fn film(&mut self, watched: bool, tick: u64, hz: f64, context: &Context) {
        match &mut self.kind {
            Kind::Walker(walking) if watched || walking.state.viewpoint.steers() => {
                walking.film(tick, hz, context)
            }
            Kind::Racer(racing) if watched => racing.film(context),
            _ => {}
        }
    }

    pub(super) fn pin(&mut self, pose: Pose, velocity: Vec3, context: &Context) {
        self.pinned = Some((pose, velocity));
        let frame = Frame::from_rotation(pose.rotation);
        match &mut self.kind {
            Kind::Walker(walking) => {
                let walker = &mut walking.state.walker;
                walker.teleport(pose.position, frame.forward(), &walking.setup.config, context);
                walker.set_velocity(velocity);
            }
            Kind::Racer(racing) => {
                racing.state.racer.teleport(pose.position, frame, &racing.setup.config, context);
                racing.state.racer.set_velocity(velocity);
            }
        }
    }
}
