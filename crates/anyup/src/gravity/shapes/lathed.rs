//! Shapes that are round about their Y axis. Each is worked out in the half-plane through that
//! axis and the point, where x is the distance from the axis.

use glam::{Vec2, Vec3};

use crate::geometry::{Aabb, Segment};
use crate::gravity::{Bearing, FieldForm, FieldRecipe, FieldShape};

/// Pulls toward a solid cylinder. Inverted, it is a drum: it pulls away from the axis, however
/// near an end is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    half: Vec2,
}

impl Cylinder {
    /// A cylinder of this radius and full height.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { half: Vec2::new(radius, 0.5 * height).abs() }
    }
}

impl FieldShape for Cylinder {
    fn bearing(&self, point: Vec3) -> Bearing {
        let Vec2 { x, y } = self.half;
        lathe(point, |flat| {
            toward_solid(
                &[Vec2::new(0.0, -y), Vec2::new(x, -y), self.half, Vec2::new(0.0, y)],
                flat,
            )
        })
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        let Vec2 { x, y } = self.half;
        let wall = Segment::new(Vec3::new(x, -y, 0.0), Vec3::new(x, y, 0.0));
        lathe(point, |flat| Bearing::new(Vec3::NEG_X, flat.distance(wall.nearest(flat))))
    }

    fn bounds(&self) -> Aabb {
        lathed_bounds(self.half)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Cylinder { radius: self.half.x, height: 2.0 * self.half.y }.into())
    }
}

/// Pulls toward a solid cone, whose tip is toward +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    half: Vec2,
}

impl Cone {
    /// A cone of this base radius and full height. The origin is half way up.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { half: Vec2::new(radius, 0.5 * height).abs() }
    }
}

impl FieldShape for Cone {
    fn bearing(&self, point: Vec3) -> Bearing {
        let Vec2 { x, y } = self.half;
        lathe(point, |flat| {
            toward_solid(&[Vec2::new(0.0, -y), Vec2::new(x, -y), Vec2::new(0.0, y)], flat)
        })
    }

    fn bounds(&self) -> Aabb {
        lathed_bounds(self.half)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Cone { radius: self.half.x, height: 2.0 * self.half.y }.into())
    }
}

/// Pulls toward a flat disc from both sides, and round its rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    radius: f32,
}

impl Disc {
    /// A disc of this radius.
    pub const fn new(radius: f32) -> Self {
        Self { radius: radius.abs() }
    }
}

impl FieldShape for Disc {
    fn bearing(&self, point: Vec3) -> Bearing {
        lathe(point, |flat| {
            let bearing = Bearing::toward(Vec3::X * flat.x.min(self.radius), flat);
            Bearing { up: bearing.up.normalize_or(Vec3::Y), ..bearing }
        })
    }

    fn bounds(&self) -> Aabb {
        lathed_bounds(Vec2::X * self.radius)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Disc { radius: self.radius }.into())
    }
}

/// Pulls toward a ring. Inverted, it is the inside of the tube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torus {
    radius: f32,
    tube_radius: f32,
}

impl Torus {
    /// A ring with `radius` to the middle of a tube of `tube_radius`.
    pub const fn new(radius: f32, tube_radius: f32) -> Self {
        Self { radius: radius.abs(), tube_radius: tube_radius.abs() }
    }
}

impl FieldShape for Torus {
    fn bearing(&self, point: Vec3) -> Bearing {
        lathe(point, |flat| {
            let to_ring = Bearing::toward(Vec3::X * self.radius, flat);
            Bearing { distance: to_ring.distance - self.tube_radius, ..to_ring }
        })
    }

    fn bounds(&self) -> Aabb {
        lathed_bounds(Vec2::X * self.radius).grown(self.tube_radius)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Torus { radius: self.radius, tube_radius: self.tube_radius }.into())
    }
}

/// Takes `point` to the half-plane z = 0, x ≥ 0, asks `in_plane` there, and turns the answer back.
fn lathe(point: Vec3, in_plane: impl FnOnce(Vec3) -> Bearing) -> Bearing {
    let outward = point.with_y(0.0);
    let flat = in_plane(Vec3::new(outward.length(), point.y, 0.0));
    Bearing::new((outward.normalize_or_zero() * flat.up.x).with_y(flat.up.y), flat.distance)
}

/// The bearing to a convex `outline`, which runs anticlockwise from the axis back to the axis.
fn toward_solid(outline: &[Vec2], point: Vec3) -> Bearing {
    let mut nearest_side = Bearing { up: Vec3::ZERO, distance: f32::NEG_INFINITY };
    let mut nearest_point = Bearing { up: Vec3::ZERO, distance: f32::INFINITY };
    for ends in outline.windows(2) {
        let side = Segment::new(ends[0].extend(0.0), ends[1].extend(0.0));
        let normal = side.span().cross(Vec3::Z).normalize_or_zero();
        let height = normal.dot(point - side.start);
        if height > nearest_side.distance {
            nearest_side = Bearing { up: normal, distance: height };
        }
        // Over the side itself its normal is exact, where a short offset would be mostly rounding.
        let bearing = match side.nearest_share(point) {
            share if share > 0.0 && share < 1.0 && height > 0.0 => {
                Bearing { up: normal, distance: height }
            }
            share => Bearing::toward(side.at(share), point),
        };
        if bearing.distance < nearest_point.distance {
            nearest_point = bearing;
        }
    }
    if nearest_side.distance > 0.0 { nearest_point } else { nearest_side }
}

fn lathed_bounds(half: Vec2) -> Aabb {
    let corner = half.extend(half.x);
    Aabb { min: -corner, max: corner }
}
