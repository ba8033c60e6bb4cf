use bevy::prelude::*;
use bevy_anyup_rapier::AnyupRapierPlugin;
use bevy_rapier3d::prelude::*;

use crate::level::{Backend, EngineForm, Form, HZ, Kind};

#[derive(Debug)]
pub(crate) struct Rapier;

fn collider(form: Form) -> Collider {
    match form {
        Form::Sphere(radius) => Collider::ball(radius),
        Form::Cuboid(size) => Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        Form::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
        Form::Mesh(positions, triangles) => Collider::trimesh(positions, triangles).unwrap(),
        Form::Compound(parts) => Collider::compound(
            parts.into_iter().map(|(at, part)| (at, Quat::IDENTITY, collider(part))).collect(),
        ),
        Form::Engine(form) => match form {
            EngineForm::Cylinder { radius, height } => Collider::cylinder(height / 2.0, radius),
            EngineForm::Cone { radius, height } => Collider::cone(height / 2.0, radius),
            EngineForm::RoundCuboid { size, border } => {
                Collider::round_cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0, border)
            }
            EngineForm::Hull(points) => Collider::convex_hull(&points).unwrap(),
            EngineForm::Plane(normal) => Collider::halfspace(normal).unwrap(),
            EngineForm::Heights { along_x, width } => {
                let side = along_x.len();
                let heights = along_x.iter().flat_map(|&height| vec![height; side]).collect();
                Collider::heightfield(heights, side, side, Vec3::new(width, 1.0, width))
            }
            EngineForm::Voxels { size, cells } => Collider::voxels(Vec3::splat(size), &cells),
        },
    }
}

impl Backend for Rapier {
    fn install(&self, app: &mut App) {
        app.insert_resource(TimestepMode::Fixed { dt: 1.0 / HZ as f32, substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
            .add_plugins(AnyupRapierPlugin::default());
    }

    fn build(&self, entity: &mut EntityWorldMut, form: &Form, kind: Kind) {
        entity.insert(collider(form.clone()));
        match kind {
            Kind::Fixed => entity.insert(RigidBody::Fixed),
            Kind::Placed => entity.insert(RigidBody::KinematicPositionBased),
            Kind::Part => entity,
            Kind::OnLayers(layers) => {
                entity.insert(CollisionGroups::new(Group::from_bits_retain(layers), Group::ALL))
            }
            Kind::Sensor => entity.insert(Sensor),
            Kind::Kinematic { velocity, spin } => {
                let motion = Velocity { linear: velocity, angular: spin };
                entity.insert((RigidBody::KinematicVelocityBased, motion))
            }
            Kind::Dynamic { mass } => entity.insert((
                RigidBody::Dynamic,
                ColliderMassProperties::Mass(mass),
                Sleeping::default(),
            )),
        };
    }

    fn throw(&self, entity: &mut EntityWorldMut, velocity: Vec3) {
        entity.insert(Velocity::linear(velocity));
    }

    fn is_asleep(&self, entity: EntityRef) -> bool {
        entity.get::<Sleeping>().is_some_and(|it| it.sleeping)
    }

    fn set_paused(&self, world: &mut World, paused: bool) {
        let mut configs = world.query::<&mut RapierConfiguration>();
        configs.single_mut(world).unwrap().physics_pipeline_active = !paused;
    }

    fn remove_collider(&self, entity: &mut EntityWorldMut) {
        entity.remove::<Collider>();
    }
}
