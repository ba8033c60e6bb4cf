//! `Bodies` gives just what a search of every piece gives.

use anyup::frame::{Motion, Pose};
use anyup::geometry::{Aabb, Capsule, Ray};
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Bodies, Body, BodyId, Layers, Shape, Surface, TriMesh};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::{Heap, point};

fn pose(rng: &mut Rng) -> Pose {
    Pose::new(point(rng, 15.0), Quat::from_scaled_axis(point(rng, 3.0)))
}

fn clutter(rng: &mut Rng) -> Bodies {
    let shapes = [
        Shape::sphere(2.0),
        Shape::cuboid(Vec3::new(9.0, 0.3, 4.0)),
        Shape::mesh(TriMesh::torus(4.0, 1.0, 9)),
        Shape::capsule(Capsule::new(Vec3::ZERO, Vec3::X * 5.0, 0.5)),
    ];
    let mut bodies = Bodies::default();
    for shape in shapes.iter().cycle().take(40) {
        bodies.add(Body::new(shape.clone(), pose(rng)));
    }
    bodies
}

/// Every piece, in a random order.
fn heap(bodies: &Bodies, rng: &mut Rng) -> Heap {
    let mut pieces = Vec::new();
    for (id, body) in bodies.iter() {
        body.shape.pieces(id, body.motion.now, Aabb::EVERYTHING, &mut |piece| pieces.push(piece));
    }
    assert!(pieces.len() > 1000);
    rng.shuffle(&mut pieces);
    Heap(pieces)
}

#[test]
fn queries_match_brute_force_while_bodies_move_come_and_go() {
    let mut rng = Rng::with_seed(1);
    let mut bodies = clutter(&mut rng);
    for round in 0..12 {
        let heap = heap(&bodies, &mut rng);
        for _ in 0..100 {
            let (from, to) = (point(&mut rng, 20.0), point(&mut rng, 20.0));
            let along_an_axis = Ray::new(from, Vec3::AXES[rng.usize(..3)], f32::INFINITY);
            for ray in [Ray::between(from, to), along_an_axis] {
                assert_eq!(bodies.cast_ray(ray, Layers::ALL), heap.cast_ray(ray, Layers::ALL));
            }
            assert_eq!(
                bodies.nearest(from, 6.0, Layers::ALL),
                heap.nearest(from, 6.0, Layers::ALL)
            );
            let capsule = Capsule::new(from, from + Vec3::ONE, 0.4);
            let sweep =
                |surface: &dyn Surface| surface.sweep(capsule, 0.3 * (to - from), Layers::ALL);
            assert_eq!(sweep(&bodies), sweep(&heap));
        }
        for _ in 0..10 {
            bodies.set_motion(BodyId(rng.u64(..40)), Motion::new(pose(&mut rng), pose(&mut rng)));
        }
        if round % 3 == 0 {
            bodies.remove(BodyId(round));
            bodies.add(Body::new(Shape::sphere(1.0), pose(&mut rng)));
        }
    }
}

#[test]
fn every_piece_that_a_ball_on_a_capsules_axis_touches_is_offered_once() {
    let mut rng = Rng::with_seed(4);
    let mut bodies = clutter(&mut rng);
    bodies.add(Body::new(Shape::mesh(TriMesh::icosphere(9.0, 3)), pose(&mut rng)));
    let pieces: Vec<Heap> =
        heap(&bodies, &mut rng).0.into_iter().map(|piece| Heap(vec![piece])).collect();
    for _ in 0..60 {
        let capsule =
            Capsule::new(point(&mut rng, 15.0), point(&mut rng, 15.0), 30.0 * rng.f32().powi(4));
        let mut offered = std::collections::BTreeSet::new();
        bodies.pieces_near(capsule, Layers::ALL, &mut |piece| assert!(offered.insert(piece.id())));
        for center in
            [0.0, rng.f32(), rng.f32(), 1.0].map(|share| capsule.start.lerp(capsule.end, share))
        {
            let mut hits =
                pieces.iter().filter_map(|one| one.nearest(center, capsule.radius, Layers::ALL));
            assert!(hits.all(|hit| offered.contains(&hit.piece)));
        }
    }
}

#[test]
fn no_ray_slips_between_the_triangles_of_a_closed_mesh() {
    let (mut rng, mesh) = (Rng::with_seed(2), TriMesh::icosphere(30.0, 2));
    let (place, mut bodies) = (pose(&mut rng), Bodies::default());
    bodies.add(Body::new(Shape::mesh(mesh.clone()), place));
    for [a, b, _] in mesh.triangles() {
        for target in [a, a.midpoint(b), a.lerp(b, rng.f32())] {
            let from = place.point(point(&mut rng, 10.0));
            let ray = Ray::new(from, place.point(target) - from, 100.0);
            assert!(bodies.cast_ray(ray, Layers::ALL).is_some());
        }
    }
}

#[test]
fn boxes_and_balls_are_solid_and_meshes_are_skins() {
    let shapes =
        [Shape::cuboid(Vec3::ONE), Shape::sphere(0.5), Shape::mesh(TriMesh::cuboid(Vec3::ONE))];
    assert_eq!(shapes.clone().map(|shape| shape.contains(Vec3::X * 0.4)), [true, true, false]);
    assert_eq!(shapes.map(|shape| shape.contains(Vec3::X * 0.6)), [false; 3]);
}

#[test]
fn a_walk_has_the_same_bits_whatever_a_backend_offers_and_in_whatever_order() {
    let mut rng = Rng::with_seed(3);
    let mut bodies = clutter(&mut rng);
    bodies.add(Body::new(Shape::mesh(TriMesh::icosphere(14.0, 2)), Pose::IDENTITY));
    let heap = heap(&bodies, &mut rng);
    let (config, gravity) = (WalkerConfig::platformer(), |at: Vec3| at.normalize_or_zero() * -9.81);
    let walk = |surface: &dyn Surface| {
        let (context, mut scratch) =
            (Context::new(surface, &gravity, 1.0 / 60.0), Scratch::default());
        let mut walker = Walker::new(Vec3::Y * 30.0, Vec3::X, &config, &context);
        for tick in 0..1500 {
            let input =
                WalkerInput::default().with_forward(1.0).with_right((tick / 100 % 3) as f32 - 1.0);
            walker.step(&config, input.with_jump(tick % 170 < 20), &context, &mut scratch);
        }
        walker
    };
    assert_eq!(walk(&bodies), walk(&heap));
}
