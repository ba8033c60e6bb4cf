//! Counting a scene's triangles as they were given, and what was wrong with them.

use anyup::frame::Pose;
use anyup::geometry::Aabb;
use anyup::glam::Affine3A;
use anyup::surface::{MeshReport, Shape};
use anyup_scene::model::{Model, Primitive};
use anyup_scene::{ModelNodes, Object, Scene};

/// Geometry in world space, after instancing and before any clean-up.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// An exact sphere or capsule has none.
    pub(super) triangles: usize,
    pub(super) bounds: Aabb,
}

impl Extent {
    const EMPTY: Self = Self { triangles: 0, bounds: Aabb::EMPTY };

    pub(super) fn of_model(model: &Model) -> Self {
        model.parts().map(Self::of_part).fold(Self::EMPTY, Self::union)
    }

    pub(super) fn of_scene(scene: &Scene) -> Self {
        let objects = scene.objects.iter().map(|object| match (&object.model, &object.shape) {
            (Some(nodes), _) => Self::of_nodes(nodes, object.trajectory.start()),
            (None, Some(shape)) => Self::of_shape(shape, object.trajectory.start()),
            (None, None) => Self::EMPTY,
        });
        let pickups = (scene.pickups.iter()).filter_map(|pickup| {
            Some(Self::of_nodes(pickup.model.as_ref()?, pickup.trajectory.start()))
        });
        objects.chain(pickups).fold(Self::EMPTY, Self::union)
    }

    fn of_nodes(nodes: &ModelNodes, pose: Pose) -> Self {
        let frame = Affine3A::from_rotation_translation(pose.rotation, pose.position);
        let parts = nodes.parts().map(|(primitive, transform)| (primitive, frame * transform));
        parts.map(Self::of_part).fold(Self::EMPTY, Self::union)
    }

    fn of_part((primitive, transform): (&Primitive, Affine3A)) -> Self {
        let positions =
            primitive.positions.iter().map(|&position| transform.transform_point3(position));
        match primitive.triangles.len() {
            0 => Self::EMPTY,
            triangles => Self { triangles, bounds: Aabb::of(positions) },
        }
    }

    fn of_shape(shape: &Shape, pose: Pose) -> Self {
        let Some(mesh) = shape.as_mesh() else {
            let bounds =
                shape.as_capsule().map_or(Aabb::EMPTY, |round| round.placed(pose).bounds());
            return Self { triangles: 0, bounds };
        };
        let dropped = mesh.report().degenerate_triangles + mesh.report().doubled_triangles;
        let corners = mesh.triangles().flatten().map(|corner| pose.point(corner));
        Self { triangles: mesh.triangles().len() + dropped, bounds: Aabb::of(corners) }
    }

    fn union(self, other: Self) -> Self {
        Self {
            triangles: self.triangles + other.triangles,
            bounds: self.bounds.union(other.bounds),
        }
    }
}

/// One kind of dirt, summed over a scene.
pub(super) struct Flaw {
    /// Its key in the JSON.
    pub(super) key: &'static str,
    /// What it is, and what was done about it.
    pub(super) words: &'static str,
    pub(super) count: usize,
    /// The names of the objects that have it.
    pub(super) objects: Vec<String>,
}

pub(super) fn flaws(scene: &Scene) -> Vec<Flaw> {
    let flaw = |key, words, count: fn(&Object) -> usize| {
        let flawed = scene.objects.iter().filter(|object| count(object) > 0);
        let objects = flawed.map(|object| object.name.clone()).collect();
        Flaw { key, words, count: scene.objects.iter().map(count).sum(), objects }
    };
    vec![
        flaw("missing_normals", "triangles with no normals, given smooth ones", without_normals),
        flaw("welded_vertices", "split vertices, welded", |object| report(object).welded_vertices),
        flaw("stitched_vertices", "vertices on cracks, stitched", |object| {
            report(object).stitched_vertices
        }),
        flaw("degenerate_triangles", "degenerate triangles, dropped", |object| {
            report(object).degenerate_triangles
        }),
        flaw("doubled_triangles", "doubled triangles, dropped", |object| {
            report(object).doubled_triangles
        }),
        flaw("flipped_triangles", "triangles with flipped winding, turned over", |object| {
            report(object).flipped_triangles
        }),
        flaw("open_edges", "open edges (rims, holes or wide cracks), left open", |object| {
            report(object).open_edges
        }),
    ]
}

fn report(object: &Object) -> MeshReport {
    object.shape.as_ref().and_then(Shape::as_mesh).map(|mesh| mesh.report()).unwrap_or_default()
}

fn without_normals(object: &Object) -> usize {
    let primitives =
        object.model.iter().flat_map(ModelNodes::parts).map(|(primitive, _)| primitive);
    primitives.filter(|part| part.normals.is_empty()).map(|part| part.triangles.len()).sum()
}
