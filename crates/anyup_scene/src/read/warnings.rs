//! What looks like a mistake in an object as a whole.

use anyup::glam::Vec3;

use super::pending::{Geometry, PendingObject};
use crate::error::{Place, Warning};
use crate::scene::Object;

/// A warning for a lawn that is to follow paint, but has none.
pub(super) fn unpainted(pending: &PendingObject) -> Option<Warning> {
    let Geometry::Nodes(nodes) = &pending.geometry else { return None };
    let wants_paint = pending.properties.grass_paint && pending.properties.grass.density > 0.0;
    let is_bare = || nodes.parts().all(|(primitive, _)| primitive.paint().is_empty());
    let message = "`grass_paint` finds no vertex colours; paint the mesh, and export its colours";
    (wants_paint && !nodes.nodes.is_empty() && is_bare()).then(|| pending.place.warning(message))
}

/// A warning for an `object`, written at `place`, whose field does not reach its own surface.
pub(super) fn short_field(object: &Object, place: &Place) -> Option<Warning> {
    let message = "its field does not reach its own surface; `gravity_range` counts \
        from the field's shape, which for a \"point\" is the origin";
    falls_short(object).then(|| place.warning(message))
}

/// Whether an object's field ends before the nearest point of its own surface.
fn falls_short(object: &Object) -> bool {
    let (Some(field), Some(shape)) = (&object.field, &object.shape) else { return false };
    let Some(range) = field.config.range.filter(|_| !field.config.inverted) else { return false };
    let is_beyond = |point: Vec3| field.shape.bearing(point).distance > range;
    match shape.as_mesh() {
        Some(mesh) => mesh.triangles().all(|[a, b, c]| is_beyond((a + b + c) / 3.0)),
        None => is_beyond(Vec3::X * shape.bounds().max.x),
    }
}
