//! Openings in a deck.

use std::collections::HashSet;

use anyup::frame::Frame;

use super::{Flaw, LONGEST, SHIP, Sweep};
use crate::check::FindingKind;
use crate::check::sampling::mean;
use crate::check::track::rows::{Cell, End};
use crate::check::track::trial::Trial;

/// A cell, by its station and its lane.
type Address = (usize, i32);

impl Sweep<'_> {
    pub(super) fn holes(&self) -> Vec<Flaw> {
        let notches = [-1, 1].into_iter().flat_map(|side| self.notches(side));
        self.voids().iter().filter_map(|cells| self.hole(cells)).chain(notches).collect()
    }

    /// The cells of each void that deck and walls enclose, and that leaves a way past it.
    fn voids(&self) -> Vec<Vec<Address>> {
        let (mut seen, mut voids) = (HashSet::new(), Vec::new());
        for (station, row) in self.rows.iter().enumerate() {
            for (lane, _) in row.cells().filter(|(_, cell)| !cell.is_deck) {
                let (mut open, mut cells, mut is_enclosed) = (vec![(station, lane)], vec![], true);
                while let Some((station, lane)) = open.pop() {
                    match self.rows[station].cell(lane) {
                        None => is_enclosed &= self.rows[station].side(lane).end != End::Open,
                        Some(cell) if !cell.is_deck && seen.insert((station, lane)) => {
                            cells.push((station, lane));
                            let along = [-1, 1].map(|step| self.after(station, step));
                            is_enclosed &= along.iter().all(Option::is_some);
                            open.extend(along.into_iter().flatten().map(|next| (next, lane)));
                            open.extend([(station, lane - 1), (station, lane + 1)]);
                        }
                        Some(_) => {}
                    }
                }
                let stations: HashSet<usize> = cells.iter().map(|&(station, _)| station).collect();
                let passable = stations.iter().filter(|&&it| self.rows[it].has_deck()).count();
                let is_crack = stations.len() < 2 || 2 * cells.len() < 3 * stations.len();
                if is_enclosed
                    && !is_crack
                    && stations.len() <= LONGEST
                    && 2 * passable > stations.len()
                {
                    voids.push(cells);
                }
            }
        }
        voids
    }

    fn hole(&self, void: &[Address]) -> Option<Flaw> {
        let cell = |&(station, lane): &Address| Some((station, self.rows[station].cell(lane)?));
        let mut cells: Vec<(usize, Cell)> = void.iter().filter_map(cell).collect();
        let middle = mean(cells.iter().map(|(_, cell)| cell.point));
        cells.sort_by_cached_key(|(_, cell)| cell.point.distance(middle).to_bits());
        let stations: HashSet<usize> = void.iter().map(|&(station, _)| station).collect();
        let [length, width] = [stations.len(), void.len().div_ceil(stations.len())]
            .map(|it| it as f32 * self.line.pitch);
        let words = format!("The deck has a hole of about {width:.0} by {length:.0} m");
        let tried = cells.iter().take(SHIP * SHIP);
        tried
            .into_iter()
            .find_map(|&(station, cell)| self.drop_into(cell, station, stations.len(), &words))
    }

    /// Bites out of an edge with no rail, where the deck narrows at once and soon widens again.
    fn notches(&self, side: i32) -> Vec<Flaw> {
        let width = |station: usize| self.rows[station].side(side).unbroken();
        let is_edge = |station: usize| {
            let (row, own) = (&self.rows[station], self.rows[station].side(side));
            row.station.deck.is_some() && own.end == End::Open && own.cells.len() == own.unbroken()
        };
        let (mut seen, mut flaws) = (HashSet::new(), Vec::new());
        for (start, step) in (0..self.rows.len()).flat_map(|start| [(start, 1), (start, -1)]) {
            let is_narrower =
                |&station: &usize| is_edge(station) && width(station) + SHIP <= width(start);
            let onward = (1..=LONGEST as isize).map_while(|count| self.after(start, count * step));
            let bite: Vec<usize> = onward.clone().take_while(is_narrower).collect();
            let is_whole_again = |end: usize| width(end) + SHIP > width(start) && is_edge(end);
            let is_bite = is_edge(start)
                && bite.len() >= SHIP
                && onward.clone().nth(bite.len()).is_some_and(is_whole_again)
                && !bite.iter().any(|station| seen.contains(station));
            if is_bite {
                seen.extend(bite.iter().copied());
                let station = bite[bite.len() / 3];
                let Some(edge) = self.rows[station].cell(side * width(station) as i32) else {
                    continue;
                };
                let depth = (width(start) - width(station)) as f32 * self.line.pitch;
                let out = self.rows[station].station.frame.right() * side as f32;
                let cell =
                    Cell { point: edge.point + out * (0.5 * (depth + self.line.pitch)), ..edge };
                let length = bite.len() as f32 * self.line.pitch;
                let words =
                    format!("The deck's edge has a hole of about {depth:.0} by {length:.0} m");
                flaws.extend(self.drop_into(cell, station, bite.len(), &words));
            }
        }
        flaws
    }

    /// Lets a ship drift over the void at `cell`, in a hole that is so many stations long.
    fn drop_into(&self, cell: Cell, station: usize, length: usize, words: &str) -> Option<Flaw> {
        let frame = Frame::new(cell.normal, self.rows[station].station.frame.forward());
        let run = Trial::new(cell.point, frame, 0.0).run(&self.line);
        // It may come to rest inside a thick deck. On a wall or a roof, it falls some other way.
        let way = *run.trail.last()? - cell.point;
        let is_through = way.dot(cell.normal) < 0.0
            || (run.is_lost && way.length() > 3.0 * self.line.config.hover_height);
        let what = "and a ship falls through it";
        is_through
            .then(|| self.flaw(FindingKind::Hole, cell.point, station, length, [words, what], run))
    }
}
