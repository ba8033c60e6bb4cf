//! The fields of `OMI_physics_gravity`.

use std::sync::Arc;

use anyup::config::Config;
use anyup::frame::Pose;
use anyup::gravity::shapes::{Zone, ZonePart};

use super::placed_model::PlacedModel;
use crate::error::{Place, Result};
use crate::model::{GravityZone, PlacedShape};
use crate::read::field::FieldPlan;

impl PlacedModel<'_> {
    /// The field of a `zone` on something that starts at `start`.
    pub(super) fn zone(&self, zone: &GravityZone, start: Pose, place: &Place) -> Result<FieldPlan> {
        let to_frame = self.transform_to(start);
        let part = |PlacedShape { shape, transform }: &PlacedShape| {
            let transform = to_frame * *transform;
            ZonePart::new(shape.clone(), transform.translation.into(), transform.matrix3.into())
        };
        let shape = Zone::new(part(&zone.pull), zone.volumes.iter().map(part).collect());
        zone.config.validate().map_err(|error| place.bad_value(error))?;
        Ok(FieldPlan::ready(Arc::new(shape), zone.config, place))
    }
}
