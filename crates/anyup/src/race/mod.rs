//! Races: a grid, a countdown, laps, ranks and respawning, and drivers to race against.
//!
//! A [`Race`] does not own its ships. It is shown each of them once a tick, after they have moved.
//!
//! ```
//! use anyup::race::{Driver, DriverConfig, Race, RaceConfig};
//! use anyup::racer::{Racer, RacerConfig};
//! use anyup::track::{Track, TrackConfig, TrackPoint};
//! use anyup::{Context, Scratch, frame::{Frame, Pose}, glam::Vec3, surface::Bodies};
//!
//! let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
//! let track = Track::new(&TrackConfig::default(), &corners.map(|at| TrackPoint::at(at * 99.0)))?;
//! let (route, mut bodies) = (track.route(), Bodies::default());
//! track.bodies(Pose::IDENTITY).for_each(|body| _ = bodies.add(body));
//! let gravity = Vec3::NEG_Y * 9.81;
//! let (context, mut scratch) = (Context::new(&bodies, &gravity, 1.0 / 60.0), Scratch::default());
//!
//! let (config, mut driver) = (RacerConfig::tight(), Driver::default());
//! let mut ship = Racer::new(Vec3::ZERO, Frame::default(), &config, &context);
//! let mut race = Race::new(RaceConfig::default().with_laps(1).with_grid(true));
//! let me = race.enter(route, &mut ship, &config, &context);
//! while !race.is_over() {
//!     let sight = race.sight(me, route);
//!     let input = driver.drive(&DriverConfig::default(), sight, &ship, &config, &context);
//!     ship.step(&config, race.allow(me, input), &context, &mut scratch);
//!     race.follow(me, route, &mut ship, &config, &context);
//!     race.end_tick(context.dt);
//! }
//! assert!(race.standing(me).finish_time.is_some_and(|seconds| seconds < 12.0));
//! # Ok::<(), anyup::track::TrackError>(())
//! ```

mod clock;
mod config;
mod driver;
mod edit;
mod entrant;
mod entrants;
mod grid;
mod laps;
mod scout;
mod standing;
mod start_line;
#[cfg(feature = "serde")]
mod stored;

pub use config::RaceConfig;
pub use driver::{Driver, DriverConfig};
pub use standing::{Location, RaceEvents, Standing};

use crate::Context;
use crate::racer::{Racer, RacerConfig, RacerInput};
use crate::track::Route;
use entrant::{Entrant, Verdict};
use entrants::Entrants;
use scout::Scout;
use start_line::StartLine;

/// The state of a race. A clone is a snapshot.
///
/// A ship is named by the index that [`enter`](Self::enter) gave it, until it
/// [leaves](Self::leave). Any other index is ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race {
    config: RaceConfig,
    /// Seconds since the countdown began.
    elapsed: f64,
    entrants: Entrants,
    line: StartLine,
    /// When the winner finished, who may have left since.
    won_at: Option<f32>,
}

/// What a [`Driver`] sees of a race: the route, and where the ships are on it.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    route: &'a Route,
    race: &'a Race,
    own: usize,
}

impl Race {
    /// A race with no ships yet, at the start of its countdown.
    pub fn new(config: RaceConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// The part of `input` that a ship may use now. During the countdown it is held by its brake.
    pub fn allow(&self, index: usize, input: RacerInput) -> RacerInput {
        let is_held = self.countdown() > 0.0 && self.contains(index);
        if is_held { RacerInput::default().with_brake(1.0) } else { input }
    }

    /// What the driver of a ship sees.
    pub fn sight<'a>(&'a self, index: usize, route: &'a Route) -> Sight<'a> {
        Sight { route, race: self, own: index }
    }

    /// Follows a ship after its step: counts its laps, and puts it back if it has fallen, cut the
    /// course or asked for that. A ship that the game has moved since the last tick is found where it is now.
    pub fn follow(
        &mut self,
        index: usize,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) -> RaceEvents {
        let (rules, line) = (self.config, self.line.progress());
        let Some(entrant) = self.entrants.get_mut(index).filter(|_| context.advances()) else {
            return RaceEvents::default();
        };
        if route.is_closed() {
            entrant.fold(route.length());
        }
        let (scout, before) = (Scout::new(route, config, context), entrant.standing.progress);
        let ship = scout.observe(racer);
        let lap_start =
            entrant.progress_at(laps::line_after(entrant.standing.laps_done, line, route));
        let cut = entrant.follow(ship, lap_start, &rules, scout) == Verdict::Cut;
        let is_lost = entrant.is_lost(racer, ship, &rules, scout);
        let asks = racer.asks_for_respawn();
        let has_pressed = !std::mem::replace(&mut entrant.was_asking, asks) && asks;
        let respawned = rules.respawn && (cut || is_lost || has_pressed);
        if respawned {
            self.respawn(index, route, racer, config, context);
        }
        RaceEvents { respawned, cut, ..self.count_lap(index, before, route, context.dt) }
    }

    /// Ranks the ships and moves the clock on by `dt` seconds, once all have been followed.
    pub fn end_tick(&mut self, dt: f32) {
        if self.time() < self.deadline() {
            self.entrants.rank();
        }
        self.entrants.sort_traffic();
        if dt > 0.0 && dt.is_finite() {
            self.elapsed += f64::from(dt);
        }
        if self.time() > 0.0 {
            self.line.fix();
        }
    }

    /// Its rules.
    pub fn config(&self) -> &RaceConfig {
        &self.config
    }

    /// The laps to drive, or 0 for no end.
    fn laps(&self, route: &Route) -> u32 {
        if route.is_closed() { self.config.laps } else { 1 }
    }

    /// Whether a ship has this index.
    pub fn contains(&self, index: usize) -> bool {
        self.entrants.get(index).is_some()
    }

    /// How a ship is doing.
    pub fn standing(&self, index: usize) -> Standing {
        let shown =
            |ship: &Entrant| Standing { progress: ship.total_progress() as f32, ..ship.standing };
        self.entrants.get(index).map(shown).unwrap_or_default()
    }

    /// Where a ship is on the route.
    pub fn location(&self, index: usize) -> Option<Location> {
        self.entrants.get(index).map(Entrant::location)
    }

    /// Each ship's index and standing, from the leader down.
    pub fn standings(&self) -> impl ExactSizeIterator<Item = (usize, Standing)> {
        self.entrants.ranking.iter().map(|&index| (index, self.standing(index)))
    }

    /// Whether it has ships, and all have finished, retired or run out of time.
    pub fn is_over(&self) -> bool {
        let is_done =
            |Entrant { standing, .. }: &Entrant| standing.finish_time.is_some() || standing.retired;
        !self.entrants.ranking.is_empty()
            && (self.time_left() == Some(0.0) || self.entrants.iter().all(is_done))
    }
}
