//! A few seconds of one real ship, coasting.

use anyup::Scratch;
use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::racer::RacerInput;

use super::line::Line;
use crate::check::level::TestLevel;
use crate::check::repro::ReproScene;
use crate::{Mover, RacerSetup, Setup};

/// How long a trial lasts, in seconds.
const SECONDS: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// The point of the deck that it starts over.
    point: Vec3,
    frame: Frame,
    /// In m/s.
    speed: f32,
}

pub(super) struct Run {
    pub(super) trial: Trial,
    pub(super) trail: Vec<Vec3>,
    /// Whether it hit something or lost the deck within a few lengths of its start.
    pub(super) is_jolted: bool,
    /// Whether it flew for longer than a hop.
    pub(super) is_lost: bool,
}

impl Trial {
    pub(super) fn new(point: Vec3, frame: Frame, speed: f32) -> Self {
        Self { point, frame, speed }
    }

    pub(super) fn run(self, line: &Line) -> Run {
        /// In seconds.
        const HOP: f32 = 0.5;
        let (start, context, config) = (self.center(line), line.world.context(), &line.config);
        let mut ship = self.setup(line).start(start, self.frame.forward(), &context);
        let mut run = Run { trial: self, trail: vec![start], is_jolted: false, is_lost: false };
        let mut scratch = Scratch::default();
        for _ in 0..(SECONDS / context.dt) as u32 {
            let is_near = ship.position().distance(start) < 8.0 * config.radius;
            let events = ship.step(config, RacerInput::default(), &context, &mut scratch);
            run.is_jolted |= is_near && (events.pushed.is_some() || events.left_ground);
            run.is_lost |= ship.air_time() > HOP;
            run.trail.push(ship.position());
        }
        run
    }

    pub(super) fn replay(self, line: &Line, level: &TestLevel) -> ReproScene {
        let ship = Mover::new("", self.center(line), Setup::Racer(self.setup(line)));
        let rules = level.scene.race.with_grid(false).with_countdown(0.0).with_respawn(false);
        ReproScene::of(Mover { facing: self.frame.forward(), ..ship }, ReproScene::GLIMPSE, level)
            .in_race(rules)
    }

    fn center(self, line: &Line) -> Vec3 {
        self.point + self.frame.up() * line.config.hover_height
    }

    fn setup(self, line: &Line) -> RacerSetup {
        RacerSetup {
            config: line.config,
            up: self.frame.up(),
            start_speed: self.speed,
            ..RacerSetup::default()
        }
    }
}
