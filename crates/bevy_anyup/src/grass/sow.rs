//! Sows a lawn on each entity that asks for one, and again when its ground changes.

use anyup::grass::{GrassConfig, Lawn, Seedbed, SowError};
use anyup::surface::Shape;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::{GrassCuts, GrassGrowth, GrassState};
use crate::index::Index;
use crate::work::Work;
use crate::{GroundShape, Lockstep, Placement};

/// Grows grass all over this entity's [`Ground`](crate::Ground), or its physics engine's collider.
///
/// The plugin adds a [`GrassState`] in the first tick in which the ground is there. A mesh of over
/// 5,000 triangles is sown in the background, so its state comes some ticks later. Settings that
/// say how grass bends or regrows can be changed freely; a change to how it is sown, or to the
/// ground, sows it anew and keeps its cuts.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Placement, GrassCuts)]
#[component(on_remove = uproot)]
#[reflect(Component, Default, Debug)]
pub struct Grass(pub GrassConfig);

fn uproot(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(GrassState, GrassCuts, Recipe)>();
}

/// What a lawn was last made from. Change detection cannot stand in for it: a rollback touches
/// every component in every frame.
#[derive(Component)]
pub(super) struct Recipe {
    config: GrassConfig,
    shapes: Vec<Shape>,
    growth: Option<GrassGrowth>,
    sowing: Option<Work<Result<Lawn, SowError>>>,
    refused: bool,
}

impl Recipe {
    fn is_for(&self, shapes: &[Shape], growth: Option<&GrassGrowth>) -> bool {
        let same = |(a, b): (&Shape, &Shape)| a.is_same(b);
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

/// Starts each sowing that is due. With `AT_ONCE` or in lockstep, none is left to the background.
pub(super) fn sow<const AT_ONCE: bool>(
    mut commands: Commands,
    (index, lockstep): (Res<Index>, Res<Lockstep>),
    meshes: Option<Res<Assets<Mesh>>>,
    mut beds: Query<Bed>,
) {
    for (name, (&Grass(config), ground, placement), (growth, mesh), (recipe, state)) in &mut beds {
        match (recipe.filter(|recipe| recipe.is_for(ground.shapes(), growth)), state) {
            // One sowing ends before the next begins, or ground that always changes would get none.
            _ if !AT_ONCE && recipe.is_some_and(|recipe| recipe.sowing.is_some()) => continue,
            (Some(recipe), Some(mut state))
                if recipe.sowing.is_none() && recipe.config.sows_like(&config) =>
            {
                if *state.config() != config
                    && let Err(problem) = state.set_config(&config)
                {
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
        let mesh = mesh.and_then(|mesh| meshes.as_ref()?.get(mesh));
        let (shapes, read) = (ground.shapes().to_vec(), growth.and_then(|it| it.read(mesh)));
        let (pose, gravity) =
            (placement.pose(), config.needs_gravity().then(|| index.fields.clone()));
        let triangles = shapes.iter().filter_map(Shape::as_mesh).map(|it| it.triangles().len());
        let sowing =
            Work::start(if AT_ONCE || lockstep.0 { 0 } else { triangles.sum() }, move || {
                let bed = Seedbed::compound(&shapes, pose);
                let bed = gravity.as_ref().map_or(bed, |gravity| bed.with_gravity(gravity));
                read.map_or_else(|| bed.sow(&config), |growth| growth.sow(bed, &config))
            });
        let (shapes, growth, sowing) = (ground.shapes().to_vec(), growth.cloned(), Some(sowing));
        commands.entity(name.entity).insert(Recipe {
            config,
            shapes,
            growth,
            sowing,
            refused: false,
        });
    }
}

/// Puts in each lawn whose sowing has ended.
pub(super) fn sprout(
    mut commands: Commands,
    mut beds: Query<(NameOrEntity, &mut Recipe, &mut GrassCuts, Has<GrassState>)>,
) {
    for (name, mut recipe, mut cuts, had_lawn) in &mut beds {
        let Some(sown) = recipe.sowing.as_mut().and_then(Work::take) else { continue };
        (recipe.sowing, recipe.refused) = (None, sown.is_err());
        match sown.map(GrassState::new) {
            Ok(mut state) => {
                // Cuts that all miss the new ground go with the old, and need no warning.
                if had_lawn && cuts.0.as_ref().is_some_and(|it| state.restore(it).is_err()) {
                    *cuts = default();
                }
                commands.entity(name.entity).insert(state);
            }
            Err(problem) => {
                warn!("the `Grass` of {name} is left out: {problem}");
                commands.entity(name.entity).remove::<GrassState>();
            }
        }
    }
}

/// Takes away the lawn of each entity that has lost its ground.
pub(super) fn clear(
    mut commands: Commands,
    bare: Query<Entity, (With<Recipe>, Without<GroundShape>)>,
) {
    bare.iter().for_each(|entity| _ = commands.entity(entity).remove::<(GrassState, Recipe)>());
}
