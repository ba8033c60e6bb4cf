//! Rays, sweeps and gravity, for the game's own systems.

use anyup::Context;
use anyup::geometry::{Capsule, Ray};
use anyup::gravity::{FieldId, Gravity};
use anyup::nav::Navigator;
use anyup::surface::{BodyId, Hit, Layers, Surface};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::gravity::Pulls;
use crate::ground::Grounds;
use crate::navigation::Navigation;
use crate::{Clock, DefaultGravity};

/// Asks about the ground and the gravity as of the last tick. Movers and triggers are not hit.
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
    grounds: Res<'w, Grounds>,
    pulls: Res<'w, Pulls>,
    default_gravity: Res<'w, DefaultGravity>,
    clock: Res<'w, Clock>,
    navigation: Res<'w, Navigation>,
}

/// Where a query met the ground.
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
    /// The first ground on `layers` within `reach` metres of `origin` along `direction`, which
    /// need not be of unit length.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        layers: Layers,
    ) -> Option<GroundHit> {
        let ray = Ray::new(origin, direction.try_normalize()?, reach);
        self.named(self.surface().cast_ray(ray, layers)?)
    }

    /// The first ground on `layers` that `capsule` touches as it moves by `travel`.
    pub fn sweep(&self, capsule: Capsule, travel: Vec3, layers: Layers) -> Option<GroundHit> {
        self.named(self.surface().sweep(capsule, travel, layers)?)
    }

    /// The ground on `layers` that is nearest to `point`, if any is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<GroundHit> {
        self.named(self.surface().nearest(point, reach, layers)?)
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
        self.grounds.entity(body)
    }

    /// The entity of a field that a mover's state or events name.
    pub fn field_entity(&self, field: FieldId) -> Option<Entity> {
        self.pulls.entity(field)
    }

    /// All the ground.
    pub fn surface(&self) -> &dyn Surface {
        &self.grounds.bodies
    }

    /// All the fields, or the [`DefaultGravity`] if there are none.
    pub fn gravity(&self) -> &dyn Gravity {
        self.pulls.gravity(&self.default_gravity)
    }

    /// A copy of the gravity as it is now.
    pub(crate) fn fields(&self) -> anyup::gravity::Fields {
        let mut fields = self.pulls.fields.clone();
        if fields.iter().len() == 0 {
            fields.set_ambient(anyup::gravity::Ambient::Everywhere(self.default_gravity.0));
        }
        fields
    }

    /// The world as `anyup`'s own functions take it.
    pub fn context(&self) -> Context<'_> {
        Context::new(self.surface(), self.gravity(), self.clock.dt())
    }

    /// Finds paths through the level as it is now.
    pub fn navigator(&self) -> &Navigator {
        self.navigation.navigator(&self.grounds, &self.pulls)
    }

    /// Whether any ground got a new shape in this tick.
    pub(crate) fn any_reshaped(&self) -> bool {
        self.grounds.reshaped
    }

    fn named(&self, hit: Hit) -> Option<GroundHit> {
        Some(GroundHit { entity: self.entity(hit.piece.body)?, hit })
    }
}
