use bevy::prelude::*;
use bevy_anyup::anyup::geometry::Capsule;
use bevy_anyup::anyup::surface::{Shape, TriMesh};
use bevy_anyup::prelude::*;

use crate::level::{Backend, Form, Kind};

#[derive(Debug)]
pub(crate) struct BuiltIn;

fn shapes(form: &Form, offset: Vec3) -> Vec<Shape> {
    let mesh = |positions: &[Vec3], triangles: &[[u32; 3]]| {
        let positions: Vec<_> = positions.iter().map(|position| position + offset).collect();
        vec![Shape::mesh(TriMesh::new(&positions, triangles).unwrap())]
    };
    match *form {
        Form::Sphere(radius) => vec![Shape::capsule(Capsule::sphere(offset, radius))],
        Form::Capsule { radius, length } => {
            let half = Vec3::Y * length / 2.0;
            vec![Shape::capsule(Capsule::new(offset - half, offset + half, radius))]
        }
        Form::Cuboid(size) => {
            let corners: Vec<_> = TriMesh::cuboid(size).triangles().flatten().collect();
            mesh(&corners, Vec::from_iter(0..36).as_chunks().0)
        }
        Form::Mesh(ref positions, ref triangles) => mesh(positions, triangles),
        Form::Compound(ref parts) => {
            parts.iter().flat_map(|(at, part)| shapes(part, *at)).collect()
        }
        Form::Engine(_) => panic!("{form:?} needs an engine"),
    }
}

impl Backend for BuiltIn {
    fn install(&self, _: &mut App) {}

    fn build(&self, entity: &mut EntityWorldMut, form: &Form, kind: Kind) {
        let ground = Ground::compound(shapes(form, Vec3::ZERO));
        match kind {
            Kind::Fixed | Kind::Placed | Kind::Part => entity.insert(ground),
            Kind::OnLayers(layers) => entity.insert(ground.with_layers(Layers(layers))),
            Kind::Sensor => entity.insert(ground.with_layers(Layers::NONE)),
            Kind::Kinematic { velocity, spin } => {
                let movement = Movement::default().with_spin(spin.map(f32::to_degrees));
                let movement = movement.with_shuttle(velocity * 100.0).with_shuttle_seconds(100.0);
                entity.insert((ground, Moving::new(movement)))
            }
            Kind::Dynamic { .. } => panic!("{kind:?} needs an engine"),
        };
    }

    fn remove_collider(&self, entity: &mut EntityWorldMut) {
        entity.remove::<Ground>();
    }
}
