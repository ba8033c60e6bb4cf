//! Any bytes, as a glTF level with custom properties.

#![no_main]

use anyup_scene::Scene;
use anyup_scene::model::Model;

/// Larger levels are within the limits, but would leave the fuzzer no time.
const MOST_TRIANGLES: usize = 20_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    if let Some(mended) = with_true_lengths(bytes).filter(|mended| mended != bytes) {
        read(&mended);
    }
});

fn read(bytes: &[u8]) {
    let Ok(model) = Model::from_bytes("level.glb", bytes) else { return };
    // A model that loads from memory with no warning names no other file.
    if model.warnings.is_empty() && model.triangle_count() <= MOST_TRIANGLES {
        let path = anyup_fuzz::folder().join("level.glb");
        std::fs::write(&path, bytes).unwrap();
        anyup_fuzz::check(Scene::load(path));
    }
}

/// A `.glb` whose lengths fit its chunks again, so that a mutation gets past the header.
fn with_true_lengths(bytes: &[u8]) -> Option<Vec<u8>> {
    const JSON_START: usize = 20;
    let binary_tag = bytes.strip_prefix(b"glTF")?.windows(4).position(|tag| tag == b"BIN\0")? + 4;
    let json_length = binary_tag.checked_sub(JSON_START + 4)?;
    let binary_length = bytes.len() - binary_tag - 4;
    let mut mended = bytes.to_vec();
    for (at, length) in [(8, bytes.len()), (12, json_length), (binary_tag - 4, binary_length)] {
        mended[at..at + 4].copy_from_slice(&(length as u32).to_le_bytes());
    }
    Some(mended)
}
