//! Points, lines, boxes and gravity in one direction.

use glam::Vec3;

use crate::geometry::{Aabb, Capsule};
use crate::gravity::{Bearing, FieldForm, FieldRecipe, FieldShape};

/// Pulls toward its origin: a round planet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point;

impl FieldShape for Point {
    fn bearing(&self, point: Vec3) -> Bearing {
        Bearing::toward(Vec3::ZERO, point)
    }

    fn bounds(&self) -> Aabb {
        Aabb::around(Vec3::ZERO, 0.0)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Planet { radius: 0.0 }.into())
    }
}

/// A [`Point`] at the centre of a planet. Its range counts from the centre too, but beside other
/// fields it is as near as its ground, so that a small moon does not take what stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    radius: f32,
}

impl Planet {
    /// A planet of this radius, in metres.
    pub const fn new(radius: f32) -> Self {
        Self { radius }
    }

    /// The largest planet round the origin that fits in `bounds`.
    pub fn within(bounds: Aabb) -> Self {
        Self::new((-bounds.min).min(bounds.max).min_element().max(0.0))
    }
}

impl FieldShape for Planet {
    fn bearing(&self, point: Vec3) -> Bearing {
        Point.bearing(point)
    }

    fn bounds(&self) -> Aabb {
        Point.bounds()
    }

    fn ground_distance(&self) -> f32 {
        self.radius
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Planet { radius: self.radius }.into())
    }
}

/// Pulls along its own -Y. Its range, and its nearness beside other fields, are measured from a
/// box, which by default is just its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Directional {
    zone: Aabb,
}

impl Directional {
    /// Measured from the box `zone`. With a range of zero, it fills just that box.
    pub const fn within(zone: Aabb) -> Self {
        Self { zone }
    }
}

impl Default for Directional {
    fn default() -> Self {
        Self::within(Point.bounds())
    }
}

impl FieldShape for Directional {
    fn bearing(&self, point: Vec3) -> Bearing {
        Bearing {
            up: Vec3::Y,
            distance: point.distance(point.max(self.zone.min).min(self.zone.max)),
        }
    }

    fn bounds(&self) -> Aabb {
        self.zone
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Directional { zone: self.zone }.into())
    }
}

/// Pulls toward a line segment or, with a radius, a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    capsule: Capsule,
}

impl Segment {
    /// The segment from `start` to `end`.
    pub const fn new(start: Vec3, end: Vec3) -> Self {
        Self::capsule(Capsule::new(start, end, 0.0))
    }

    /// Pulls as the capsule's axis does, but is measured from its skin.
    pub const fn capsule(capsule: Capsule) -> Self {
        Self { capsule }
    }
}

impl FieldShape for Segment {
    fn bearing(&self, point: Vec3) -> Bearing {
        let to_axis = Bearing::toward(self.capsule.axis().nearest(point), point);
        Bearing { distance: to_axis.distance - self.capsule.radius, ..to_axis }
    }

    fn bounds(&self) -> Aabb {
        self.capsule.bounds()
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Capsule(self.capsule).into())
    }
}

/// Pulls toward a box: square to each face, and round each edge. Inverted, it is a room in which
/// the nearest wall is the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    half: Vec3,
}

impl Cuboid {
    /// A box of this full size.
    pub fn new(size: Vec3) -> Self {
        Self { half: size.abs() * 0.5 }
    }
}

impl FieldShape for Cuboid {
    fn bearing(&self, point: Vec3) -> Bearing {
        let beyond = point.abs() - self.half;
        if beyond.max_element() > 0.0 {
            return Bearing::toward(Vec3::ZERO, beyond.max(Vec3::ZERO).copysign(point));
        }
        Bearing::new(Vec3::AXES[beyond.max_position()].copysign(point), beyond.max_element())
    }

    fn bounds(&self) -> Aabb {
        Aabb { min: -self.half, max: self.half }
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        Some(FieldForm::Cuboid { size: 2.0 * self.half }.into())
    }
}
