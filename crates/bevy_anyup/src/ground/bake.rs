//! Derives each [`GroundShape`] from its [`Ground`], its scale and its mesh asset.

use std::sync::{Arc, OnceLock};

use anyup::geometry::Aabb;
use anyup::surface::{MeshConfig, Shape};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::meshes::{MeshEdits, Meshes};
use super::triangles::ShapeError;
use super::{Given, Ground, GroundLoading, GroundShape, Source, Triangles, triangles_of};
use crate::dirty::DirtyEntities;
use crate::{Lockstep, Placement};

/// More triangles than this take milliseconds to prepare, so that is done in a task.
const MOST_AT_ONCE: usize = 8192;

/// What a shape was last made from, or is being made from. Change detection cannot stand in for it:
/// a rollback touches every component in every frame.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Recipe {
    source: Source,
    stretch: Mat3,
    config: MeshConfig,
    /// Whether its mesh has been edited since, or was not there.
    is_stale: bool,
}

/// On ground that each tick must look at again, since its mesh or its shape is still to come.
#[derive(Component)]
pub(crate) struct Preparing(Option<Job>);

/// Shapes that are being made. A thousand rocks of one mesh share one job.
#[derive(Clone)]
struct Job {
    shapes: Arc<OnceLock<Result<Vec<Shape>, ShapeError>>>,
    /// Where they will be.
    bounds: Option<Aabb>,
    /// It is cancelled when no ground needs it.
    task: Option<Arc<Task<()>>>,
}

/// The jobs begun in this tick, by asset, scale and settings.
type Instances = HashMap<(AssetId<Mesh>, [u32; 9]), Vec<(MeshConfig, Job)>>;

/// Has this tick look at the ground that is on its way, and at that whose mesh was edited.
pub(crate) fn mark_unfinished_dirty(
    (mut edits, mut dirty): (ResMut<MeshEdits>, ResMut<DirtyEntities>),
    preparing: Query<Entity, With<Preparing>>,
    mut recipes: Query<(Entity, &mut Recipe), Allow<bevy::ecs::entity_disabling::Disabled>>,
) {
    preparing.iter().for_each(|entity| dirty.insert(entity));
    if edits.edited.is_empty() {
        return;
    }
    for (entity, mut recipe) in &mut recipes {
        if matches!(&recipe.source, Source::Mesh(mesh) if edits.edited.contains(&mesh.id())) {
            recipe.is_stale = true;
            dirty.insert(entity);
        }
    }
    edits.edited.clear();
}

