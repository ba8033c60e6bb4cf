//! Rapier's bodies under a negative scale.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::level::*;
use crate::rapier::Rapier;

const CRATE: Form = Form::Cuboid(Vec3::ONE);

#[test]
fn a_mirrored_collider_of_rapiers_is_where_it_is_drawn() {
    let corner = Vec3::new(4.0, 5.0, 6.0);
    for scale in [
        [-1.0, 1.0, 1.0],
        [1.0, -2.0, 1.0],
        [1.0, 1.0, -1.0],
        [-1.0, -1.0, 1.0],
        [-2.0, -2.0, -2.0],
    ] {
        let kinds = [Kind::Part, Kind::Fixed, Kind::Placed, Kind::Dynamic { mass: 1.0 }];
        for (kind, by_parent) in
            kinds.map(|it| (it, false)).into_iter().chain([(Kind::Fixed, true)])
        {
            let (mut level, scale) = (Level::on(&Rapier), Vec3::from(scale));
            level.insert_resource(DefaultGravity(Vec3::ZERO));
            let place = Transform::from_scale(scale).with_rotation(Quat::from_rotation_x(0.7));
            let own = if by_parent { Transform::IDENTITY } else { place };
            let body = level.add(Form::Compound(vec![(corner, CRATE)]), kind, own);
            if by_parent {
                level.world_mut().spawn(place).add_child(body);
            }
            let (center, reach) = (place * corner, 0.5 * scale.x.abs());
            let look = move |world: AnyupQuery| {
                let hit = world.nearest(center + Vec3::X * 9.0, 99.0, Layers::ALL).unwrap();
                (hit.distance, !hit.from_behind && hit.face_normal.x > 0.99)
            };
            level.run(1);
            for _ in 0..2 {
                level.run(1);
                let (distance, faces_out) = level.world_mut().run_system_once(look).unwrap();
                let drawn = *level.world().get::<GlobalTransform>(body).unwrap() * corner;
                assert!(
                    (distance - (9.0 - reach)).abs() < 1e-3
                        && faces_out
                        && drawn.distance(center) < 1e-3,
                    "{scale}, {kind:?}, by its parent: {by_parent}: {distance} m off, drawn at {drawn}"
                );
            }
        }
    }
}

#[test]
fn a_body_that_rapier_moves_under_a_mirrored_parent_is_drawn_and_solid_where_it_goes() {
    let (velocity, spin, pull) =
        (Vec3::new(1.0, 2.0, -3.0), Vec3::new(0.3, -0.5, 0.4), Vec3::X * 4.0);
    let scales =
        [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [2.0, -2.0, 2.0], [-1.0, -1.0, 1.0], [-0.5; 3]];
    let mut level = Level::on(&Rapier);
    level.insert_resource(DefaultGravity(pull));
    level.run(1);
    let mut bodies = Vec::new();
    for (above, own) in scales[1..].iter().flat_map(|above| scales.map(|own| (*above, own))) {
        for kind in [Kind::Kinematic { velocity, spin }, Kind::Dynamic { mass: 1.0 }] {
            let place = |position: Vec3, turn: Vec3, scale: [f32; 3]| {
                at(position).with_rotation(Quat::from_scaled_axis(turn)).with_scale(scale.into())
            };
            let parent =
                place(Vec3::Z * 40.0 * bodies.len() as f32, Vec3::new(0.7, 0.2, -1.0), above);
            let local = place(Vec3::new(1.0, 2.0, 3.0), Vec3::new(-0.4, 1.1, 0.3), own);
            let body = level.add(CRATE, kind, local);
            level.world_mut().spawn(parent).add_child(body);
            bodies.push((body, kind, GlobalTransform::from(parent) * local, [above, own]));
        }
    }
    level.run(HZ / 2);
    for (body, kind, start, scales) in bodies {
        let (travel, turn) = match kind {
            Kind::Dynamic { .. } => (pull * 0.5 * 0.5 / 2.0, Quat::IDENTITY),
            _ => (velocity * 0.5, Quat::from_scaled_axis(spin * 0.5)),
        };
        let corner = Vec3::splat(0.5);
        let expected =
            start.translation() + travel + turn * start.affine().transform_vector3(corner);
        let drawn = *level.world().get::<GlobalTransform>(body).unwrap() * corner;
        let look =
            move |world: AnyupQuery| world.nearest(drawn, 1e-3, Layers::ALL).map(|it| it.entity);
        let solid = level.world_mut().run_system_once(look).unwrap();
        assert!(
            drawn.distance(expected) < 0.04 && solid == Some(body),
            "{kind:?} under {scales:?}: at {drawn}, not {expected}; solid: {solid:?}"
        );
    }
}
