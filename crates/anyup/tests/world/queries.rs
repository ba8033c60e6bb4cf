//! Rays, sweeps, overlaps and nearest points.

use anyup::geometry::{Capsule, Ray};
use anyup::surface::{Layers, Shape};
use anyup::world::{Filter, Found, Handle, Object};

use crate::Yard;

#[track_caller]
fn assert_found(found: Option<Found>, thing: Handle, distance: f32) {
    let found = found.unwrap();
    assert!(found.thing == thing && (found.hit.distance - distance).abs() < 2e-3, "{found:?}");
}

#[test]
fn queries_see_movers_by_layer_and_leave_out_whoever_asks() {
    for mut yard in Yard::each() {
        let (floor, _) = yard.world.things().next().unwrap();
        let (fox, yak) = (yard.walker([0.0; 3]), yard.walker([5.0, 0.0, 0.0]));
        yard.world
            .attach(fox, Object::ground(Shape::sphere(0.3)).at([1.0, 1.0, 0.0].into()))
            .unwrap();
        let boulder = yard.add(Object::ground(Shape::sphere(1.0)), [9.0, 1.0, 0.0]);
        yard.world.set(yak, "in_layers", 2u32).unwrap();
        let (eye, east) = (yard.pose([0.0, 1.0, 0.0]).position, yard.vector([1.0, 0.0, 0.0]));
        let (ray, others, world) =
            (Ray::new(eye, east, 50.0), Filter::ALL.except(fox), &yard.world);

        assert_found(world.cast_ray(ray, Filter::ALL), fox, 0.0);
        assert_found(world.cast_ray(ray, others), yak, 4.6);
        assert_found(world.cast_ray(ray, others.with_layers(Layers(1))), boulder, 8.0);
        assert_found(world.cast_ray(ray, Filter::GROUND.except(fox)), boulder, 8.0);
        assert_found(world.sweep(Capsule::sphere(eye, 0.5), east * 50.0, others), yak, 4.1);
        assert_found(world.nearest(eye, 9.0, others), floor, 1.0);
        assert_found(world.nearest(eye, 9.0, others.with_layers(Layers(2))), yak, 4.6);
        assert_eq!(world.overlapping(Capsule::sphere(eye, 4.7), others), [floor, yak]);
        assert_eq!(world.overlapping(Capsule::sphere(eye, 4.5), others), [floor]);
        let buried = yard.pose([20.0, -0.5, 0.0]).position;
        assert_eq!(world.overlapping(Capsule::sphere(buried, 0.1), Filter::ALL), [floor]);

        yard.world.teleport(yak, yard.pose([3.0, 0.0, 0.0])).unwrap();
        assert_found(yard.world.cast_ray(ray, others), yak, 2.6);
        yard.world.set_paused(yak, true).unwrap();
        assert_found(yard.world.cast_ray(ray, others), boulder, 8.0);
    }
}
