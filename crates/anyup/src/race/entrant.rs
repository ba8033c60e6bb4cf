//! Following one ship along the route, and putting it back.

use glam::Vec3;

use super::spot::{Scout, Spot};
use super::{RaceConfig, Standing};
use crate::frame::Frame;
use crate::racer::Racer;
use crate::track::Route;

/// How long a ship drives against the route before it is told so, in seconds.
const WRONG_WAY_AFTER: f32 = 0.5;
/// How long a ship that is wrecked, or has landed off the track, stays there, in seconds.
const STRANDED_FOR: f32 = 1.0;

/// A ship as the race knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Entrant {
    pub(super) standing: Standing,
    /// How far to the right of the route it is, in metres.
    pub(super) offset: f32,
    /// Its speed along the route, in m/s.
    pub(super) pace: f32,
    /// The last place at which its own up was that of the route's deck.
    pub(super) spot: Spot,
    position: Vec3,
    foothold: Foothold,
    was_grounded: bool,
    seconds_backward: f32,
    seconds_stranded: Option<f32>,
}

/// Where a ship last held the track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Foothold {
    progress: f32,
    position: Vec3,
    frame: Frame,
}

impl Foothold {
    fn of(racer: &Racer, progress: f32) -> Self {
        Self { progress, position: racer.position(), frame: racer.frame() }
    }
}

impl Entrant {
    pub(super) fn new(standing: Standing, racer: &Racer, scout: Scout) -> Self {
        let mut entrant = Self {
            standing,
            offset: 0.0,
            pace: 0.0,
            spot: Spot { distance: standing.progress, up: racer.frame().up() },
            position: racer.position(),
            foothold: Foothold::of(racer, standing.progress),
            was_grounded: true,
            seconds_backward: 0.0,
            seconds_stranded: None,
        };
        entrant.measure(racer, scout.route);
        entrant
    }

    /// Moves its progress on with the ship. Only the route near its last place is searched, and
    /// progress cannot outrun the ship by much, so a crossing or a short cut gains nothing.
    pub(super) fn follow(&mut self, racer: &Racer, scout: Scout) {
        /// On the inside of a bend, progress may be this many times the distance driven.
        const INSIDE_LINE: f32 = 3.0;
        /// The most, in metres, that is searched on account of being beside the route.
        const WIDEST: f32 = 100.0;
        /// Further from the route than this many strides, it is on no inside line.
        const CORRIDOR: f32 = 8.0;
        let (route, dt) = (scout.route, scout.context.dt);
        let (position, progress) = (racer.position(), self.standing.progress);
        let aside = position.distance(route.point(progress));
        let gain = if aside < CORRIDOR * scout.stride() { INSIDE_LINE } else { 1.0 };
        let (most, beside) = (gain * position.distance(self.position), (2.0 * aside).min(WIDEST));
        let window = (most + beside).min(0.25 * route.length());
        let nearest = route.nearest_within(position, progress - window, progress + window);
        self.standing.progress = nearest.max(progress - most).min(progress + most);
        self.measure(racer, route);
        self.watch_direction(racer, route, dt);
    }

    fn measure(&mut self, racer: &Racer, route: &Route) {
        let along = route.direction(self.standing.progress);
        let right = along.cross(racer.frame().up()).normalize_or_zero();
        self.position = racer.position();
        self.offset = (self.position - route.point(self.standing.progress)).dot(right);
        self.pace = racer.velocity().dot(along);
    }

    fn watch_direction(&mut self, racer: &Racer, route: &Route, dt: f32) {
        /// Slower than this, in m/s, it is neither going the wrong way nor the right one.
        const CRAWL: f32 = 0.5;
        let faces_ahead =
            racer.frame().forward().dot(route.direction(self.standing.progress)) > 0.0;
        if self.pace < -CRAWL {
            self.seconds_backward += dt;
        } else if self.pace > CRAWL || faces_ahead {
            self.seconds_backward = 0.0;
        }
        self.standing.wrong_way = self.seconds_backward >= WRONG_WAY_AFTER;
    }

