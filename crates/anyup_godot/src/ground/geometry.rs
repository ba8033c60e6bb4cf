//! From Godot's shapes and meshes to anyup's.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::{Affine3A, Vec3, Vec3A};
use anyup::surface::{MeshConfig, Shape};
use anyup_scene::model::Triangles;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh};
use godot::prelude::*;
use quickhull::ConvexTriangleMesh;

use super::kind::Part;
use super::soup;
use crate::by_name::ByName;
use crate::convert::{Placement, Stretch, vec3};
use crate::problem::{Problem, Result};

/// How far a `WorldBoundaryShape3D` reaches from its origin, in metres.
const BOUNDARY_REACH: f32 = 16_000.0;

/// A shape, and where it is in its node's unscaled frame.
#[derive(Clone)]
pub(super) struct Solid {
    pub(super) shape: Shape,
    pub(super) offset: Pose,
}

/// One solid for each part. Balls, capsules and boxes stay exact if the scale lets them.
pub(super) fn solids(parts: &[Part], stretch: Stretch, config: MeshConfig) -> Result<Vec<Solid>> {
    let solid = |Part { resource, transform }: &Part| {
        let transform = Affine3A::from_mat3(stretch.0) * *transform;
        let Placement { pose, stretch } = Placement::of(transform)?;
        if let Some(shape) = exact(resource, stretch)? {
            return Ok(Solid { shape, offset: pose });
        }
        let (own, mut placed) = (triangles(resource)?, Triangles::default());
        placed.add_indexed(&own.positions, &own.indices, transform);
        Ok(Solid { shape: soup::to_shape(&placed, config)?, offset: Pose::IDENTITY })
    };
    let has_faces = |part: &&Part| !part.resource.is_class("SeparationRayShape3D");
    parts.iter().filter(has_faces).map(solid).collect()
}

/// One mesh of all the parts, so that no seam is felt between them.
pub(super) fn joined(parts: &[Part], stretch: Stretch, config: MeshConfig) -> Result<Vec<Solid>> {
    if parts.is_empty() {
        return Ok(Vec::new());
    }
    let (mut all, mut known) = (Triangles::default(), HashMap::new());
    for Part { resource, transform } in parts {
        let own = match known.entry(resource.instance_id()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(triangles(resource)?),
        };
        all.add_indexed(&own.positions, &own.indices, Affine3A::from_mat3(stretch.0) * *transform);
    }
    Ok(vec![Solid { shape: soup::to_shape(&all, config)?, offset: Pose::IDENTITY }])
}

fn exact(resource: &Gd<Resource>, stretch: Stretch) -> Result<Option<Shape>> {
    let length = |name: &str| match resource.read::<f32>(name)? {
        length if length.is_finite() => Ok(length),
        length => Err(Problem::new(format!("the {name} of its shape is {length}"))),
    };
    Ok(match (&*resource.get_class().to_string(), stretch.uniform()) {
        ("SphereShape3D", Some(scale)) => Some(Shape::sphere(length("radius")? * scale)),
        ("CapsuleShape3D", Some(scale)) => {
            let (radius, height) = (length("radius")? * scale, length("height")? * scale);
            Some(Shape::capsule(Capsule::upright(radius, height)))
        }
        ("BoxShape3D", _) if stretch.keeps_right_angles() => {
            let size = vec3(resource.read("size")?) * stretch.scale().abs();
            if !size.is_finite() {
                return Err(Problem::new(format!("the size of its shape is {size}")));
            }
            Some(Shape::cuboid(size))
        }
        _ => None,
    })
}

fn triangles(resource: &Gd<Resource>) -> Result<Triangles> {
    if let Ok(mesh) = resource.clone().try_cast::<Mesh>() {
        return Ok(of_mesh(&mesh));
    }
    if let Some(shape) = exact(resource, Stretch::default())? {
        return Ok(soup::of_shape(&shape));
    }
    match &*resource.get_class().to_string() {
        "ConcavePolygonShape3D" => {
            Ok(soup::clockwise(points(&resource.ask("get_faces", &[])?), &[]))
        }
        "ConvexPolygonShape3D" => hull(&points(&resource.read("points")?)),
        "HeightMapShape3D" => of_height_map(resource),
        "WorldBoundaryShape3D" => Ok(of_plane(resource.read("plane")?)),
        "CylinderShape3D" => {
            let cylinder = Shape::cylinder(resource.read("radius")?, resource.read("height")?);
            Ok(soup::of_shape(&cylinder))
        }
        class => Err(Problem::new(format!("a {class} cannot be ground"))),
    }
}

