//! A game's own materials keep the bending. Like the other pictures, these need a GPU.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::{Shader, ShaderRef};
use bevy_anyup::prelude::*;

use super::pixels::Studio;

/// Gives the planet `material`, and a white look, so that only the material can make it green.
fn dress<M: Material>(studio: &mut Studio, material: M) {
    let world = studio.app.world_mut();
    let material = GrassMaterial::new(world.add_asset::<M>(material));
    let mut planet = world.entity_mut(studio.planet);
    let look = planet.take::<GrassLook>().unwrap();
    planet.insert((material, look.with_colors(Color::WHITE, Color::WHITE, Color::WHITE)));
}

#[test]
#[ignore = "needs a GPU"]
fn blades_with_a_texture_part_round_a_walker() {
    let mut studio = Studio::with_plugin(default(), |_: &mut App| {});
    let green = studio.app.world_mut().add_asset::<Image>(Image::new_fill(
        Extent3d::default(),
        TextureDimension::D2,
        &[0, 255, 0, 255],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    ));
    let leaf = StandardMaterial {
        base_color_texture: Some(green),
        alpha_mode: AlphaMode::Mask(0.5),
        reflectance: 0.0,
        ..default()
    };
    dress(&mut studio, leaf);
    studio.assert_parts_round_a_walker();
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Flat {
    #[uniform(0)]
    color: LinearRgba,
}

const FLAT: Handle<Shader> = uuid_handle!("7c1b6e0a-52d4-4a8e-9f31-0b6d2c84e5a7");
const FLAT_SOURCE: &str = "
#import bevy_pbr::{forward_io::Vertex, view_transformations::position_world_to_clip}
#import bevy_anyup::grass::bend::bend_blade

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> color: vec4<f32>;

struct Out {
    @builtin(position) position: vec4<f32>,
    @location(0) grown: f32,
}

@vertex
fn vertex(in: Vertex) -> Out {
    let bent = bend_blade(in.instance_index, in.uv_b.x, in.position, in.normal);
    return Out(position_world_to_clip(bent.world_position.xyz), bent.grown);
}

@fragment
fn fragment(in: Out) -> @location(0) vec4<f32> {
    return color * in.grown;
}";

impl Material for Flat {
    fn vertex_shader() -> ShaderRef {
        FLAT.into()
    }

    fn fragment_shader() -> ShaderRef {
        FLAT.into()
    }
}

#[test]
#[ignore = "needs a GPU"]
fn blades_with_a_vertex_shader_of_the_games_own_part_round_a_walker() {
    let mut studio = Studio::with_plugin(default(), GrassMaterialPlugin::<Flat>::default());
    let mut shaders = studio.app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&FLAT, Shader::from_wgsl(FLAT_SOURCE, "flat.wgsl")).unwrap();
    dress(&mut studio, Flat { color: LinearRgba::GREEN });
    studio.assert_parts_round_a_walker();
}
