//! The deck from side to side at each station.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::surface::Hit;

use super::line::{Line, Station};

/// A ship hovers over anything lower than this, as a share of its hover height.
pub(super) const HARMLESS_STEP: f32 = 0.3;

/// How many lanes are looked at on each side of the route, and how many of them may be void.
const MOST_LANES: usize = 64;
const WIDEST_VOID: usize = 40;

/// A square of one lane at one station.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// On the deck, or where that would be.
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) is_deck: bool,
}

/// How a row ends on one side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Wall,
    /// At an edge with nothing beyond it.
    Open,
    /// It goes on, or round the inside of a pipe.
    Never,
}

/// The cells from the route outward.
pub(super) struct Side {
    pub(super) cells: Vec<Cell>,
    pub(super) end: End,
}

pub(super) struct Row {
    pub(super) station: Station,
    /// The left and the right.
    pub(super) sides: [Side; 2],
}

impl Row {
    pub(super) fn at(station: Station, line: &Line) -> Self {
        let right = station.frame.right();
        Self { station, sides: [-right, right].map(|way| Side::march(station, way, line)) }
    }

    /// Lane 0 is under the route, and the right is positive.
    pub(super) fn cell(&self, lane: i32) -> Option<Cell> {
        match (lane.unsigned_abs() as usize).checked_sub(1) {
            Some(index) => self.side(lane).cells.get(index).copied(),
            None => Some(Cell::at(self.station)),
        }
    }

    pub(super) fn side(&self, lane: i32) -> &Side {
        &self.sides[usize::from(lane > 0)]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (i32, Cell)> {
        let [left, right] = self.sides.each_ref().map(|side| side.cells.len() as i32);
        (-left..=right).filter_map(|lane| Some((lane, self.cell(lane)?)))
    }

    pub(super) fn has_deck(&self) -> bool {
        self.cells().any(|(_, cell)| cell.is_deck)
    }
}

impl Cell {
    fn at(station: Station) -> Self {
        Self { point: station.point, normal: station.frame.up(), is_deck: station.deck.is_some() }
    }

    /// Whether a ship here would ride on to the face of `hit`.
    pub(super) fn leads_to(&self, hit: &Hit, line: &Line) -> bool {
        hit.face_normal.dot(self.normal) >= line.config.crease_angle.max(10.0).to_radians().cos()
    }
}

impl Side {
    /// How many lanes of unbroken deck lie next to the route.
    pub(super) fn unbroken(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_deck).count()
    }

    /// Whether there is neither deck nor wall on this side.
    pub(super) fn is_bare(&self) -> bool {
        self.end == End::Open && self.cells.is_empty()
    }

    /// Follows the deck along `way`, up banks and round pipes, and straight across any void.
    fn march(station: Station, way: Vec3, line: &Line) -> Self {
        let (hover, mut cells) = (line.config.hover_height, Vec::<Cell>::new());
        let (mut at, mut frame) = (Cell::at(station), Frame::new(station.frame.up(), way));
        // How many cells there are up to the last that is deck.
        let mut decked = 0;
        while cells.len() < MOST_LANES && cells.len() - decked < WIDEST_VOID {
            if at.normal.dot(station.frame.up()) < -0.95 {
                break;
            }
            let (lift, step) = (HARMLESS_STEP * hover, frame.forward() * line.pitch);
            let eye = at.point + at.normal * lift;
            // It looks a little further than it steps, so that no step ends in the face of a wall.
            let ahead = line.cast(eye, step, 1.1 * line.pitch);
            let deck = ahead.or_else(|| line.cast(eye + step, -at.normal, lift + hover));
            let is_wall =
                |hit: Hit| (hit.point - at.point).dot(at.normal) > 0.0 && !at.leads_to(&hit, line);
            if deck.is_some_and(is_wall) {
                return Self { cells, end: End::Wall };
            }
            at = match deck.filter(|hit| at.leads_to(hit, line)) {
                Some(hit) => Cell { point: hit.point, normal: hit.face_normal, is_deck: true },
                None => Cell { point: at.point + step, is_deck: false, ..at },
            };
            frame = frame.stood_up(at.normal);
            cells.push(at);
            decked = if at.is_deck { cells.len() } else { decked };
        }
        let end = if decked == cells.len() { End::Never } else { End::Open };
        cells.truncate(decked);
        Self { cells, end }
    }
}
