//! Telling what a file is, and parting its JSON from its binary chunk.

use std::path::Path;

use super::error::{Problem, malformed};
use super::limit::Limit;
use super::schema::{Asset, Document, Mesh, Preamble};

const GLTF_1: Problem = Problem::OtherFormat("another version of glTF");

/// The starts of the names of the extensions that are decoded, or that leave the meshes as they are.
const HARMLESS_EXTENSIONS: &[&str] = &[
    #[cfg(feature = "draco")]
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_",
    "KHR_techniques_",
    "KHR_node_",
    "KHR_xmp",
    "OMI_physics_",
];

/// A file's JSON, and its binary chunk if it has one.
pub(super) fn open<'a>(
    path: &Path,
    bytes: &'a [u8],
) -> Result<(Document, Option<&'a [u8]>), Problem> {
    let (json, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Problem::OtherFormat(other_format(path, bytes)));
    }
    let document = parse(json)?;
    let is_harmless = |name: &str| HARMLESS_EXTENSIONS.iter().any(|start| name.starts_with(start));
    match document.extensions_required.iter().find(|name| !is_harmless(name)) {
        Some(name) => Err(Problem::Extension(name.clone())),
        None => Ok((document, binary)),
    }
}

/// The JSON and binary chunks of a `.glb`.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Problem> {
    const FILE_HEADER: usize = 12;
    const CHUNK_HEADER: usize = 8;
    let span = |start: usize, length: usize| {
        let promised = start.saturating_add(length);
        bytes.get(start..promised).ok_or(Problem::CutOff { promised, found: bytes.len() })
    };
    let word = |at| span(at, 4).map(|b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as usize);
    if word(4)? != 2 {
        return Err(GLTF_1);
    }
    let end = span(0, word(8)?)?.len();
    let (mut json, mut binary, mut at) = (None, None, FILE_HEADER);
    while at + CHUNK_HEADER <= end && binary.is_none() {
        let chunk = span(at + CHUNK_HEADER, word(at)?)?;
        match span(at + 4, 4)? {
            b"JSON" if json.is_none() => json = Some(chunk),
            b"BIN\0" => binary = Some(chunk),
            _ => {}
        }
        at += CHUNK_HEADER + chunk.len();
    }
    Ok((json.ok_or_else(|| malformed!("it has no JSON chunk"))?, binary))
}

fn parse(json: &[u8]) -> Result<Document, Problem> {
    // Some exporters pad the chunk with zeros in place of spaces.
    let json = &json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    check_size(json)?;
    let check_version = |asset: &Asset| match asset.version.split('.').next() {
        Some("2") if asset.min_version.as_ref().is_none_or(|least| least == "2.0") => Ok(()),
        Some("") => Err(Problem::OtherFormat("JSON with no `asset.version`")),
        _ => Err(GLTF_1),
    };
    match serde_json::from_slice::<Document>(json) {
        Ok(document) => check_version(&document.asset).map(|()| without_idle_skins(document)),
        Err(error) => {
            if let Ok(Preamble { asset }) = serde_json::from_slice(json) {
                check_version(&asset)?;
            }
            Err(json_problem(&error, json))
        }
    }
}

/// A node whose mesh has no joints is shown as if it had no skin.
fn without_idle_skins(mut document: Document) -> Document {
    let has_joints =
        |mesh: &Mesh| mesh.primitives.iter().any(|it| it.attributes.contains_key("JOINTS_0"));
    let is_jointed: Vec<bool> = document.meshes.iter().map(has_joints).collect();
    for node in &mut document.nodes {
        if node.mesh.is_some_and(|mesh| is_jointed.get(mesh.0) == Some(&false)) {
            node.skin = None;
        }
    }
    document
}

/// Parsed JSON can take a hundred times the room of its text, so its punctuation is counted first.
fn check_size(json: &[u8]) -> Result<(), Problem> {
    let objects = json.iter().filter(|&&byte| byte == b'{').count();
    let values = json.iter().filter(|&&byte| byte == b',' || byte == b'[').count();
    Limit::JSON_OBJECTS.check(objects).and(Limit::JSON_VALUES.check(values))
}

fn json_problem(error: &serde_json::Error, json: &[u8]) -> Problem {
    let (line, column) = (error.line(), error.column());
    let text = json.split(|&byte| byte == b'\n').nth(line.saturating_sub(1)).unwrap_or_default();
    let rest = text.get(column.saturating_sub(1)..).unwrap_or_default();
    let cause = if error.is_eof() {
        "the file is cut off".to_owned()
    } else if rest.starts_with(b"NaN") || rest.starts_with(b"Infinity") {
        "a number is NaN or infinite".to_owned()
    } else {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        // What was found is left out: a stranger's scene can name any file as its model.
        match cause.rsplit_once(", expected ") {
            Some((_, expected)) => format!("expected {expected}"),
            None => cause.to_owned(),
        }
    };
    Problem::Json { line, column, cause }
}

/// What a file that is not glTF seems to be, by its first bytes or else by its name.
fn other_format(path: &Path, bytes: &[u8]) -> &'static str {
    const BLEND: &str = "a .blend file";
    const FBX: &str = "an FBX file";
    const SIGNATURES: [(&[u8], &str); 7] = [
        (b"BLENDER", BLEND),
        (b"Kaydara FBX", FBX),
        (b"; FBX", FBX),
        (b"PK\x03\x04", "a zip archive"),
        (b"\x28\xb5\x2f\xfd", "a compressed file, such as a .blend"),
        (b"\x1f\x8b", "a compressed file, such as a .blend"),
        (b"<", "a web page or other XML"),
    ];
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let signed = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    match (extension.to_str().unwrap_or_default(), signed) {
        _ if bytes.is_empty() => "an empty file",
        ("blend" | "blend1", _) => BLEND,
        (_, Some((_, format))) => format,
        ("fbx", _) => FBX,
        ("obj", _) => "an OBJ file",
        ("stl", _) => "an STL file",
        _ => "a file of an unknown kind",
    }
}
