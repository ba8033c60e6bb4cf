//! What has changed on an island, and which places that touches.

use glam::Vec3;

use super::Island;
use crate::geometry::Aabb;
use crate::gravity::{Field, FieldId, HYSTERESIS};

/// More than the distance past its border at which a field still holds a walker, in metres.
const BORDER_MARGIN: f32 = 2.0 * HYSTERESIS;

#[derive(Debug, Default)]
pub(in crate::nav) struct Change {
    /// Where bodies came or went.
    pub(super) regions: Vec<Aabb>,
    /// Fields that came or went. One that was altered did both.
    pub(super) fields: Vec<(FieldId, Influence)>,
}

/// A field's bounds, range and priority: enough to tell where it cannot affect gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct Influence {
    /// Holds its shape.
    pub(in crate::nav) bounds: Aabb,
    pub(in crate::nav) range: Option<f32>,
    pub(in crate::nav) ground_distance: f32,
    pub(in crate::nav) priority: i32,
    pub(in crate::nav) blends: bool,
}

impl Influence {
    pub(super) fn of(field: &Field) -> Self {
        Self {
            bounds: field.bounds(),
            range: field.config.range,
            ground_distance: field.ground_distance(),
            priority: field.config.priority,
            blends: field.config.blend,
        }
    }

    fn gap_to(self, region: Aabb) -> f32 {
        (self.bounds.min - region.max).max(region.min - self.bounds.max).max(Vec3::ZERO).length()
    }

    /// Whether `rival` wins over it throughout `region`.
    fn loses_to(self, rival: &Field, region: Aabb) -> bool {
        let other = Self::of(rival);
        let furthest = bearing(rival, region.center()).1 + 0.5 * region.size().length();
        let nearest = self.gap_to(region) - self.ground_distance - BORDER_MARGIN;
        let is_nearer = !self.blends && (furthest - other.ground_distance).max(0.0) < nearest;
        other.range.is_none_or(|range| furthest < range)
            && (other.priority > self.priority || (other.priority == self.priority && is_nearer))
    }
}

/// The unit up of `field` at `point`, and how far that is from its shape.
pub(super) fn bearing(field: &Field, point: Vec3) -> (Vec3, f32) {
    let local = field.pose.local_point(point);
    let bearing = match field.config.inverted {
        true => field.shape.inverted_bearing(local),
        false => field.shape.bearing(local),
    };
    (field.pose.vector(bearing.up), bearing.distance.max(0.0))
}

impl Change {
    pub(in crate::nav) fn is_empty(&self) -> bool {
        self.regions.is_empty() && self.fields.is_empty()
    }

    /// Whether ground or gravity may differ anywhere in `region` of `island`, as that is now.
    pub(in crate::nav) fn touches(&self, region: Aabb, island: &Island) -> bool {
        let has_a_say = |influence: Influence| {
            let is_steady = |id: FieldId| self.fields.iter().all(|(changed, _)| *changed != id);
            let mut rivals = island.fields.iter();
            influence.range.is_none_or(|range| influence.gap_to(region) <= range + BORDER_MARGIN)
                && !rivals.any(|(id, rival)| influence.loses_to(rival, region) && is_steady(id))
        };
        self.regions.iter().any(|changed| changed.overlaps(region))
            || (!region.is_empty() && self.fields.iter().any(|&(_, it)| has_a_say(it)))
    }
}
