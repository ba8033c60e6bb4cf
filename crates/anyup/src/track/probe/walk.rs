//! Walking straight over a deck until it ends.

use std::f32::consts::PI;

use glam::Vec3;

use super::{EdgeRule, LOWEST_KERB, Probe, RouteConfig, SHOULDER};
use crate::frame::Frame;
use crate::frame::direction::{angle, flatten};
use crate::surface::Hit;
use crate::track::{Edges, Route};

/// The deepest drop that a ship floats down, in hover heights.
const DROP: f32 = 0.35;

/// A place on a deck, with the deck's smooth up there and a heading.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foot {
    pub(crate) point: Vec3,
    pub(crate) frame: Frame,
    /// The normal of the flat face.
    face: Vec3,
}

impl Foot {
    pub(crate) fn on(deck: Hit, heading: Vec3) -> Self {
        let frame = Frame::new(deck.smooth_normal, heading);
        Self { point: deck.point, frame, face: deck.face_normal }
    }

    pub(crate) fn up(self) -> Vec3 {
        self.frame.up()
    }

    pub(crate) fn heading(self) -> Vec3 {
        self.frame.forward()
    }

    pub(crate) fn facing(self, heading: Vec3) -> Self {
        Self { frame: Frame::new(self.up(), heading), ..self }
    }

    /// Turned by `angle` radians; positive is to the left.
    pub(crate) fn turned(self, angle: f32) -> Self {
        Self { frame: self.frame.turned(angle), ..self }
    }

    /// The height of the step up to `deck`, in metres; negative for one down. A bend has none, since
    /// each of the two points is then on the same side of the other's face.
    fn lip_to(self, deck: Hit) -> f32 {
        let [here, there] = [self.face, deck.face_normal].map(|n| n.dot(deck.point - self.point));
        if here * there > 0.0 { here.abs().min(there.abs()).copysign(here) } else { 0.0 }
    }
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It went as far as it was asked to.
    Reach,
    /// The deck had curled by as much as was allowed, as it does round a pipe or a loop.
    Curl,
    Wall,
    /// The deck ends, or falls away.
    Rim,
}

/// A walk over a deck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub(crate) end: Foot,
    /// In metres along the deck.
    pub(crate) length: f32,
    pub(crate) stop: Stop,
}

impl Walk {
    pub(crate) fn met_an_edge(&self) -> bool {
        matches!(self.stop, Stop::Wall | Stop::Rim)
    }
}

