//! How an object is saved: whole in an edit, and with large meshes by reference in a snapshot.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::stored_gravity::StoredGravity;
use super::stored_shape::{Meshes, StoredShape};
use crate::frame::Trajectory;
use crate::grass::{GrassConfig, Growth};
use crate::gravity::{FieldConfig, FieldShape};
use crate::stored::by_name::{self, ByName};
use crate::surface::{Layers, Terrain};
use crate::world::object::Plan;
use crate::world::{Object, Result, Trigger};

/// A snapshot holds a mesh of more triangles than this only by its fingerprint.
pub(super) const MOST_TRIANGLES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredObject {
    pub(super) name: String,
    trajectory: Trajectory,
    shape: Option<StoredShape>,
    layers: Layers,
    #[serde(with = "by_name")]
    terrain: Terrain,
    gravity: Option<StoredGravity>,
    #[serde(with = "by_name")]
    gravity_config: FieldConfig,
    pub(super) grass: Option<ByName<GrassConfig>>,
    /// The density and the height at each vertex. With none, they are the level's.
    paint: Option<Vec<[f32; 2]>>,
    trigger: Option<ByName<Trigger>>,
}

impl StoredObject {
    pub(super) fn of(object: &Object, most_triangles: usize) -> Self {
        let shape = object.shape.as_ref().map(|shape| StoredShape::of(shape, most_triangles));
        let gravity = object.gravity.as_ref().map(|it| StoredGravity::of(it, most_triangles));
        let is_whole =
            object.paint.is_empty() || !matches!(shape, Some(StoredShape::Fingerprint(_)));
        Self {
            name: object.name.clone(),
            trajectory: object.trajectory.clone(),
            layers: object.layers,
            terrain: object.terrain,
            gravity_config: object.gravity_config,
            grass: object.grass.map(ByName),
            paint: is_whole
                .then(|| object.paint.iter().map(|it| [it.density, it.height]).collect()),
            trigger: object.trigger.map(ByName),
            shape,
            gravity,
        }
    }

    /// What it is in a level in which `twin` is most like it, unless that lacks a part of it.
    pub(super) fn plan(
        &self,
        twin: Option<&Arc<Plan>>,
        meshes: &Meshes,
    ) -> Result<Option<Arc<Plan>>> {
        let own = twin.map(|twin| Self::of(&twin.object, MOST_TRIANGLES));
        let mut saved = self.clone();
        // How densely grass is sown is the player's choice of quality, and cuts fit any sowing.
        if let Some((ByName(grass), ByName(own))) =
            saved.grass.as_mut().zip(own.as_ref().and_then(|it| it.grass))
        {
            (grass.density, grass.seed) = (own.density, own.seed);
        }
        if own.as_ref() == Some(&saved) {
            return Ok(twin.cloned());
        }
        let same_shape = twin.filter(|_| own.is_some_and(|own| own.shape == self.shape));
        let object = saved.object(
            same_shape.map(|twin| &twin.object),
            twin.and_then(|it| it.field.clone()),
            meshes,
        )?;
        object.map(|object| object.prepare().map(Arc::new)).transpose()
    }

    fn object(
        &self,
        same_shape: Option<&Object>,
        own_field: Option<Arc<dyn FieldShape>>,
        meshes: &Meshes,
    ) -> Result<Option<Object>> {
        /// Gives up on the object when a part of it is missing.
        macro_rules! need {
            ($part:expr) => {
                match $part {
                    Some(part) => part,
                    None => return Ok(None),
                }
            };
        }
        let shape = match (same_shape, &self.shape) {
            (Some(twin), _) => twin.shape.clone(),
            (None, Some(stored)) => Some(need!(stored.shape(meshes)?)),
            (None, None) => None,
        };
        let gravity = match &self.gravity {
            Some(stored) => Some(need!(stored.attraction(own_field, meshes)?)),
            None => None,
        };
        let paint = match &self.paint {
            Some(paint) => {
                paint.iter().map(|&[density, height]| Growth::new(density, height)).collect()
            }
            None => same_shape.map(|twin| twin.paint.clone()).unwrap_or_default(),
        };
        Ok(Some(Object {
            name: self.name.clone(),
            trajectory: self.trajectory.clone(),
            layers: self.layers,
            terrain: self.terrain,
            gravity_config: self.gravity_config,
            grass: self.grass.map(|it| it.0),
            trigger: self.trigger.map(|it| it.0),
            shape,
            gravity,
            paint,
        }))
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match StoredObject::of(self, usize::MAX) {
            StoredObject { gravity: Some(StoredGravity::Own), name, .. } => {
                Err(ser::Error::custom(format!(
                    "the object {name:?} has a field shape of the game's own, which cannot be saved"
                )))
            }
            stored => stored.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let object = StoredObject::deserialize(from)?
            .object(None, None, &Meshes::none())
            .map_err(de::Error::custom)?;
        object.ok_or_else(|| {
            de::Error::custom("an object refers to a mesh or a field that it does not hold")
        })
    }
}
