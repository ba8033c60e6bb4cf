//! Rays, sweeps, overlaps, nearest points and gravity.

use glam::Vec3;

use super::stage::Scope;
use super::{Actor, Handle, World};
use crate::geometry::{Capsule, Ray};
use crate::gravity::Gravity;
use crate::surface::{Bodies, Hit, Layers};

/// What a query sees. By default, all ground and every mover that is not paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Only what is in one of these counts.
    pub layers: Layers,
    /// Whether walkers, racers and props count.
    pub movers: bool,
    /// A mover or an object that does not count, nor does the ground that hangs from that mover.
    pub except: Option<Handle>,
}

impl Filter {
    /// Ground and movers.
    pub const ALL: Self = Self { layers: Layers::ALL, movers: true, except: None };
    /// Ground alone.
    pub const GROUND: Self = Self { movers: false, ..Self::ALL };

    /// Sees only what is in one of `layers`.
    #[must_use]
    pub const fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out one thing, such as whoever is looking.
    #[must_use]
    pub const fn except(self, thing: Handle) -> Self {
        Self { except: Some(thing), ..self }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

/// What a query met, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The mover or the object.
    pub thing: Handle,
    /// The point, the distance and the normals.
    pub hit: Hit,
}

impl World {
    /// The first thing that `ray` meets.
    pub fn cast_ray(&self, ray: Ray, filter: Filter) -> Option<Found> {
        self.found(self.scope(filter).cast_ray(ray)?)
    }

    /// The first thing that `capsule` touches as it moves by `travel`. What it touches already
    /// counts only if the move goes further in.
    pub fn sweep(&self, capsule: Capsule, travel: Vec3, filter: Filter) -> Option<Found> {
        self.found(self.scope(filter).sweep(capsule, travel)?)
    }

    /// The point that is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32, filter: Filter) -> Option<Found> {
        self.found(self.scope(filter).nearest(point, reach)?)
    }

    /// All that `capsule` touches or lies in, from the oldest on. Water counts.
    pub fn overlapping(&self, capsule: Capsule, filter: Filter) -> Vec<Handle> {
        self.scope(filter)
            .overlapping(capsule)
            .into_iter()
            .filter_map(|id| self.handle(id))
            .collect()
    }

    /// The acceleration at `point`, in m/s².
    pub fn gravity_at(&self, point: Vec3) -> Vec3 {
        self.objects.fields.at(point)
    }

    /// The unit direction against gravity at `point`, or `None` where nothing pulls.
    pub fn up_at(&self, point: Vec3) -> Option<Vec3> {
        self.objects.fields.pull(point, None).up()
    }

    fn found(&self, hit: Hit) -> Option<Found> {
        Some(Found { thing: self.handle(hit.piece.body)?, hit })
    }

    fn scope(&self, filter: Filter) -> Scope<'_> {
        let gather = || {
            let mut bodies = Bodies::default();
            self.actors
                .all
                .iter()
                .filter_map(Actor::swept_capsule)
                .for_each(|it| bodies.insert(it.id, it.body()));
            bodies
        };
        Scope {
            ground: &self.objects.bodies,
            movers: filter.movers.then(|| self.work.mover_bodies.get_or_init(gather)),
            layers: filter.layers,
            except: filter.except.and_then(|thing| self.id(thing).ok()),
        }
    }
}
