//! `[route]`, `[[branch]]`, and the routes of levels and tracks.

mod columns;
mod resolve;
mod row;
mod table;

pub(super) use resolve::{Branch, resolve_route};

use std::sync::Arc;

use anyup::glam::Vec3;
use anyup::track::Route;

use super::paths::{self, Named};
use super::placement::Placement;
use super::syntax::{Item, Keys, text};
use crate::error::{Place, Result};
use crate::limits;
use crate::resolver::Resolver;
use crate::scene::{Mover, Scene};

/// A route that may yet be turned round to suit the racers.
pub(super) enum PendingRoute {
    Ready(Route),
    /// A closed line of a level, whose order a designer cannot see.
    Unordered(Vec<Vec3>, Place),
}

impl PendingRoute {
    pub(super) fn new(points: &[Vec3], closed: bool, place: &Place) -> Result<Self> {
        build(points, closed, place).map(Self::Ready)
    }

    /// A line of vertices runs the way that the first racer faces.
    pub(super) fn finish(self, movers: &[Mover]) -> Result<Arc<Route>> {
        let (mut points, place) = match self {
            Self::Ready(route) => return Ok(route.into()),
            Self::Unordered(points, place) => (points, place),
        };
        if let Some(racer) = movers.iter().find(|mover| mover.racer().is_some()) {
            let distance = |ends: &&[Vec3]| ends[0].midpoint(ends[1]).distance(racer.position);
            let nearest = points.windows(2).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if nearest.is_some_and(|ends| (ends[1] - ends[0]).dot(racer.facing) < 0.0) {
                points.reverse();
            }
        }
        build(&points, true, &place).map(Arc::new)
    }
}

pub(super) fn read(
    table: &Item,
    scene: &mut Scene,
    resolver: &dyn Resolver,
) -> Result<PendingRoute> {
    let mut keys = Keys::of(table)?;
    let closed = keys.get("closed", Item::flag)?.unwrap_or(true);
    PendingRoute::new(&points(keys, scene, resolver)?, closed, &table.place)
}

pub(super) fn branch(table: &Item, scene: &mut Scene, resolver: &dyn Resolver) -> Result<Branch> {
    let line = build(&points(Keys::of(table)?, scene, resolver)?, false, &table.place)?;
    Ok(Branch { line, place: table.place.clone() })
}

/// The points that the rest of a table's `keys` list or name, in world space.
fn points(mut keys: Keys, scene: &mut Scene, resolver: &dyn Resolver) -> Result<Vec<Vec3>> {
    let listed = keys.get("points", |item| item.each(Item::vector))?;
    let file = keys.get("file", |item| {
        paths::fetch(item, scene.folder(), resolver, limits::TEXT_BYTES as usize)
    })?;
    let placement = Placement::read(&mut keys)?;
    keys.finish()?;
    let rows =
        |Named { path, bytes }: &Named| table::points(&text::decode(bytes), &Place::file(path));
    let filed = file.as_ref().map(rows).transpose()?;
    let points = keys.at_most_one([listed, filed], "`points` and `file`")?.unwrap_or_default();
    scene.files.extend(file.map(|file| file.path));
    Ok(points.into_iter().map(|point| placement.point(point)).collect())
}

fn build(points: &[Vec3], closed: bool, place: &Place) -> Result<Route> {
    let route = if closed { Route::closed(points) } else { Route::open(points) };
    route.map_err(|error| place.bad_value(format!("the route cannot be followed: {error}")))
}
