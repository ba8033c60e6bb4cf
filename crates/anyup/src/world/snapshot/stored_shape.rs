//! How a shape is saved: whole, or by its fingerprint if it is a large mesh.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::Capsule;
use crate::gravity::FieldShape;
use crate::stored::by_name::ByName;
use crate::surface::{MeshConfig, Shape, TriMesh};
use crate::world::hash::Digest;
use crate::world::object::Plan;
use crate::world::{Result, World, WorldError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredShape {
    Round(Capsule),
    Cuboid(Vec3),
    Mesh { positions: Vec<Vec3>, triangles: Vec<[u32; 3]>, config: ByName<MeshConfig> },
    Fingerprint(u64),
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

    pub(super) fn none() -> Self {
        Self { world: None, known: OnceCell::new() }
    }

    fn get(&self, wanted: u64) -> Option<Shape> {
        let list = || {
            let plans = self
                .world
                .iter()
                .flat_map(|world| world.objects.placed.values())
                .map(|it| &it.plan);
            let pulled = |plan: &Plan| plan.field.as_deref().map(grounds).unwrap_or_default();
            let shapes =
                plans.flat_map(|plan| plan.object.shape.clone().into_iter().chain(pulled(plan)));
            let distinct: BTreeMap<_, _> =
                shapes.filter_map(|it| Some((Arc::as_ptr(it.as_mesh()?), it))).collect();
            distinct.into_values().filter_map(|it| Some((fingerprint(it.as_mesh()?), it))).collect()
        };
        self.known.get_or_init(list).get(&wanted).cloned()
    }
}

/// The ground that a field's shape is made of, with that of a zone's parts.
fn grounds(shape: &dyn FieldShape) -> Vec<Shape> {
    let Some(recipe) = shape.recipe() else { return Vec::new() };
    recipe.parts.iter().flat_map(|part| grounds(&*part.shape)).chain(recipe.ground).collect()
}

fn fingerprint(mesh: &TriMesh) -> u64 {
    let mut digest = Digest::default();
    digest.add_vectors(mesh.triangles().flatten());
    digest.finish()
}

impl StoredShape {
    pub(super) fn of(shape: &Shape, most_triangles: usize) -> Self {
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
    pub(super) fn shape(&self, meshes: &Meshes) -> Result<Option<Shape>> {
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
