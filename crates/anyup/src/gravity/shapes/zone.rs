//! A pull that is felt only inside some volumes.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use crate::gravity::{Bearing, FieldForm, FieldRecipe, FieldShape};

/// No range is as long as this distance, so other fields are left to pull.
const OUT_OF_REACH: Bearing = Bearing { up: Vec3::ZERO, distance: f32::INFINITY };

/// Pulls as another shape does, but only inside its volumes, or everywhere if it has none.
#[derive(Clone, Debug)]
pub struct Zone {
    pull: ZonePart,
    volumes: Vec<ZonePart>,
}

impl Zone {
    /// The pull of `pull`, inside any of the solids `volumes`.
    pub fn new(pull: ZonePart, volumes: Vec<ZonePart>) -> Self {
        Self { pull, volumes }
    }
}

impl FieldShape for Zone {
    fn bearing(&self, point: Vec3) -> Bearing {
        let holds = |volume: &ZonePart| volume.bearing(point).distance <= 0.0;
        match self.volumes.is_empty() || self.volumes.iter().any(holds) {
            true => self.pull.bearing(point),
            false => OUT_OF_REACH,
        }
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        let parts = [&self.pull].into_iter().chain(&self.volumes).cloned().collect();
        Some(FieldRecipe { parts, ..FieldForm::Zone.into() })
    }
}

/// A shape in a [`Zone`], which may be moved, turned, stretched and mirrored.
#[derive(Clone, Debug)]
pub struct ZonePart {
    pub(crate) shape: Arc<dyn FieldShape>,
    pub(crate) origin: Vec3,
    pub(crate) axes: Mat3,
    inverse: Mat3,
}

impl ZonePart {
    /// `shape` with this `origin` and these `axes` in the field's frame.
    pub fn new(shape: Arc<dyn FieldShape>, origin: Vec3, axes: Mat3) -> Self {
        Self { shape, origin, axes, inverse: axes.as_dmat3().inverse().as_mat3() }
    }

    fn bearing(&self, point: Vec3) -> Bearing {
        let local = self.inverse * (point - self.origin);
        if !local.is_finite() {
            return OUT_OF_REACH;
        }
        let Bearing { up, distance } = self.shape.bearing(local);
        let up = self.axes * up;
        Bearing::new(up, distance * up.length())
    }
}
