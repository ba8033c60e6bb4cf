//! Lining ships up for the start, and where the starting line is.

use super::RaceConfig;
use super::scout::{Scout, Spot};
use crate::frame::Frame;
use crate::racer::Racer;

/// Puts `racer` in its `slot` of the grid, and returns its distance along the route.
///
/// The grid is staggered, so that each ship is a little behind the one before. An open route has
/// no deck behind its start, so there it fills forward.
pub(super) fn line_up(racer: &mut Racer, slot: usize, rules: &RaceConfig, scout: Scout) -> f32 {
    let (route, columns) = (scout.route, rules.grid_columns.max(1) as usize);
    let back = rules.grid_spacing * (1.0 + slot as f32 / columns as f32);
    let distance = if route.is_closed() { -back } else { back };
    let aside = rules.grid_spacing * ((slot % columns) as f32 - 0.5 * (columns - 1) as f32);

    let mut spot = first_spot(racer, scout);
    let middle = scout.walk(&mut spot, distance).map_or(route.point(distance), |deck| deck.point);
    let right = route.direction(distance).cross(spot.up).normalize_or_zero();
    let deck = scout.probe.deck(middle + right * aside, spot.up, 0.5 * scout.stride());
    let (point, up) = deck.map_or((middle, spot.up), |deck| (deck.point, deck.smooth_normal));
    let (position, frame) = scout.stance(point, Spot { distance, up });
    scout.put(racer, position, frame);
    distance
}

/// The route's first point. A ship that was given an up of its own knows the side of the deck
/// better than gravity does.
fn first_spot(racer: &Racer, scout: Scout) -> Spot {
    let sky = scout.probe.sky(scout.route.point(0.0));
    let sky = sky.filter(|_| racer.up() == Frame::default().up());
    Spot { distance: 0.0, up: sky.unwrap_or(scout.see(racer).frame.up()) }
}

/// Where the laps of a circuit begin and end. That is the route's first point, unless no ship
/// starts near it: then it is where the foremost ship starts, so that each drives a whole lap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum StartLine {
    /// No ship has entered.
    #[default]
    Unset,
    /// It is at this progress, and may yet move for a ship that enters before the start.
    Open(f32),
    /// It stays at this progress.
    Fixed(f32),
}

impl StartLine {
    pub(super) fn progress(self) -> f32 {
        match self {
            Self::Unset => 0.0,
            Self::Open(progress) | Self::Fixed(progress) => progress,
        }
    }

    /// Takes in a ship that enters at `distance` along the route, and returns its progress.
    pub(super) fn admit(&mut self, distance: f32, scout: Scout) -> f32 {
        /// A grid reaches this many strides behind the line, or a tenth of a lap if that is less.
        const GRID: f32 = 40.0;
        let (route, stride) = (scout.route, scout.stride());
        let grid = -(GRID * stride).min(0.1 * route.length())..=stride;
        let from = |line: f32| line + route.gap(line, distance);
        *self = match *self {
            Self::Fixed(line) => Self::Fixed(line),
            _ if !route.is_closed() || grid.contains(&from(0.0)) => Self::Fixed(0.0),
            Self::Unset => Self::Open(from(0.0)),
            Self::Open(line) => Self::Open(line.max(from(line))),
        };
        from(self.progress())
    }

    /// The race has begun.
    pub(super) fn fix(&mut self) {
        if let Self::Open(line) = *self {
            *self = Self::Fixed(line);
        }
    }
}
