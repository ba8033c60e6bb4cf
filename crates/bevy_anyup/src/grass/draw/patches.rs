//! The entities and tables that draw a lawn.

use std::sync::Arc;

use anyup::geometry::Aabb as Bounds;
use anyup::grass::{BladeBend, BladeInstance, LawnView};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::analysis::GroundAnalysis;
use super::clippings::Clippings;
use super::header::{Header, TEXELS};
use super::material::PlainMaterial;
use super::template::{Cache, Templates};
use super::upload::{Writes, table};
use super::{GrassLook, GrassMaterial};
use crate::Placement;
use crate::grass::GrassState;

/// The most tiles in one table, which then takes 4 MB.
const SHEET_TILES: usize = 64;
/// The most by which `bend.wgsl` widens far blades.
const WIDEST: f32 = 8.0;

/// What draws this entity's lawn.
#[derive(Component)]
pub(super) struct Drawn {
    pub(super) settings: PatchSettings,
    pub(super) view: LawnView,
    pub(super) analysis: GroundAnalysis,
    pub(super) clippings: Clippings,
    pub(super) templates: Arc<Templates>,
    pub(super) header: Handle<Image>,
    /// What that holds.
    pub(super) sent: Header,
    pub(super) sheets: Vec<Sheet>,
    sheet_tiles: usize,
    /// The first draws the clippings, and each of the rest a tile of the view.
    pub(super) patches: Vec<Patch>,
    /// How far the wind has blown over it, in metres.
    pub(super) travel: f64,
}

/// A table of tiles, and the material that reads it.
pub(super) struct Sheet {
    pub(super) table: Handle<Image>,
    pub(super) material: Option<UntypedHandle>,
    /// Its patches that have no material yet.
    pub(super) without_material: Vec<Entity>,
}

/// The entity that draws one tile.
#[derive(Default)]
pub(super) struct Patch {
    pub(super) entity: Option<Entity>,
    /// The box of its roots and the length of its longest blade, if it has any.
    pub(super) blades: Option<(Bounds, f32)>,
    pub(super) is_shown: bool,
}

/// The settings whose change has the patches rebuilt.
#[derive(PartialEq)]
pub(super) struct PatchSettings {
    pub(super) material: GrassMaterial,
    pub(super) layers: RenderLayers,
    /// The power of two that the look's width is below.
    width: u32,
    casts_shadows: bool,
}

#[derive(SystemParam)]
pub(super) struct Stores<'w> {
    cache: ResMut<'w, Cache>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    pub(super) writes: ResMut<'w, Writes>,
}

type LawnParts<'a> = (
    (Entity, Option<&'a GrassState>, Option<&'a Drawn>),
    (Option<&'a GrassLook>, Option<&'a GrassMaterial>, Option<&'a RenderLayers>),
);

/// Starts to draw each new lawn, starts again where the look has changed, and clears the rest away.
pub(super) fn rebuild_patches(
    mut commands: Commands,
    mut stores: Stores,
    plain: Res<PlainMaterial>,
    lawns: Query<LawnParts, Or<(With<GrassState>, With<Drawn>)>>,
) {
    let meadow = GrassLook::meadow();
    for ((entity, lawn, drawn), (look, material, layers)) in &lawns {
        let look = look.unwrap_or(&meadow);
        let settings = PatchSettings {
            material: material.unwrap_or(&plain.0).clone(),
            layers: layers.cloned().unwrap_or_default(),
            width: (look.width.abs().ceil().min(1024.0) as u32).next_power_of_two(),
            casts_shadows: look.casts_shadows,
        };
        if let Some(drawn) = drawn {
            if lawn.is_some() && drawn.settings == settings && drawn.templates.shape == look.shape {
                continue;
            }
            let parts =
                drawn.patches.iter().filter_map(|it| it.entity).chain(drawn.analysis.far_grass);
            parts.for_each(|part| commands.entity(part).try_despawn());
            commands.entity(entity).try_remove::<Drawn>();
        }
        let Some(lawn) = lawn else { continue };
        let Some(templates) = stores.cache.get(&look.shape, &stores.meshes) else { continue };
        let tiles = (lawn.sown() / (LawnView::TILE as u64 / 2) + 2).min(SHEET_TILES as u64);
        commands.entity(entity).insert_if_new(Visibility::default()).insert(Drawn {
            settings,
            view: default(),
            analysis: default(),
            clippings: default(),
            templates,
            header: stores.images.add(table(TEXELS, 1)),
            sent: default(),
            sheets: Vec::new(),
            sheet_tiles: tiles as usize,
            patches: Vec::new(),
            travel: 0.0,
        });
    }
}