impl Probe<'_> {
    /// The length of one step of a walk, in metres.
    pub(crate) fn step_length(&self) -> f32 {
        0.3 * self.stride()
    }

    /// The deepest drop that a ship floats down, in metres.
    pub(crate) fn deepest_drop(&self) -> f32 {
        DROP * self.ship.hover_height
    }

    /// The height in metres of the step, gap or wall that parts two places a short way apart, or
    /// `None` if a ship rides `from` one `to` the other. It is negative if the second is lower.
    pub(crate) fn break_between(&self, from: Hit, to: Hit) -> Option<f32> {
        let way = flatten(to.point - from.point, from.smooth_normal);
        let walk = self.walk(Foot::on(from, way), way.length());
        Some(walk.end.lip_to(to))
            .filter(|lip| walk.met_an_edge() || lip.abs() > self.deepest_drop())
    }

    /// Walks straight ahead from `start` for `reach` metres, or to an edge.
    pub(crate) fn walk(&self, start: Foot, reach: f32) -> Walk {
        self.walk_until_curl(start, reach, PI)
    }

    /// Like [`walk`](Self::walk), but stops where up has turned by `curl` radians.
    pub(crate) fn walk_until_curl(&self, start: Foot, reach: f32, curl: f32) -> Walk {
        /// A step that fails is tried again this many times as long, to cross a crack or a bump.
        const LEAP: f32 = 1.6;
        /// A step is at least this share of the way so far, so that a wide deck costs little more.
        const GROWTH: f32 = 1.0 / 40.0;
        let (mut end, mut length, least_cos) = (start, 0f32, libm::cosf(curl));
        while reach - length > 1e-3 * self.step_length() {
            let step = self.step_length().max(GROWTH * length).min(reach - length);
            let next = match self.step(end, step).or_else(|_| self.step(end, LEAP * step)) {
                Ok(next) => next,
                Err(stop) => return self.bisect_edge(Walk { end, length, stop }, step),
            };
            // Even a step that is stuck in a corner counts for some length, so that every walk
            // ends.
            let stepped = next.point.distance(end.point).max(0.25 * step);
            if curl < PI && next.up().dot(start.up()) < least_cos {
                let [before, after] = [end, next].map(|foot| angle(foot.up(), start.up()));
                let share = ((curl - before) / (after - before).max(1e-6)).clamp(0.0, 1.0);
                return Walk { end: next, length: length + share * stepped, stop: Stop::Curl };
            }
            (end, length) = (next, length + stepped);
        }
        Walk { end, length, stop: Stop::Reach }
    }

    /// Closes in on an edge that is less than `step` metres past the end of `walk`.
    fn bisect_edge(&self, mut walk: Walk, step: f32) -> Walk {
        for share in [0.5, 0.25, 0.125] {
            if let Ok(next) = self.step(walk.end, share * step) {
                walk.length += next.point.distance(walk.end.point);
                walk.end = next;
            }
        }
        walk
    }

    /// The deck up to `length` metres ahead of `foot`, if a ship could ride on to it.
    fn step(&self, foot: Foot, length: f32) -> Result<Foot, Stop> {
        let (up, hover) = (foot.up(), self.ship.hover_height);
        let eye = foot.point + up * 0.5 * hover;
        let hit = (self.cast(eye, foot.heading(), length))
            .or_else(|| self.cast(eye + foot.heading() * length, -up, hover + length))
            .ok_or(Stop::Rim)?;
        let (rise, lip) = (foot.face.dot(hit.point - foot.point), foot.lip_to(hit).abs());
        let most = match self.edge_rule {
            EdgeRule::Kerbs(height) => height * hover,
            _ if rise > 0.0 => self.ship.step_height.max(LOWEST_KERB * hover),
            _ => self.deepest_drop(),
        };
        if lip > most || !self.joins(foot, hit, rise) {
            return Err(if rise > 0.0 { Stop::Wall } else { Stop::Rim });
        }
        let is_harmful = |point| self.patches(point, Vec3::ZERO).is_harmful;
        let is_off_the_road = match self.edge_rule {
            EdgeRule::Walls => false,
            EdgeRule::Kerbs(_) => is_harmful(hit.point) && !is_harmful(foot.point),
            EdgeRule::Shoulders => hit.face_normal.dot(foot.face) < SHOULDER,
            EdgeRule::Fences => {
                let center = foot.point + up * hover - foot.heading() * self.ship.radius;
                !self.is_clear(center, up, hit.point - foot.point)
            }
            EdgeRule::Body(road) => hit.piece.body != road,
        };
        if is_off_the_road {
            return Err(Stop::Rim);
        }
        let frame = foot.frame.stood_up(hit.smooth_normal);
        Ok(Foot { point: hit.point, frame, face: hit.face_normal })
    }

    /// Whether the face at `hit`, which is higher than `foot` by `rise`, is the same deck: it bends
    /// gently, or is a ramp that is too long for a rail.
    fn joins(&self, foot: Foot, hit: Hit, rise: f32) -> bool {
        /// So that rounding does not decide a bend of exactly some angle.
        const SLACK: f32 = 1e-4;
        let RouteConfig { crease_angle, rail_angle, .. } = self.ship;
        let within = |degrees: f32, cos: f32| cos + SLACK >= libm::cosf(degrees.to_radians());
        let (normal, size) = (hit.face_normal, 0.2 * self.stride());
        let bend = normal.dot(foot.face).max(hit.smooth_normal.dot(foot.up()));
        let goes_on = || {
            let onward = flatten(foot.face, normal).normalize_or_zero() * rise.signum();
            let far = self.cast(hit.point + (onward * 3.0 + normal) * size, -normal, 2.0 * size);
            far.is_some_and(|far| within(rail_angle, far.face_normal.dot(normal)))
        };
        within(crease_angle, bend) && (within(rail_angle, bend) || goes_on())
    }

    /// `foot` moved `aside` metres to the right over the deck, unless an edge is in the way.
    pub(crate) fn shifted(&self, foot: Foot, aside: f32) -> Option<Foot> {
        let side = aside.signum();
        let walk = self.walk(foot.facing(foot.frame.right() * side), aside.abs());
        (!walk.met_an_edge()).then(|| walk.end.facing(walk.end.frame.right() * -side))
    }

    /// Walks to the left and to the right of `foot`.
    pub(crate) fn sides(&self, foot: Foot, reach: f32, curl: f32) -> [Walk; 2] {
        let right = foot.frame.right();
        [-right, right].map(|side| self.walk_until_curl(foot.facing(side), reach, curl))
    }

    /// The edges of the deck beside `foot`, which stands on `route`, within `widest` metres. A
    /// side that runs on to another part of the route is an infield, and has none.
    pub(crate) fn edges(&self, foot: Foot, route: &Route, widest: f32) -> Edges {
        /// Nearly half the way round a pipe, in radians. No step can skip the rest.
        const ROUND: f32 = 0.85 * PI;
        /// A deck that curls is followed this many times as far.
        const PIPE: f32 = 4.0;
        let right = foot.frame.right();
        let [left, right] = [-right, right].map(|side| {
            let mut walk = self.walk_until_curl(foot.facing(side), widest, ROUND);
            if walk.stop == Stop::Reach && angle(walk.end.up(), foot.up()) > ROUND / PIPE {
                walk = self.walk_until_curl(foot.facing(side), PIPE * widest, ROUND);
            }
            let from_route = route.nearest_match(walk.end.point).cost;
            let is_infield = from_route + self.stride() < 0.5 * walk.end.point.distance(foot.point);
            match walk.stop {
                _ if is_infield => None,
                Stop::Reach => None,
                Stop::Curl => Some(walk.length * PI / ROUND),
                Stop::Wall | Stop::Rim => Some(walk.length),
            }
        });
        Edges { left, right }
    }

    /// How far to each side of a route its deck may reach, in metres, unless more is known.
    pub(crate) fn widest(&self) -> f32 {
        12.0 * self.stride()
    }
}
