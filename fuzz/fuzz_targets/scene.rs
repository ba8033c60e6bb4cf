//! Any bytes, as a scene file.

#![no_main]

use anyup_scene::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no slash of either kind, a scene can name no file outside its folder.
    if bytes.contains(&b'/') || bytes.contains(&b'\\') {
        return;
    }
    let path = anyup_fuzz::folder().join("scene.toml");
    std::fs::write(&path, bytes).unwrap();
    anyup_fuzz::check(Scene::load(path));
});
