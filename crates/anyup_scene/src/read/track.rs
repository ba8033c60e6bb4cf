//! `[[track]]`.

use std::sync::Arc;

use anyup::surface::Terrain;
use anyup::track::{Track, TrackConfig, TrackError, TrackPoint};

use super::pending::{Geometry, PendingObject};
use super::placement::Placement;
use super::properties::Properties;
use super::reader::Reader;
use super::route::PendingRoute;
use super::syntax::{Item, Keys, Value};
use crate::error::Result;
use crate::scene::{Origin, Trajectory};

/// Adds an object for the whole track, and an unseen one for each kind of pad or patch on it.
/// The first track gives the scene its route.
pub(super) fn read(table: &Item, origin: Origin, reader: &mut Reader) -> Result<()> {
    let mut keys = Keys::of(table)?;
    let name = keys.get("name", Item::name)?.unwrap_or_else(|| origin.to_string());
    let config = keys.settings("", TrackConfig::default())?;
    let items = keys.get("points", Item::list)?.unwrap_or_default();
    let Placement { pose, scale } = Placement::read(&mut keys)?;
    let properties =
        Properties::of_object(&mut keys, &Properties::default(), &mut reader.scene.warnings)?;
    keys.finish()?;

    let scaled = |point: TrackPoint| point.with_position(point.position * scale);
    let points = items.iter().map(|item| point(item).map(scaled)).collect::<Result<Vec<_>>>()?;
    let track = Arc::new(Track::new(&config, &points).map_err(|error| {
        match error {
            TrackError::Repeated { next, .. } => items[next]
                .place
                .bad_value("this point is where the one before it is")
                .with_cure("remove one"),
            _ => table.place.bad_value(format!("the track cannot be built: {error}")),
        }
    })?);
    reader.add_triangles(
        track.strips().iter().map(|strip| strip.triangles.len()).sum(),
        &table.place,
    )?;
    reader.route.get_or_insert_with(|| PendingRoute::Ready(track.route().placed(pose)));

    let trajectory = Trajectory::new(pose, properties.movement);
    let pending = |properties, geometry| PendingObject {
        geometry,
        ..PendingObject::new(
            name.clone(),
            &table.place,
            origin.clone(),
            trajectory.clone(),
            properties,
        )
    };
    let patch =
        |terrain: Terrain| Properties { terrain, drawn: false, ..properties.handed_down(true) };
    let mut bodies = track.bodies(pose);
    reader.pending.extend(
        bodies
            .next()
            .map(|whole| pending(properties.clone(), Geometry::Track(track.clone(), whole.shape))),
    );
    reader
        .pending
        .extend(bodies.map(|body| pending(patch(body.terrain), Geometry::Ready(body.shape))));
    Ok(())
}

fn point(item: &Item) -> Result<TrackPoint> {
    if !matches!(item.value, Value::Table(_)) {
        return item.vector().map(TrackPoint::at);
    }
    let mut keys = Keys::of(item)?;
    let point = keys.settings("", TrackPoint::default())?;
    keys.finish().map(|()| point)
}
