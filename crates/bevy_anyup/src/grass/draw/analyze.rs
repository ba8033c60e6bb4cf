//! Analyses a lawn's ground once for each sowing: its colours, its far grass and what it hides.

use anyup::grass::Horizon;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::prelude::*;

use super::analysis::{AnalysisInput, AnalysisResult};
use super::far_grass::{FarGrassMaterial, far_grass_mesh};
use super::ground::{self, GrassGround};
use super::model::Model;
use super::patches::Drawn;
use super::{GrassLook, GrassShape};
use crate::grass::{GrassMaterial, GrassState};
use crate::work::Work;
use crate::{GroundShape, Placement};

type Ground = (Entity, &'static Mesh3d, Option<&'static MeshMaterial3d<StandardMaterial>>);

#[derive(SystemParam)]
pub(super) struct GroundAssets<'w, 's> {
    grounds: Query<'w, 's, Ground>,
    marked: Query<'w, 's, (Entity, &'static ChildOf, &'static Transform), With<GrassGround>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: Res<'w, Assets<Image>>,
    materials: Res<'w, Assets<StandardMaterial>>,
    far_grass_materials: ResMut<'w, Assets<FarGrassMaterial>>,
}

type AnalyzedLawn<'a> = (
    (Entity, &'a GrassState, &'a mut Drawn, &'a Placement),
    (Option<&'a GroundShape>, Option<&'a GrassLook>, Has<GrassMaterial>),
);

pub(super) fn analyze_ground(
    mut commands: Commands,
    mut assets: GroundAssets,
    mut lawns: Query<AnalyzedLawn>,
) {
    let meadow = GrassLook::meadow();
    let marked = assets.marked.iter().map(|(child, of, &place)| (of.parent(), (child, place)));
    let marked: EntityHashMap<_> = marked.collect();
    for ((entity, lawn, mut drawn, placement), (shape, look, has_material)) in &mut lawns {
        let (look, drawn) = (look.unwrap_or(&meadow), &mut *drawn);
        let (drawer, place) = marked.get(&entity).copied().unwrap_or((entity, Transform::IDENTITY));
        let ground = assets.grounds.get(drawer).ok();
        let is_leafy = matches!(look.shape, GrassShape::Blade | GrassShape::Tuft);
        let input = AnalysisInput {
            sowing: lawn.sowing(),
            drawn_by: ground.map(|(entity, mesh, _)| (entity, mesh.0.clone())),
            material: ground.and_then(|it| Some(it.2?.id())).filter(|_| look.from_ground > 0.0),
            has_far_grass: is_leafy && !has_material && look.from_ground < 1.0,
        };
        if drawn.analysis.input.as_ref() != Some(&input) && drawn.analysis.work.is_none() {
            drawn.analysis.to_lawn =
                Affine3A::from_mat3(placement.stretch()) * place.compute_affine();
            drawn.analysis.work = assets.begin(&input, drawn.analysis.to_lawn, lawn, shape);
            drawn.analysis.input = drawn.analysis.work.is_some().then_some(input);
        }
        if let Some(result) = drawn.analysis.work.as_mut().and_then(Work::take) {
            assets.apply(&mut commands, drawn, result);
        }
    }
}

impl GroundAssets<'_, '_> {
    /// Starts the work, unless an asset is yet to load.
    fn begin(
        &self,
        input: &AnalysisInput,
        to_lawn: Affine3A,
        lawn: &GrassState,
        shape: Option<&GroundShape>,
    ) -> Option<Work<AnalysisResult>> {
        let mesh = match &input.drawn_by {
            Some((_, mesh)) => Some(self.meshes.get(mesh)?),
            None => None,
        };
        let material = match input.material {
            Some(material) => Some(self.materials.get(material)?.clone()),
            None => None,
        };
        let texture = match material.as_ref().and_then(|it| it.base_color_texture.as_ref()) {
            Some(texture) => Some(self.images.get(texture)?.clone()),
            None => None,
        };
        // The ground's own mesh serves, unless its paint would be taken for the grass's share.
        let is_plain =
            |it: &Mesh| it.try_attribute(Mesh::ATTRIBUTE_COLOR).is_err() && lawn.is_even();
        let copied =
            mesh.filter(|it| input.has_far_grass && !is_plain(it)).map(|_| lawn.lawn.clone());
        let ground = mesh.filter(|_| copied.is_some() || material.is_some()).and_then(Model::of);
        let shapes = shape.map(|shape| shape.shapes().to_vec()).unwrap_or_default();
        let own: usize = shapes.iter().filter_map(|it| Some(it.as_mesh()?.triangles().len())).sum();
        let split = copied.as_ref().map_or(0, |_| usize::MAX);
        let triangles = split.max(own + ground.as_ref().map_or(0, |it| it.triangles().len()));
        Some(Work::start(triangles, move || AnalysisResult {
            horizon: Horizon::of_widest(&shapes),
            colors: (ground.as_ref().zip(material))
                .and_then(|(it, material)| ground::colors(it, to_lawn, &material, texture)),
            far_grass: ground.zip(copied).map(|(it, lawn)| far_grass_mesh(&it, to_lawn, &lawn)),
        }))
    }

    fn apply(&mut self, commands: &mut Commands, drawn: &mut Drawn, result: AnalysisResult) {
        let analysis = &mut drawn.analysis;
        if analysis.colors.is_some() || result.colors.is_some() {
            drawn.view.set_ground_colors(result.colors.clone());
        }
        (analysis.work, analysis.horizon, analysis.colors) = (None, result.horizon, result.colors);
        analysis.far_grass.take().into_iter().for_each(|old| commands.entity(old).try_despawn());
        let Some(AnalysisInput { drawn_by: Some((ground, mesh)), has_far_grass: true, .. }) =
            &analysis.input
        else {
            return;
        };
        let mesh = result.far_grass.map_or_else(|| mesh.clone(), |own| self.meshes.add(own));
        let material = MeshMaterial3d(
            self.far_grass_materials.add(FarGrassMaterial { header: drawn.header.clone() }),
        );
        let far_grass = (Mesh3d(mesh), material, NotShadowCaster, drawn.settings.layers.clone());
        analysis.far_grass = Some(commands.spawn((far_grass, ChildOf(*ground))).id());
    }
}
