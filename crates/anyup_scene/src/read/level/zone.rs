//! The fields of `OMI_physics_gravity`.

use std::sync::Arc;

use anyup::config::Config;
use anyup::frame::Pose;
use anyup::glam::{Affine3A, Mat3, Vec3};
use anyup::gravity::{Bearing, FieldShape};

use super::site::Site;
use crate::error::{Place, Result};
use crate::model::{GravityZone, PlacedShape};
use crate::read::field::FieldPlan;

impl Site<'_> {
    /// The field of a `zone` on something that starts at `start`.
    pub(super) fn zone(&self, zone: &GravityZone, start: Pose, place: &Place) -> Result<FieldPlan> {
        let to_frame = self.transform_to(start);
        let stretched =
            |placed: &PlacedShape| Stretched::new(&placed.shape, to_frame * placed.transform);
        let shape = Zone {
            pull: stretched(&zone.pull),
            volumes: zone.volumes.iter().map(stretched).collect(),
        };
        zone.config.validate().map_err(|error| place.bad_value(error))?;
        Ok(FieldPlan::ready(Arc::new(shape), zone.config, place))
    }
}

/// A pull that is felt only inside its volumes, or everywhere if it has none.
#[derive(Debug)]
struct Zone {
    pull: Stretched,
    volumes: Vec<Stretched>,
}

impl FieldShape for Zone {
    fn bearing(&self, point: Vec3) -> Bearing {
        let holds = |volume: &Stretched| volume.bearing(point).distance <= 0.0;
        match self.volumes.is_empty() || self.volumes.iter().any(holds) {
            true => self.pull.bearing(point),
            // No range is as long as this, so other fields are left to pull.
            false => Bearing::new(Vec3::ZERO, f32::INFINITY),
        }
    }
}

/// A shape that a node may scale.
#[derive(Debug)]
struct Stretched {
    shape: Arc<dyn FieldShape>,
    origin: Vec3,
    axes: Mat3,
    inverse: Mat3,
}

impl Stretched {
    fn new(shape: &Arc<dyn FieldShape>, transform: Affine3A) -> Self {
        let axes = Mat3::from(transform.matrix3);
        let inverse = axes.as_dmat3().inverse().as_mat3();
        Self { shape: shape.clone(), origin: transform.translation.into(), axes, inverse }
    }

    fn bearing(&self, point: Vec3) -> Bearing {
        let local = self.inverse * (point - self.origin);
        if !local.is_finite() {
            return Bearing::new(Vec3::ZERO, f32::INFINITY);
        }
        let Bearing { up, distance, .. } = self.shape.bearing(local);
        let up = self.axes * up;
        Bearing::new(up, distance * up.length())
    }
}
