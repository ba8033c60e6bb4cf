//! Keeps the navigator in step with the level.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use anyup::gravity::{Field, FieldId};
use anyup::nav::Navigator;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use crate::gravity::Pulls;
use crate::ground::Grounds;
use crate::{DefaultGravity, GroundShape, Placement};

/// The navigator, which is made when it is first asked for. It holds the level as that was then,
/// so a rollback must bring back the same one.
#[derive(Resource, Clone, Default)]
pub(crate) struct Navigation {
    navigator: OnceLock<Arc<Navigator>>,
    /// The ground, the fields and the default gravity that it is for.
    level: (Fingerprint, Fingerprint, Vec3),
}

impl Navigation {
    pub(crate) fn navigator(&self, grounds: &Grounds, pulls: &Pulls) -> &Navigator {
        let (.., default_gravity) = self.level;
        self.navigator.get_or_init(|| match pulls.fields.iter().len() {
            0 => Navigator::new(&grounds.bodies, default_gravity).into(),
            _ => Navigator::new(&grounds.bodies, pulls.fields.clone()).into(),
        })
    }
}

pub(crate) fn forget_if_stale(
    (grounds, pulls, default_gravity): (Res<Grounds>, Res<Pulls>, Res<DefaultGravity>),
    mut navigation: ResMut<Navigation>,
) {
    let level = (grounds.print, pulls.print, default_gravity.0);
    if navigation.level != level {
        *navigation = Navigation { navigator: OnceLock::new(), level };
    }
}

/// A hash of what a graph depends on. A count of edits would not do: a rollback makes edits too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of_ground(id: u64, ground: &GroundShape) -> Self {
        let points = ground.shapes().iter().flat_map(|shape| {
            let corners = shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles()).flatten();
            corners.chain([shape.bounds().min, shape.bounds().max])
        });
        Self::of((id, ground.layers()), points)
    }

    pub(crate) fn of_field(id: FieldId, field: &Field) -> Self {
        /// A field's shape can only be known by asking it, at points of no special direction.
        const PROBES: [Vec3; 2] = [Vec3::new(0.4, 0.9, -0.3), Vec3::new(-31.0, 17.0, 23.0)];
        let bearings = PROBES.map(|probe| field.shape.bearing(probe));
        let points = bearings.into_iter().flat_map(|it| [it.up, Vec3::splat(it.distance)]);
        Self::of((id, format!("{:?}", field.config)), points)
    }

    /// Adds one body or field, in any order.
    pub(crate) fn add(&mut self, part: Self, placement: &Placement) {
        self.0 = self.0.wrapping_add(part.0.rotate_left(placement.is_moving().into()));
    }

    fn of(settings: impl Hash, points: impl Iterator<Item = Vec3>) -> Self {
        let mut hasher = FixedHasher.build_hasher();
        settings.hash(&mut hasher);
        points.for_each(|point| point.to_array().map(f32::to_bits).hash(&mut hasher));
        Self(hasher.finish())
    }
}
