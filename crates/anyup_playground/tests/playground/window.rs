//! These open a window: `xvfb-run -a cargo test --test playground -- --ignored`.

use std::collections::HashSet;
use std::process::Command;

use anyup_playground::Source;
use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;

fn playground() -> Command {
    Command::new(env!("CARGO_BIN_EXE_anyup_playground"))
}

/// The pixels of a small picture of `scene`, with no panels over it.
fn screenshot(scene: &str) -> Vec<[u8; 3]> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shot.png");
    let arguments =
        [scene, "--size", "256x144", "--at", "0.5", "--show", "nothing", "--screenshot"];
    let output = playground().args(arguments).arg(&file).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !log.contains("ERROR"), "{scene}: {log}");
    let image = Image::from_buffer(
        &std::fs::read(file).unwrap(),
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::MAIN_WORLD,
    );
    let pixels = image.unwrap().try_into_dynamic().unwrap().to_rgb8();
    assert_eq!(pixels.dimensions(), (256, 144));
    pixels.pixels().map(|pixel| pixel.0).collect()
}

/// The sky alone is dark, and has no more red in it than blue.
fn assert_drawn(scene: &str) {
    let pixels = screenshot(scene);
    let count = |is: fn(&[u8; 3]) -> bool| pixels.iter().filter(|pixel| is(pixel)).count();
    let lit = count(|pixel| pixel.iter().any(|&channel| channel > 120));
    let orange = count(|&[red, green, blue]| red > 150 && green < red - 40 && blue < green);
    let colors: HashSet<_> = pixels.iter().map(|pixel| pixel.map(|channel| channel / 16)).collect();
    assert!(lit > pixels.len() / 20, "{scene}: only {lit} pixels of lit ground");
    assert!(orange > 10, "{scene}: only {orange} pixels of the fox or its ship");
    assert!(colors.len() > 60, "{scene}: only {} colours", colors.len());
}

#[test]
#[ignore = "opens a window"]
fn each_built_in_scene_is_drawn() {
    Source::built_ins().for_each(|scene| assert_drawn(&scene.name()));
}

#[test]
#[ignore = "opens a window"]
fn the_menu_does_not_hold_up_a_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("menu.jpg");
    let arguments = ["loop", "--size", "256x144", "--show", "menu", "--screenshot"];
    assert!(playground().args(arguments).arg(&file).status().unwrap().success() && file.is_file());
}

#[test]
#[ignore = "opens a window"]
fn a_level_from_blender_is_drawn() {
    assert_drawn(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb"));
}

#[test]
#[ignore = "opens a window"]
#[cfg(target_os = "linux")]
fn with_no_graphics_driver_it_says_so_and_points_to_the_headless_runner() {
    let output = playground().arg("loop").env("WGPU_BACKEND", "metal").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains("no graphics driver") && message.contains("anyup sim"), "{message}");
}
