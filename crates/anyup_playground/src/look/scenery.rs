//! Draws each object of the scene, and chooses the look of its grass.

use anyup::surface::Shape;
use anyup_scene::Object;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::SceneObject;

use super::assets::{Drawn, ModelAssets, color_of, matte};
use super::imported::{self, Textures};
use super::quality::Quality;
use super::{ground, props, surfaces, track};
use crate::palette::{CREAM, STONE};
use crate::stage::Stage;

/// The ground under grass whose object has no colour.
const TURF: Color = Color::srgb_u8(63, 125, 58);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw);
}

fn draw(
    mut commands: Commands,
    (stage, quality): (Res<Stage>, Res<Quality>),
    objects: Query<(Entity, &SceneObject), Added<SceneObject>>,
    mut assets: ModelAssets,
) {
    let mut textures = Textures::default();
    for (entity, index) in &objects {
        let object = &stage.tuned.objects[index.0];
        if object.grass.is_some() {
            commands.entity(entity).insert(quality.limit(grass_look(object, &mut assets)));
        }
        let parts =
            if object.drawn { parts(object, &mut assets, &mut textures) } else { Vec::new() };
        let is_turf = object.grass.is_some() && parts.len() == 1;
        for drawn in parts {
            let mut part = commands.spawn((drawn, ChildOf(entity)));
            part.insert_if(GrassGround, || is_turf);
            if let Some(flow) = surfaces::flow(object) {
                part.insert(flow);
            }
            if would_shade_its_inside(object) {
                part.insert(NotShadowCaster);
            }
        }
    }
}

fn parts(object: &Object, assets: &mut ModelAssets, textures: &mut Textures) -> Vec<Drawn> {
    let color = color_of(&object.look);
    if let Some(prop) = props::named(&object.look.name, color) {
        let size = object.shape.as_ref().map_or(1.0, |shape| shape.bounds().max.y / prop.height);
        let mesh = Mesh::from(prop.builder).scaled_by(Vec3::splat(size.max(0.01)));
        return vec![assets.with_shared_material(mesh, |shared| &shared.matte)];
    }
    if let Some(nodes) = &object.model {
        return imported::parts(nodes, color, assets, textures);
    }
    if let Some(track) = &object.track {
        return track::parts(track, color, assets);
    }
    if let Some(drawn) = surfaces::part(object, color, assets) {
        return vec![drawn];
    }
    if let Some(mesh) = object.shape.as_ref().and_then(Shape::as_mesh)
        && object.look.name == "facets"
    {
        let facets = ground::facets(mesh, color.unwrap_or(STONE));
        return vec![assets.with_own_material(
            facets,
            StandardMaterial { double_sided: true, cull_mode: None, ..matte() },
        )];
    }
    let Some(mesh) = object.shape.as_ref().and_then(ground::mesh) else { return Vec::new() };
    let is_tiled = object.grass.is_none() && object.layers != Layers::NONE;
    let material = StandardMaterial {
        base_color: color.unwrap_or(if object.grass.is_some() { TURF } else { STONE }),
        base_color_texture: is_tiled.then(|| assets.shared.tiles.clone()),
        double_sided: true,
        cull_mode: None,
        ..matte()
    };
    vec![assets.with_own_material(mesh, material)]
}

/// Whether its shadow would leave those who are inside it in the dark.
fn would_shade_its_inside(object: &Object) -> bool {
    object.track.is_some()
        || object.terrain.water
        || object.look.name == "shell"
        || object.field.as_ref().is_some_and(|field| field.config.inverted)
}

/// Grass takes its object's colour at the root, and pales toward the tip.
fn grass_look(object: &Object, assets: &mut ModelAssets) -> GrassLook {
    let color = color_of(&object.look);
    let look = match object.look.grass.as_str() {
        "flowers" => {
            return GrassLook::model(assets.meshes.add(props::flower(color.unwrap_or(CREAM))));
        }
        "chunky" => GrassLook::chunky(),
        _ => GrassLook::meadow(),
    };
    let Some(root) = color.map(Oklcha::from) else { return look };
    // Sunlit leaves lean toward yellow, whatever their colour.
    let sunlit = |lighter: f32, yellower: f32| {
        let hue = root.hue
            + (100.0 - root.hue + 180.0).rem_euclid(360.0).mul_add(yellower, -180.0 * yellower);
        Color::oklch((root.lightness + lighter).min(0.93), root.chroma * 1.3, hue)
    };
    look.with_colors(root.darker(0.06).into(), sunlit(0.2, 0.25), sunlit(0.3, 0.6))
}
