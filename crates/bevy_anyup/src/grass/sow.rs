//! Sows a lawn on each entity that asks for one, and again when its ground changes.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyup::grass::{Cuts, GrassConfig, Growth, Lawn, Seedbed, SowError, Spot};
use anyup::surface::Shape;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;

use super::GrassCuts;
use crate::{AnyupQuery, GroundShape, Placement};

/// Grows grass all over this entity's [`Ground`](crate::Ground), or its physics engine's collider.
///
/// The plugin adds a [`GrassState`] in the first tick. Settings that say how grass bends or
/// regrows can be changed freely; a change to how it is sown, or to the ground, sows it anew.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Placement, GrassCuts)]
#[component(on_remove = uproot)]
#[reflect(Component, Default, Debug)]
pub struct Grass(pub GrassConfig);

fn uproot(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(GrassState, GrassCuts, Recipe)>();
}

/// The blades of an entity. Insert one without [`Grass`] for a lawn that you sowed yourself.
///
/// To roll back or save a game, keep its [`GrassCuts`] and not the whole of this.
#[derive(Component, Debug, Deref, DerefMut)]
#[require(Placement, GrassCuts)]
pub struct GrassState {
    #[deref]
    lawn: Lawn,
    /// Tells this lawn from the one that the entity had before.
    sowing: u64,
    pub(super) as_sown: Cuts,
    /// What the plugin last put in, or took from, the entity's [`GrassCuts`].
    pub(super) recorded: GrassCuts,
}

impl GrassState {
    /// Steps and draws `lawn` in this entity's frame. It is not scaled with the entity.
    pub fn new(lawn: Lawn) -> Self {
        static SOWINGS: AtomicU64 = AtomicU64::new(0);
        let sowing = SOWINGS.fetch_add(1, Ordering::Relaxed);
        Self { as_sown: lawn.cuts(), lawn, sowing, recorded: default() }
    }

    /// A number that changes whenever the entity is sown anew, for a renderer of your own.
    pub fn sowing(&self) -> u64 {
        self.sowing
    }
}

/// Makes this entity's [`Grass`] thinner or shorter in places.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Debug, Clone)]
pub struct GrassGrowth(Source);

#[derive(Clone)]
enum Source {
    VertexColors,
    Paint(Arc<[Growth]>),
    Function(Arc<dyn Fn(Spot) -> Growth + Send + Sync>),
}

impl GrassGrowth {
    /// By the vertex colours of the entity's own `Mesh3d`: red is the density and green the height.
    pub fn vertex_colors() -> Self {
        Self(Source::VertexColors)
    }

    /// By a growth for each vertex of the ground's mesh.
    pub fn painted(paint: impl Into<Arc<[Growth]>>) -> Self {
        Self(Source::Paint(paint.into()))
    }

    /// By a function of each spot, in world space as the ground lies when it is sown.
    pub fn function(growth: impl Fn(Spot) -> Growth + Send + Sync + 'static) -> Self {
        Self(Source::Function(Arc::new(growth)))
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::VertexColors, Self::VertexColors) => true,
            (Self::Paint(a), Self::Paint(b)) => Arc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::VertexColors => "vertex colours",
            Self::Paint(_) => "paint",
            Self::Function(_) => "a function",
        })
    }
}

/// What a lawn was last made from. Change detection cannot stand in for it: a rollback touches
/// every component in every frame.
#[derive(Component)]
pub(super) struct Recipe {
    config: GrassConfig,
    shapes: Vec<Shape>,
    growth: Option<GrassGrowth>,
    refused: bool,
}

impl Recipe {
    fn is_for(&self, shapes: &[Shape], growth: Option<&GrassGrowth>) -> bool {
        let same = |(a, b): (&Shape, &Shape)| {
            a.as_capsule() == b.as_capsule()
                && a.as_mesh().map(Arc::as_ptr) == b.as_mesh().map(Arc::as_ptr)
        };
        self.shapes.len() == shapes.len()
            && self.shapes.iter().zip(shapes).all(same)
            && self.growth.as_ref() == growth
    }
}

type Bed<'a> = (
    NameOrEntity,
    (&'a Grass, &'a GroundShape, &'a Placement),
    (Option<&'a GrassGrowth>, Option<&'a Mesh3d>),
    (Option<&'a Recipe>, Option<&'a mut GrassState>),
);

pub(super) fn sow(
    mut commands: Commands,
    world: AnyupQuery,
    meshes: Option<Res<Assets<Mesh>>>,
    mut beds: Query<Bed>,
) {
    for (name, (Grass(config), ground, placement), (growth, mesh), (recipe, state)) in &mut beds {
        let had_lawn = state.is_some();
        match (recipe.filter(|recipe| recipe.is_for(ground.shapes(), growth)), state) {
            (Some(recipe), Some(mut state)) if recipe.config.sows_like(config) => {
                if let Err(problem) = state.set_config(config) {
                    warn_once!("the `Grass` of {name} keeps its old settings: {problem}");
                }
                continue;
            }
            // NaN is unequal to itself, so a refused config is compared as text.
            (Some(recipe), None)
                if recipe.refused && format!("{:?}", recipe.config) == format!("{config:?}") =>
            {
                continue;
            }
            _ => {}
        }
        let bed = Seedbed::compound(ground.shapes(), placement.pose());
        let mesh = mesh.and_then(|mesh| meshes.as_ref()?.get(mesh));
        let sown = sow_bed(bed.with_gravity(world.gravity()), config, growth, mesh);
        let (shapes, growth) = (ground.shapes().to_vec(), growth.cloned());
        let mut entity = commands.entity(name.entity);
        entity.insert(Recipe { config: *config, shapes, growth, refused: sown.is_err() });
        entity.insert_if(GrassCuts::default(), || had_lawn);
        match sown {
            Ok(lawn) => _ = entity.insert(GrassState::new(lawn)),
            Err(problem) => {
                warn!("the `Grass` of {name} is left out: {problem}");
                entity.remove::<GrassState>();
            }
        }
    }
}

fn sow_bed(
    bed: Seedbed,
    config: &GrassConfig,
    growth: Option<&GrassGrowth>,
    mesh: Option<&Mesh>,
) -> Result<Lawn, SowError> {
    match growth.map(|growth| &growth.0) {
        None => bed.sow(config),
        Some(Source::VertexColors) => match mesh.and_then(paint_of) {
            Some(paint) => bed.with_paint(&paint).sow(config),
            None => {
                warn!(
                    "grass is to grow by vertex colours, but its `Mesh3d` has none; it grows evenly"
                );
                bed.sow(config)
            }
        },
        Some(Source::Paint(paint)) => bed.with_paint(paint).sow(config),
        Some(Source::Function(function)) => bed.with_growth(&**function).sow(config),
    }
}

/// The growth that a mesh's vertex colours ask for, if it has any.
pub(crate) fn paint_of(mesh: &Mesh) -> Option<Vec<Growth>> {
    let Ok(VertexAttributeValues::Float32x4(colors)) = mesh.try_attribute(Mesh::ATTRIBUTE_COLOR)
    else {
        return None;
    };
    Some(colors.iter().map(|&[red, green, ..]| Growth::new(red, green)).collect())
}

/// Takes away the lawn of each entity that has lost its ground.
pub(super) fn clear(
    mut commands: Commands,
    bare: Query<Entity, (With<Recipe>, Without<GroundShape>)>,
) {
    bare.iter().for_each(|entity| _ = commands.entity(entity).remove::<(GrassState, Recipe)>());
}
