//! Whether a point is inside something that is not meant to be walked in.

use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Bodies, Body, BodyId, Layers, Surface};

use super::level::TestLevel;
use super::sampling::compass;
use super::shells::Shell;

/// Skew, so that they run along no edge of a level that is square to the axes.
const RAYS: [[f32; 3]; 4] =
    [[0.9, 0.31, 0.23], [-0.37, 0.83, 0.41], [-0.29, -0.43, 0.87], [-0.53, -0.59, -0.61]];

/// From inside a part, at least so many rays first meet a back, whatever stands in it.
const LEAST_BACKS: usize = 3;

/// Within this many metres of the floor of a room that holds the level, a start is there on purpose.
const ON_THE_FLOOR: f32 = 2.0;

/// Whether a ball of `radius` at `point` is inside a closed part of `body`, or under a part that
/// is open only below, such as a hill.
pub(super) fn buries(id: BodyId, body: &Body, point: Vec3, radius: f32, level: &TestLevel) -> bool {
    if !body.bounds().overlaps(Aabb::around(point, 0.0)) {
        return false;
    }
    let pull = level.world.fields().pull(point, None);
    let field = pull.field.and_then(|field| level.world.fields().get(field));
    if field.is_some_and(|field| field.config.inverted) {
        return false;
    }
    if body.shape.as_mesh().is_none() {
        return body.shape.contains(body.motion.now.local_point(point));
    }
    let ways =
        || RAYS.into_iter().map(|way| Vec3::from(way).normalize()).flat_map(|way| [way, -way]);
    let mut alone = Bodies::default();
    alone.add(body.clone());
    let first_hits =
        ways().filter_map(|way| alone.cast_ray(Ray::new(point, way, f32::MAX), Layers::ALL));
    if first_hits.filter(|hit| hit.from_behind).count() < LEAST_BACKS {
        return false;
    }
    let shells = &level.shells(id).all;
    let whole = shells.iter().fold(Aabb::of([]), |whole, shell| whole.union(shell.bounds));
    let is_on_floor = level.cast(point, pull.acceleration, ON_THE_FLOOR, Layers::ALL).is_some();
    shells.iter().filter(|shell| shell.may_hold(point)).any(|shell| {
        let is_room =
            is_on_floor && spans(shell.bounds, whole) && may_be_room(id, body, point, level);
        let is_sky = is_on_floor && spans(shell.bounds, level.bounds);
        let is_hill = |up| shell.is_open && !is_sky && covers(shell, point, up, radius);
        !is_room
            && (ways().all(|way| shell.is_left_by(point, way)) || pull.up().is_some_and(is_hill))
    })
}

/// Whether `shell` has its back to `point` from above and from all round, with no door.
fn covers(shell: &Shell, point: Vec3, up: Vec3, radius: f32) -> bool {
    let round = std::f32::consts::PI * shell.bounds.size().length();
    let sides = compass(up, (round / radius).clamp(16.0, 4096.0) as u32);
    [up].into_iter().chain(sides).all(|way| shell.cast(point, way).is_some_and(|it| it.from_behind))
}

fn spans(part: Aabb, whole: Aabb) -> bool {
    const NEARLY: f32 = 0.8;
    part.size().cmpge(NEARLY * whole.size()).all()
}

/// Whether `body` is a model that holds the whole level in even gravity.
fn may_be_room(id: BodyId, body: &Body, point: Vec3, level: &TestLevel) -> bool {
    let (fields, bounds) = (level.world.fields(), body.bounds());
    let pull = fields.at(point);
    level.scene.objects[id.0 as usize].model.is_some()
        && bounds.union(level.world.bodies().bounds()) == bounds
        && [bounds.min, bounds.max].iter().all(|&corner| fields.at(corner) == pull)
}