fn points(points: &PackedVector3Array) -> Vec<Vec3> {
    points.as_slice().iter().copied().map(vec3).collect()
}

/// `Mesh.get_faces` would round each vertex, which shows once a small mesh is scaled to a planet.
fn of_mesh(mesh: &Gd<Mesh>) -> Triangles {
    let (mut all, listed) = (Triangles::default(), mesh.clone().try_cast::<ArrayMesh>().ok());
    for surface in 0..mesh.get_surface_count() {
        let arrays = mesh.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let positions = points(&array(ArrayType::VERTEX).try_to().unwrap_or_default());
        let mut indices =
            array(ArrayType::INDEX).try_to::<PackedInt32Array>().unwrap_or_default().to_vec();
        match listed.as_ref().map(|it| it.surface_get_primitive_type(surface)) {
            None | Some(PrimitiveType::TRIANGLES) => {}
            Some(PrimitiveType::TRIANGLE_STRIP) => indices = unstrip(indices, positions.len()),
            Some(_) => continue,
        }
        let own = soup::clockwise(positions, &indices);
        all.add_indexed(&own.positions, &own.indices, Affine3A::IDENTITY);
    }
    all
}

fn unstrip(mut strip: Vec<i32>, vertices: usize) -> Vec<i32> {
    if strip.is_empty() {
        strip.extend(0..vertices as i32);
    }
    let triangle = |(index, it): (usize, &[i32])| [it[index % 2], it[1 - index % 2], it[2]];
    strip.windows(3).enumerate().flat_map(triangle).collect()
}

fn hull(points: &[Vec3]) -> Result<Triangles> {
    if !points.iter().all(|point| point.is_finite()) {
        return Err(Problem::new("a point of its convex shape is NaN or infinite"));
    }
    let points: Vec<Vec3A> = points.iter().copied().map(Vec3A::from).collect();
    let (positions, triangles) = ConvexTriangleMesh::try_from_points(&points, None)?.into_parts();
    Ok(soup::anticlockwise(positions.into_iter().map(Vec3::from).collect(), triangles))
}

/// A height that is NaN is a hole.
fn of_height_map(map: &Gd<Resource>) -> Result<Triangles> {
    let (width, depth): (u32, u32) = (map.read("map_width")?, map.read("map_depth")?);
    let heights = map.read::<PackedFloat32Array>("map_data")?.to_vec();
    let middle = 0.5 * Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0);
    let position = |(index, &height): (u32, &f32)| {
        let height = if height.is_nan() { 0.0 } else { height };
        Vec3::new((index % width) as f32, height, (index / width) as f32) - middle
    };
    let cells = (1..depth).flat_map(|z| (1..width).map(move |x| (z - 1) * width + x - 1));
    let halves = |it: u32| [[it, it + width, it + 1], [it + 1, it + width, it + width + 1]];
    let is_whole = |corners: &[u32; 3]| {
        corners.iter().all(|&it| heights.get(it as usize).is_some_and(|height| !height.is_nan()))
    };
    let triangles = cells.flat_map(halves).filter(is_whole).collect();
    Ok(soup::anticlockwise((0..).zip(&heights).map(position).collect(), triangles))
}

fn of_plane(plane: Plane) -> Triangles {
    let normal = vec3(plane.normal).normalize_or(Vec3::Y);
    let across = normal.any_orthonormal_vector() * BOUNDARY_REACH;
    let rim = [across, normal.cross(across), -across, -normal.cross(across)];
    let positions = [Vec3::ZERO].into_iter().chain(rim).map(|it| it + normal * plane.d).collect();
    soup::anticlockwise(positions, vec![[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]])
}
