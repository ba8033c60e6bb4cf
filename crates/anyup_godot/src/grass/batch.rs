//! Some blades in one multimesh.

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use godot::classes::RenderingServer;
use godot::classes::rendering_server::{MultimeshTransformFormat, ShadowCastingSetting};
use godot::prelude::*;

use crate::convert::vector3;

/// An instance is a transform, a colour and custom data.
const FLOATS: usize = 12 + 4 + 4;

/// How and where a lawn's blades are drawn.
#[derive(Clone, PartialEq)]
pub(crate) struct Look {
    pub(crate) scenario: Rid,
    pub(crate) mesh: Gd<Resource>,
    pub(crate) material: Gd<Resource>,
    pub(crate) casts_shadows: bool,
    pub(crate) detail_distance: f32,
}

/// See [`BladeInstance`](anyup::grass::BladeInstance) and [`BladeBend`](anyup::grass::BladeBend).
pub(super) struct Blade {
    pub(super) root: Vec3,
    pub(super) up: Vec3,
    pub(super) length: f32,
    pub(super) rank: f32,
    pub(super) random: f32,
    pub(super) tilt: Vec3,
    pub(super) grown: f32,
}

pub(super) struct Batch {
    multimesh: Rid,
    instance: Rid,
    capacity: usize,
    look: Option<Look>,
    transform: Transform3D,
}

impl Batch {
    pub(super) fn new(capacity: usize) -> Self {
        let mut server = RenderingServer::singleton();
        let (multimesh, instance) = (server.multimesh_create(), server.instance_create());
        server
            .multimesh_allocate_data_ex(
                multimesh,
                capacity as i32,
                MultimeshTransformFormat::TRANSFORM_3D,
            )
            .color_format(true)
            .custom_data_format(true)
            .done();
        server.multimesh_set_visible_instances(multimesh, 0);
        Self { multimesh, instance, capacity, look: None, transform: Transform3D::IDENTITY }
    }

    pub(super) fn fill(
        &mut self,
        blades: impl Iterator<Item = Blade>,
        bounds: Aabb,
        detail_distance: f32,
    ) {
        let (mut server, mut floats) = (RenderingServer::singleton(), Vec::new());
        floats.reserve(FLOATS * self.capacity);
        for blade in blades.take(self.capacity) {
            floats.extend_from_slice(&blade.floats(detail_distance));
        }
        let count = floats.len() / FLOATS;
        if count > 0 {
            floats.resize(FLOATS * self.capacity, 0.0);
            let bounds = godot::builtin::Aabb::new(vector3(bounds.min), vector3(bounds.size()));
            server.multimesh_set_custom_aabb(self.multimesh, bounds);
            server.multimesh_set_buffer(self.multimesh, &PackedFloat32Array::from(&*floats));
        }
        server.multimesh_set_visible_instances(self.multimesh, count as i32);
        server.instance_set_visible(self.instance, count > 0);
    }

    pub(super) fn show(&mut self, look: &Look, transform: Transform3D) {
        let (mut server, instance) = (RenderingServer::singleton(), self.instance);
        if self.look.as_ref() != Some(look) {
            let shadows = match look.casts_shadows {
                true => ShadowCastingSetting::DOUBLE_SIDED,
                false => ShadowCastingSetting::OFF,
            };
            server.multimesh_set_mesh(self.multimesh, look.mesh.get_rid());
            server.instance_set_base(instance, self.multimesh);
            server.instance_set_scenario(instance, look.scenario);
            server.instance_geometry_set_material_override(instance, look.material.get_rid());
            server.instance_geometry_set_cast_shadows_setting(instance, shadows);
            self.look = Some(look.clone());
        }
        if std::mem::replace(&mut self.transform, transform) != transform {
            server.instance_set_transform(instance, transform);
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.free_rid(self.instance);
        server.free_rid(self.multimesh);
    }
}

impl Blade {
    /// The transform stands a model that is 1 tall on the root. The tilt is in that model's axes.
    /// Compatibility keeps the colour and the custom data as half floats, which is enough for
    /// these.
    fn floats(&self, detail_distance: f32) -> [f32; FLOATS] {
        let Self { root, up, length, rank, random, tilt, grown } = *self;
        let (first, second) = up.any_orthonormal_pair();
        let (sin, cos) = (random * 61.0 * std::f32::consts::TAU).sin_cos();
        let side = first * cos + second * sin;
        let front = side.cross(up);
        let [x, y, z] = [side * length, up * length, front * length];
        #[rustfmt::skip]
        let floats = [
            x.x, y.x, z.x, root.x,
            x.y, y.y, z.y, root.y,
            x.z, y.z, z.z, root.z,
            rank, detail_distance, 0.0, 1.0,
            tilt.dot(side), tilt.dot(front), grown, random,
        ];
        floats
    }
}
