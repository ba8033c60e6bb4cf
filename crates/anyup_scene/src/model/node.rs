//! An object of a model.

use std::sync::Arc;

use anyup::frame::Keyframes;
use anyup::geometry::Aabb;
use anyup::glam::{Affine3A, Mat3, Vec3};

use super::error::Problem;
use super::gravity::GravityZone;
use super::hierarchy::Space;
use super::limits;
use super::schema::Extras;

/// An object of the scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// Its name, or nothing. Names need not differ.
    pub name: String,
    /// Its index among the file's `nodes`, by which another glTF loader knows it.
    pub number: usize,
    /// An index into [`Model::nodes`](super::Model::nodes), less than its own.
    pub parent: Option<usize>,
    /// From its own space to the model's, at time zero. It may mirror, shear or flatten.
    pub transform: Affine3A,
    /// An index into [`Model::meshes`](super::Model::meshes).
    pub mesh: Option<usize>,
    /// From the mesh's space to the model's, for each copy: `transform` alone unless the node is
    /// instanced or skinned, and none if it has no mesh.
    pub placements: Vec<Affine3A>,
    /// Its own custom properties. Nothing is inherited here.
    pub extras: Extras,
    /// How it moves on its parent, in the model's axes.
    pub keyframes: Option<Arc<Keyframes>>,
    /// Whether `KHR_node_visibility` hides it, and so its children.
    pub hidden: bool,
    /// Whether its `placements` are GPU instances.
    pub instanced: bool,
    /// Whether it only holds its parent's mesh, which an optimiser such as gltfpack moved here.
    pub(crate) holds_parents_mesh: bool,
    /// The axes of `transform`, had no scale of zero flattened them.
    pub(crate) axes: Mat3,
    pub(crate) gravity: Option<Arc<GravityZone>>,
}

impl Node {
    /// A node with nothing in it.
    pub(super) fn new(number: usize, parent: Option<usize>, space: Space) -> Result<Self, Problem> {
        let transform = space.transform.as_affine3a();
        if !within_reach(transform, Aabb::around(Vec3::ZERO, 0.0)) {
            return Err(Problem::NotFinite("its transform".to_owned()));
        }
        Ok(Self { number, parent, transform, axes: space.axes.as_mat3(), ..Self::default() })
    }

    /// Gives it its `own` keys, which are in the space of its `parent`, unless they hold it still.
    pub(super) fn animate(&mut self, own: &Keyframes, parent: Space) -> Result<(), Problem> {
        if own.is_still() {
            return Ok(());
        }
        let keyframes = Keyframes {
            position: own.transformed(parent.transform.matrix3.as_mat3()).position,
            ..own.transformed(parent.axes.as_mat3())
        };
        keyframes.validate().map_err(|_| Problem::NotFinite("one of its keys".to_owned()))?;
        self.keyframes = Some(keyframes.into());
        Ok(())
    }

    /// Gives it a `mesh` that lies within `bounds`.
    pub(super) fn show(
        &mut self,
        mesh: usize,
        bounds: Aabb,
        placements: Vec<Affine3A>,
    ) -> Result<(), Problem> {
        if !placements.iter().all(|&placement| within_reach(placement, bounds)) {
            return Err(Problem::NotFinite("a part of its mesh".to_owned()));
        }
        (self.mesh, self.placements) = (Some(mesh), placements);
        Ok(())
    }
}

fn within_reach(transform: Affine3A, bounds: Aabb) -> bool {
    let centre = transform.transform_point3(bounds.center());
    let farthest = centre.abs() + transform.matrix3.abs() * (bounds.size() / 2.0);
    farthest.cmple(Vec3::splat(limits::REACH)).all()
}
