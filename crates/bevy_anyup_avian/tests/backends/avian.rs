use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup_avian::AnyupAvianPlugin;

use crate::level::{Backend, EngineForm, Form, Kind};

#[derive(Debug)]
pub(crate) struct Avian;

fn collider(form: Form) -> Collider {
    match form {
        Form::Sphere(radius) => Collider::sphere(radius),
        Form::Cuboid(size) => Collider::cuboid(size.x, size.y, size.z),
        Form::Capsule { radius, length } => Collider::capsule(radius, length),
        Form::Mesh(positions, triangles) => Collider::trimesh(positions, triangles),
        Form::Compound(parts) => Collider::compound(
            parts.into_iter().map(|(at, part)| (at, Quat::IDENTITY, collider(part))).collect(),
        ),
        Form::Engine(form) => match form {
            EngineForm::Cylinder { radius, height } => Collider::cylinder(radius, height),
            EngineForm::Cone { radius, height } => Collider::cone(radius, height),
            EngineForm::RoundCuboid { size, border } => {
                Collider::round_cuboid(size.x, size.y, size.z, border)
            }
            EngineForm::Hull(points) => Collider::convex_hull(points).unwrap(),
            EngineForm::Plane(normal) => Collider::half_space(normal),
            EngineForm::Heights { along_x, width } => {
                let rows = along_x.iter().map(|&height| vec![height; along_x.len()]).collect();
                Collider::heightfield(rows, Vec3::new(width, 1.0, width))
            }
            EngineForm::Voxels { size, cells } => Collider::voxels(Vec3::splat(size), &cells),
        },
    }
}

impl Backend for Avian {
    fn install(&self, app: &mut App) {
        app.add_plugins((PhysicsPlugins::default(), AnyupAvianPlugin::default()));
    }

    fn build(&self, entity: &mut EntityWorldMut, form: &Form, kind: Kind) {
        let collider = collider(form.clone());
        match kind {
            Kind::Fixed => entity.insert((collider, RigidBody::Static)),
            Kind::Placed => entity.insert((collider, RigidBody::Kinematic)),
            Kind::Part => entity.insert(collider),
            Kind::OnLayers(layers) => {
                entity.insert((collider, RigidBody::Static, CollisionLayers::from_bits(layers, !0)))
            }
            Kind::Sensor => entity.insert((collider, RigidBody::Static, Sensor)),
            Kind::Kinematic { velocity, spin } => {
                let motion = (LinearVelocity(velocity), AngularVelocity(spin));
                entity.insert((collider, RigidBody::Kinematic, motion))
            }
            Kind::Dynamic { mass } => {
                let density = ColliderDensity(mass / collider.mass(1.0));
                entity.insert((collider, RigidBody::Dynamic, density))
            }
        };
    }

    fn throw(&self, entity: &mut EntityWorldMut, velocity: Vec3) {
        entity.insert(LinearVelocity(velocity));
    }

    fn is_asleep(&self, entity: EntityRef) -> bool {
        entity.contains::<Sleeping>()
    }

    fn set_paused(&self, world: &mut World, paused: bool) {
        let mut time = world.resource_mut::<Time<Physics>>();
        if paused { time.pause() } else { time.unpause() }
    }

    fn remove_collider(&self, entity: &mut EntityWorldMut) {
        entity.remove::<Collider>();
    }
}