    /// Keeps note of where it holds the track, and returns whether it has lost it for good.
    pub(super) fn is_lost(&mut self, racer: &Racer, rules: &RaceConfig, scout: Scout) -> bool {
        let progress = self.standing.progress;
        let from_route = racer.position() - scout.route.point(progress);
        let landed = racer.is_grounded() && !self.was_grounded;
        self.was_grounded = racer.is_grounded();
        if racer.health() <= 0.0 || (landed && self.is_astray(racer, from_route, scout)) {
            self.seconds_stranded.get_or_insert(0.0);
        }
        if let Some(seconds) = &mut self.seconds_stranded {
            *seconds += scout.context.dt;
            return *seconds >= STRANDED_FOR;
        }
        if racer.is_grounded() {
            let up = racer.frame().up();
            self.foothold = Foothold::of(racer, progress);
            // Up the side of a pipe, its own up says nothing of the deck under the route.
            if (from_route.dot(up) - scout.config.hover_height).abs() < 0.5 * scout.stride() {
                self.spot = Spot { distance: progress, up };
            }
            return false;
        }
        let sky = scout.context.gravity.pull(racer.position(), racer.field()).up();
        let depth = sky.map_or(from_route.length(), |sky| -from_route.dot(sky));
        let left_at = self.foothold.position - scout.route.point(self.foothold.progress);
        let allowed = sky.map_or(left_at.length(), |sky| (-left_at.dot(sky)).max(0.0));
        depth > allowed + rules.fall_depth || racer.air_time() > rules.longest_flight
    }

    /// Whether it has come down on something other than its stretch of the track: well under the
    /// route, or far beside it.
    fn is_astray(&self, racer: &Racer, from_route: Vec3, scout: Scout) -> bool {
        /// In strides: more than the width of any track.
        const FAR: f32 = 12.0;
        let before = self.foothold.position - scout.route.point(self.foothold.progress);
        let lowest = before.dot(self.foothold.frame.up()).min(0.0) - scout.stride();
        let sky = scout.context.gravity.pull(racer.position(), racer.field()).up();
        let deck = scout.deck(racer.position() - from_route, racer.up(), 0.4 * scout.stride());
        let is_under = |up: Vec3| {
            from_route.dot(up) < lowest
                || deck.is_some_and(|deck| (racer.position() - deck.point).dot(up) < 0.0)
        };
        (is_under(racer.frame().up()) && sky.is_none_or(is_under))
            || from_route.length() > before.length() + FAR * scout.stride()
    }

    /// Puts the ship on the route where it last held the track, or past the gap that it fell into.
    pub(super) fn respawn(&mut self, racer: &mut Racer, scout: Scout) {
        let Foothold { progress, position, frame } =
            self.safe_place(scout).unwrap_or(self.foothold);
        racer.teleport(position, frame, scout.config, scout.context);
        let is_racing = self.standing.finish_time.is_none();
        let respawns = self.standing.respawns.saturating_add(is_racing.into());
        let standing = Standing { progress, respawns, wrong_way: false, ..self.standing };
        *self = Self::new(standing, racer, scout);
    }

    /// The first place from its foothold on that does no harm, and has deck ahead of it: from
    /// rest at the lip of a gap, it could only fall again.
    fn safe_place(&self, scout: Scout) -> Option<Foothold> {
        const RUN_UP: u16 = 3;
        const MOST_STRIDES: u16 = 400;
        let mut spot = self.spot;
        let mut found = None;
        // An open route has no deck past its end.
        let last = scout.route.length() - f32::from(RUN_UP + 1) * scout.stride();
        let from =
            self.foothold.progress.min(if scout.route.is_closed() { f32::MAX } else { last });
        for stride in 0..MOST_STRIDES {
            let progress = from + f32::from(stride) * scout.stride();
            let deck = scout.walk(&mut spot, progress);
            let Some(deck) = deck.filter(|&deck| !scout.terrain(deck).is_harmful()) else {
                found = None;
                continue;
            };
            let (position, frame) = scout.stance(deck.point, spot);
            let (first, place) =
                *found.get_or_insert((stride, Foothold { progress, position, frame }));
            if stride - first >= RUN_UP {
                return Some(place);
            }
        }
        None
    }
}
