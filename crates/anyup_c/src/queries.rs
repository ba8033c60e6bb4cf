//! Rays, sweeps, overlaps, nearest points and gravity.

use anyup::geometry::Ray;
use anyup::surface::{Hit, Layers};
use anyup::world::{Filter, Found, World};

use crate::axes::{AnyupAxes, AnyupCapsule, AnyupVec3};
use crate::call::{AnyupStatus, Result};
use crate::pointers::{Buffer, output};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// What a query sees. All zeros is all ground, and every mover that is not paused.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupFilter {
    /// A mover or an object that does not count, such as whoever is looking.
    pub except: AnyupHandle,
    /// Only what is in one of these layers counts. With 0, every layer does.
    pub layers: u32,
    /// Whether walkers, racers and props are left out.
    pub ground_only: bool,
}

/// Where a query met something. After a miss, it is all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyupHit {
    /// The mover or the object.
    pub thing: AnyupHandle,
    pub point: AnyupVec3,
    /// The unit direction of the contact, on the side of the query.
    pub normal: AnyupVec3,
    /// The normal of the curve that a coarse mesh stands for.
    pub smooth_normal: AnyupVec3,
    /// How far the ray or the capsule went, or how far away the nearest point is.
    pub distance: f32,
}

impl AnyupHit {
    pub(crate) fn of(hit: Hit, world: &World, axes: AnyupAxes) -> Self {
        Self {
            thing: world.handle(hit.piece.body).into(),
            point: axes.vector_out(hit.point),
            normal: axes.direction_out(hit.normal),
            smooth_normal: axes.direction_out(hit.smooth_normal),
            distance: axes.length_out(hit.distance),
        }
    }
}

impl AnyupFilter {
    fn checked(self, world: &World) -> Result<Filter> {
        let mut filter = if self.ground_only { Filter::GROUND } else { Filter::ALL };
        filter.layers = if self.layers == 0 { Layers::ALL } else { Layers(self.layers) };
        filter.except = self.except.named().map(|it| world.id(it).map(|_| it)).transpose()?;
        Ok(filter)
    }
}

unsafe fn ask(
    world: *const AnyupWorld,
    filter: AnyupFilter,
    hit: *mut AnyupHit,
    query: impl FnOnce(&World, AnyupAxes, Filter) -> Result<Option<Found>>,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (hit, found) = (output(hit, "hit")?, query(world, axes, filter.checked(world)?)?);
            hit.write(found.map(|found| AnyupHit::of(found.hit, world, axes)).unwrap_or_default());
            Ok(())
        })
    }
}

/// Finds the first thing that a ray meets within `length`, which may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_cast_ray(
    world: *const AnyupWorld,
    origin: AnyupVec3,
    direction: AnyupVec3,
    length: f32,
    filter: AnyupFilter,
    hit: *mut AnyupHit,
) -> AnyupStatus {
    unsafe {
        ask(world, filter, hit, |world, axes, filter| {
            let (origin, direction) =
                (axes.vector_in(origin, "origin")?, axes.heading_in(direction, "direction")?);
            Ok(world
                .cast_ray(Ray::new(origin, direction, axes.reach_in(length, "length")?), filter))
        })
    }
}

/// Finds the first thing that a capsule touches as it moves by `travel`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_sweep(
    world: *const AnyupWorld,
    capsule: AnyupCapsule,
    travel: AnyupVec3,
    filter: AnyupFilter,
    hit: *mut AnyupHit,
) -> AnyupStatus {
    unsafe {
        ask(world, filter, hit, |world, axes, filter| {
            Ok(world.sweep(axes.capsule_in(capsule)?, axes.vector_in(travel, "travel")?, filter))
        })
    }
}

/// Finds the point that is nearest to `point`, within `reach`, which may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_nearest(
    world: *const AnyupWorld,
    point: AnyupVec3,
    reach: f32,
    filter: AnyupFilter,
    hit: *mut AnyupHit,
) -> AnyupStatus {
    unsafe {
        ask(world, filter, hit, |world, axes, filter| {
            Ok(world.nearest(
                axes.vector_in(point, "point")?,
                axes.reach_in(reach, "reach")?,
                filter,
            ))
        })
    }
}

/// Lists all that a capsule touches or lies in, from the oldest on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_overlapping(
    world: *const AnyupWorld,
    capsule: AnyupCapsule,
    filter: AnyupFilter,
    buffer: *mut AnyupHandle,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let found = world.overlapping(axes.capsule_in(capsule)?, filter.checked(world)?);
            Buffer::new(buffer, capacity, count)?.fill(found.into_iter().map(Into::into))
        })
    }
}

/// Gives the acceleration at a point. Up is against it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_gravity(
    world: *const AnyupWorld,
    point: AnyupVec3,
    acceleration: *mut AnyupVec3,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            output(acceleration, "acceleration")?
                .write(axes.vector_out(world.gravity_at(axes.vector_in(point, "point")?)));
            Ok(())
        })
    }
}
