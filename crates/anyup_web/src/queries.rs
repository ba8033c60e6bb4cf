//! Rays, sweeps, overlaps, nearest points and gravity.

use anyup::geometry::{Capsule, Ray};
use anyup::glam::Vec3;
use anyup::surface::{Hit, Layers};
use anyup::world::{Filter, Found, Handle, World};

use crate::call::export;
use crate::failure::Result;
use crate::host::Host;
use crate::wire::{Input, List, Put, Reach, Take};

export! {
    cast_ray(origin, direction, length, filter);
    sweep(capsule, travel, filter);
    nearest(point, reach, filter);
    overlapping(capsule, filter);
    gravity_at(point);
    up_at(point);
}

impl Take for Filter {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let mut filter = Self::ALL;
        filter.layers = input.take::<Option<_>>("layers")?.unwrap_or(Layers::ALL);
        filter.movers = input.take("movers")?;
        filter.except = input.take("except")?;
        Ok(filter)
    }
}

fn described(thing: Handle, hit: Hit) -> impl Put {
    (thing, hit.point, hit.distance, (hit.normal, hit.face_normal, hit.smooth_normal))
}

/// A hit with the handle of what was hit.
pub(crate) fn located(world: &World, hit: Hit) -> Option<impl Put + use<>> {
    Some(described(world.handle(hit.piece.body)?, hit))
}

fn answer(found: Option<Found>) -> Result<impl Put> {
    Ok(found.map(|found| described(found.thing, found.hit)))
}

fn cast_ray(
    host: &mut Host,
    origin: Vec3,
    direction: Vec3,
    Reach(length): Reach,
    filter: Filter,
) -> Result<impl Put> {
    answer(host.world().cast_ray(Ray::new(origin, direction, length), filter))
}

fn sweep(host: &mut Host, capsule: Capsule, travel: Vec3, filter: Filter) -> Result<impl Put> {
    answer(host.world().sweep(capsule, travel, filter))
}

fn nearest(host: &mut Host, point: Vec3, Reach(reach): Reach, filter: Filter) -> Result<impl Put> {
    answer(host.world().nearest(point, reach, filter))
}

fn overlapping(host: &mut Host, capsule: Capsule, filter: Filter) -> Result<impl Put> {
    Ok(List(host.world().overlapping(capsule, filter)))
}

fn gravity_at(host: &mut Host, point: Vec3) -> Result<Vec3> {
    Ok(host.world().gravity_at(point))
}

fn up_at(host: &mut Host, point: Vec3) -> Result<Option<Vec3>> {
    Ok(host.world().up_at(point))
}
