//! All that one walker can get to: its survey, and the ways that play found besides.

use std::collections::BTreeMap;

use anyup::glam::Vec3;
use anyup::nav::{Spot, Survey};

use super::attempt::Footing;
use super::grid::Grid;

/// The most spots that are explored: about a square kilometre of open ground, in 300 MB.
const MOST_SPOTS: usize = 1_000_000;

pub(super) struct Reach {
    pub(super) survey: Survey,
    /// The spots that walkers start at.
    pub(super) starts: Vec<u32>,
    /// Ways that the graph does not know, by the spot that they leave.
    extra: BTreeMap<u32, Vec<u32>>,
    grid: Grid,
    /// The explored ground, roughly, in m².
    area: f32,
}

impl Reach {
    pub(super) fn new(survey: Survey) -> Self {
        let grid = Grid::new(4.0 * survey.spacing());
        Self { survey, starts: Vec::new(), extra: BTreeMap::new(), grid, area: 0.0 }
    }

    pub(super) fn spacing(&self) -> f32 {
        self.survey.spacing()
    }

    /// The explored spots.
    pub(super) fn spots(&self) -> &[Spot] {
        &self.survey.spots()[..self.survey.explored()]
    }

    pub(super) fn spot(&self, index: u32) -> Spot {
        self.survey.spots()[index as usize]
    }

    pub(super) fn area(&self) -> f32 {
        self.area
    }

    /// About how much ground a spot stands for, in m².
    pub(super) fn area_of(&self, spot: Spot) -> f32 {
        self.spacing() * self.spacing() * if spot.is_open { 4.0 } else { 1.0 }
    }

    /// Whether the level is too large for all of it to have been explored.
    pub(super) fn is_cut_short(&self) -> bool {
        self.survey.explored() < self.survey.spots().len()
    }

    pub(super) fn enter(&mut self, footing: Footing) -> Option<u32> {
        self.survey.enter(footing.feet, footing.up, footing.body)
    }

    /// Adds a way that a walker has made.
    pub(super) fn join(&mut self, from: u32, to: u32) {
        self.extra.entry(from).or_default().push(to);
    }

    /// Explores what is new, and tells `progress` the area so far.
    pub(super) fn explore(&mut self, progress: &mut dyn FnMut(f32)) {
        while self.survey.explored() < MOST_SPOTS && self.survey.explore() {
            let index = self.survey.explored() as u32 - 1;
            self.grid.insert(index, self.spot(index).position);
            self.area += self.area_of(self.spot(index));
            if index.is_multiple_of(256) {
                progress(self.area);
            }
        }
    }

    /// The spots that `from` has a way to.
    pub(super) fn next(&self, from: u32) -> impl Iterator<Item = u32> {
        let known = self.survey.ways(from).iter().map(|way| way.to);
        known.chain(self.extra.get(&from).into_iter().flatten().copied())
    }

    /// The explored spots within `reach` metres of `point`.
    pub(super) fn near(&self, point: Vec3, reach: f32) -> Vec<u32> {
        /// Beyond this many spacings, looking at every spot is quicker than at every cell.
        const WIDE: f32 = 60.0;
        if reach < WIDE * self.spacing() {
            return self.grid.near(point, reach).collect();
        }
        let spots = (0..).zip(self.spots());
        spots
            .filter(|(_, spot)| spot.position.distance(point) <= reach)
            .map(|(index, _)| index)
            .collect()
    }
}
