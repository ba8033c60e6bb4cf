//! Gaps in a deck's rails.

use std::ops::Range;

use anyup::frame::Frame;
use anyup::surface::BodyId;

use super::{Flaw, LONGEST, SHIP, Sweep};
use crate::check::FindingKind;
use crate::check::sampling::runs;
use crate::check::track::rows::End;
use crate::check::track::trial::Trial;

impl Sweep<'_> {
    /// Stretches of open edge, between two of rail that are each at least half as long.
    pub(super) fn missing_rails(&self, side: i32) -> Vec<Flaw> {
        let count = self.rows.len();
        let is_railed = |station: usize| self.rows[station].side(side).end == End::Wall;
        // On a circuit, counting starts at a rail, so that no gap is cut in two.
        let is_closed = self.line.route.is_closed();
        let first = (0..count).find(|&it| is_railed(it)).filter(|_| is_closed).unwrap_or(0);
        let flaw = |run: Range<usize>| {
            let (start, length) = ((first + run.start) % count, run.len());
            let [before, after] = [self.after(start, -1)?, self.after(start, length as isize)?];
            let railed = |from: usize, step: isize| {
                let stations = (0..length as isize).map_while(|it| self.after(from, it * step));
                stations.filter(|&station| is_railed(station)).count()
            };
            let lanes = |station: usize| self.rows[station].side(side).cells.len();
            let rail = lanes(before).max(lanes(after));
            let gap = (0..length).map(|step| (start + step) % count);
            let is_edge = |&station: &usize| {
                let row = &self.rows[station];
                // A track's own `rails` say where it has none.
                let is_mesh =
                    |body: BodyId| self.level.scene.objects[body.0 as usize].track.is_none();
                row.station.deck.is_some_and(is_mesh)
                    && row.side(side).end == End::Open
                    && row.side(side).unbroken() <= rail + 4 * SHIP
            };
            let is_gap = (SHIP..=LONGEST).contains(&length)
                && 2 * railed(before, -1).min(railed(after, 1)) >= length
                && gap.clone().all(|station| self.rows[station].has_deck())
                && 4 * gap.filter(is_edge).count() > 3 * length;
            is_gap.then(|| self.drive_out((start + length / 2) % count, side, length))?
        };
        runs(count, |step| !is_railed((first + step) % count)).filter_map(flaw).collect()
    }

    /// Sends a ship over the edge, in the middle of a gap that is so many stations long.
    fn drive_out(&self, station: usize, side: i32, length: usize) -> Option<Flaw> {
        let row = &self.rows[station];
        let edge = row.cell(side * row.side(side).unbroken() as i32)?;
        let frame = Frame::new(edge.normal, row.station.frame.right() * side as f32);
        let start = edge.point - frame.forward() * (2.0 * self.line.pitch);
        let run = Trial::new(start, frame, 12.0 * self.line.pitch).run(&self.line);
        let (name, metres) =
            (if side < 0 { "left" } else { "right" }, length as f32 * self.line.pitch);
        let words = format!("The {name} rail is missing for about {metres:.0} m");
        let what = "and a ship falls off there";
        run.is_lost.then(|| {
            self.flaw(FindingKind::MissingRail, edge.point, station, length, [&words, what], run)
        })
    }
}
