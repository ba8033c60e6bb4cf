//! Crossing the open ground of a large level in long strides.
//!
//! Strides go only where a walker could also come back. The fine graph takes over wherever one is
//! cut short, and at every rim, however small: a stride would step past a hole or a well.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyup::glam::Vec3;

use super::rims::rims;
use super::{Priority, Reach, Spot};
use crate::check::attempt::highest_jump;
use crate::check::grid::Grid;
use crate::check::sampling::compass;
use crate::check::tracer::{Foothold, GroundTracer};

/// A stride is the side of one of so many equal squares of the level's ground.
const SQUARES: f32 = 16_000.0;

/// A shorter stride, in spacings, would save nothing over the fine graph.
const SHORTEST: f32 = 4.0;

/// The fine graph is entered at most this often along a wall or a rim, in spacings.
const ENTRY_GAP: f32 = 8.0;

/// How far round a goal the ground is explored first, in spacings.
const FOCUS: f32 = 30.0;

pub(super) struct CoarseGraph {
    /// In metres.
    stride: f32,
    /// Its spots, by their numbers in the reach.
    grid: Grid,
    footholds: HashMap<u32, Foothold>,
    /// Those that no stride has come near yet.
    rims: Vec<Option<Foothold>>,
    rim_grid: Grid,
    entries: Grid,
}

impl CoarseGraph {
    /// One for a level with so many m² of `walkable` ground, if that is large.
    pub(super) fn for_level(walkable: f32, spacing: f32, tracer: GroundTracer) -> Option<Self> {
        let stride = Some((walkable / SQUARES).sqrt()).filter(|&it| it >= SHORTEST * spacing)?;
        // On a vast level, rims are looked at no more finely than its size allows.
        let rims = rims(tracer, spacing.max(stride / 32.0));
        let mut rim_grid = Grid::new(2.0 * stride);
        (0..).zip(&rims).for_each(|(number, rim)| rim_grid.insert(number, rim.point));
        Some(Self {
            stride,
            grid: Grid::new(2.0 * stride),
            footholds: HashMap::new(),
            rims: rims.into_iter().map(Some).collect(),
            rim_grid,
            entries: Grid::new(ENTRY_GAP * spacing),
        })
    }

    /// One of its nearest spots, within so many strides, that a straight walk joins to `from`.
    fn link(&self, from: Foothold, strides: f32, tracer: GroundTracer) -> Option<u32> {
        let point = |spot: &u32| self.footholds[spot].point;
        let mut near: Vec<u32> = self.grid.near(from.point, strides * self.stride).collect();
        near.sort_by(|a, b| {
            point(a).distance(from.point).total_cmp(&point(b).distance(from.point))
        });
        near.into_iter().take(3).find(|spot| tracer.joins(from, point(spot)))
    }
}

