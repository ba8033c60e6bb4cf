//! The triangles of an object, for drawing a level that was read from a file.

use std::collections::BTreeMap;

use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::surface::TriMesh;
use anyup::track::{Part, Strip};
use anyup::world::Handle;
use anyup_scene::ModelNodes;
use anyup_scene::model::{Alpha, Material, Model, Primitive, Wrap};

use crate::call::export;
use crate::drawings::Drawing;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::{List, Output, Put};

export! {
    meshes(object);
    image(object, id);
    capsule(thing);
}

/// The package's `MeshData`.
#[derive(Default)]
struct Mesh<'a> {
    part: &'static str,
    positions: Vec<f32>,
    normals: Vec<f32>,
    uvs: Vec<f32>,
    colors: Vec<f32>,
    indices: Vec<u32>,
    material: Option<(&'a Material, Images<'a>)>,
}

/// The images of a model, and the number of the level that read it.
#[derive(Clone, Copy)]
struct Images<'a> {
    model: &'a Model,
    level: u32,
}

impl Images<'_> {
    /// A number that no other image of this world has had. An address may be used again, but not
    /// within one level.
    fn id(self, index: usize) -> u64 {
        u64::from(self.level) << 32 | std::ptr::from_ref(&self.model.images[index]).addr() as u64
    }
}

fn meshes(host: &mut Host, object: Handle) -> Result<impl Put> {
    let shape = host.world().object(object)?.shape.as_ref();
    Ok(List(match host.drawings.get(object) {
        Some(Drawing::Model { nodes, level }) => of_model(nodes, *level),
        Some(Drawing::Track(track)) => track.strips().iter().map(of_strip).collect(),
        None => Vec::from_iter(shape.and_then(|it| it.as_mesh()).map(|mesh| of_shape(mesh))),
    }))
}

/// The file of an image that one of an object's meshes names.
fn image(host: &mut Host, object: Handle, id: f64) -> Result<&[u8]> {
    let host = &*host;
    host.world().object(object)?;
    let find = || {
        let Drawing::Model { nodes, level } = host.drawings.get(object)? else { return None };
        let images = Images { model: &nodes.model, level: *level };
        let index = (0..nodes.model.images.len()).find(|&it| images.id(it) as f64 == id)?;
        Some(&nodes.model.images[index].bytes[..])
    };
    find().ok_or_else(|| Failure::invalid("image", "is not one of this object's"))
}

/// The room that a mover takes up in the world, or an object's round shape in its own frame.
fn capsule(host: &mut Host, thing: Handle) -> Result<Option<Capsule>> {
    Ok(match host.world().actor(thing) {
        Ok(actor) => Some(actor.capsule()),
        Err(_) => host.world().object(thing)?.shape.as_ref().and_then(|it| it.as_capsule()),
    })
}

fn floats(vectors: impl Iterator<Item = Vec3>) -> impl Iterator<Item = f32> {
    vectors.flat_map(|vector| vector.to_array())
}

fn of_shape(mesh: &TriMesh) -> Mesh<'static> {
    Mesh {
        part: "ground",
        positions: floats(mesh.triangles().flatten()).collect(),
        normals: floats(mesh.normals().flatten()).collect(),
        indices: (0..3 * mesh.triangles().len() as u32).collect(),
        ..Mesh::default()
    }
}

fn of_strip(strip: &Strip) -> Mesh<'static> {
    Mesh {
        part: match strip.part {
            Part::Rail => "rail",
            Part::Patch(terrain) if terrain.boost > 0.0 => "pad",
            Part::Patch(_) => "patch",
            _ => "deck",
        },
        positions: floats(strip.positions.iter().copied()).collect(),
        normals: floats(strip.normals.iter().copied()).collect(),
        uvs: strip.coordinates.iter().flat_map(|it| it.to_array()).collect(),
        indices: strip.triangles.as_flattened().into(),
        ..Mesh::default()
    }
}

/// One mesh for all the parts that have the same material and attributes.
fn of_model(nodes: &ModelNodes, level: u32) -> Vec<Mesh<'_>> {
    let (mut meshes, images) = (BTreeMap::new(), Images { model: &nodes.model, level });
    for (part, transform) in nodes.parts().filter(|(part, _)| !part.triangles.is_empty()) {
        let attributes = [part.normals.is_empty(), part.uvs.is_empty(), part.colors.is_empty()];
        let material = part.material.map(|it| (&nodes.model.materials[it], images));
        let empty = || Mesh { part: "model", material, ..Mesh::default() };
        meshes
            .entry((part.material, attributes))
            .or_insert_with(empty)
            .add(&part.transformed(transform));
    }
    meshes.into_values().collect()
}

impl Mesh<'_> {
    fn add(&mut self, part: &Primitive) {
        let first = (self.positions.len() / 3) as u32;
        self.indices.extend(part.triangles.iter().flatten().map(|corner| first + corner));
        self.positions.extend(floats(part.positions.iter().copied()));
        self.normals.extend(floats(part.normals.iter().copied()));
        self.uvs.extend(part.uvs.iter().flat_map(|it| it.to_array()));
        self.colors.extend(floats(part.colors.iter().map(|it| it.truncate())));
    }
}

impl Put for Mesh<'_> {
    fn put(self, output: &mut Output) {
        (self.part, (self.positions, self.normals, self.uvs, self.colors), self.indices)
            .put(output);
        self.material.map(|(material, images)| described(material, images)).put(output);
    }
}

fn described(material: &Material, images: Images) -> impl Put + use<> {
    let texture = material.base_color_texture.map(|texture| {
        let image = &images.model.images[texture.image];
        let wraps = texture.wrap.map(|wrap| match wrap {
            Wrap::Clamp => "clamp",
            Wrap::Mirror => "mirror",
            Wrap::Repeat => "repeat",
        });
        (images.id(texture.image), image.mime_type, (wraps[0], wraps[1]), texture.pixelated)
    });
    let (cutoff, is_blended) = match material.alpha {
        Alpha::Mask(cutoff) => (cutoff, false),
        alpha => (0.0, matches!(alpha, Alpha::Blend)),
    };
    let color = (material.base_color.truncate(), material.base_color.w, cutoff, is_blended);
    (color, material.emissive, material.metallic, material.roughness, texture)
}
