//! Finding the deck that belongs to a place on the route.

use glam::Vec3;

use crate::Context;
use crate::frame::Frame;
use crate::frame::direction::carry;
use crate::geometry::{Aabb, Ray};
use crate::racer::RacerConfig;
use crate::surface::{Hit, Terrain};
use crate::track::Route;

/// A face that leans from the expected up by more than this cosine (45°) is not the deck.
pub(super) const DECK: f32 = 0.707;

/// A place on the route, with the way that is up there as far as it is known.
///
/// A route may lie exactly on a deck with no thickness, so nothing at one place tells which side
/// is ridden. That is carried along from a place where it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Spot {
    pub(super) distance: f32,
    pub(super) up: Vec3,
}

/// What a racer or its driver can find out about the track.
#[derive(Clone, Copy)]
pub(super) struct Scout<'a> {
    pub(super) route: &'a Route,
    pub(super) config: &'a RacerConfig,
    pub(super) context: &'a Context<'a>,
}

impl Scout<'_> {
    /// The step, in metres, in which a deck is followed.
    pub(super) fn stride(&self) -> f32 {
        5.0 * self.config.hover_height.max(self.config.radius)
    }

    /// Moves `spot` a short way to `distance`, and returns the deck there if there is one.
    pub(super) fn step(&self, spot: &mut Spot, distance: f32) -> Option<Hit> {
        let [from, to] = [spot.distance, distance].map(|distance| self.route.direction(distance));
        let guess = self.route.up(distance).unwrap_or_else(|| carry(spot.up, from, to));
        let (up, point) = (guess.normalize_or(spot.up), self.route.point(distance));
        // A coarse route cuts under a crest, so a miss is tried again from higher up.
        let deck =
            [0.4, 2.0].into_iter().find_map(|lift| self.deck(point, up, lift * self.stride()));
        *spot = Spot { distance, up: deck.map_or(up, |deck| deck.smooth_normal) };
        deck
    }

    /// Like [`step`](Self::step), but follows the deck for any distance.
    pub(super) fn walk(&self, spot: &mut Spot, distance: f32) -> Option<Hit> {
        const MOST_STEPS: f32 = 256.0;
        let (from, way) = (spot.distance, distance - spot.distance);
        let steps = libm::ceilf(way.abs() / self.stride()).min(MOST_STEPS) as u16;
        for step in 1..steps {
            self.step(spot, from + way * f32::from(step) / f32::from(steps));
        }
        self.step(spot, distance)
    }

    /// The deck within `reach` above `point`, or twice that below it.
    pub(super) fn deck(&self, point: Vec3, up: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(point + up * reach, -up, 3.0 * reach);
        let hit = self.context.surface.cast_ray(ray, self.config.layers);
        hit.filter(|hit| hit.face_normal.dot(up) >= DECK)
    }

    /// The most that any body at `deck` boosts, slows and damages a ship.
    pub(super) fn terrain(&self, deck: Hit) -> Terrain {
        let (surface, mut all) = (self.context.surface, Terrain::default());
        let bounds = Aabb::around(deck.point, Terrain::FLUSH);
        surface.pieces(bounds, self.config.layers, &mut |piece| {
            if let Some(own) = Terrain::marked(surface, &piece, deck.point) {
                all.boost = all.boost.max(own.boost);
                all.slow = all.slow.max(own.slow);
                all.damage = all.damage.max(own.damage);
            }
        });
        all
    }

    /// The centre and frame of a ship that hovers over `point`, and faces along the route.
    pub(super) fn stance(&self, point: Vec3, spot: Spot) -> (Vec3, Frame) {
        let frame = Frame::new(spot.up, self.route.direction(spot.distance));
        (point + frame.up() * self.config.hover_height, frame)
    }
}
