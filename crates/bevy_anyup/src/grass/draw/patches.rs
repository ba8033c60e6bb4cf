//! The entities and buffers that draw a lawn, made when it is sown and dropped with it.

use std::sync::Arc;

use anyup::geometry::Aabb as Bounds;
use anyup::grass::PackedLawn;
use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::storage::ShaderBuffer;

use super::GrassLook;
use super::detail::WIDEST;
use super::header::Header;
use super::horizon::{Core, Horizon};
use super::material::{GrassMaterial, material};
use super::template::{Cache, LEVELS, Templates};
use crate::grass::GrassState;
use crate::{GroundShape, Placement};

/// The chunks in one buffer: 63 MB, which is half of what every GPU can bind.
pub(super) const SHEET_CHUNKS: usize = 1 << 15;

/// What draws this entity's lawn.
#[derive(Component)]
pub(super) struct Drawn {
    built: Built,
    pub(super) templates: Arc<Templates>,
    core: Option<Core>,
    /// A buffer for each [`SHEET_CHUNKS`] chunks.
    pub(super) sheets: Vec<Handle<ShaderBuffer>>,
    pub(super) patches: Vec<Entity>,
    /// The revision of the lawn that the buffers hold.
    pub(super) revision: u64,
    /// From world space to the lawn's frame, as it is drawn.
    pub(super) from_world: Affine3A,
    /// How far the gusts have travelled over it, in metres.
    pub(super) gusts: f64,
}

/// What patches cannot follow without being laid again.
#[derive(PartialEq)]
struct Built {
    sowing: u64,
    /// The power of two that the look's width is below.
    width: u32,
    casts_shadows: bool,
    layers: RenderLayers,
}

impl Built {
    fn of(lawn: &GrassState, look: &GrassLook, layers: Option<&RenderLayers>) -> Self {
        Self {
            sowing: lawn.sowing(),
            width: (look.width.abs().ceil().min(1024.0) as u32).next_power_of_two(),
            casts_shadows: look.casts_shadows,
            layers: layers.cloned().unwrap_or_default(),
        }
    }
}

/// Draws a run of chunks.
#[derive(Component)]
pub(super) struct Patch {
    /// Holds its roots, in the lawn's frame.
    pub(super) roots: Bounds,
    pub(super) horizon: Option<Horizon>,
}

type Dressing<'a> = (Option<&'a GrassLook>, Option<&'a RenderLayers>);

pub(super) fn clear(
    mut commands: Commands,
    drawn: Query<(Entity, &Drawn, Option<&GrassState>, Dressing)>,
) {
    let meadow = GrassLook::meadow();
    for (entity, drawn, lawn, (look, layers)) in &drawn {
        let look = look.unwrap_or(&meadow);
        let built = lawn.map(|lawn| Built::of(lawn, look, layers));
        if built.as_ref() != Some(&drawn.built) || look.shape != drawn.templates.shape {
            drawn.patches.iter().for_each(|&patch| commands.entity(patch).try_despawn());
            commands.entity(entity).try_remove::<Drawn>();
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Stores<'w> {
    cache: ResMut<'w, Cache>,
    meshes: ResMut<'w, Assets<Mesh>>,
    buffers: ResMut<'w, Assets<ShaderBuffer>>,
    materials: ResMut<'w, Assets<GrassMaterial>>,
}

pub(super) fn lay(
    mut commands: Commands,
    mut stores: Stores,
    lawns: Query<(Entity, &GrassState, Option<&GroundShape>, Dressing), Without<Drawn>>,
) {
    let meadow = GrassLook::meadow();
    for (entity, lawn, ground, (look, layers)) in &lawns {
        let look = look.unwrap_or(&meadow);
        let Some(templates) = stores.cache.get(&look.shape, &mut stores.meshes) else { continue };
        let mut drawn = Drawn {
            built: Built::of(lawn, look, layers),
            templates,
            core: ground.and_then(|ground| Core::of(ground.shapes().first()?)),
            sheets: Vec::new(),
            patches: Vec::new(),
            revision: lawn.packed().revision(),
            from_world: default(),
            gusts: 0.0,
        };
        commands.entity(entity).insert_if_new(Visibility::default());
        for first in (0..lawn.packed().chunks()).step_by(SHEET_CHUNKS) {
            drawn.add_sheet(&mut commands, &mut stores, entity, lawn.packed(), first);
        }
        commands.entity(entity).insert(drawn);
    }
}

impl Drawn {
    fn add_sheet(
        &mut self,
        commands: &mut Commands,
        stores: &mut Stores,
        owner: Entity,
        lawn: PackedLawn,
        first: usize,
    ) {
        let chunks = first..lawn.chunks().min(first + SHEET_CHUNKS);
        let mut words = Vec::with_capacity(Header::WORDS + chunks.len() * PackedLawn::CHUNK_WORDS);
        words.resize(Header::WORDS, 0);
        chunks.clone().for_each(|chunk| lawn.write(chunk, &mut words));
        let buffer =
            ShaderBuffer::new(bytemuck::cast_slice(&words), RenderAssetUsages::RENDER_WORLD);
        let buffer = stores.buffers.add(buffer);
        let material = stores.materials.add(material(buffer.clone()));
        self.sheets.push(buffer);

        let extent = self.templates.extent;
        let margin = lawn.tallest() * (extent.y + extent.x * self.built.width as f32 * WIDEST);
        for start in chunks.step_by(self.templates.chunks) {
            let run = start..lawn.chunks().min(start + self.templates.chunks);
            let parts = run.map(|chunk| lawn.bounds(chunk));
            let roots = parts.clone().fold(Bounds::EMPTY, Bounds::union);
            let horizon =
                self.core.map(|core| Horizon::of(core, parts, lawn.tallest() * extent.length()));
            let mut patch = commands.spawn((
                Patch { roots, horizon },
                ChildOf(owner),
                Mesh3d(self.templates.levels[LEVELS - 1].clone()),
                MeshMaterial3d(material.clone()),
                MeshTag((start - first) as u32),
                (Aabb::from_min_max(roots.min - margin, roots.max + margin), NoAutoAabb),
                self.built.layers.clone(),
            ));
            patch.insert_if(NotShadowCaster, || !self.built.casts_shadows);
            self.patches.push(patch.id());
        }
    }
}

/// The frame of the lawn of an entity that is drawn at `transform`. The ground's scale is already
/// in the blades.
pub(super) fn frame_of(transform: &GlobalTransform, placement: &Placement) -> Affine3A {
    transform.affine() * Affine3A::from_mat3(placement.stretch().inverse())
}

/// No `Transform` can undo a parent's shear, so patches are placed after propagation.
pub(super) fn unscale(
    lawns: Query<(&Drawn, &GlobalTransform, &Placement), Without<Patch>>,
    mut patches: Query<&mut GlobalTransform, With<Patch>>,
) {
    for (drawn, transform, placement) in &lawns {
        let frame = GlobalTransform::from(frame_of(transform, placement));
        let mut patches = patches.iter_many_mut(&drawn.patches);
        while let Some(mut patch) = patches.fetch_next() {
            patch.set_if_neq(frame);
        }
    }
}
