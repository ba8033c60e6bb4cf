//! Derives each [`GroundShape`] from its [`Ground`], its scale and its mesh asset.

use anyup::surface::{MeshConfig, Shape};
use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::stretch::ShapeError;
use super::{Given, Ground, GroundShape, Source, Triangles, stretched, triangles_of};
use crate::Placement;

/// Marks ground that is on its way. New movers wait for it, or they would fall through the level.
#[derive(Component, Default)]
pub(crate) struct Loading;

/// What a shape was made from. Change detection cannot stand in for it: a rollback touches every
/// component in every frame.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Recipe {
    source: Source,
    stretch: Mat3,
    config: MeshConfig,
}

/// The app's mesh assets. A server may have none.
#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
    events: Option<Res<'w, Messages<AssetEvent<Mesh>>>>,
    cursor: Local<'s, MessageCursor<AssetEvent<Mesh>>>,
}

impl Meshes<'_, '_> {
    fn edited(&mut self) -> Vec<AssetId<Mesh>> {
        let Some(events) = &self.events else { return Vec::new() };
        let edit = |event: &AssetEvent<Mesh>| match *event {
            AssetEvent::Modified { id } => Some(id),
            _ => None,
        };
        self.cursor.read(events).filter_map(edit).collect()
    }

    fn get(&self, mesh: &Handle<Mesh>) -> Option<&Mesh> {
        self.assets.as_ref()?.get(mesh)
    }

    fn is_loading(&self, mesh: &Handle<Mesh>) -> bool {
        self.server.as_ref().is_some_and(|server| server.load_state(mesh).is_loading())
    }
}

type Baked<'a> = (
    NameOrEntity,
    &'a Ground,
    &'a Placement,
    Option<&'a Mesh3d>,
    Option<(&'a Recipe, &'a mut GroundShape)>,
    Has<Loading>,
);

pub(crate) fn bake(mut commands: Commands, mut meshes: Meshes, mut grounds: Query<Baked>) {
    let edited = meshes.edited();
    let mut instances = Instances::default();
    for (name, ground, placement, own_mesh, baked, was_loading) in &mut grounds {
        let source = match (&ground.source, own_mesh) {
            (Source::OwnMesh, Some(Mesh3d(mesh))) => Source::Mesh(mesh.clone()),
            (source, _) => source.clone(),
        };
        let is_edited = matches!(&source, Source::Mesh(mesh) if edited.contains(&mesh.id()));
        let recipe = Recipe { source, stretch: placement.stretch(), config: ground.mesh_config };
        if let Some((_, mut shape)) = baked.filter(|(old, _)| **old == recipe && !is_edited) {
            if shape.layers != ground.layers {
                shape.layers = ground.layers;
            }
            if was_loading {
                commands.entity(name.entity).remove::<Loading>();
            }
            continue;
        }
        let mut entity = commands.entity(name.entity);
        if let Source::Mesh(mesh) = &recipe.source
            && meshes.get(mesh).is_none()
        {
            match meshes.is_loading(mesh) {
                true => entity.insert_if_new(Loading),
                false => entity.remove::<Loading>(),
            };
            continue;
        }
        let shapes = recipe.shapes(&meshes, &mut instances).unwrap_or_else(|problem| {
            warn!("the `Ground` of {name} is left out: {problem}");
            Vec::new()
        });
        entity.remove::<Loading>().insert((GroundShape::new(shapes, ground.layers), recipe));
    }
}

/// The meshes prepared in this tick, by asset, scale and crease angle: a thousand rocks share one.
type Instances = HashMap<(AssetId<Mesh>, [u32; 9], u32), Shape>;

impl Recipe {
    fn shapes(&self, meshes: &Meshes, instances: &mut Instances) -> Result<Vec<Shape>, ShapeError> {
        let Self { stretch, config, .. } = *self;
        let sized = |size: Vec3| match size.is_finite() && size.min_element() > 0.0 {
            true => Ok(size),
            false => Err(ShapeError::BadSize(size)),
        };
        let one = |shape: Shape| Ok(vec![stretched(&shape, stretch, config)?]);
        match &self.source {
            Source::OwnMesh => Err(ShapeError::NoMesh),
            Source::Sphere(radius) => one(Shape::sphere(sized(Vec3::splat(*radius))?.x)),
            Source::Cuboid(size) => one(Shape::cuboid(sized(*size)?)),
            Source::Given(Given::Triangles(triangles)) => {
                Ok(vec![Triangles::clone(triangles).prepare(stretch, config)?])
            }
            Source::Given(Given::Shapes(shapes)) => {
                shapes.0.iter().map(|shape| stretched(shape, stretch, config)).collect()
            }
            Source::Mesh(mesh) => {
                let bits = stretch.to_cols_array().map(f32::to_bits);
                let key = (mesh.id(), bits, config.crease_angle.to_bits());
                if !instances.contains_key(&key) {
                    let triangles = triangles_of(meshes.get(mesh).ok_or(ShapeError::NoMesh)?)?;
                    instances.insert(key, triangles.prepare(stretch, config)?);
                }
                Ok(vec![instances[&key].clone()])
            }
        }
    }
}
