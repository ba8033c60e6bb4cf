//! What the parts of one step share.

use std::cell::Cell;

use glam::Vec3;

use super::arch::Arches;
use super::crease::Crease;
use super::glance::Glances;
use super::land::LANDING;
use super::{Racer, RacerConfig, RacerEvents};
use crate::geometry::{Aabb, Capsule};
use crate::surface::{BodyId, Nearby, Piece, Trail};
use crate::{Context, Scratch};

pub(super) struct Tick<'a> {
    pub(super) config: &'a RacerConfig,
    pub(super) context: &'a Context<'a>,
    pub(super) crease: Crease<'a>,
    pub(super) arches: Arches<'a>,
    pub(super) nearby: &'a mut Nearby,
    /// One for each moving body near it.
    pub(super) trails: &'a mut Vec<Trail>,
    /// The box that `nearby` was gathered for.
    gathered: Aabb,
    ignored: Ignored,
    /// Gravity's up, once it has flown in this tick.
    pub(super) gravity_up: Option<Vec3>,
    pub(super) glances: Glances,
    pub(super) events: RacerEvents,
}

/// Bodies that do not hold a racer back for the moment.
#[derive(Clone, Copy)]
pub(super) enum Ignored {
    None,
    /// One that has passed through the racer, and is on its other side.
    Body(BodyId),
    /// All that moved in this tick, and one that has closed past the racer.
    Moving,
    AllBut(BodyId),
}

/// When the pieces of one body are solid to a racer.
#[derive(Clone, Copy)]
enum Solidity {
    Always,
    FromAbove,
    Never,
}

impl<'a> Tick<'a> {
    pub(super) fn new(
        racer: &Racer,
        config: &'a RacerConfig,
        context: &'a Context<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let crease = Crease::of(config, context.surface);
        Self {
            config,
            context,
            crease,
            arches: Arches::new(crease),
            nearby: &mut scratch.nearby,
            trails: &mut scratch.shortlist.trails,
            gathered: Aabb::EMPTY,
            ignored: Ignored::None,
            gravity_up: None,
            glances: Glances::at(racer.speed()),
            events: RacerEvents::default(),
        }
    }

    /// The velocity of a body at `point`.
    pub(super) fn velocity_of(&self, body: BodyId, point: Vec3) -> Vec3 {
        let motion = self.context.surface.motion(body).filter(|_| self.context.advances());
        motion.map_or(Vec3::ZERO, |motion| motion.velocity_at(point, self.context.dt))
    }

    /// Runs `act` as if some bodies were not there.
    pub(super) fn ignoring<T>(&mut self, ignored: Ignored, act: impl FnOnce(&mut Self) -> T) -> T {
        (self.ignored, self.gathered) = (ignored, Aabb::EMPTY);
        let result = act(self);
        (self.ignored, self.gathered) = (Ignored::None, Aabb::EMPTY);
        result
    }

    fn solidity(&self, body: BodyId, racer: &Racer) -> Solidity {
        let surface = self.context.surface;
        let is_ignored = match self.ignored {
            Ignored::None => false,
            Ignored::Body(ignored) => body == ignored,
            Ignored::Moving => {
                surface.motion(body).is_some_and(|motion| !motion.is_still())
                    || racer.overrun.is_some_and(|trail| trail.body == body)
            }
            Ignored::AllBut(only) => body != only,
        };
        match surface.terrain(body).one_way {
            _ if is_ignored => Solidity::Never,
            false => Solidity::Always,
            true if surface.contains(racer.position, self.config.layers) => Solidity::Never,
            true => Solidity::FromAbove,
        }
    }
}

impl Racer {
    /// Gathers what it may touch or stand on, down to `reach` below it, in a move by `travel`.
    pub(super) fn gather_below(&self, travel: Vec3, reach: f32, tick: &mut Tick) {
        /// Room, in radii, for its ball and for being pushed out of a wall.
        const ROOM: f32 = 1.25;
        let config = tick.config;
        let bounds = Aabb::around(self.position, (ROOM * config.radius).max(config.overhang()))
            .swept(self.frame.up() * (config.radius - reach).min(0.0))
            .swept(travel);
        self.gather(bounds, tick);
    }

    /// Widens what has been gathered, so that it holds all in `bounds`.
    #[inline]
    pub(super) fn gather_also(&self, bounds: Aabb, tick: &mut Tick) {
        let both = bounds.union(tick.gathered);
        if both != tick.gathered {
            self.gather(both, tick);
        }
    }

    /// Gathers the pieces in `bounds` that are solid to it.
    pub(super) fn gather(&self, bounds: Aabb, tick: &mut Tick) {
        let up = tick.gravity_up.filter(|_| !self.is_grounded()).unwrap_or(self.frame.up());
        let mut nearby = std::mem::take(tick.nearby);
        // Pieces come body by body, so the last answer nearly always serves.
        let last = Cell::new(None);
        let is_solid = |piece: &Piece| {
            let solidity = match last.get() {
                Some((body, solidity)) if body == piece.id.body => solidity,
                _ => tick.solidity(piece.id.body, self),
            };
            last.set(Some((piece.id.body, solidity)));
            match solidity {
                Solidity::Always => true,
                Solidity::Never => false,
                Solidity::FromAbove => {
                    let nearest = piece.approach(Capsule::sphere(self.position, 0.0));
                    piece.face_normal(nearest).dot(up) >= LANDING
                }
            }
        };
        nearby.gather(tick.context.surface, bounds, tick.config.layers, is_solid);
        (*tick.nearby, tick.gathered) = (nearby, bounds);
    }
}
