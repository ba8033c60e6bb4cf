//! One ship as the race knows it: where it is on the route, and whether it must be put back.

mod corridor;
mod locate;
mod lost;
mod pit;
mod progress;
mod respawn;

pub(super) use locate::RouteMatch;
pub(super) use progress::Verdict;
pub(super) use respawn::is_taken;

use glam::Vec3;

use super::scout::{Scout, Ship, Spot};
use super::{Location, Standing};
use crate::frame::Frame;

/// How long a ship drives against the route before it is told so, in seconds.
const WRONG_WAY_AFTER: f32 = 0.5;

/// A ship as the race knows it. Vectors are in the space of the route's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entrant {
    /// Its progress, like every progress in here, leaves out the `folded` laps.
    pub(super) standing: Standing,
    /// Whole laps, in metres, that are kept apart so that a long race loses no precision.
    pub(super) folded: f64,
    /// When its present lap began, in seconds from the start signal.
    pub(super) lap_start: f64,
    /// Its progress within one lap.
    pub(super) distance: f32,
    pub(super) branch: Option<u32>,
    /// How far to the right of the route it is, in metres.
    pub(super) offset: f32,
    /// Its speed along the route, in m/s.
    pub(super) pace: f32,
    /// The last progress at which its own up was that of the route's deck.
    pub(super) spot: Spot,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    pub(super) radius: f32,
    pub(super) foothold: Foothold,
    pub(super) corridor_state: CorridorState,
    /// The corridor where it was last measured.
    pub(super) corridor: Option<Corridor>,
    /// Whether it has driven all of its present lap.
    pub(super) lap_is_whole: bool,
    /// The seconds that its cuts of an open route add to its time.
    pub(super) penalty: f32,
    pub(super) was_grounded: bool,
    /// Whether its reset button was down in the last tick.
    pub(super) was_asking: bool,
    pub(super) seconds_backward: f32,
    pub(super) seconds_stranded: Option<f32>,
}

/// Where a ship last held the track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Foothold {
    pub(super) progress: f32,
    pub(super) position: Vec3,
    pub(super) frame: Frame,
}

/// Whether a ship keeps to the corridor round the route. `left_at` is its progress as it left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CorridorState {
    Inside,
    /// It is outside, where its progress grows by no more than the distance that it drives.
    Outside {
        left_at: f32,
    },
    /// It is further along the route than it has driven, and its progress has stood still for
    /// `seconds`.
    Cutting {
        left_at: f32,
        seconds: f32,
    },
}

/// How far from a bare route its deck reaches at some progress, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Corridor {
    pub(super) progress: f32,
    pub(super) left: f32,
    pub(super) right: f32,
}

impl Entrant {
    /// A ship that is at the progress of its `standing`, on the way of the `scout`.
    pub(super) fn new(standing: Standing, ship: Ship, scout: Scout) -> Self {
        let (progress, Ship { position, frame, velocity, .. }) = (standing.progress, ship);
        let mut entrant = Self {
            standing: Standing { wrong_way: false, ..standing },
            folded: 0.0,
            lap_start: standing.lap_start.into(),
            distance: 0.0,
            branch: scout.way.branch(),
            offset: 0.0,
            pace: 0.0,
            spot: Spot { distance: progress, up: frame.up() },
            position,
            velocity,
            radius: scout.config.radius,
            foothold: Foothold { progress, position, frame },
            corridor_state: CorridorState::Inside,
            corridor: None,
            lap_is_whole: true,
            penalty: 0.0,
            was_grounded: true,
            was_asking: false,
            seconds_backward: 0.0,
            seconds_stranded: None,
        };
        entrant.measure(ship, scout);
        entrant
    }

    /// Starts to follow it afresh from `progress`, on the way of the `scout`.
    pub(super) fn restart(&mut self, progress: f32, ship: Ship, scout: Scout) {
        let fresh = Self::new(Standing { progress, ..self.standing }, ship, scout);
        let Self { folded, lap_start, lap_is_whole, penalty, was_asking, .. } = *self;
        *self = Self { folded, lap_start, lap_is_whole, penalty, was_asking, ..fresh };
    }

    /// Its progress over all laps, in metres.
    pub(super) fn total_progress(&self) -> f64 {
        self.folded + f64::from(self.standing.progress)
    }

    /// The progress that it has here when its total is `metres`.
    pub(super) fn progress_at(&self, metres: f64) -> f32 {
        (metres - self.folded) as f32
    }

    /// Moves whole laps of this `length` from its progress to `folded`, once that has grown long.
    pub(super) fn fold(&mut self, length: f32) {
        /// Up to this many metres, an `f32` has steps of 4 mm.
        const LONGEST: f32 = 65_000.0;
        if self.standing.progress.abs() < LONGEST {
            return;
        }
        let laps = (self.standing.progress / length).trunc();
        self.folded += f64::from(laps) * f64::from(length);
        let metres = -laps * length;
        self.standing.progress += metres;
        self.spot.distance += metres;
        self.foothold.progress += metres;
        if let CorridorState::Outside { left_at } | CorridorState::Cutting { left_at, .. } =
            &mut self.corridor_state
        {
            *left_at += metres;
        }
    }

    pub(super) fn location(&self) -> Location {
        let off_course = matches!(self.corridor_state, CorridorState::Cutting { .. });
        let Self { distance, offset, branch, penalty, .. } = *self;
        Location { distance, offset, branch, off_course, penalty }
    }

    /// Its [`spot`](Self::spot), as a distance on the way of the `scout`.
    pub(super) fn spot_on(&self, scout: Scout) -> Spot {
        Spot { distance: scout.way.distance(self.spot.distance), ..self.spot }
    }

    fn measure(&mut self, ship: Ship, scout: Scout) {
        let (progress, scout) = (self.standing.progress, scout.on(self.branch));
        let distance = scout.way.distance(progress);
        self.branch = self.branch.filter(|_| scout.way.fork_behind(progress).is_some());
        self.distance = scout.way.main().wrap(progress);
        (self.position, self.velocity) = (ship.position, ship.velocity);
        self.radius = scout.config.radius;
        self.offset = scout.offset(ship.position, ship.frame.up(), distance);
        self.pace = ship.velocity.dot(scout.route.direction(distance));
    }

    fn watch_direction(&mut self, ship: Ship, scout: Scout) {
        /// Slower than this, in m/s, it is neither going the wrong way nor the right one.
        const CRAWL: f32 = 0.5;
        let scout = scout.on(self.branch);
        let along = scout.route.direction(scout.way.distance(self.standing.progress));
        if self.pace < -CRAWL {
            self.seconds_backward += scout.context.dt;
        } else if self.pace > CRAWL || ship.frame.forward().dot(along) > 0.0 {
            self.seconds_backward = 0.0;
        }
        self.standing.wrong_way = self.seconds_backward >= WRONG_WAY_AFTER;
    }
}
