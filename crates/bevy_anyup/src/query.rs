//! Rays, sweeps and gravity, for the game's own systems.

use anyup::Context;
use anyup::geometry::{Capsule, Ray};
use anyup::gravity::{FieldId, Gravity};
use anyup::nav::Navigator;
use anyup::surface::{BodyId, Hit, Layers, Surface};
use anyup::world::Id;
use anyup::world::stage::Scope;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::Clock;
use crate::index::Index;
use crate::navigation::Navigation;

/// Asks about the ground, the movers and the gravity as of the last tick.
///
/// A query that is given [`Layers`] sees the ground on those. With an [`AnyupFilter`] it can see
/// movers too.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// #[derive(Component)]
/// struct Shadow(Entity);
///
/// fn drop_shadows(
///     world: AnyupQuery,
///     casters: Query<&GlobalTransform>,
///     mut shadows: Query<(&Shadow, &mut Transform)>,
/// ) {
///     for (shadow, mut transform) in &mut shadows {
///         let Ok(from) = casters.get(shadow.0).map(GlobalTransform::translation) else { continue };
///         if let Some(hit) = world.cast_ray(from, world.gravity_at(from), 50.0, Layers::ALL) {
///             transform.translation = hit.point;
///         }
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct AnyupQuery<'w> {
    index: Res<'w, Index>,
    clock: Res<'w, Clock>,
    navigation: Res<'w, Navigation>,
}

/// What a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyupFilter {
    /// Only what is in one of these counts.
    pub layers: Layers,
    /// Whether the walkers, racers and props that are not paused count.
    pub movers: bool,
    /// A mover or some ground that does not count, nor does the ground that hangs from that mover.
    pub except: Option<Entity>,
}

impl AnyupFilter {
    /// Ground and movers.
    pub const ALL: Self = Self { layers: Layers::ALL, movers: true, except: None };

    /// Sees only what is in one of `layers`.
    #[must_use]
    pub const fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out one entity, such as whoever is looking.
    #[must_use]
    pub const fn except(self, entity: Entity) -> Self {
        Self { except: Some(entity), ..self }
    }
}

impl From<Layers> for AnyupFilter {
    /// The ground on `layers`, and no mover.
    fn from(layers: Layers) -> Self {
        Self { layers, movers: false, except: None }
    }
}

/// Where a query met the ground, or a mover.
#[derive(Clone, Copy, Debug, PartialEq, Deref)]
#[non_exhaustive]
pub struct GroundHit {
    /// The entity that was met.
    pub entity: Entity,
    /// The point, the distance and the normals.
    #[deref]
    pub hit: Hit,
}

impl AnyupQuery<'_> {
    /// The first thing within `reach` metres of `origin` along `direction`, which need not be of
    /// unit length.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        filter: impl Into<AnyupFilter>,
    ) -> Option<GroundHit> {
        let ray = Ray::new(origin, direction.try_normalize()?, reach);
        self.named(self.scope(filter.into()).cast_ray(ray)?)
    }

    /// The first thing that `capsule` touches as it moves by `travel`.
    pub fn sweep(
        &self,
        capsule: Capsule,
        travel: Vec3,
        filter: impl Into<AnyupFilter>,
    ) -> Option<GroundHit> {
        self.named(self.scope(filter.into()).sweep(capsule, travel)?)
    }

    /// The point that is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(
        &self,
        point: Vec3,
        reach: f32,
        filter: impl Into<AnyupFilter>,
    ) -> Option<GroundHit> {
        self.named(self.scope(filter.into()).nearest(point, reach)?)
    }

    /// All that `capsule` touches or lies in, from the oldest on.
    pub fn overlapping(&self, capsule: Capsule, filter: impl Into<AnyupFilter>) -> Vec<Entity> {
        let bodies = self.scope(filter.into()).overlapping(capsule);
        let mut ids: Vec<Id> = bodies.into_iter().map(crate::index::entity_id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().filter_map(|id| self.entity(id)).collect()
    }

    /// The acceleration at `point`, in m/s².
    pub fn gravity_at(&self, point: Vec3) -> Vec3 {
        self.gravity().at(point)
    }

    /// The direction against gravity at `point`, unless there is none.
    pub fn up_at(&self, point: Vec3) -> Option<Dir3> {
        Dir3::new(-self.gravity_at(point)).ok()
    }

    /// The entity of a body that a mover's state or events name.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        self.index.entity(body)
    }

    /// The entity of a field that a mover's state or events name.
    pub fn field_entity(&self, field: FieldId) -> Option<Entity> {
        self.index.entity(Id(field.0))
    }

    /// All the ground.
    pub fn surface(&self) -> &dyn Surface {
        &self.index.bodies
    }

    /// All the fields, and the [`DefaultGravity`](crate::DefaultGravity).
    pub fn gravity(&self) -> &dyn Gravity {
        &self.index.fields
    }

    /// The world as `anyup`'s own functions take it.
    pub fn context(&self) -> Context<'_> {
        self.index.context(self.clock.dt())
    }

    /// Finds paths through the level as it is now.
    pub fn navigator(&self) -> &Navigator {
        self.navigation.navigator(&self.index, self.clock.dt())
    }

    fn scope(&self, filter: AnyupFilter) -> Scope<'_> {
        Scope {
            ground: &self.index.bodies,
            movers: filter.movers.then(|| self.index.mover_bodies()),
            layers: filter.layers,
            except: filter.except.and_then(|entity| self.index.id(entity)),
        }
    }

    fn named(&self, hit: Hit) -> Option<GroundHit> {
        Some(GroundHit { entity: self.entity(hit.piece.body)?, hit })
    }
}
