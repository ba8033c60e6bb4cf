//! What movers stand on.

mod bake;
pub(crate) mod loading;
pub(crate) mod meshes;
mod triangles;

pub(crate) use bake::{bake, mark_unfinished_dirty};
pub use loading::GroundLoading;
pub(crate) use triangles::{Triangles, triangles_of};

use std::sync::Arc;

use anyup::surface::{Layers, MeshConfig, Shape, Terrain};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::id::NeedsId;
use crate::shared::Shared;
use crate::{Eased, Placement};

/// Makes an entity something to stand on and bump into. By default, that is its own `Mesh3d`.
///
/// It follows the entity's `Transform` and its parents', and carries whoever stands on it. Moving
/// and turning are cheap; a change of scale prepares a mesh anew. A large mesh is prepared in a
/// task, and the old ground stays until the new is ready.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn build(mut commands: Commands) {
///     commands.spawn((Ground::sphere(10.0), GravityField::point()));
///     commands.spawn((Ground::cuboid(Vec3::ONE), Transform::from_xyz(0.0, -10.5, 0.0)));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[require(Placement, Eased, NeedsId)]
#[component(on_remove = remove_derived_shape)]
#[reflect(Component, Default, Debug)]
pub struct Ground {
    source: Source,
    /// The layers that it is on. With none it is not solid, but still serves grass and gravity.
    pub layers: Layers,
    /// How a mesh asset, or any mesh that is scaled, is prepared.
    pub mesh_config: MeshConfig,
}

#[derive(Reflect, Clone, Debug, PartialEq)]
enum Source {
    OwnMesh,
    Mesh(Handle<Mesh>),
    Sphere(f32),
    Cuboid(Vec3),
    Given(Given),
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug)]
enum Given {
    Shapes(Shared<[Shape]>),
    Triangles(Shared<Triangles>),
}

impl Default for Ground {
    fn default() -> Self {
        Self::new(Source::OwnMesh)
    }
}

impl Ground {
    /// An exact sphere of this radius, in metres.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Source::Sphere(radius))
    }

    /// A box of this full size, in metres.
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Source::Cuboid(size))
    }

    /// The triangles of a mesh asset, as they are now and after any edit. Its `asset_usage` must
    /// include `MAIN_WORLD`. Movers near it wait until it has loaded.
    pub fn mesh(mesh: Handle<Mesh>) -> Self {
        Self::new(Source::Mesh(mesh))
    }

    /// Any shape.
    pub fn shape(shape: Shape) -> Self {
        Self::compound([shape])
    }

    /// Several shapes that move as one.
    pub fn compound(shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self::new(Source::Given(Given::Shapes(Shared(shapes.into_iter().collect()))))
    }

    /// Any triangles, as indices into `positions`.
    pub fn triangles(positions: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Self {
        Self::new(Source::Given(Given::Triangles(Shared(Arc::new(Triangles {
            positions,
            indices,
        })))))
    }

    /// Sets [`layers`](field@Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`mesh_config`](field@Self::mesh_config).
    #[must_use]
    pub fn with_mesh_config(self, mesh_config: MeshConfig) -> Self {
        Self { mesh_config, ..self }
    }

    fn new(source: Source) -> Self {
        Self { source, layers: Layers::FIRST, mesh_config: MeshConfig::default() }
    }
}

impl Source {
    /// With the entity's own mesh, if that is what it stands for.
    fn resolved(&self, own: Option<&Mesh3d>) -> Self {
        match (self, own) {
            (Self::OwnMesh, Some(Mesh3d(mesh))) => Self::Mesh(mesh.clone()),
            _ => self.clone(),
        }
    }
}

fn remove_derived_shape(mut world: DeferredWorld, context: HookContext) {
    type Derived = (GroundShape, GroundLoading, bake::Recipe, bake::Preparing);
    world.commands().entity(context.entity).try_remove::<Derived>();
}

/// An entity's geometry as the simulation has it: in the entity's frame, with its scale applied.
///
/// The plugin derives it from [`Ground`]. An adapter for a physics engine inserts it directly.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[require(Placement, NeedsId)]
#[reflect(opaque, Component, Debug, Clone)]
pub struct GroundShape {
    shapes: Shared<[Shape]>,
    layers: Layers,
    /// The scale that has been applied, if that is known.
    pub(crate) stretch: Option<Mat3>,
    /// Whether it is part of a dynamic body, which may be pushed anywhere.
    pub(crate) is_loose: bool,
}

impl GroundShape {
    /// `shapes`, to which the entity's scale has been applied already, on `layers`.
    pub fn new(shapes: Vec<Shape>, layers: Layers) -> Self {
        Self { shapes: Shared(shapes.into()), layers, stretch: None, is_loose: false }
    }

    /// Its parts. All but a compound have one.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes.0
    }

    /// The layers that it is on.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// The same shapes, on other `layers`.
    pub(crate) fn on(&self, layers: Layers) -> Self {
        Self { layers, ..self.clone() }
    }
}

/// What ground, or a physics engine's collider, does to movers: a boost pad, ice, a conveyor, a
/// spring or a one-way floor, say.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[reflect(Component, Default, Debug)]
pub struct GroundTerrain(pub Terrain);
