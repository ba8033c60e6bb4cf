//! `OMI_physics_gravity`: zones of gravity, and the gravity of the world outside them.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyup::geometry::Capsule;
use anyup::glam::{Affine3A, DAffine3, Mat3, Vec3};
use anyup::gravity::{Falloff, FieldConfig, FieldShape, shapes};
use anyup::surface::Shape;

use super::error::{Problem, malformed};
use super::limit::Limit;
use super::mesh::Mesh;
use super::schema::{self, Document, Unsigned};
use super::storage::Storage;
use super::triangles::Triangles;

/// A shape, with the transform from its own space to the model's.
#[derive(Clone, Debug)]
pub(crate) struct PlacedShape {
    pub(crate) shape: Arc<dyn FieldShape>,
    pub(crate) transform: Affine3A,
}

/// A pull that is felt only inside some volumes.
#[derive(Clone, Debug)]
pub(crate) struct GravityZone {
    pub(crate) config: FieldConfig,
    pub(crate) pull: PlacedShape,
    /// With none, it is felt everywhere.
    pub(crate) volumes: Vec<PlacedShape>,
}

impl GravityZone {
    /// The gravity outside every zone, if the file has zones or states it.
    pub(super) fn of_world(document: &Document) -> Option<Self> {
        let zones = document.nodes.iter().filter_map(|node| node.extensions.gravity.as_ref());
        let lowest = zones.map(|zone| zone.priority as i32).min();
        let stated = document.extensions.gravity.as_ref();
        if lowest.is_none() && stated.is_none() {
            return None;
        }
        let strength = stated.map_or(FieldConfig::default().strength, |world| world.gravity);
        let priority = lowest.unwrap_or(0).min(0).saturating_sub(1);
        let pull = directional(stated.and_then(|world| world.direction), Affine3A::IDENTITY);
        Some(Self { config: config(strength, priority), pull, volumes: Vec::new() })
    }
}

pub(super) struct ZoneReader<'a> {
    storage: &'a Storage<'a>,
    /// By its number, the transform of each node that is in the scene.
    spaces: &'a [Option<DAffine3>],
    shapes: BTreeMap<usize, Arc<dyn FieldShape>>,
    triangles: usize,
    pub(super) warnings: Vec<String>,
}

impl<'a> ZoneReader<'a> {
    pub(super) fn new(storage: &'a Storage, spaces: &'a [Option<DAffine3>]) -> Self {
        Self { storage, spaces, shapes: BTreeMap::new(), triangles: 0, warnings: Vec::new() }
    }

    pub(super) fn of_node(&mut self, number: usize) -> Result<Option<GravityZone>, Problem> {
        let document = self.storage.document;
        let node = &document.nodes[number];
        let (Some(raw), Some(space)) = (&node.extensions.gravity, self.spaces[number]) else {
            return Ok(None);
        };
        let mut config = config(raw.gravity, raw.priority as i32);
        let (pull, unit_distance) = self.pull(raw, space.as_affine3a())?;
        if unit_distance > 0.0 {
            config =
                config.with_falloff(Falloff::InverseSquare).with_falloff_distance(unit_distance);
        }
        let trigger = &node.extensions.body.trigger;
        let members = trigger.nodes.as_ref().unwrap_or(&node.children);
        let mut volumes = Vec::new();
        for member in members.iter().chain([&Unsigned(number)]) {
            let shape = member.get_in(&document.nodes, "node")?.extensions.body.trigger.shape;
            if let (Some(shape @ 0.0..), Some(space)) = (shape, self.spaces[member.0]) {
                let shape = self.shape(Unsigned(shape as usize))?;
                volumes.push(PlacedShape { shape, transform: space.as_affine3a() });
            }
        }
        let world = document.extensions.gravity.as_ref();
        if !raw.stop && self.warnings.is_empty() && world.is_some_and(|world| world.gravity != 0.0)
        {
            let message = "its zones of gravity replace the world's, and are not added to it";
            self.warnings.push(message.to_owned());
        }
        Ok(Some(GravityZone { config, pull, volumes }))
    }