impl Drawn {
    /// Has the patch at `index` of the lawn of `owner` draw a whole tile of `instances`. The first
    /// `count` are blades, and their number was halved this many times.
    pub(super) fn fill(
        &mut self,
        (commands, stores): (&mut Commands, &mut Stores),
        (owner, index): (Entity, usize),
        instances: &[BladeInstance],
        (count, halvings): (usize, u32),
    ) {
        self.patches.resize_with(self.patches.len().max(index + 1), default);
        let roots = instances[..count].iter().map(|[root, ..]| Vec4::from(*root));
        let (bounds, tallest) = (
            Bounds::of(roots.clone().map(Vec4::truncate)),
            roots.fold(0.0, |most, it| it.w.max(most)),
        );
        self.patches[index].blades = (count > 0).then_some((bounds, tallest));
        if count == 0 {
            return;
        }
        while self.sheets.len() <= index / self.sheet_tiles {
            let table = stores.images.add(table(LawnView::TILE, 4 * self.sheet_tiles));
            self.sheets.push(Sheet { table, material: None, without_material: Vec::new() });
        }
        let (sheet, place) = (&mut self.sheets[index / self.sheet_tiles], index % self.sheet_tiles);
        stores.writes.add(&sheet.table, 4 * place, instances.as_flattened());
        let entity = *self.patches[index].entity.get_or_insert_with(|| {
            let parts = (ChildOf(owner), MeshTag(place as u32), NoAutoAabb, Visibility::Hidden);
            let mut patch = commands.spawn((parts, PatchMark, self.settings.layers.clone()));
            patch.insert_if(NotShadowCaster, || !self.settings.casts_shadows);
            sheet.without_material.push(patch.id());
            patch.id()
        });
        let extent = self.templates.extent;
        let margin = tallest * (extent.y + extent.x * self.settings.width as f32 * WIDEST);
        let mesh = Mesh3d(self.templates.mesh(count, halvings, &mut stores.meshes));
        let bounds = Aabb::from_min_max(bounds.min - margin, bounds.max + margin);
        commands.entity(entity).try_insert((mesh, bounds));
    }

    /// Sends the `bends` of the patch at `index`.
    pub(super) fn bend(&self, writes: &mut Writes, index: usize, bends: &[BladeBend]) {
        if self.patches.get(index).is_some_and(|patch| patch.blades.is_some()) {
            let sheet = &self.sheets[index / self.sheet_tiles];
            writes.add(&sheet.table, 4 * (index % self.sheet_tiles) + 3, bends);
        }
    }
}

/// Marks the entity of a [`Patch`].
#[derive(Component)]
pub(super) struct PatchMark;

/// The frame of the lawn of an entity that is drawn at `transform`. The ground's scale is already
/// in the blades.
pub(super) fn frame_of(transform: &GlobalTransform, placement: &Placement) -> Affine3A {
    transform.affine() * Affine3A::from_mat3(placement.stretch().inverse())
}

/// No `Transform` can undo a parent's shear, so patches are placed after propagation.
pub(super) fn unscale(
    lawns: Query<(&Drawn, &GlobalTransform, &Placement), Without<PatchMark>>,
    mut patches: Query<&mut GlobalTransform, With<PatchMark>>,
) {
    for (drawn, transform, placement) in &lawns {
        let frame = GlobalTransform::from(frame_of(transform, placement));
        let mut patches = patches.iter_many_mut(drawn.patches.iter().filter_map(|it| it.entity));
        while let Some(mut patch) = patches.fetch_next() {
            patch.set_if_neq(frame);
        }
    }
}
