//! `[route]`, and the routes of levels and tracks.

use std::path::Path;
use std::sync::Arc;

use anyup::glam::Vec3;
use anyup::track::Route;

use super::placement::Placement;
use super::syntax::{Item, Keys, text};
use super::{Reader, paths};
use crate::error::{ErrorKind, Place, Result};
use crate::limits;
use crate::scene::Mover;

/// A route that may yet be turned round to suit the racers.
pub(super) enum RouteDraft {
    Ready(Route),
    /// A closed line of a level, whose order a designer cannot see.
    Unordered(Vec<Vec3>, Place),
}

impl RouteDraft {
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

pub(super) fn read(table: &Item, reader: &mut Reader) -> Result<RouteDraft> {
    let mut keys = Keys::of(table)?;
    let listed = keys.get("points", |item| item.each(Item::vector))?;
    let file = keys.get("file", |item| paths::find(item, reader.scene.folder()))?;
    let placement = Placement::read(&mut keys)?;
    let closed = keys.get("closed", Item::flag)?.unwrap_or(true);
    keys.finish()?;
    let filed = file.as_deref().map(rows).transpose()?;
    let points = keys.at_most_one([listed, filed], "`points` and `file`")?.unwrap_or_default();
    reader.scene.files.extend(file);
    let points: Vec<Vec3> = points.into_iter().map(|point| placement.point(point)).collect();
    RouteDraft::new(&points, closed, &table.place)
}

fn build(points: &[Vec3], closed: bool, place: &Place) -> Result<Route> {
    let route = if closed { Route::closed(points) } else { Route::open(points) };
    route.map_err(|error| place.bad_value(format!("the route cannot be followed: {error}")))
}

/// One point to a line, after any heading. With semicolons between them, a comma is a decimal one.
fn rows(path: &Path) -> Result<Vec<Vec3>> {
    let place = Place::file(path);
    let text = text::plain(&text::decode(&paths::read(path, limits::TEXT_BYTES)?, &place)?);
    let mut points = Vec::new();
    for (line, typed) in (1..).zip(text.lines()) {
        let row = typed.replace('−', "-");
        let row = if row.contains([';', '\t']) { row.replace(',', ".") } else { row };
        let cells = row.split([',', ';', '\t', ' ', '"']).filter(|cell| !cell.is_empty());
        let number = |cell: &str| cell.parse::<f32>().ok().filter(|number| number.is_finite());
        let cells: Vec<Option<f32>> = cells.map(number).collect();
        match cells[..] {
            [Some(x), Some(y), Some(z)] => points.push(Vec3::new(x, y, z)),
            [] => {}
            [None, ..] if points.is_empty() && cells.iter().flatten().count() < 2 => {}
            _ => {
                let cause = format!("`{}` is not three numbers", text::excerpt(typed));
                let error = place.at_line(line).error(ErrorKind::Format, cause);
                return Err(error.with_cure("write each row as x,y,z, such as -1200.5,0,3"));
            }
        }
    }
    Ok(points)
}
