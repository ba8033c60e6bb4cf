//! Writing a level of one mesh.

use std::io::Write;

use anyup::glam::Vec3;
use serde_json::json;
use tempfile::NamedTempFile;

/// A mesh with a normal at each vertex, as a modelling tool exports it.
pub(crate) struct Export {
    /// The position and the normal of each.
    pub(crate) vertices: Vec<[Vec3; 2]>,
    pub(crate) indices: Vec<u32>,
}

impl Export {
    /// Each triangle has three vertices of its own, as in a flat-shaded export.
    pub(crate) fn unwelded(vertices: Vec<[Vec3; 2]>) -> Self {
        Self { indices: (0..vertices.len() as u32).collect(), vertices }
    }

    /// A `.glb` in which it has this kind of `gravity`, with a walker at each of the `starts`.
    pub(crate) fn save(&self, gravity: &str, starts: &[Vec3]) -> NamedTempFile {
        let Self { vertices, indices } = self;
        let numbers = vertices.as_flattened().iter().flat_map(|vector| vector.to_array());
        let mut binary: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
        let vertex_bytes = binary.len();
        binary.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
        let mut nodes =
            vec![json!({ "name": "World", "mesh": 0, "extras": { "gravity": gravity } })];
        nodes.extend(
            starts.iter().map(|at| json!({ "translation": at, "extras": { "start": "walker" } })),
        );
        let vectors = |offset: usize| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": vertices.len() });
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": nodes,
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
            "accessors": [
                vectors(0),
                vectors(12),
                { "bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.len() },
            ],
            "bufferViews": [
                { "buffer": 0, "byteLength": vertex_bytes, "byteStride": 24 },
                { "buffer": 0, "byteOffset": vertex_bytes, "byteLength": 4 * indices.len() },
            ],
            "buffers": [{ "byteLength": binary.len() }],
        });
        write(json.to_string().into_bytes(), &binary).expect("a temporary file can be written")
    }
}

fn write(mut json: Vec<u8>, binary: &[u8]) -> std::io::Result<NamedTempFile> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    let mut file = NamedTempFile::with_suffix(".glb")?;
    for part in [header.as_flattened(), &json, &word(binary.len()), b"BIN\0", binary] {
        file.write_all(part)?;
    }
    Ok(file)
}