type GroundParts<'a> = (
    (NameOrEntity, &'a Ground, &'a Placement, Option<&'a Mesh3d>),
    (Option<&'a Recipe>, Option<&'a Preparing>, Option<&'a GroundShape>),
);

pub(crate) fn bake(
    mut commands: Commands,
    (dirty, lockstep): (Res<DirtyEntities>, Res<Lockstep>),
    (meshes, mut edits): (Meshes, ResMut<MeshEdits>),
    grounds: Query<GroundParts>,
) {
    let mut instances = Instances::default();
    for ((name, ground, placement, own_mesh), (old, preparing, shape)) in
        grounds.iter_many(dirty.entities())
    {
        let mut entity = commands.entity(name.entity);
        let finish = |entity: &mut EntityCommands, job: &Job, stretch: Mat3| {
            let Some(made) = job.shapes.get() else { return false };
            let made =
                made.as_ref().inspect_err(|it| warn!("the `Ground` of {name} is left out: {it}"));
            let shape = GroundShape::new(made.cloned().unwrap_or_default(), ground.layers);
            entity.remove::<(Preparing, GroundLoading)>();
            entity.insert(GroundShape { stretch: Some(stretch), ..shape });
            true
        };
        if let Some(shape) = shape.filter(|shape| shape.layers != ground.layers) {
            entity.insert(shape.on(ground.layers));
        }
        // A running job ends before the next begins, or ground that always changes would get none.
        if let (Some(Preparing(Some(job))), Some(old)) = (preparing, old)
            && !finish(&mut entity, job, old.stretch)
        {
            continue;
        }
        let (source, stretch) = (ground.source.resolved(own_mesh), placement.stretch());
        let recipe = Recipe { source, stretch, config: ground.mesh_config, is_stale: false };
        if old == Some(&recipe) {
            continue;
        }
        if let Source::Mesh(mesh) = &recipe.source {
            edits.used.insert(mesh.id());
            if meshes.get(mesh).is_none() {
                match meshes.is_loading(mesh) {
                    true => entity.insert_if_new(GroundLoading::default()),
                    false => entity.remove::<GroundLoading>(),
                };
                entity.insert((Preparing(None), Recipe { is_stale: true, ..recipe }));
                continue;
            }
        }
        let job = recipe.begin(&meshes, &mut instances, lockstep.0);
        // A task's result waits for a later run of this system, however quick its thread is.
        if job.task.is_some() || !finish(&mut entity, &job, stretch) {
            entity.insert_if(GroundLoading { bounds: job.bounds }, || shape.is_none());
            entity.insert(Preparing(Some(job)));
        }
        entity.insert(recipe);
    }
}

impl Recipe {
    fn begin(&self, meshes: &Meshes, instances: &mut Instances, at_once: bool) -> Job {
        let Self { stretch, config, .. } = *self;
        let sized = |size: Vec3| match size.is_finite() && size.min_element() > 0.0 {
            true => Ok(size),
            false => Err(ShapeError::BadSize(size)),
        };
        let one = |shape: Shape| Ok(vec![shape.scaled(stretch, config)?]);
        let mesh = |triangles: Triangles| {
            let bounds = Aabb::of(triangles.positions.iter().map(|&position| stretch * position));
            let is_light = at_once || triangles.indices.len() <= MOST_AT_ONCE;
            Job::of(Some(bounds), is_light, move || Ok(vec![triangles.prepare(stretch, config)?]))
        };
        match &self.source {
            Source::OwnMesh => Job::done(Err(ShapeError::NoMesh)),
            Source::Sphere(radius) => {
                Job::done(sized(Vec3::splat(*radius)).and_then(|it| one(Shape::sphere(it.x))))
            }
            Source::Cuboid(size) => Job::done(sized(*size).and_then(|it| one(Shape::cuboid(it)))),
            Source::Given(Given::Triangles(triangles)) => mesh(Triangles::clone(triangles)),
            Source::Given(Given::Shapes(shapes)) => {
                let shapes = shapes.0.clone();
                let count = |shape: &Shape| shape.as_mesh().map_or(0, |it| it.triangles().len());
                let is_light = at_once
                    || stretch == Mat3::IDENTITY
                    || shapes.iter().map(count).sum::<usize>() <= MOST_AT_ONCE;
                Job::of(None, is_light, move || {
                    shapes.iter().map(|shape| Ok(shape.scaled(stretch, config)?)).collect()
                })
            }
            Source::Mesh(handle) => {
                let key = (handle.id(), stretch.to_cols_array().map(f32::to_bits));
                let begun = instances.entry(key).or_default();
                if let Some((_, job)) = begun.iter().find(|(other, _)| *other == config) {
                    return job.clone();
                }
                let triangles = meshes.get(handle).ok_or(ShapeError::NoMesh).and_then(triangles_of);
                let job = triangles.map_or_else(|problem| Job::done(Err(problem)), mesh);
                begun.push((config, job.clone()));
                job
            }
        }
    }
}

impl Job {
    fn done(shapes: Result<Vec<Shape>, ShapeError>) -> Self {
        Self { shapes: Arc::new(shapes.into()), bounds: None, task: None }
    }

    fn of(
        bounds: Option<Aabb>,
        at_once: bool,
        make: impl FnOnce() -> Result<Vec<Shape>, ShapeError> + Send + 'static,
    ) -> Self {
        let Some(pool) = AsyncComputeTaskPool::try_get().filter(|_| !at_once) else {
            return Self::done(make());
        };
        let shapes = Arc::new(OnceLock::new());
        let slot = shapes.clone();
        let task = pool.spawn(async move { _ = slot.set(make()) });
        Self { shapes, bounds, task: Some(Arc::new(task)) }
    }
}
