//! Backing out of a corner.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::aim::Aim;
use super::lanes::{Lanes, SIDE_LANES};
use super::survey::Survey;
use super::{Driver, OwnShip, pedals};
use crate::frame::Frame;
use crate::frame::direction::flatten;
use crate::race::scout::Scout;
use crate::racer::RacerInput;

/// A way out of a corner: back to one point, and then across to another in an open lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Escape {
    /// `None` once it has been reached.
    pub(super) retreat: Option<Vec3>,
    pub(super) exit: Vec3,
    pub(super) seconds: f32,
}

impl Driver {
    /// The controls that get a ship out of a corner, while it is in one.
    pub(super) fn back_out(
        &mut self,
        own: &OwnShip,
        should_move: bool,
        scout: Scout,
    ) -> Option<RacerInput> {
        // Turning on the spot, on its way out, is not being held.
        if self.stuck_timer.is_held(own, should_move && self.escape.is_none(), scout) {
            self.escape = Escape::plan(own, &self.survey, scout);
        }
        let input = self.escape.as_mut()?.drive(own, scout).filter(|_| should_move);
        if input.is_none() {
            (self.escape, self.lane) = (None, None);
        }
        input
    }
}

impl Escape {
    /// The furthest that it retreats, in strides.
    const FURTHEST: u8 = 8;

    /// The shortest retreat from which a ship can cross to an open lane, and drive on past the
    /// place where it is held.
    fn plan(own: &OwnShip, survey: &Survey, scout: Scout) -> Option<Self> {
        /// The ways to retreat, in degrees from straight back along the route.
        const WAYS: [f32; 7] = [0.0, 20.0, -20.0, 50.0, -50.0, 90.0, -90.0];
        let (start, up, stride) = (own.ship.position, own.ship.frame.up(), scout.stride());
        let route = Frame::new(up, scout.route.direction(own.distance));
        let is_free = |from: Vec3, to: Vec3| {
            let has_deck = |share: f32| {
                scout.probe.deck(from + (to - from) * share, up, 0.4 * stride).is_some()
            };
            scout.probe.is_clear(from, up, to - from) && has_deck(0.5) && has_deck(1.0)
        };
        let is_walled = |way: Vec3| !scout.probe.is_clear(start, up, way * scout.config.radius);
        if !is_walled(route.forward()) && !is_walled(own.ship.frame.forward()) {
            return None;
        }
        let near = survey.ahead(own.distance).take_while(|&(ahead, _)| ahead < 2.0 * stride);
        let open = near.fold(Lanes::ALL, |open, (_, place)| open.and(place.open));
        let lanes = (0..=SIDE_LANES).flat_map(|lane| [lane, -lane]).filter(|&lane| open.has(lane));
        let lengths = (1..=2 * Self::FURTHEST).map(|halves| 0.5 * stride * f32::from(halves));
        let retreats = lengths.flat_map(|length| {
            WAYS.map(|way| start - route.turned(way.to_radians()).forward() * length)
        });
        retreats.filter(|&retreat| is_free(start, retreat)).find_map(|retreat| {
            let offset = own.offset + (retreat - start).dot(route.right());
            let onward = route.forward() * ((start - retreat).dot(route.forward()) + stride);
            let across =
                |lane: i32| retreat + route.right() * (lane as f32 * scout.lane_width() - offset);
            let exit = (lanes.clone().map(across))
                .find(|&exit| is_free(retreat, exit) && is_free(exit, exit + onward))?;
            // That only just clears the corner, and a ship does not stop on the spot.
            let more = (retreat - start).normalize_or_zero() * scout.lane_width();
            let has_room = is_free(retreat, retreat + more) && is_free(retreat + more, exit + more);
            let more = if has_room { more } else { Vec3::ZERO };
            Some(Self { retreat: Some(retreat + more), exit: exit + more, seconds: 0.0 })
        })
    }

    /// The controls for this tick, or `None` once it is out, has been moved, or is out of time.
    fn drive(&mut self, own: &OwnShip, scout: Scout) -> Option<RacerInput> {
        /// In seconds.
        const LONGEST: f32 = 8.0;
        /// It drives at this many times the distance left, per second, up to three strides.
        const HASTE: f32 = 2.5;
        let (frame, ship) = (own.ship.frame, scout.config);
        let to = |point: Vec3| flatten(point - own.ship.position, frame.up());
        self.retreat = self.retreat.filter(|&retreat| to(retreat).length() > 0.5 * ship.radius);
        self.seconds += scout.context.dt;
        let way = to(self.retreat.unwrap_or(self.exit));
        let is_out = self.retreat.is_none() && way.length() < ship.radius;
        let was_moved = way.length() > f32::from(Self::FURTHEST + 2) * scout.stride();
        if is_out || was_moved || self.seconds > LONGEST || !own.ship.is_grounded {
            return None;
        }
        let is_behind = self.retreat.is_some() && frame.angle_to(way).abs() > FRAC_PI_2;
        let reverses = is_behind && ship.reverse_speed > 0.0;
        let angle = frame.angle_to(if reverses { -way } else { way });
        let aimed = (1.0 - 2.0 * angle.abs()).max(0.0);
        let wanted = aimed * (HASTE * (way.length() + ship.radius)).min(3.0 * scout.stride());
        let input = match pedals(wanted, own.speed, ship) {
            input if reverses => RacerInput {
                reverse: if own.speed < wanted { 1.0 } else { 0.0 },
                throttle: 0.0,
                ..input
            },
            input => input,
        };
        Some(Aim::turning(angle, scout).steer(input, ship))
    }
}
