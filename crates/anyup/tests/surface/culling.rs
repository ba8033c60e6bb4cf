//! The trees and planes that spare exact tests hide nothing, at any size and place.

use std::collections::BTreeSet;

use anyup::frame::{Motion, Pose};
use anyup::geometry::{Aabb, Ray};
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Bodies, Body, BodyId, Hit, Layers, Shape, Surface, TriMesh};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::{Heap, point};

/// Triangles from a centimetre to a hundred metres long, half of them slivers, round `center`.
pub(crate) fn shards(center: Vec3, count: u32, rng: &mut Rng) -> Shape {
    let mut shard = |index: u32| {
        let (at, size) = (center + point(rng, 2.0), 0.01 * 1e4_f32.powf(rng.f32().powi(3)));
        let (along, width) =
            (point(rng, size), if index.is_multiple_of(2) { size } else { 0.01 * size });
        [at - along, at + along, at + point(rng, width)]
    };
    let corners: Vec<Vec3> = (0..count).flat_map(&mut shard).collect();
    let triangles: Vec<_> = (0..count).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    Shape::mesh(TriMesh::new(&corners, &triangles).unwrap())
}

/// A pose that takes `local` to `world`. Its quaternion is off unit length, as far as is accepted.
pub(crate) fn pose_between(local: Vec3, world: Vec3, rng: &mut Rng) -> Pose {
    let turn = Quat::from_scaled_axis(point(rng, 3.0)) * (1.0 + 4e-6 * rng.f32());
    let turn = if rng.u8(..4) == 0 { Quat::IDENTITY } else { turn };
    Pose::new(world - Pose::new(Vec3::ZERO, turn).point(local), turn)
}

pub(crate) fn heap(bodies: &Bodies) -> Heap {
    let mut pieces = Vec::new();
    for (id, body) in bodies.iter() {
        body.shape.pieces(id, body.motion.now, Aabb::EVERYTHING, &mut |piece| pieces.push(piece));
    }
    Heap(pieces)
}

#[test]
fn a_capsule_among_shards_finds_every_contact_and_sweeps_alike_on_any_backend() {
    let (mut rng, config, mut met) = (Rng::with_seed(5), WalkerConfig::default(), 0);
    for round in 0..60 {
        let (mut bodies, place) =
            (Bodies::default(), point(&mut rng, [1.0, 100.0, 3000.0][round % 3]));
        for _ in 0..1 + round % 7 {
            let center = point(&mut rng, [0.0, 300.0][round % 2]);
            bodies.add(Body::new(
                shards(center, 60, &mut rng),
                pose_between(center, place, &mut rng),
            ));
        }
        let (heap, sky) = (heap(&bodies), Bodies::default());
        for _ in 0..20 {
            let (gravity, travel) = (point(&mut rng, 10.0), point(&mut rng, 0.5));
            let (feet, reach) = (place + point(&mut rng, 3.0), 0.3 * rng.f32().powi(3));
            let walker = Walker::new(feet, Vec3::X, &config, &Context::new(&sky, &gravity, 0.01));
            let probe = |surface: &dyn Surface| {
                let context = Context::new(surface, &gravity, 0.01);
                { walker }.drive(&config, &context, &mut Scratch::default(), |motor| {
                    (motor.sweep(Vec3::ZERO, travel), motor.contacts(reach).collect::<Vec<_>>())
                })
            };
            let (block, contacts) = probe(&bodies);
            assert_eq!((block, contacts.clone()), probe(&heap), "round {round}");

            let found: BTreeSet<_> = contacts.iter().map(|hit| hit.piece).collect();
            let capsule = walker.capsule(&config);
            for center in [0.0, rng.f32(), 1.0].map(|share| capsule.start.lerp(capsule.end, share))
            {
                for &piece in &heap.0 {
                    let hit = Heap(vec![piece]).nearest(
                        center,
                        capsule.radius + reach - 2e-3,
                        Layers::ALL,
                    );
                    assert!(hit.is_none_or(|hit| found.contains(&hit.piece)), "round {round}");
                    met += usize::from(hit.is_some());
                }
            }
        }
    }
    assert!(met > 1000, "{met}");
}

