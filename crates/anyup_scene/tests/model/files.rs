use std::fs;

use anyup_scene::Disk;
use anyup_scene::model::{Model, ModelError, Problem};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::builder::{Gltf, corners};

fn buffer_problem(loaded: Result<Model, ModelError>) -> Problem {
    match loaded.unwrap_err().problem {
        Problem::Buffer { problem, .. } => *problem,
        other => panic!("not about a buffer: {other}"),
    }
}

#[test]
fn a_buffer_is_found_however_its_address_is_spelt() {
    let (root, floor) = (tempfile::tempdir().unwrap(), Gltf::floor());
    let folder = root.path().join("mes niveaux");
    fs::create_dir_all(folder.join("data")).unwrap();
    for (name, uri) in [
        ("Forêt noire.bin", "For%C3%AAt%20noire.bin"),
        ("Forêt claire.bin", "Forêt claire.bin"),
        ("data/windows.bin", "data\\windows.bin"),
        ("100%25.bin", "100%25.bin"),
        ("data/near.bin", "./data/../data/near.bin"),
    ] {
        fs::write(folder.join(name), &floor.binary).unwrap();
        let model = floor.load_with_buffer_at(&folder, uri).unwrap();
        assert_eq!(model.triangle_count(), 2);
        assert!(model.files.contains(&folder.join(name)), "{:?}", model.files);
    }
}

#[test]
fn nothing_is_read_from_outside_the_models_folder() {
    let (root, floor) = (tempfile::tempdir().unwrap(), Gltf::floor());
    let (folder, private) = (root.path().join("level"), root.path().join("level2/private.bin"));
    fs::create_dir(&folder).and(fs::create_dir(private.parent().unwrap())).unwrap();
    fs::write(&private, &floor.binary).unwrap();
    let mut addresses = vec![
        "../level2/private.bin",
        "../missing.bin",
        "..\\level2\\private.bin",
        "%2E%2E/level2/private.bin",
        "data/../../level2/private.bin",
        private.to_str().unwrap(),
    ];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        fs::write(folder.join("own.bin"), &floor.binary).unwrap();
        for (target, link) in
            [("own.bin", "near.bin"), ("../level2/private.bin", "far.bin"), ("..", "up")]
        {
            symlink(target, folder.join(link)).unwrap();
        }
        assert_eq!(floor.load_with_buffer_at(&folder, "near.bin").unwrap().triangle_count(), 2);
        addresses.extend(["far.bin", "up/level2/private.bin"]);
    }
    for uri in addresses {
        let loaded = floor.load_with_buffer_at(&folder, uri);
        assert!(matches!(buffer_problem(loaded), Problem::OutOfReach), "{uri}");
    }
    let mut textured = floor;
    fs::write(&private, b"\x89PNG").unwrap();
    textured.json["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
    textured.json["textures"] = json!([{ "source": 0 }]);
    textured.json["images"] = json!([{ "uri": "../level2/private.bin" }]);
    let model = Model::from_bytes_with(folder.join("a.glb"), &textured.glb(), &Disk).unwrap();
    assert!(model.images.is_empty() && model.warnings[0].message.contains("own folder"));
}

#[test]
fn a_host_can_ask_for_another_scene_than_the_default() {
    let mut gltf = Gltf::floor();
    gltf.json["scenes"] = json!([{ "nodes": [] }, { "nodes": [0] }]);
    let load = |scene: usize| Model::from_scene_bytes("level.glb", &gltf.glb(), scene, &Disk);
    assert_eq!([0, 1].map(|scene| load(scene).unwrap().triangle_count()), [0, 2]);
    assert!(load(2).unwrap_err().to_string().contains("scene 2 is used, but there are 2"));
}

#[test]
fn a_text_file_may_embed_its_buffer_and_start_with_a_byte_order_mark() {
    let mut floor = Gltf::floor();
    let data = BASE64_STANDARD.encode(&floor.binary);
    floor.json["buffers"][0]["uri"] = json!(format!("data:application/octet-stream;base64,{data}"));
    let text = format!("\u{feff}\r\n{:#}", floor.json).replace('\n', "\r\n");
    assert_eq!(Model::from_bytes("LEVEL.GLTF", text.as_bytes()).unwrap().triangle_count(), 2);
}

