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

mod config;
mod driver;
mod entrant;
mod grid;
mod spot;
mod standing;

pub use config::RaceConfig;
pub use driver::{Driver, DriverConfig};
pub use standing::{RaceEvents, Standing};

use crate::Context;
use crate::racer::{Racer, RacerConfig, RacerInput};
use crate::track::Route;
use entrant::Entrant;
use spot::Scout;

/// The state of a race. A clone is a snapshot.
///
/// Ships are named by the index that [`enter`](Self::enter) gave them. Any other index is ignored.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Race {
    config: RaceConfig,
    /// Seconds since the countdown began.
    elapsed: f64,
    entrants: Vec<Entrant>,
    /// Indices, from the leader down.
    order: Vec<usize>,
}

/// What a [`Driver`] sees of a race: the route, and where the ships are on it.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    route: &'a Route,
    entrants: &'a [Entrant],
    own: usize,
}

impl Race {
    /// A race with no ships yet, at the start of its countdown.
    pub fn new(config: RaceConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// Adds a ship, moves it to the grid if there is one, and returns its index.
    ///
    /// With no grid, a ship in the second half of a circuit counts as behind the starting line.
    pub fn enter(
        &mut self,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) -> usize {
        let (index, scout) = (self.entrants.len(), Scout { route, config, context });
        let progress = match self.config.grid {
            true => grid::line_up(racer, index, &self.config, scout),
            false => route.gap(0.0, route.nearest(racer.position())),
        };
        let lap_start = self.time().max(0.0);
        let standing = Standing { lap: 1, progress, lap_start, ..Standing::default() };
        self.entrants.push(Entrant::new(standing, racer, scout));
        self.order.push(index);
        self.rank();
        index
    }

    /// The part of `input` that a ship may use now. During the countdown it is held by its brake.
    pub fn allow(&self, index: usize, input: RacerInput) -> RacerInput {
        let is_held = self.countdown() > 0.0 && index < self.entrants.len();
        if is_held { RacerInput::default().with_brake(1.0) } else { input }
    }

    /// What the driver of a ship sees.
    pub fn sight<'a>(&'a self, index: usize, route: &'a Route) -> Sight<'a> {
        Sight { route, entrants: &self.entrants, own: index }
    }

    /// Follows a ship after its step: counts its laps, and puts it back if it has fallen.
    pub fn follow(
        &mut self,
        index: usize,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) -> RaceEvents {
        let (time, rules) = (self.time(), self.config);
        let Some(entrant) = self.entrants.get_mut(index).filter(|_| context.advances()) else {
            return RaceEvents::default();
        };
        let (scout, before) = (Scout { route, config, context }, entrant.standing.progress);
        entrant.follow(racer, scout);
        let respawned = entrant.is_lost(racer, &rules, scout) && rules.respawn;
        if respawned {
            entrant.respawn(racer, scout);
        }
        let standing = &mut entrant.standing;
        let (line, laps) = match route.is_closed() {
            true => ((standing.laps_done + 1) as f32 * route.length(), rules.laps),
            // Progress stops at an open route's end, so its line is a little before that.
            false => (route.length() * (1.0 - 1e-5), 1),
        };
        if standing.finish_time.is_some() || standing.progress < line {
            return RaceEvents { respawned, ..RaceEvents::default() };
        }
        let share =
            if before < line { (line - before) / (standing.progress - before) } else { 0.0 };
        RaceEvents { respawned, ..standing.complete_lap(time + share * context.dt, laps) }
    }

    /// Puts a ship back on the route now, as a player's reset button would.
    pub fn respawn(
        &mut self,
        index: usize,
        route: &Route,
        racer: &mut Racer,
        config: &RacerConfig,
        context: &Context,
    ) {
        if let Some(entrant) = self.entrants.get_mut(index) {
            entrant.respawn(racer, Scout { route, config, context });
        }
    }

    /// Takes a ship out of the race, or lets it back in. One that is out keeps its standing, but
    /// drivers do not see it, and the race can be over without it.
    pub fn set_retired(&mut self, index: usize, retired: bool) {
        if let Some(entrant) = self.entrants.get_mut(index) {
            entrant.standing.retired = retired;
        }
    }

    /// Ranks the ships and moves the clock on by `dt` seconds, once all have been followed.
    pub fn end_tick(&mut self, dt: f32) {
        if dt > 0.0 && dt.is_finite() {
            self.elapsed += f64::from(dt);
        }
        self.rank();
    }

    fn rank(&mut self) {
        let entrants = &mut self.entrants;
        self.order.sort_unstable_by(|&a, &b| {
            let [first, second] = [a, b].map(|index| &entrants[index].standing);
            let finish = |standing: &Standing| standing.finish_time.unwrap_or(f32::INFINITY);
            (finish(first).total_cmp(&finish(second)))
                .then(second.progress.total_cmp(&first.progress))
                .then(a.cmp(&b))
        });
        for (rank, &index) in (1..).zip(&self.order) {
            entrants[index].standing.rank = rank;
        }
    }

    /// Its rules.
    pub fn config(&self) -> &RaceConfig {
        &self.config
    }

    /// Seconds since the start signal; negative during the countdown.
    pub fn time(&self) -> f32 {
        (self.elapsed - f64::from(self.config.countdown)) as f32
    }

    /// Seconds until the start signal, or 0 after it.
    pub fn countdown(&self) -> f32 {
        /// Less than this, in seconds, is the rounding in a sum of ticks.
        const ROUNDING: f32 = 1e-4;
        if self.time() < -ROUNDING { -self.time() } else { 0.0 }
    }

    /// How a ship is doing.
    pub fn standing(&self, index: usize) -> Standing {
        self.entrants.get(index).map(|entrant| entrant.standing).unwrap_or_default()
    }

    /// Each ship's index and standing, from the leader down.
    pub fn standings(&self) -> impl ExactSizeIterator<Item = (usize, Standing)> {
        self.order.iter().map(|&index| (index, self.standing(index)))
    }

    /// Whether it has ships, and all have finished or retired.
    pub fn is_over(&self) -> bool {
        let finished =
            |Entrant { standing, .. }: &Entrant| standing.finish_time.is_some() || standing.retired;
        !self.entrants.is_empty() && self.entrants.iter().all(finished)
    }
}
