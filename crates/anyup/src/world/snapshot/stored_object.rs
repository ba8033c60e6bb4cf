//! How an object is saved: whole in an edit, and with large meshes by reference in a snapshot.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::frame::Trajectory;
use crate::geometry::Capsule;
use crate::grass::{GrassConfig, Growth};
use crate::gravity::{FieldConfig, FieldForm, FieldRecipe, FieldShape};
use crate::stored::by_name::{self, ByName};
use crate::surface::{Layers, MeshConfig, Shape, Terrain, TriMesh};
use crate::world::hash::Digest;
use crate::world::object::Plan;
use crate::world::{Attraction, Object, Result, Trigger, World, WorldError};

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
    grass: Option<ByName<GrassConfig>>,
    /// The density and the height at each vertex. With none, they are the level's.
    paint: Option<Vec<[f32; 2]>>,
    trigger: Option<ByName<Trigger>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredShape {
    Round(Capsule),
    Cuboid(Vec3),
    Mesh { positions: Vec<Vec3>, triangles: Vec<[u32; 3]>, config: ByName<MeshConfig> },
    Fingerprint(u64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredGravity {
    /// Fitted to the object's own shape.
    Form(FieldForm),
    Recipe {
        form: FieldForm,
        center: Vec3,
        ground: Option<StoredShape>,
    },
    /// A shape of the game's own, which only the level can supply.
    Own,
}

/// The large meshes of a world, by their fingerprints. They are listed when one is first needed.
pub(super) struct Meshes<'a> {
    world: Option<&'a World>,
    known: OnceCell<BTreeMap<u64, Shape>>,
}

impl<'a> Meshes<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        Self { world: Some(world), known: OnceCell::new() }
    }

    fn get(&self, wanted: u64) -> Option<Shape> {
        let list = || {
            let plans = self
                .world
                .iter()
                .flat_map(|world| world.objects.placed.values())
                .map(|it| &it.plan);
            let pulled = |plan: &Plan| plan.field.as_ref()?.recipe()?.ground;
            let shapes =
                plans.flat_map(|plan| plan.object.shape.clone().into_iter().chain(pulled(plan)));
            let distinct: BTreeMap<_, _> =
                shapes.filter_map(|it| Some((Arc::as_ptr(it.as_mesh()?), it))).collect();
            distinct.into_values().filter_map(|it| Some((fingerprint(it.as_mesh()?), it))).collect()
        };
        self.known.get_or_init(list).get(&wanted).cloned()
    }
}

fn fingerprint(mesh: &TriMesh) -> u64 {
    let mut digest = Digest::default();
    digest.add_vectors(mesh.triangles().flatten());
    digest.finish()
}

impl StoredShape {
    fn of(shape: &Shape, most_triangles: usize) -> Self {
        match (shape.as_mesh(), shape.as_cuboid()) {
            (_, Some(size)) => Self::Cuboid(size),
            (Some(mesh), _) if mesh.triangles().len() > most_triangles => {
                Self::Fingerprint(fingerprint(mesh))
            }
            (Some(mesh), _) => {
                // Vertices keep their numbers, since paint goes by those.
                let triangles: Vec<_> =
                    (0..mesh.triangles().len()).map(|it| mesh.sources(it)).collect();
                let count = triangles.iter().flatten().max().map_or(0, |&last| last as usize + 1);
                let mut positions = vec![Vec3::ZERO; count];
                for (&index, corner) in triangles.iter().flatten().zip(mesh.triangles().flatten()) {
                    positions[index as usize] = corner;
                }
                Self::Mesh { positions, triangles, config: ByName(mesh.config()) }
            }
            (None, _) => {
                Self::Round(shape.as_capsule().unwrap_or(Capsule::sphere(Vec3::ZERO, 0.0)))
            }
        }
    }

    /// `None` for a mesh that the level lacks.
    fn shape(&self, meshes: &Meshes) -> Result<Option<Shape>> {
        Ok(match self {
            Self::Round(capsule) => Some(Shape::capsule(*capsule)),
            Self::Cuboid(size) => Some(Shape::cuboid(*size)),
            Self::Mesh { positions, triangles, config } => {
                let mesh = TriMesh::with_config(positions, triangles, config.0);
                Some(Shape::mesh(mesh.map_err(|error| WorldError::Damaged(error.to_string()))?))
            }
            Self::Fingerprint(fingerprint) => meshes.get(*fingerprint),
        })
    }
}

impl StoredObject {
    pub(super) fn of(object: &Object, most_triangles: usize) -> Self {
        let shape = object.shape.as_ref().map(|shape| StoredShape::of(shape, most_triangles));
        let gravity = object.gravity.as_ref().map(|gravity| match gravity {
            Attraction::Form(form) => StoredGravity::Form(form.clone()),
            Attraction::Shape(shape) => {
                shape.recipe().map_or(StoredGravity::Own, |it| StoredGravity::Recipe {
                    ground: it.ground.map(|ground| StoredShape::of(&ground, most_triangles)),
                    form: it.form,
                    center: it.center,
                })
            }
        });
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
        let gravity = match self.gravity.clone() {
            None => None,
            Some(StoredGravity::Form(form)) => Some(form.into()),
            Some(StoredGravity::Own) => Some(need!(own_field).into()),
            Some(StoredGravity::Recipe { form, center, ground }) => {
                let ground = match ground {
                    Some(stored) => Some(need!(stored.shape(meshes)?)),
                    None => None,
                };
                Some(FieldRecipe { form, center, ground }.build()?.into())
            }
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
        let no_meshes = Meshes { world: None, known: OnceCell::new() };
        let object = StoredObject::deserialize(from)?
            .object(None, None, &no_meshes)
            .map_err(de::Error::custom)?;
        object.ok_or_else(|| {
            de::Error::custom("an object refers to a mesh or a field that it does not hold")
        })
    }
}