#[test]
fn a_buffer_that_is_missing_short_or_a_pointer_is_named() {
    let (folder, floor) = (tempfile::tempdir().unwrap(), Gltf::floor());
    let load = || floor.load_with_buffer_at(folder.path(), "level.bin");
    let message = load().unwrap_err().to_string();
    assert!(message.contains("level.gltf, object \"Floor\": buffer \"level.bin\": no such file"));
    fs::write(folder.path().join("level.bin"), &floor.binary[..20]).unwrap();
    assert!(matches!(buffer_problem(load()), Problem::CutOff { promised: 56, found: 20 }));
    fs::write(folder.path().join("level.bin"), "version https://git-lfs.github.com/spec/v1\n")
        .unwrap();
    assert!(matches!(buffer_problem(load()), Problem::LfsPointer));
}

#[test]
fn a_buffer_on_a_network_is_refused_without_a_call() {
    let folder = tempfile::tempdir().unwrap();
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let host = server.local_addr().unwrap();
    for start in ["http://", "HTTPS://", "file://", "//", "\\\\", "%2F%2F"] {
        let loaded =
            Gltf::floor().load_with_buffer_at(folder.path(), &format!("{start}{host}/a.bin"));
        assert!(matches!(buffer_problem(loaded), Problem::OutOfReach), "{start}");
    }
    assert_eq!(server.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_folder_is_refused_without_a_wait() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for uri in ["pipe", "."] {
        let loaded = Gltf::floor().load_with_buffer_at(folder.path(), uri);
        assert!(matches!(buffer_problem(loaded), Problem::NotAFile));
    }
    assert!(matches!(Model::load(&pipe).unwrap_err().problem, Problem::NotAFile));
}

#[test]
fn a_model_in_memory_opens_no_file() {
    let (folder, mut floor) = (tempfile::tempdir().unwrap(), Gltf::floor());
    fs::write(folder.path().join("level.bin"), &floor.binary).unwrap();
    floor.json["buffers"][0]["uri"] = json!(folder.path().join("level.bin"));
    assert!(matches!(buffer_problem(floor.load()), Problem::OutOfReach));
}

/// Other systems may not make a file of this size without writing it.
#[cfg(unix)]
#[test]
fn a_vast_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(8 << 30).unwrap();
    assert!(matches!(Model::load(file.path()).unwrap_err().problem, Problem::OverLimit { .. }));
}

#[test]
fn a_file_of_another_kind_is_told_what_it_is() {
    let files: [(&str, &[u8], &str); 9] = [
        (
            "moon.blend",
            b"BLENDER-v304",
            "a .blend file, not glTF 2.0; in Blender, use File > Export",
        ),
        ("moon.BLEND", b"\x28\xb5\x2f\xfd", "is a .blend file"),
        ("moon.glb", b"Kaydara FBX Binary  \0", "an FBX file"),
        ("moon.obj", b"v 0 0 0", "an OBJ file"),
        ("moon.glb", b"version https://git-lfs.github.com/spec/v1\n", "run `git lfs pull`"),
        ("moon.glb", b"<!DOCTYPE html>", "a web page"),
        ("moon.glb", b"", "an empty file"),
        ("moon.gltf", br#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "another version of glTF"),
        ("moon.gltf", br#"{"name": "package"}"#, "JSON with no `asset.version`"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
        let message = Model::load(folder.path().join(name)).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    assert!(matches!(
        Model::load(folder.path().join("gone.glb")).unwrap_err().problem,
        Problem::Missing
    ));
}

#[test]
fn embedded_data_may_be_escaped_and_its_marker_in_any_case() {
    let (folder, gltf) = (tempfile::tempdir().unwrap(), Gltf::floor());
    let text = BASE64_STANDARD.encode(&gltf.binary);
    let escaped = text.replace('A', "%41");
    for uri in [format!("data:;BASE64,{text}"), format!("data:;base64,{escaped}")] {
        let model = gltf.load_with_buffer_at(folder.path(), &uri).unwrap();
        assert_eq!(corners(&model), corners(&gltf.load().unwrap()));
    }
}

#[cfg(unix)]
#[test]
fn an_escaped_colon_is_part_of_a_name() {
    let (folder, gltf) = (tempfile::tempdir().unwrap(), Gltf::floor());
    fs::write(folder.path().join("ab:c.bin"), &gltf.binary).unwrap();
    let model = gltf.load_with_buffer_at(folder.path(), "ab%3Ac.bin").unwrap();
    assert_eq!(corners(&model), corners(&gltf.load().unwrap()));
}
