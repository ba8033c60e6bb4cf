use std::f32::consts::FRAC_PI_2;

use anyup::glam::{Vec2, Vec3, Vec4};
use anyup_scene::model::{Alpha, Wrap};
use serde_json::{Value, json};

use crate::builder::{Gltf, U16};

const PNG: &[u8] = b"\x89PNG and the rest of it";

/// A floor whose material's one texture is `image`.
fn textured(image: impl FnOnce(&mut Gltf) -> Value) -> Gltf {
    let mut gltf = Gltf::floor();
    gltf.json["images"] = json!([image(&mut gltf)]);
    gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    gltf.json["samplers"] = json!([{ "magFilter": 9728, "wrapT": 33071 }]);
    gltf.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 },
        "emissiveTexture": { "index": 0 },
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
    }]);
    gltf.primitive()["material"] = json!(0);
    gltf
}

#[test]
fn a_material_comes_with_its_image_once() {
    let model = textured(|gltf| json!({ "bufferView": gltf.view(PNG) })).load().unwrap();
    let material = &model.materials[model.meshes[0].primitives[0].material.unwrap()];
    let texture = material.base_color_texture.unwrap();
    assert_eq!((texture.wrap, texture.pixelated), ([Wrap::Repeat, Wrap::Clamp], true));
    assert_eq!((&*model.images[texture.image].bytes, model.images.len()), (PNG, 1));
    assert_eq!((material.base_color, material.metallic, material.roughness), (Vec4::ONE, 0.0, 1.0));
    assert_eq!((material.emissive, material.alpha), (Vec3::new(4.0, 2.0, 0.0), Alpha::Mask(0.5)));
    assert_eq!(model.warnings, []);
}

#[test]
fn a_texture_that_cannot_be_had_only_warns() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("level.bin", &Gltf::floor().binary);
    write("pointer.png", b"version https://git-lfs.github.com/spec/v1\n");
    write("rock.tga", b"\0\0\x02");
    for (image, cause) in [
        (json!({ "uri": "gone.png" }), "\"gone.png\" is left out: no such file"),
        (json!({ "uri": "." }), "not an ordinary file"),
        (json!({ "uri": "pointer.png" }), "git lfs pull"),
        (json!({ "uri": "rock.tga" }), "neither PNG nor JPEG"),
        (json!({ "uri": "data:image/png;base64,!" }), "not base64"),
        (json!({ "name": "Rock", "bufferView": 99 }), "\"Rock\" is left out: buffer view 99"),
    ] {
        let model = textured(|_| image).load_with_buffer_at(folder.path(), "level.bin").unwrap();
        assert_eq!((model.triangle_count(), model.materials[0].base_color_texture), (2, None));
        assert_eq!(model.warnings.len(), 1);
        assert!(model.warnings[0].to_string().contains(cause), "{}", model.warnings[0]);
    }
}

#[test]
fn texture_coordinates_are_those_that_the_material_asks_for() {
    let mut gltf = textured(|gltf| json!({ "bufferView": gltf.view(PNG) }));
    gltf.primitive()["attributes"]["TEXCOORD_0"] = json!(gltf.floats(&[[9.0, 9.0]; 4]));
    gltf.primitive()["attributes"]["TEXCOORD_1"] = json!(gltf.floats(&[[1.0, 0.0]; 4]));
    let transform =
        json!({ "offset": [0, 5], "rotation": FRAC_PI_2, "scale": [2, 2], "texCoord": 1 });
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": transform });
    // Anticlockwise, on an image whose V runs down.
    assert!(
        gltf.load().unwrap().meshes[0].primitives[0].uvs[0].abs_diff_eq(Vec2::new(0.0, 3.0), 1e-6)
    );
}

#[test]
fn colours_are_shares_and_unusable_normals_are_dropped() {
    let mut gltf = Gltf::floor();
    let colors = gltf.accessor(bytemuck::cast_slice(&[[0, u16::MAX, 0]; 4]), U16, "VEC3", 4);
    gltf.json["accessors"][colors]["normalized"] = json!(true);
    gltf.primitive()["attributes"]["COLOR_0"] = json!(colors);
    for (normal, kept) in [(2.0, vec![Vec3::Y; 4]), (0.0, vec![]), (f32::NAN, vec![])] {
        gltf.primitive()["attributes"]["NORMAL"] = json!(gltf.floats(&[[0.0, normal, 0.0]; 4]));
        let primitive = &gltf.load().unwrap().meshes[0].primitives[0];
        assert_eq!(primitive.colors, [Vec4::new(0.0, 1.0, 0.0, 1.0); 4]);
        assert_eq!(primitive.normals, kept);
    }
}
