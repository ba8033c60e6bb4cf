//! Telling a world that was moved, as for a floating origin, from a target that moved in it.

use glam::Vec3;

/// How far the world was shifted under a target that `moved` this far in a tick. A camera goes
/// along at once. A move that `velocity` explains to within `size` metres holds no shift.
pub(super) fn origin_shift(moved: Vec3, velocity: Vec3, size: f32, dt: f32) -> Vec3 {
    let travel = velocity * dt;
    let shift = moved - travel;
    if (travel.length() + size..f32::INFINITY).contains(&shift.length()) {
        shift
    } else {
        Vec3::ZERO
    }
}
