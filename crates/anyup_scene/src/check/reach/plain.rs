//! Crossing the open ground of a large level in long strides.
//!
//! Strides go only where a walker could also come back. The graph takes over wherever one is cut
//! short, and at every rim, however small: a stride would step past a hole or a well.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyup::glam::Vec3;

use super::rims::rims;
use super::{Reach, Spot, Turn};
use crate::check::attempt::highest_jump;
use crate::check::grid::Grid;
use crate::check::sampling::compass;
use crate::check::stride::{Foothold, Strider};

/// A stride is the side of one of so many equal squares of the level's ground.
const SQUARES: f32 = 16_000.0;

/// A shorter stride, in spacings, would save nothing over the graph.
const SHORTEST: f32 = 4.0;

/// The graph is entered at most this often along a wall or a rim, in spacings.
const ENTRY_GAP: f32 = 8.0;

/// How far round a goal the ground is explored first, in spacings.
const FOCUS: f32 = 30.0;

pub(super) struct Plain {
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

impl Plain {
    /// One for a level with so many m² of `walkable` ground, if that is large.
    pub(super) fn for_level(walkable: f32, spacing: f32, strider: Strider) -> Option<Self> {
        let stride = Some((walkable / SQUARES).sqrt()).filter(|&it| it >= SHORTEST * spacing)?;
        // On a vast level, rims are looked at no more finely than its size allows.
        let rims = rims(strider, spacing.max(stride / 32.0));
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
    fn link(&self, from: Foothold, strides: f32, strider: Strider) -> Option<u32> {
        let point = |spot: &u32| self.footholds[spot].point;
        let mut near: Vec<u32> = self.grid.near(from.point, strides * self.stride).collect();
        near.sort_by(|a, b| {
            point(a).distance(from.point).total_cmp(&point(b).distance(from.point))
        });
        near.into_iter().take(3).find(|spot| strider.joins(from, point(spot)))
    }
}

impl Reach<'_> {
    /// Whether a walker at `feet` can walk straight to a spot of the plain.
    pub(in crate::check) fn is_on_plain(&self, feet: Vec3, up: Vec3) -> bool {
        let link = |plain: &Plain| plain.link(self.strider.foothold(feet, up)?, 1.0, self.strider);
        self.plain.as_ref().and_then(link).is_some()
    }

    /// Lays spots from the plain toward `point`, and gives the ground round it the next turn.
    pub(in crate::check) fn focus_on(&mut self, point: Vec3) {
        self.focus = Some(point);
        let range = FOCUS * self.spacing();
        let near = self.near(point, range).into_iter().filter(|&spot| !self.is_explored(spot));
        let waiting: Vec<_> = near.map(|spot| Reverse((Turn::Focus, spot))).collect();
        self.waiting.extend(waiting);
        let Some(plain) = &self.plain else { return };
        let near = plain.grid.near(point, range + plain.stride);
        for (spot, from) in near.map(|spot| (spot, plain.footholds[&spot])).collect::<Vec<_>>() {
            let way = (point - from.point).reject_from_normalized(from.up);
            let stop = self.strider.walk(from, way, way.length());
            self.add_beside(spot, stop.at, stop.is_early.then_some(Turn::Focus));
        }
    }

    pub(super) fn is_in_focus(&self, point: Vec3) -> bool {
        self.focus.is_some_and(|focus| focus.distance(point) < FOCUS * self.spacing())
    }

    /// Joins a spot of the graph to the plain, which it may begin. Returns whether that leaves the
    /// graph nothing to do there.
    pub(super) fn hand_to_plain(&mut self, index: u32) -> bool {
        let spot = self.spot(index);
        let Some(plain) = self.plain.as_ref().filter(|_| spot.is_open || index == 0) else {
            return false;
        };
        let Some(foothold) = self.strider.foothold(spot.position, spot.up) else { return false };
        let link = plain.link(foothold, 1.0, self.strider);
        let link = link.unwrap_or_else(|| self.add_to_plain(foothold));
        self.join_both(index, link);
        spot.is_open && !self.is_under_another_field(foothold)
    }

    /// Explores a spot of the plain.
    pub(super) fn stride_from(&mut self, index: u32) {
        let Some(plain) = &self.plain else { return };
        let (from, stride, strider) = (plain.footholds[&index], plain.stride, self.strider);
        for way in compass(from.up, 6) {
            let stop = strider.walk(from, way, stride);
            let Some(plain) = &self.plain else { return };
            let is_crowded = plain.grid.near(stop.at.point, 0.25 * stride).next().is_some();
            match plain.link(stop.at, 0.8, strider) {
                Some(link) => self.join_both(index, link),
                None if is_crowded => {}
                None => {
                    let new = self.add_to_plain(stop.at);
                    self.join_both(index, new);
                }
            }
            if (stop.is_early || self.is_under_another_field(stop.at)) && self.claim_entry(stop.at)
            {
                self.add_beside(index, stop.at, Some(Turn::Rest));
            }
        }
        for rim in self.take_rims(from) {
            let turn = self.claim_entry(rim).then_some(Turn::Rest);
            self.add_beside(index, rim, turn);
        }
    }

    /// The rims near `from` that can be walked to, and were not taken before.
    fn take_rims(&mut self, from: Foothold) -> Vec<Foothold> {
        let (Some(plain), strider) = (&mut self.plain, self.strider) else { return Vec::new() };
        let near = plain.rim_grid.near(from.point, 1.2 * plain.stride);
        near.filter_map(|rim| {
            plain.rims[rim as usize].take_if(|rim| strider.joins(*rim, from.point))
        })
        .collect()
    }

    fn claim_entry(&mut self, at: Foothold) -> bool {
        self.plain.as_mut().is_some_and(|plain| plain.entries.claim(at.point))
    }

    /// Whether a jump from `at` may lead to another planet.
    fn is_under_another_field(&self, at: Foothold) -> bool {
        let Strider { site, config } = self.strider;
        let apex = config.radius + highest_jump(&config);
        let field = |height| site.field_over(at.point, at.up, height);
        field(config.radius) != field(apex)
    }

    fn add_to_plain(&mut self, at: Foothold) -> u32 {
        let width = self.plain.as_ref().map_or(0.0, |plain| plain.stride);
        let index = self.add(Spot { is_open: true, width, ..Spot::at(at) }, Some(Turn::Plain));
        if let Some(plain) = &mut self.plain {
            plain.grid.insert(index, at.point);
            plain.footholds.insert(index, at);
        }
        index
    }

    /// Adds a spot that can be walked to from `other`. With a `turn`, the graph is entered there.
    fn add_beside(&mut self, other: u32, at: Foothold, turn: Option<Turn>) {
        let index = self.add(Spot::at(at), turn);
        self.join_both(index, other);
    }
}

impl Spot {
    /// One that stands for no ground of its own.
    fn at(Foothold { point, up, carrier, .. }: Foothold) -> Self {
        Self { position: point, up, is_open: false, carrier, width: 0.0 }
    }
}
