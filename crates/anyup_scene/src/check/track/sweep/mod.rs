//! Holes, lips and gaps in rails, anywhere across the deck. Rays suggest each, and a real ship then
//! has to meet it.

mod holes;
mod lips;
mod rails;

use std::ops::Range;

use anyup::glam::Vec3;
use rayon::prelude::*;

use super::line::{Line, Station};
use super::rows::Row;
use super::trial::Run;
use crate::check::level::TestLevel;
use crate::check::{Finding, FindingKind, Patch};

/// A longer opening, in stations, lies between two roads or was left on purpose.
const LONGEST: usize = 250;

/// How many lanes or stations a ship fits through.
const SHIP: usize = 3;

/// A fault, and the metres of the route that it lies along.
pub(super) struct Flaw {
    pub(super) finding: Finding,
    pub(super) stretch: Range<f32>,
}

pub(super) struct Sweep<'a> {
    level: &'a TestLevel,
    line: Line<'a>,
    rows: Vec<Row>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(stations: &[Station], line: Line<'a>, level: &'a TestLevel) -> Self {
        Self {
            rows: stations.par_iter().map(|&station| Row::at(station, &line)).collect(),
            line,
            level,
        }
    }

    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let rails = [-1, 1].into_iter().flat_map(|side| self.missing_rails(side));
        self.holes().into_iter().chain(self.lips()).chain(rails).collect()
    }

    /// Every other cell of the deck, each way.
    pub(super) fn patches(&self) -> impl Iterator<Item = Patch> {
        let cells = self.rows.iter().step_by(2).flat_map(Row::cells);
        let cells = cells.filter(|(lane, cell)| lane % 2 == 0 && cell.is_deck);
        cells.map(|(_, cell)| Patch::new(cell.point, cell.normal, 2.0 * self.line.pitch))
    }

    /// The station so many after `station`, which on a circuit may be in the next lap.
    fn after(&self, station: usize, steps: isize) -> Option<usize> {
        let (wanted, count) = (station as isize + steps, self.rows.len() as isize);
        let index = if self.line.route.is_closed() { wanted.rem_euclid(count) } else { wanted };
        (0..count).contains(&index).then_some(index as usize)
    }

    fn flaw(
        &self,
        kind: FindingKind,
        position: Vec3,
        station: usize,
        length: usize,
        [fault, outcome]: [&str; 2],
        run: Run,
    ) -> Flaw {
        let [distance, half] = [station as f32, 0.5 * length as f32].map(|it| it * self.line.pitch);
        let message = format!("{fault}, {distance:.0} m along the route, {outcome}.");
        let finding = Finding {
            replay: Some(run.trial.replay(&self.line, self.level)),
            trail: run.trail,
            ..Finding::new(kind, position, self.level.name_at(position), message)
        };
        Flaw { finding, stretch: distance - half..distance + half }
    }
}
