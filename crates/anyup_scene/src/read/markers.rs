//! `[[goal]]` and `[[pickup]]`.

use anyup::frame::{Movement, Pose};

use super::look;
use super::properties::MARKER_RADIUS;
use super::syntax::{Item, Keys};
use crate::error::Result;
use crate::scene::{Look, Marker, Trajectory};

pub(super) fn read_all(tables: &[Item]) -> Result<Vec<Marker>> {
    let read = |(number, table): (usize, &Item)| {
        let mut keys = Keys::of(table)?;
        let name =
            keys.get("name", Item::name)?.unwrap_or_else(|| format!("{}{number}", table.key));
        let start = Pose::at(keys.get("position", Item::vector)?.unwrap_or_default());
        let trajectory = Trajectory::new(start, keys.settings("", Movement::default())?);
        let radius = keys.get("radius", Item::size)?.unwrap_or(MARKER_RADIUS);
        let look = look::read(&mut keys, &Look::default())?;
        keys.finish()?;
        Ok(Marker { look, ..Marker::new(name, trajectory, radius) })
    };
    (1..).zip(tables).map(read).collect()
}
