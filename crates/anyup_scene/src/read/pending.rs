//! An object that has been read and counted, but whose mesh is not yet prepared.

use std::sync::Arc;

use anyup::glam::Vec3;
use anyup::grass::Growth;
use anyup::gravity::{Field, FieldShape};
use anyup::surface::{MeshError, Shape, TriMesh};
use anyup::track::Track;

use super::field::FieldPlan;
use super::properties::Properties;
use super::shape_spec::ShapeSpec;
use crate::error::{Place, Result, SceneError};
use crate::model::{Primitive, Triangles};
use crate::scene::{ModelNodes, Object, Origin, Trajectory};

pub(super) enum Geometry {
    Nothing,
    Spec(ShapeSpec),
    Ready(Shape),
    Track(Arc<Track>, Shape),
    Nodes(ModelNodes),
}

pub(super) struct PendingObject {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) origin: Origin,
    pub(super) trajectory: Trajectory,
    pub(super) scale: Vec3,
    pub(super) properties: Properties,
    pub(super) geometry: Geometry,
    /// Nodes that became objects of their own, but still shape this one's field.
    pub(super) dependants: Vec<usize>,
}

impl PendingObject {
    /// An unscaled object with no shape.
    pub(super) fn new(
        name: String,
        place: &Place,
        origin: Origin,
        trajectory: Trajectory,
        properties: Properties,
    ) -> Self {
        Self {
            name,
            place: place.clone(),
            origin,
            trajectory,
            scale: Vec3::ONE,
            properties,
            geometry: Geometry::Nothing,
            dependants: Vec::new(),
        }
    }

    pub(super) fn bake(self) -> Result<Object> {
        let shape = self.shape()?;
        let field = |plan: &FieldPlan| -> Result<Field> {
            Ok(Field::new(
                self.field_shape(plan, shape.as_ref())?,
                self.trajectory.start(),
                plan.config,
            ))
        };
        let field = self.properties.gravity.as_ref().map(field).transpose()?;
        let Self { name, origin, trajectory, properties, geometry, .. } = self;
        let (model, track) = match geometry {
            Geometry::Nodes(nodes) if shape.is_some() => (Some(nodes), None),
            Geometry::Track(track, _) => (None, Some(track)),
            _ => (None, None),
        };
        Ok(Object {
            grass: Some(properties.grass).filter(|grass| grass.density > 0.0 && shape.is_some()),
            paint: model.as_ref().filter(|_| properties.grass_paint).map(paint).unwrap_or_default(),
            mesh: properties.mesh,
            field_keys: properties.gravity.as_ref().map(FieldPlan::shape_keys),
            layers: properties.solid_layers(),
            terrain: properties.terrain,
            drawn: properties.drawn,
            look: properties.look,
            name,
            trajectory,
            shape,
            field,
            model,
            track,
            origin: Some(origin),
        })
    }

    fn shape(&self) -> Result<Option<Shape>> {
        match &self.geometry {
            Geometry::Nothing => Ok(None),
            Geometry::Ready(shape) | Geometry::Track(_, shape) => Ok(Some(shape.clone())),
            Geometry::Spec(spec) => spec
                .shape(self.scale, self.properties.mesh)
                .map(Some)
                .map_err(|error| self.unusable(error)),
            Geometry::Nodes(nodes) => self.mesh(gather(nodes)),
        }
    }

    fn field_shape(&self, plan: &FieldPlan, own: Option<&Shape>) -> Result<Arc<dyn FieldShape>> {
        let (Geometry::Nodes(own_nodes), [_, ..]) = (&self.geometry, &self.dependants[..]) else {
            return plan.shape(own, self.scale);
        };
        let mut nodes = own_nodes.clone();
        nodes.nodes.extend(&self.dependants);
        match gather(&nodes) {
            triangles if plan.is_surface() => {
                plan.shape(self.mesh(triangles)?.as_ref(), self.scale)
            }
            triangles => plan.fitted(Some(triangles.bounds()), self.scale),
        }
    }

    fn mesh(&self, triangles: Triangles) -> Result<Option<Shape>> {
        if triangles.indices.is_empty() {
            return Ok(None);
        }
        let mesh = TriMesh::from_vecs(triangles.positions, triangles.indices, self.properties.mesh);
        mesh.map(|mesh| Some(Shape::mesh(mesh))).map_err(|error| self.unusable(error))
    }

    fn unusable(&self, error: MeshError) -> SceneError {
        self.place.bad_value(error).with_cure("check its `scale`")
    }
}

fn gather(nodes: &ModelNodes) -> Triangles {
    let mut triangles = Triangles::default();
    nodes.parts().for_each(|(primitive, transform)| triangles.add(primitive, transform));
    triangles
}

/// In step with the vertices that [`gather`] yields.
fn paint(nodes: &ModelNodes) -> Arc<[Growth]> {
    let growth = |primitive: &Primitive, vertex: usize| {
        let color = primitive.paint().get(vertex);
        color.map_or(Growth::FULL, |color| Growth::new(color.x, color.y))
    };
    let surfaces =
        nodes.parts().map(|(primitive, _)| primitive).filter(|part| !part.triangles.is_empty());
    surfaces
        .flat_map(|part| (0..part.positions.len()).map(move |vertex| growth(part, vertex)))
        .collect()
}