#[test]
fn rays_and_nearest_points_among_shards_match_brute_force() {
    let mut rng = Rng::with_seed(6);
    for round in 0..30 {
        let (mut bodies, center) = (Bodies::default(), point(&mut rng, [0.0, 3000.0][round % 2]));
        bodies.add(Body::new(shards(center, 60, &mut rng), Pose::IDENTITY));
        let heap = heap(&bodies);
        for _ in 0..100 {
            let (from, to) = (center + point(&mut rng, 6.0), center + point(&mut rng, 2.0));
            for ray in [Ray::between(from, to), Ray::new(to, Vec3::AXES[round % 3], f32::INFINITY)]
            {
                // Edges are widened against rounding, which lengthens the tip of a sliver past its box.
                let is_past_tip = |hit: Hit| {
                    let piece = heap.0.iter().find(|piece| piece.id() == hit.piece).unwrap();
                    !piece.bounds().overlaps(Aabb::around(hit.point, 0.0))
                };
                let expected = heap.cast_ray(ray, Layers::ALL);
                if !expected.is_some_and(is_past_tip) {
                    assert_eq!(bodies.cast_ray(ray, Layers::ALL), expected);
                }
            }
            let gap =
                |surface: &dyn Surface| surface.nearest(from, 1e3, Layers::ALL).unwrap().distance;
            assert_eq!(gap(&bodies), gap(&heap));
        }
    }
}

#[test]
fn a_walk_over_small_triangles_has_the_same_bits_on_any_backend() {
    let mut rng = Rng::with_seed(7);
    for distance in [0.0, 500.0] {
        let (mut bodies, center) = (Bodies::default(), point(&mut rng, distance));
        let pose = pose_between(Vec3::ZERO, center, &mut rng);
        bodies.add(Body::new(Shape::mesh(TriMesh::icosphere(1.5, 4)), pose));
        let (config, gravity) =
            (WalkerConfig::default(), |at: Vec3| (center - at).normalize() * 9.81);
        let walk = |surface: &dyn Surface| {
            let (context, mut scratch) =
                (Context::new(surface, &gravity, 1.0 / 60.0), Scratch::default());
            let mut walker = Walker::new(center + Vec3::Y * 1.5, Vec3::X, &config, &context);
            for tick in 0..150 {
                let input =
                    WalkerInput::default().with_forward(tick as f32 / 150.0).with_right(0.1);
                walker.step(&config, input, &context, &mut scratch);
                assert!((walker.position().distance(center) - 1.5).abs() < 5e-3);
            }
            walker
        };
        assert_eq!(walk(&bodies), walk(&heap(&bodies)));
    }
}

#[test]
fn what_moves_and_what_is_filled_is_known_after_any_edit() {
    let (mut rng, mut bodies) = (Rng::with_seed(8), Bodies::default());
    let shapes =
        [Shape::sphere(1.0), Shape::cuboid(Vec3::ONE), Shape::mesh(TriMesh::cuboid(Vec3::ONE))];
    let motions = [Motion::still(Pose::IDENTITY), Motion::new(Pose::at(Vec3::X), Pose::IDENTITY)];
    for _ in 0..500 {
        let (id, motion) = (BodyId(rng.u64(..3)), motions[rng.usize(..2)]);
        match rng.u8(..3) {
            0 => _ = bodies.remove(id),
            1 => bodies.set_motion(id, motion),
            _ => {
                let mut body = Body::new(shapes[rng.usize(..3)].clone(), Pose::IDENTITY);
                body.motion = motion;
                bodies.insert(id, body);
            }
        }
        let mut moving = 0;
        bodies.moving(Aabb::EVERYTHING, Layers::ALL, &mut |_| moving += 1);
        assert_eq!(moving, bodies.iter().filter(|(_, body)| !body.motion.is_still()).count());
        assert_eq!(bodies.stamp(Aabb::EVERYTHING, Layers::ALL).is_some(), moving == 0);
        let is_filled = bodies.iter().any(|(_, body)| body.shape.contains(Vec3::ZERO));
        assert_eq!(bodies.contains(Vec3::ZERO, Layers::ALL), is_filled);
    }
}
