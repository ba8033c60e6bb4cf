//! Small glTF files, written to order.

use std::path::Path;

use anyup::glam::{Affine3A, Vec3};
use anyup_scene::model::{Model, ModelError};
use serde_json::{Value, json};

pub(crate) const U8: u32 = 5121;
pub(crate) const I16: u32 = 5122;
pub(crate) const U16: u32 = 5123;
pub(crate) const F32: u32 = 5126;

/// A square metre that faces +Y, in the order of a fan.
pub(crate) const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [0., 0., 1.], [1., 0., 1.], [1., 0., 0.]];

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) binary: Vec<u8>,
}

impl Gltf {
    /// One node, "Floor", that shows [`SQUARE`]. Accessor 0 is its positions and 1 its indices.
    pub(crate) fn floor() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "Floor", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, binary: Vec::new() };
        gltf.floats(&SQUARE);
        gltf.accessor(&[0, 1, 2, 0, 2, 3], U8, "SCALAR", 6);
        gltf
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }

    pub(crate) fn floats<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let bytes = bytemuck::cast_slice(vectors.as_flattened());
        self.accessor(bytes, F32, &format!("VEC{N}"), vectors.len())
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(crate) fn instance(&mut self, attributes: Value) {
        self.json["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + json.len() + self.binary.len();
        let header = [*b"glTF", word(2), word(length), word(json.len()), *b"JSON"].concat();
        [header, json, [word(self.binary.len()), *b"BIN\0"].concat(), self.binary.clone()].concat()
    }

    pub(crate) fn load(&self) -> Result<Model, ModelError> {
        Model::from_bytes("level.glb", &self.glb())
    }

    /// Saves the JSON alone in `folder`, with its buffer at the address `uri`, and loads it.
    pub(crate) fn load_with_buffer_at(
        &self,
        folder: &Path,
        uri: &str,
    ) -> Result<Model, ModelError> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        std::fs::write(folder.join("level.gltf"), json.to_string()).unwrap();
        Model::load(folder.join("level.gltf"))
    }
}

/// The corners of each of a model's triangles, in world space.
pub(crate) fn corners(model: &Model) -> Vec<[Vec3; 3]> {
    let triangles = model.triangles(Affine3A::IDENTITY);
    triangles
        .indices
        .iter()
        .map(|corners| corners.map(|i| triangles.positions[i as usize]))
        .collect()
}

/// The sum of a model's areas, each along its normal.
pub(crate) fn facing(model: &Model) -> Vec3 {
    corners(model).into_iter().map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}
