//! The shape of a field as plain data, for hosts, saves and recordings.

use std::sync::Arc;

use glam::Vec3;

use super::{FieldShape, shapes};
use crate::config::ConfigError;
use crate::geometry::{Aabb, Capsule};
use crate::surface::Shape;

/// One of the built-in [`shapes`], with its sizes in metres.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum FieldForm {
    /// Toward its origin. On ground, it is the largest [`Planet`](Self::Planet) that fits in that.
    Point,
    /// Toward the centre of a planet of this radius.
    Planet { radius: f32 },
    /// Along its own -Y. Its range is measured from the box `zone`.
    Directional { zone: Aabb },
    /// Toward a capsule or, with no radius, a line segment.
    Capsule(Capsule),
    /// Toward a box of this full size.
    Cuboid { size: Vec3 },
    /// Toward a cylinder of this radius and full height.
    Cylinder { radius: f32, height: f32 },
    /// Toward a cone of this base radius and full height.
    Cone { radius: f32, height: f32 },
    /// Toward a flat disc of this radius.
    Disc { radius: f32 },
    /// Toward a ring, with `radius` to the middle of its tube.
    Torus { radius: f32, tube_radius: f32 },
    /// Toward the line through `points`, which goes back to the first if it is `closed`.
    Curve { points: Vec<Vec3>, closed: bool },
    /// Toward the ground itself, smoothed over a radius of `smoothing`, or of 2 m with none.
    Surface { smoothing: Option<f32> },
    /// As the first of a recipe's [`parts`](FieldRecipe::parts) pulls, but only inside the others.
    Zone,
}

/// A [`FieldForm`] with all else that a built-in shape is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldRecipe {
    /// Its form.
    pub form: FieldForm,
    /// Where that form's origin is, in the field's frame.
    pub center: Vec3,
    /// The ground that a [`FieldForm::Surface`] pulls toward, and that a point is fitted to.
    pub ground: Option<Shape>,
    /// The pull of a [`FieldForm::Zone`], and then its volumes.
    pub parts: Vec<shapes::ZonePart>,
}

impl From<FieldForm> for FieldRecipe {
    fn from(form: FieldForm) -> Self {
        Self { form, center: Vec3::ZERO, ground: None, parts: Vec::new() }
    }
}

impl FieldRecipe {
    /// Makes the shape.
    pub fn build(&self) -> Result<Arc<dyn FieldShape>, ConfigError> {
        let shape = self.form.build(self.ground.as_ref(), &self.parts)?;
        let shape = shapes::Shifted::of(shape, self.center);
        let Aabb { min, max } = shape.bounds();
        match min.is_finite() && max.is_finite() && shape.ground_distance().is_finite() {
            true => Ok(shape),
            false => Err(ConfigError::new("gravity", "must have a finite size")),
        }
    }
}

impl FieldForm {
    fn build(
        &self,
        ground: Option<&Shape>,
        parts: &[shapes::ZonePart],
    ) -> Result<Arc<dyn FieldShape>, ConfigError> {
        Ok(match (self, ground) {
            (Self::Point, None) => Arc::new(shapes::Point),
            (Self::Point, Some(ground)) => Arc::new(shapes::Planet::within(ground.bounds())),
            (&Self::Planet { radius }, _) => Arc::new(shapes::Planet::new(radius)),
            (&Self::Directional { zone }, _) => Arc::new(shapes::Directional::within(zone)),
            (&Self::Capsule(capsule), _) => Arc::new(shapes::Segment::capsule(capsule)),
            (&Self::Cuboid { size }, _) => Arc::new(shapes::Cuboid::new(size)),
            (&Self::Cylinder { radius, height }, _) => {
                Arc::new(shapes::Cylinder::new(radius, height))
            }
            (&Self::Cone { radius, height }, _) => Arc::new(shapes::Cone::new(radius, height)),
            (&Self::Disc { radius }, _) => Arc::new(shapes::Disc::new(radius)),
            (&Self::Torus { radius, tube_radius }, _) => {
                Arc::new(shapes::Torus::new(radius, tube_radius))
            }
            (Self::Curve { points, .. }, _)
                if points.is_empty() || !points.iter().all(|it| it.is_finite()) =>
            {
                return Err(ConfigError::new(
                    "gravity",
                    "needs a line of finite points to pull toward",
                ));
            }
            (Self::Curve { points, closed: true }, _) => Arc::new(shapes::Curve::closed(points)),
            (Self::Curve { points, closed: false }, _) => Arc::new(shapes::Curve::open(points)),
            (Self::Surface { .. }, None) => {
                return Err(ConfigError::new("gravity", "needs a shape to pull toward"));
            }
            (&Self::Surface { smoothing }, Some(ground)) => Arc::new(match smoothing {
                Some(smoothing) => shapes::Surface::with_smoothing(ground.clone(), smoothing),
                None => shapes::Surface::new(ground.clone()),
            }),
            (Self::Zone, _) => {
                let no_pull = || ConfigError::new("gravity", "needs a shape to pull toward");
                let (pull, volumes) = parts.split_first().ok_or_else(no_pull)?;
                Arc::new(shapes::Zone::new(pull.clone(), volumes.to_vec()))
            }
        })
    }
}
