//! Bodies and fields give the answers of a plain search, whatever edits led to them.

use std::collections::BTreeMap;

use anyup::frame::{Motion, Pose};
use anyup::geometry::Ray;
use anyup::glam::Vec3;
use anyup::gravity::{Field, FieldConfig, FieldId, Fields, Gravity, shapes};
use anyup::surface::{Bodies, Body, BodyId, Layers, Shape, Surface};

use crate::random_vector;

#[test]
fn bodies_that_come_go_and_move_are_all_found() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut bodies, mut centers) = (Bodies::default(), BTreeMap::new());
    for round in 0..4000 {
        let (id, center) = (BodyId(rng.u64(..300)), random_vector(&mut rng, 50.0));
        // It fills and empties by turns.
        match rng.u32(..10) + round / 1000 % 2 * 5 {
            0..5 => {
                bodies.insert(id, Body::new(Shape::sphere(2.0), Pose::at(center)));
                centers.insert(id, center);
            }
            5..8 => {
                bodies.set_motion(id, Motion::still(Pose::at(center)));
                centers.entry(id).and_modify(|it| *it = center);
            }
            _ => assert_eq!(bodies.remove(id).is_some(), centers.remove(&id).is_some()),
        }
        let point = random_vector(&mut rng, 50.0);
        let nearest =
            centers.iter().min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
        let found = bodies.nearest(point, 1e3, Layers::ALL).map(|hit| hit.piece.body);
        assert_eq!(found, nearest.map(|(id, _)| *id));
        if let Some((_, center)) = nearest.filter(|(_, it)| it.distance(point) > 2.0) {
            let hit = bodies.cast_ray(Ray::between(point, *center), Layers::ALL).unwrap();
            assert!((hit.distance - (center.distance(point) - 2.0)).abs() < 1e-3);
        }
    }
}

#[test]
fn the_field_with_the_nearest_ground_wins_among_many_with_no_range() {
    struct Planet {
        center: Vec3,
        radius: f32,
        config: FieldConfig,
    }
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut fields, mut planets) = (Fields::default(), BTreeMap::new());
    for _ in 0..3000 {
        let (id, center) = (FieldId(rng.u64(..150)), random_vector(&mut rng, 200.0));
        match rng.u32(..4) {
            0 => _ = (fields.remove(id), planets.remove(&id)),
            1 => {
                fields.set_pose(id, Pose::at(center));
                planets.entry(id).and_modify(|it: &mut Planet| it.center = center);
            }
            _ => {
                let range = rng.bool().then(|| 60.0 * rng.f32());
                let priority = if range.is_some() { rng.i32(-1..=1) } else { rng.i32(-1..=0) };
                let (config, radius) = (
                    FieldConfig::default().with_range(range).with_priority(priority),
                    20.0 * rng.f32(),
                );
                fields
                    .insert(id, Field::new(shapes::Planet::new(radius), Pose::at(center), config));
                planets.insert(id, Planet { center, radius, config });
            }
        }
        let point = random_vector(&mut rng, 200.0);
        let rank =
            |it: &Planet| (-it.config.priority, (it.center.distance(point) - it.radius).max(0.0));
        let reaching = planets.iter().filter(|(_, it)| {
            it.config.range.is_none_or(|range| it.center.distance(point) <= range)
        });
        let winner = reaching.min_by(|a, b| rank(a.1).partial_cmp(&rank(b.1)).unwrap());
        assert_eq!(fields.pull(point, None).field, winner.map(|(id, _)| *id));
    }
}
