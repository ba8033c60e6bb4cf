//! Keeping to its side of bodies that have gone on past it, into a wall or through each other.
//!
//! For each such body the walker keeps a [`Trail`]: the last point, in that body's frame, at which
//! it was on the right side of the body's faces. In each tick that point slides toward the walker.
//! It gets there once the body has come back or moved aside, and the walker lies flat until all
//! have.

use glam::Vec3;

use super::Motor;
use crate::frame::direction::flatten;
use crate::geometry::Capsule;
use crate::surface::{BodyId, BodySelection, Trail};

/// A probe that moves along what it touches shrinks to this share, so that no edge of that catches
/// it.
const NARROWER: f32 = 0.75;

/// The trails of the bodies that have gone past it, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Overruns {
    // Two arrays have no padding between ids and points, and the state is copied in every step.
    bodies: [BodyId; Self::MOST],
    points: [Vec3; Self::MOST],
    count: u8,
    /// More went past than it could keep. It does not know its side of those, so it stays flat.
    pub(super) has_lost_count: bool,
}

impl Overruns {
    const MOST: usize = 4;

    /// Whether it is on the right side of every body.
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0 && !self.has_lost_count
    }

    pub(super) fn trails(self) -> impl Iterator<Item = Trail> {
        let all = self.bodies.into_iter().zip(self.points);
        all.take(self.count.into()).map(|(body, point)| Trail { body, point })
    }

    fn has(&self, body: BodyId) -> bool {
        self.bodies[..self.count.into()].contains(&body)
    }

    /// Whether it may be on the wrong side of `body`, which must then not push it.
    pub(super) fn may_have(&self, body: BodyId) -> bool {
        self.has_lost_count || self.has(body)
    }

    pub(super) fn add(&mut self, trail: Trail) {
        match usize::from(self.count) {
            Self::MOST => self.has_lost_count = true,
            next => {
                (self.bodies[next], self.points[next]) = (trail.body, trail.point);
                self.count += 1;
            }
        }
    }

    /// With each trail replaced by what `change` makes of it, if anything.
    #[must_use]
    pub(super) fn filter_map(self, change: impl FnMut(Trail) -> Option<Trail>) -> Self {
        let mut changed = Self { has_lost_count: self.has_lost_count, ..Self::default() };
        self.trails().filter_map(change).for_each(|trail| changed.add(trail));
        changed
    }
}

impl Motor<'_> {
    /// Carries each trail on with its body, and forgets those that then reach the centre.
    pub(super) fn follow_overruns(&mut self) {
        let surface = self.context.surface;
        self.state.overruns =
            self.state.overruns.filter_map(|trail| self.blocked_trail(trail.carried(surface)?));
    }

    /// Remembers each of the `trails` whose body now lies between it and the centre.
    pub(super) fn note_overruns(&mut self, trails: &[Trail]) {
        for &trail in trails {
            if let Some(trail) = self.blocked_trail(trail) {
                self.state.overruns.add(trail);
            }
        }
    }

    /// Where `trail` is stopped by its body as it slides toward the centre, unless it gets there.
    fn blocked_trail(&mut self, mut trail: Trail) -> Option<Trail> {
        let (way, probe) = (self.state.center - trail.point, self.smallest_probe());
        self.room.select(BodySelection::Only(trail.body));
        let stopped = self.room.sweep(Capsule::sphere(trail.point, probe), way).map(|block| {
            trail.point += way * block.share;
            let along = flatten(way * (1.0 - block.share), block.contact.normal);
            trail.point +=
                self.room.slide(Capsule::sphere(trail.point, NARROWER * probe), along).travel;
            trail
        });
        self.room.select(BodySelection::All);
        stopped
    }

    /// Moves the centre toward the oldest trail, as far as the other bodies allow. So it stays with
    /// what it was crushed against, and is back on its side if that gives way.
    pub(super) fn move_toward_overrun(&mut self) {
        /// How fast it gains on that body, in radii per second: 10 m/s for a person.
        const GAIN: f32 = 25.0;
        let (overruns, center) = (self.state.overruns, self.state.center);
        let Some(Trail { body, point }) = overruns.trails().next() else { return };
        let (surface, dt) = (self.context.surface, self.context.dt);
        let speed = surface.motion(body).map_or(0.0, |it| it.velocity_at(point, dt).length());
        let way =
            (point - center).clamp_length_max((speed + GAIN * self.config.full_radius()) * dt);
        let (probe, mut free) = (Capsule::sphere(center, NARROWER * self.smallest_probe()), 1.0);
        surface.pieces_near(
            Capsule { end: center + way, ..probe },
            self.config.layers,
            &mut |piece| {
                if !overruns.has(piece.id().body) {
                    free = piece.sweep(probe, way, free).map_or(free, |touch| touch.share);
                }
            },
        );
        self.state.center += way * free;
        self.state.overruns = overruns.filter_map(|trail| self.blocked_trail(trail));
    }
}
