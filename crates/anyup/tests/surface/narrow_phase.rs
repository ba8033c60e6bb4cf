//! Rays, nearest points and sweeps against single pieces.

use anyup::geometry::{Capsule, Ray};
use anyup::glam::Vec3;
use anyup::surface::{Layers, Piece, PieceId, Surface};
use fastrand::Rng;
use parry3d::math::{Pose, Vector};
use parry3d::query;
use parry3d::shape::{Segment, Shape, SharedShape};

use crate::{Heap, point};

const ROUNDS: usize = 6000;

fn vector(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

/// Parry measures round shapes by iteration, so this measures their axes, which it does exactly.
fn gap_between(shape: &SharedShape, capsule: Capsule) -> f32 {
    let axis = Segment::new(vector(capsule.start), vector(capsule.end));
    let distance =
        |core: &dyn Shape| query::distance(&Pose::IDENTITY, core, &Pose::IDENTITY, &axis);
    match shape.as_capsule() {
        Some(round) => distance(&round.segment).unwrap() - round.radius - capsule.radius,
        None => distance(&**shape).unwrap() - capsule.radius,
    }
}

/// A triangle, a capsule or a sphere, and the same for parry.
fn piece(rng: &mut Rng) -> (Heap, SharedShape) {
    let corners = [(); 3].map(|()| point(rng, 2.0));
    let round = Capsule::new(corners[0], corners[rng.usize(..2)], 0.1 + rng.f32());
    let (piece, shape) = match Piece::triangle(PieceId::default(), corners).filter(|_| rng.bool()) {
        Some(triangle) => {
            let [a, b, c] = corners.map(vector);
            (triangle, SharedShape::triangle(a, b, c))
        }
        None => (
            Piece::capsule(PieceId::default(), round),
            SharedShape::capsule(vector(round.start), vector(round.end), round.radius),
        ),
    };
    (Heap(vec![piece]), shape)
}

#[test]
fn nearest_points_are_parrys() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..ROUNDS {
        let ((heap, shape), from) = (piece(&mut rng), point(&mut rng, 4.0));
        let hit = heap.nearest(from, 100.0, Layers::ALL).unwrap();
        let expected = shape.distance_to_local_point(vector(from), false);
        assert!((hit.distance - expected).abs() < 1e-4, "{hit:?} is not {expected} away");
        assert!((hit.point + hit.normal * hit.distance).distance(from) < 1e-4);
    }
}

#[test]
fn rays_meet_what_parrys_do() {
    let (mut rng, mut hits) = (Rng::with_seed(2), 0);
    for _ in 0..ROUNDS {
        let (heap, shape) = piece(&mut rng);
        let ray = Ray::between(point(&mut rng, 4.0), point(&mut rng, 1.0));
        let theirs = query::Ray::new(vector(ray.origin), vector(ray.direction));
        match (heap.cast_ray(ray, Layers::ALL), shape.cast_local_ray(&theirs, ray.length, true)) {
            (Some(hit), Some(distance)) => {
                // Parry finds a capsule by iteration, which is coarse along a glancing ray.
                let error = (hit.distance - distance) * hit.normal.dot(ray.direction);
                assert!(error.abs() < 2e-3, "{hit:?} is not at {distance}");
                hits += 1;
            }
            (None, None) => {}
            (ours, theirs) => {
                let at = ray.at(ours.map(|hit| hit.distance).or(theirs).unwrap());
                let skin = heap.nearest(at, 1.0, Layers::ALL).unwrap();
                let grazes = skin.normal.dot(ray.direction).abs() < 0.1;
                assert!(grazes || at.distance(ray.at(ray.length)) < 2e-3, "{ours:?} {theirs:?}");
            }
        }
    }
    assert!(hits > ROUNDS / 10);
}

#[test]
fn a_sweep_stops_where_parry_finds_no_gap_and_passes_through_nothing() {
    let (mut rng, mut hits) = (Rng::with_seed(3), 0);
    for _ in 0..ROUNDS {
        let ((heap, shape), start) = (piece(&mut rng), point(&mut rng, 5.0));
        let capsule = Capsule::new(start, start + point(&mut rng, 1.0), 0.1 + 0.5 * rng.f32());
        let travel = (point(&mut rng, 2.0) - start) * (0.5 + 3.0 * rng.f32());
        let gap = |share: f32| gap_between(&shape, capsule.moved(travel * share));
        if gap(0.0) < 0.01 {
            continue;
        }
        let hit = heap.sweep(capsule, travel, Layers::ALL);
        let free = hit.map_or(1.0, |hit| hit.distance / travel.length());
        assert!((0..=30).all(|step| gap(free * step as f32 / 30.0) > -1e-3));
        if let Some(hit) = hit {
            assert!(gap(free) < 1e-3, "{hit:?} leaves a gap of {}", gap(free));
            hits += 1;
        }
    }
    assert!(hits > ROUNDS / 10);
}

#[test]
fn a_long_sliver_is_measured_to_a_millimetre() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..ROUNDS {
        let (start, along) = (point(&mut rng, 300.0), point(&mut rng, 1.0).normalize());
        let (across, normal) = along.any_orthonormal_pair();
        let corners = [start, start + along * 400.0, start + along * 400.0 + across * 0.5];
        let heap = Heap(Piece::triangle(PieceId::default(), corners).into_iter().collect());
        let over = start + along * (200.0 + 190.0 * rng.f32()) + across * 0.1 + normal;
        let nearest = heap.nearest(over, 2.0, Layers::ALL).unwrap();
        let ray = heap.cast_ray(Ray::new(over, -normal, 2.0), Layers::ALL).unwrap();
        assert!((nearest.distance - 1.0).abs() < 1e-3 && (ray.distance - 1.0).abs() < 1e-3);
    }
}
