//! Quaternion arithmetic in a fixed order of operations.

use glam::{Quat, Vec3};

#[inline]
fn from_parts(vector: Vec3, scalar: f32) -> Quat {
    Quat::from_xyzw(vector.x, vector.y, vector.z, scalar)
}

/// `vector` turned by `rotation`.
#[inline]
pub(crate) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let twice = rotation.xyz().cross(vector) * 2.0;
    vector + twice * rotation.w + rotation.xyz().cross(twice)
}

/// The rotation that does `first`, then `second`.
#[inline]
pub(crate) fn compose(second: Quat, first: Quat) -> Quat {
    let (a, b) = (second.xyz(), first.xyz());
    from_parts(b * second.w + a * first.w + a.cross(b), second.w * first.w - a.dot(b))
}

/// `rotation` at unit length, or no rotation if it has no length.
#[inline]
pub(crate) fn normalize(rotation: Quat) -> Quat {
    let length = (rotation.xyz().length_squared() + rotation.w * rotation.w).sqrt();
    if length.is_normal() {
        from_parts(rotation.xyz() / length, rotation.w / length)
    } else {
        Quat::IDENTITY
    }
}

/// A right-handed turn about `axis` by its length in radians.
pub(crate) fn from_scaled_axis(axis: Vec3) -> Quat {
    let (sin, cos) = libm::sincosf(0.5 * axis.length());
    from_parts(axis.normalize_or_zero() * sin, cos)
}

/// The axis of `rotation`, scaled by its angle in radians, the shorter way round.
pub(crate) fn to_scaled_axis(rotation: Quat) -> Vec3 {
    let half = libm::atan2f(rotation.xyz().length(), rotation.w.abs());
    rotation.xyz().normalize_or_zero() * (2.0 * half).copysign(rotation.w)
}

/// The rotation a `share` of the shorter way from `from` to `to`.
pub(crate) fn slerp(from: Quat, to: Quat, share: f32) -> Quat {
    let gap = to_scaled_axis(compose(to, from.conjugate()));
    normalize(compose(from_scaled_axis(gap * share), from))
}
