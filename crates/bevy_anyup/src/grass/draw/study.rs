//! Studies a lawn's ground once for each sowing: its colours, its far grass and what it hides.

use anyup::grass::Horizon;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::prelude::*;

use super::findings::{Findings, Subject};
use super::ground::{self, GrassGround, Sward};
use super::model::Model;
use super::patches::Drawn;
use super::{GrassLook, GrassShape};
use crate::grass::{GrassMaterial, GrassState};
use crate::work::Work;
use crate::{GroundShape, Placement};

type Ground = (Entity, &'static Mesh3d, Option<&'static MeshMaterial3d<StandardMaterial>>);

#[derive(SystemParam)]
pub(super) struct Library<'w, 's> {
    grounds: Query<'w, 's, Ground>,
    marked: Query<'w, 's, (Entity, &'static ChildOf, &'static Transform), With<GrassGround>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: Res<'w, Assets<Image>>,
    materials: Res<'w, Assets<StandardMaterial>>,
    swards: ResMut<'w, Assets<Sward>>,
}

type Studied<'a> = (
    (Entity, &'a GrassState, &'a mut Drawn, &'a Placement),
    (Option<&'a GroundShape>, Option<&'a GrassLook>, Has<GrassMaterial>),
);

pub(super) fn study(mut commands: Commands, mut library: Library, mut lawns: Query<Studied>) {
    let meadow = GrassLook::meadow();
    let marked = library.marked.iter().map(|(child, of, &place)| (of.parent(), (child, place)));
    let marked: EntityHashMap<_> = marked.collect();
    for ((entity, lawn, mut drawn, placement), (shape, look, has_material)) in &mut lawns {
        let (look, drawn) = (look.unwrap_or(&meadow), &mut *drawn);
        let (drawer, place) = marked.get(&entity).copied().unwrap_or((entity, Transform::IDENTITY));
        let ground = library.grounds.get(drawer).ok();
        let is_leafy = matches!(look.shape, GrassShape::Blade | GrassShape::Tuft);
        let subject = Subject {
            sowing: lawn.sowing(),
            drawn_by: ground.map(|(entity, mesh, _)| (entity, mesh.0.clone())),
            material: ground.and_then(|it| Some(it.2?.id())).filter(|_| look.from_ground > 0.0),
            has_sward: is_leafy && !has_material && look.from_ground < 1.0,
        };
        if drawn.study.subject.as_ref() != Some(&subject) && drawn.study.work.is_none() {
            drawn.study.to_lawn = Affine3A::from_mat3(placement.stretch()) * place.compute_affine();
            drawn.study.work = library.begin(&subject, drawn.study.to_lawn, lawn, shape);
            drawn.study.subject = drawn.study.work.is_some().then_some(subject);
        }
        if let Some(findings) = drawn.study.work.as_mut().and_then(Work::take) {
            library.apply(&mut commands, drawn, findings);
        }
    }
}

impl Library<'_, '_> {
    /// Starts the work, unless an asset is yet to load.
    fn begin(
        &self,
        subject: &Subject,
        to_lawn: Affine3A,
        lawn: &GrassState,
        shape: Option<&GroundShape>,
    ) -> Option<Work<Findings>> {
        let mesh = match &subject.drawn_by {
            Some((_, mesh)) => Some(self.meshes.get(mesh)?),
            None => None,
        };
        let material = match subject.material {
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
            mesh.filter(|it| subject.has_sward && !is_plain(it)).map(|_| lawn.lawn.clone());
        let ground = mesh.filter(|_| copied.is_some() || material.is_some()).and_then(Model::of);
        let shape = shape.and_then(|shape| shape.shapes().first()).cloned();
        let own = shape.as_ref().and_then(|it| it.as_mesh()).map_or(0, |it| it.triangles().len());
        let split = copied.as_ref().map_or(0, |_| usize::MAX);
        let triangles = split.max(own + ground.as_ref().map_or(0, |it| it.triangles().len()));
        Some(Work::start(triangles, move || Findings {
            horizon: shape.as_ref().and_then(Horizon::of),
            colors: (ground.as_ref().zip(material))
                .and_then(|(it, material)| ground::colors(it, to_lawn, &material, texture)),
            sward: ground.zip(copied).map(|(it, lawn)| ground::sward_mesh(&it, to_lawn, &lawn)),
        }))
    }

    fn apply(&mut self, commands: &mut Commands, drawn: &mut Drawn, findings: Findings) {
        let study = &mut drawn.study;
        if study.colors.is_some() || findings.colors.is_some() {
            drawn.view.set_ground_colors(findings.colors.clone());
        }
        (study.work, study.horizon, study.colors) = (None, findings.horizon, findings.colors);
        study.sward.take().into_iter().for_each(|old| commands.entity(old).try_despawn());
        let Some(Subject { drawn_by: Some((ground, mesh)), has_sward: true, .. }) = &study.subject
        else {
            return;
        };
        let mesh = findings.sward.map_or_else(|| mesh.clone(), |own| self.meshes.add(own));
        let material = MeshMaterial3d(self.swards.add(Sward { header: drawn.header.clone() }));
        let sward = (Mesh3d(mesh), material, NotShadowCaster, drawn.built.layers.clone());
        study.sward = Some(commands.spawn((sward, ChildOf(*ground))).id());
    }
}
