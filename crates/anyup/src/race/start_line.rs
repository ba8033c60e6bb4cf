//! Where the starting line is.

use super::scout::Scout;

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