impl Reach<'_> {
    /// Whether a walker at `feet` can walk straight to a spot of the coarse graph.
    pub(in crate::check) fn is_on_coarse_graph(&self, feet: Vec3, up: Vec3) -> bool {
        let link =
            |coarse: &CoarseGraph| coarse.link(self.tracer.foothold(feet, up)?, 1.0, self.tracer);
        self.coarse.as_ref().and_then(link).is_some()
    }

    /// Lays spots from the coarse graph toward `point`, and gives the ground round it priority.
    pub(in crate::check) fn focus_on(&mut self, point: Vec3) {
        self.focus = Some(point);
        let range = FOCUS * self.spacing();
        let near = self.near(point, range).into_iter().filter(|&spot| !self.is_explored(spot));
        let waiting: Vec<_> = near.map(|spot| Reverse((Priority::Focus, spot))).collect();
        self.waiting.extend(waiting);
        let Some(coarse) = &self.coarse else { return };
        let near = coarse.grid.near(point, range + coarse.stride);
        for (spot, from) in near.map(|spot| (spot, coarse.footholds[&spot])).collect::<Vec<_>>() {
            let way = (point - from.point).reject_from_normalized(from.up);
            let stop = self.tracer.walk(from, way, way.length());
            self.add_beside(spot, stop.at, stop.is_early.then_some(Priority::Focus));
        }
    }

    pub(super) fn is_in_focus(&self, point: Vec3) -> bool {
        self.focus.is_some_and(|focus| focus.distance(point) < FOCUS * self.spacing())
    }

    /// Joins a spot of the fine graph to the coarse graph, which it may begin. Returns whether that
    /// leaves the graph nothing to do there.
    pub(super) fn hand_to_coarse(&mut self, index: u32) -> bool {
        let spot = self.spot(index);
        let Some(coarse) = self.coarse.as_ref().filter(|_| spot.is_open || index == 0) else {
            return false;
        };
        let Some(foothold) = self.tracer.foothold(spot.position, spot.up) else { return false };
        let link = coarse.link(foothold, 1.0, self.tracer);
        let link = link.unwrap_or_else(|| self.add_to_coarse(foothold));
        self.join_both(index, link);
        spot.is_open && !self.is_under_another_field(foothold)
    }

    /// Explores a spot of the coarse graph.
    pub(super) fn stride_from(&mut self, index: u32) {
        let Some(coarse) = &self.coarse else { return };
        let (from, stride, tracer) = (coarse.footholds[&index], coarse.stride, self.tracer);
        for way in compass(from.up, 6) {
            let stop = tracer.walk(from, way, stride);
            let Some(coarse) = &self.coarse else { return };
            let is_crowded = coarse.grid.near(stop.at.point, 0.25 * stride).next().is_some();
            match coarse.link(stop.at, 0.8, tracer) {
                Some(link) => self.join_both(index, link),
                None if is_crowded => {}
                None => {
                    let new = self.add_to_coarse(stop.at);
                    self.join_both(index, new);
                }
            }
            if (stop.is_early || self.is_under_another_field(stop.at)) && self.claim_entry(stop.at)
            {
                self.add_beside(index, stop.at, Some(Priority::Rest));
            }
        }
        for rim in self.take_rims(from) {
            let priority = self.claim_entry(rim).then_some(Priority::Rest);
            self.add_beside(index, rim, priority);
        }
    }

    /// The rims near `from` that can be walked to, and were not taken before.
    fn take_rims(&mut self, from: Foothold) -> Vec<Foothold> {
        let (Some(coarse), tracer) = (&mut self.coarse, self.tracer) else { return Vec::new() };
        let near = coarse.rim_grid.near(from.point, 1.2 * coarse.stride);
        near.filter_map(|rim| {
            coarse.rims[rim as usize].take_if(|rim| tracer.joins(*rim, from.point))
        })
        .collect()
    }

    fn claim_entry(&mut self, at: Foothold) -> bool {
        self.coarse.as_mut().is_some_and(|coarse| coarse.entries.claim(at.point))
    }

    /// Whether a jump from `at` may lead to another planet.
    fn is_under_another_field(&self, at: Foothold) -> bool {
        let GroundTracer { level, config } = self.tracer;
        let apex = config.radius + highest_jump(&config);
        let field = |height| level.field_over(at.point, at.up, height);
        field(config.radius) != field(apex)
    }

    fn add_to_coarse(&mut self, at: Foothold) -> u32 {
        let width = self.coarse.as_ref().map_or(0.0, |coarse| coarse.stride);
        let index = self.add(Spot { is_open: true, width, ..Spot::at(at) }, Some(Priority::Coarse));
        if let Some(coarse) = &mut self.coarse {
            coarse.grid.insert(index, at.point);
            coarse.footholds.insert(index, at);
        }
        index
    }

    /// Adds a spot that can be walked to from `other`. With a `priority`, the fine graph is entered
    /// there.
    fn add_beside(&mut self, other: u32, at: Foothold, priority: Option<Priority>) {
        let index = self.add(Spot::at(at), priority);
        self.join_both(index, other);
    }
}

impl Spot {
    /// One that stands for no ground of its own.
    fn at(Foothold { point, up, carrier, .. }: Foothold) -> Self {
        Self { position: point, up, is_open: false, carrier, width: 0.0 }
    }
}
