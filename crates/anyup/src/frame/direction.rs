//! Angles between directions, and turning one into another.

use glam::Vec3;

/// Below this squared length, the sum or cross product of unit vectors is mostly rounding error.
pub(super) const DEGENERATE: f32 = 1e-8;

/// The angle between two vectors, in radians. Exact for tiny angles, unlike `acos`.
#[inline]
pub(crate) fn angle(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// The right-handed turn about the unit `axis` from `a` to `b`, both square to it, in radians.
#[inline]
pub(crate) fn signed_angle(a: Vec3, b: Vec3, axis: Vec3) -> f32 {
    libm::atan2f(a.cross(b).dot(axis), a.dot(b))
}

/// `vector` at unit length, if it has a direction. It is glam's `try_normalize` in fewer instructions.
#[inline(always)]
pub(crate) fn unit(vector: Vec3) -> Option<Vec3> {
    let scale = vector.length_recip();
    (scale > 0.0 && scale <= f32::MAX).then(|| vector * scale)
}

/// `vector` without its part along the unit `normal`.
#[inline]
pub(crate) fn flatten(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(normal)
}

/// `vector` without the level part that leads into a slope with this `normal`.
#[inline]
pub(crate) fn without_push_into(vector: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    let away = flatten(normal, up).normalize_or_zero();
    vector - away * vector.dot(away).min(0.0)
}

/// `vector` turned about the unit `axis` by `angle` radians, right-handed.
#[inline]
pub(crate) fn turn(vector: Vec3, axis: Vec3, angle: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(angle);
    vector * cos + axis.cross(vector) * sin + axis * (axis.dot(vector) * (1.0 - cos))
}

/// `vector` turned by the least rotation that takes the unit `from` to the unit `to`.
///
/// Two reflections make that rotation with no trigonometry, so no turn is too small to count.
/// Where `from` and `to` are opposite, only the part along them is reversed.
#[inline]
pub(crate) fn carry(vector: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let halfway = from + to;
    let along = to * (2.0 * vector.dot(from));
    match halfway.length_squared() {
        length if length < DEGENERATE => vector + along,
        length => vector - halfway * (2.0 * vector.dot(halfway) / length) + along,
    }
}
