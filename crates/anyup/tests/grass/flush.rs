//! Roads, floors and other lawns that lie exactly in a lawn's surface.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::grass::{GrassConfig, Lawn};
use anyup::surface::{Body, Shape};
use anyup::world::{Object, World};

use crate::stage::*;

/// A box of this `size` whose top is the plane Y = 0, and is centred on `x` and `z`.
fn slab(pose: Pose, size: Vec3, x: f32, z: f32) -> Body {
    Body::new(Shape::cuboid(size), pose.pose(Pose::at(Vec3::new(x, -0.5 * size.y, z))))
}

/// The roots that `ground` has in the plane Y = 0 among `bodies`, if its origin is `sunk` below that.
fn roots(ground: &Shape, sunk: f32, pose: Pose, config: GrassConfig, bodies: &[Body]) -> Vec<Vec3> {
    let mut lawn = Lawn::sow(ground, pose.pose(Pose::at(Vec3::NEG_Y * sunk)), &config).unwrap();
    lawn.set_obstacles(bodies);
    let roots = lawn.blades().map(|blade| pose.local_point(blade.root));
    roots.filter(|root| root.y.abs() < 1e-4).collect()
}

#[test]
fn a_flush_road_covers_a_lawn_and_a_flush_floor_does_not() {
    for (pose, size) in orientations(3).zip([10.0, 10.0, 2.0, 300.0]) {
        let config = GrassConfig::meadow().with_density(2000.0 / (size * size));
        let floor = slab(pose, Vec3::splat(2.0 * size), 0.0, 0.0);
        let long_road = slab(pose, Vec3::new(0.4 * size, 0.2, 8.0 * size), 0.1 * size, 0.0);
        let turned = Pose::new(Vec3::ZERO, Quat::from_rotation_y(std::f32::consts::FRAC_PI_4));
        let plaza = Body::new(field(0.5 * size), pose.pose(turned));
        type Outside = fn(Vec3) -> f32;
        let cases: [(Body, Outside); 2] = [
            (long_road, |root| (root.x - 0.1).abs() - 0.2),
            (plaza, |root| root.x.abs() + root.z.abs() - 0.125_f32.sqrt()),
        ];
        let grounds = [(field(size), 0.0), (Shape::cuboid(Vec3::new(size, 1.0, size)), 0.5)];
        for (ground, sunk) in &grounds {
            let among = |bodies: &[Body]| roots(ground, *sunk, pose, config, bodies);
            let is_inside = |root: &&Vec3| root.abs().max_element() < 0.49 * size;
            let all = among(&[]);
            assert!(
                among(std::slice::from_ref(&floor))
                    .iter()
                    .filter(is_inside)
                    .eq(all.iter().filter(is_inside))
            );
            for (road, beside) in &cases {
                for bodies in [vec![road.clone()], vec![floor.clone(), road.clone()]] {
                    let left = among(&bodies);
                    assert!(left.iter().all(|&root| beside(root / size) > -0.001));
                    let is_clear = |root: &&Vec3| is_inside(root) && beside(**root / size) > 0.001;
                    assert!(left.iter().filter(is_clear).eq(all.iter().filter(is_clear)));
                }
            }
        }
    }
}

#[test]
fn a_plaza_that_is_set_into_a_box_covers_it_however_large_it_is() {
    let ground = Shape::cuboid(Vec3::new(10.0, 1.0, 10.0));
    for (pose, width) in orientations(2).zip([9.0, 9.0, 9.8]) {
        let among = |bodies: &[Body]| roots(&ground, 0.5, pose, GrassConfig::default(), bodies);
        let (all, left) =
            (among(&[]), among(&[slab(pose, Vec3::new(width, 0.2, width), 0.0, 0.0)]));
        let beside = |root: &Vec3| root.abs().max_element() - 0.5 * width;
        assert!(left.iter().all(|root| beside(root) > -0.01));
        let is_clear = |root: &&Vec3| beside(root) > 0.01;
        assert!(left.iter().filter(is_clear).eq(all.iter().filter(is_clear)));
    }
}

#[test]
fn a_lawn_grows_on_a_floor_of_tiles_and_on_one_that_it_overhangs() {
    for pose in orientations(3) {
        let place = |at: u8| 2.0 * f32::from(at) - 4.0;
        let tile = |at: u8| slab(pose, Vec3::new(2.0, 0.2, 2.0), place(at / 5), place(at % 5));
        for floor in [(0..25).map(tile).collect(), vec![slab(pose, Vec3::splat(9.6), 0.0, 0.0)]] {
            assert_eq!(roots(&field(10.0), 0.0, pose, GrassConfig::default(), &floor).len(), 4000);
        }
    }
}

#[test]
fn two_lawns_that_overlap_both_grow_until_one_is_made_a_road() {
    let mut world = World::default();
    let lawn = |x| Object::ground(field(10.0)).with_grass(GrassConfig::default()).at(Vec3::X * x);
    let [first, second] = [0.0, 7.0].map(|x| world.add_object(lawn(x)).unwrap());
    world.step(DT);
    assert_eq!([first, second].map(|it| world.lawn(it).unwrap().unwrap().len()), [4000; 2]);
    world.remove(second).unwrap();
    world.add_object(Object::ground(field(10.0)).at(Vec3::X * 7.0)).unwrap();
    world.step(DT);
    assert!(world.lawn(first).unwrap().unwrap().len().abs_diff(2800) < 30);
}