    /// What a zone pulls toward, and the distance at which it has its stated strength.
    fn pull(
        &mut self,
        raw: &schema::NodeGravity,
        transform: Affine3A,
    ) -> Result<(PlacedShape, f32), Problem> {
        let radius = |pull: &schema::Pull| pull.radius.unwrap_or(1.0);
        let (shape, pull): (Arc<dyn FieldShape>, _) = match raw.kind.as_str() {
            "directional" => return Ok((directional(raw.directional.direction, transform), 0.0)),
            "point" => (Arc::new(shapes::Point), &raw.point),
            "disc" => (Arc::new(shapes::Disc::new(radius(&raw.disc))), &raw.disc),
            "torus" => (Arc::new(shapes::Torus::new(radius(&raw.torus), 0.0)), &raw.torus),
            "line" if raw.line.points.len() >= 6 => {
                let points = raw.line.points.as_chunks().0.iter().copied().map(Vec3::from_array);
                (Arc::new(shapes::Curve::open(&points.collect::<Vec<_>>())), &raw.line)
            }
            "line" => return Err(malformed!("its line of gravity has fewer than two points")),
            "shaped" => (self.shape(raw.shaped.shape)?, &raw.shaped),
            other => return Err(malformed!("{other:?} is not a type of gravity")),
        };
        Ok((PlacedShape { shape, transform }, pull.unit_distance))
    }

    /// One of the shapes of `OMI_physics_shape`.
    fn shape(&mut self, index: Unsigned) -> Result<Arc<dyn FieldShape>, Problem> {
        if let Some(shape) = self.shapes.get(&index.0) {
            return Ok(shape.clone());
        }
        let raw = index.get_in(&self.storage.document.extensions.shapes.shapes, "physics shape")?;
        let kind = raw["type"].as_str().unwrap_or_default();
        let sizes = raw.get(kind).unwrap_or(raw);
        let size = |key: &str| sizes[key].as_f64().map(|size| size as f32);
        let ends = ["radiusBottom", "radiusTop"].map(|end| size(end).unwrap_or(0.5));
        let radius = size("radius").unwrap_or(ends[0].max(ends[1]));
        let shape: Arc<dyn FieldShape> = match kind {
            "box" => {
                let side = |axis: usize| sizes["size"][axis].as_f64().unwrap_or(1.0) as f32;
                Arc::new(shapes::Cuboid::new(Vec3::new(side(0), side(1), side(2))))
            }
            "sphere" => Arc::new(shapes::Segment::capsule(Capsule::sphere(Vec3::ZERO, radius))),
            "capsule" => {
                // The extension's first form had one `radius`, and a height from tip to tip.
                let height = match size("radius") {
                    Some(_) => size("height").unwrap_or(2.0),
                    None => size("height").unwrap_or(1.0) + 2.0 * radius,
                };
                Arc::new(shapes::Segment::capsule(Capsule::upright(radius, height)))
            }
            "cylinder" => Arc::new(shapes::Cylinder::new(radius, size("height").unwrap_or(2.0))),
            "convex" | "trimesh" => self.mesh(size("mesh").filter(|&index| index >= 0.0))?,
            other => return Err(malformed!("{other:?} is not a type of physics shape")),
        };
        self.shapes.insert(index.0, shape.clone());
        Ok(shape)
    }

    fn mesh(&mut self, index: Option<f32>) -> Result<Arc<dyn FieldShape>, Problem> {
        let document = self.storage.document;
        let index = index.ok_or_else(|| malformed!("its physics shape has no mesh"))?;
        let raw = Unsigned(index as usize).get_in(&document.meshes, "mesh")?;
        self.triangles = self.triangles.saturating_add(Mesh::claimed_size(document, raw)?);
        Limit::TRIANGLES.check(self.triangles)?;
        let mut triangles = Triangles::default();
        for primitive in &Mesh::read(self.storage, raw, &raw.weights, None)?.primitives {
            triangles.add(primitive, Affine3A::IDENTITY);
        }
        let mesh = triangles.to_mesh().map_err(|error| malformed!("{error}"))?;
        Ok(Arc::new(shapes::Surface::new(Shape::mesh(mesh))))
    }
}

fn config(strength: f32, priority: i32) -> FieldConfig {
    let config = FieldConfig::default().with_priority(priority);
    config.with_strength(strength.abs()).with_inverted(strength < 0.0)
}

/// A pull along `direction` in the space of `transform`, or else along its -Y.
fn directional(direction: Option<[f32; 3]>, transform: Affine3A) -> PlacedShape {
    let up = -direction.map_or(Vec3::NEG_Y, Vec3::from).normalize_or(Vec3::NEG_Y);
    let (side, forward) = up.any_orthonormal_pair();
    let turn = Affine3A::from_mat3(Mat3::from_cols(side, up, forward));
    PlacedShape { shape: Arc::new(shapes::Directional::default()), transform: transform * turn }
}
