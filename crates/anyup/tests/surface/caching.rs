//! The triangles that are kept from tick to tick hide nothing, whatever becomes of the level.

use anyup::frame::{Motion, Pose};
use anyup::geometry::Aabb;
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Bodies, Body, BodyId, Layers, Piece, Shape, Surface, TriMesh, TriangleCache};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::culling::{heap, pose_between, shards};
use crate::point;

/// A square of 24 m in 24 by 24 cells, each corner at a `height`. Its rim keeps its bounds the same.
fn terrain(height: impl Fn(f32, f32) -> f32) -> Shape {
    let corner = |at: u32| {
        let [x, z] = [at % 25, at / 25].map(|it| it as f32 - 12.0);
        let y = if x.abs() == 12.0 { 5f32.copysign(x) } else { height(x, z) };
        Vec3::new(x, y, z)
    };
    let cells = (0..24 * 25).filter(|at| at % 25 < 24);
    let triangles = cells.flat_map(|at| [[at, at + 25, at + 1], [at + 1, at + 25, at + 26]]);
    let positions: Vec<_> = (0..25 * 25).map(corner).collect();
    Shape::mesh(TriMesh::new(&positions, &triangles.collect::<Vec<_>>()).unwrap())
}

/// The same bodies, piece by piece, so that no triangle is kept.
struct Uncached<'a>(&'a Bodies);

impl Surface for Uncached<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces(bounds, layers, visit);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.0.motion(body)
    }
}

#[test]
fn a_capsule_that_drifts_among_shards_finds_what_brute_force_does() {
    let (mut rng, config, mut met) = (Rng::with_seed(11), WalkerConfig::default(), 0);
    let (sky, mut scratch) = (Bodies::default(), Scratch::default());
    for round in 0..60 {
        let (mut bodies, place) =
            (Bodies::default(), point(&mut rng, [1.0, 100.0, 3000.0][round % 3]));
        let center = point(&mut rng, [0.0, 300.0][round % 2]);
        bodies.add(Body::new(shards(center, 80, &mut rng), pose_between(center, place, &mut rng)));
        let (heap, mut cache) = (heap(&bodies), TriangleCache::default());
        let (mut gravity, way) = (point(&mut rng, 10.0), point(&mut rng, 0.06));
        for tick in -50..50 {
            gravity += point(&mut rng, 0.2);
            let (feet, travel) = (place + way * tick as f32, point(&mut rng, 0.05));
            let walker = Walker::new(feet, Vec3::X, &config, &Context::new(&sky, &gravity, 0.01));
            let probe = |surface: &dyn Surface, scratch: &mut Scratch| {
                let context = Context::new(surface, &gravity, 0.01);
                { walker }.drive(&config, &context, scratch, |motor| {
                    (motor.sweep(Vec3::ZERO, travel), motor.contacts(0.02).collect::<Vec<_>>())
                })
            };
            let found = scratch.with_cache(&mut cache, |scratch| probe(&bodies, scratch));
            assert_eq!(found, probe(&heap, &mut scratch), "round {round}, tick {tick}");
            met += found.1.len();
        }
    }
    assert!(met > 5000, "{met}");
}

#[test]
fn a_walk_has_the_same_bits_while_its_ground_is_dug_turned_and_joined_by_more() {
    let (mut rng, config) = (Rng::with_seed(12), WalkerConfig::default());
    for _ in 0..4 {
        let frame = pose_between(Vec3::ZERO, point(&mut rng, 50.0), &mut rng).checked().unwrap();
        let (gravity, mut bodies) = (frame.vector(Vec3::NEG_Y * 9.81), Bodies::default());
        let (mut kept, mut plain) = (Scratch::default(), Scratch::default());
        let start = frame.point(Vec3::Y * 0.5);
        let mut walker =
            Walker::new(start, Vec3::X, &config, &Context::new(&bodies, &gravity, 0.01));
        let mut grounded = 0;
        for tick in 0..600 {
            if tick % 37 == 0 {
                // Removed first, so that the new mesh may get the address of the old.
                let (id, phase) = (BodyId(rng.u64(..2)), 6.0 * rng.f32());
                bodies.remove(id);
                let hills = terrain(|x, z| 0.1 * (x + phase).sin() * z.cos());
                let turn = Pose::new(Vec3::ZERO, Quat::from_rotation_y(phase * id.0 as f32));
                bodies.insert(id, Body::new(hills, frame.pose(turn)));
            }
            let (sin, cos) = (tick as f32 * 0.04).sin_cos();
            let input = WalkerInput::default().with_forward(sin).with_right(cos);
            let mut twin = walker;
            walker.step(&config, input, &Context::new(&bodies, &gravity, 1.0 / 60.0), &mut kept);
            let uncached = Uncached(&bodies);
            twin.step(&config, input, &Context::new(&uncached, &gravity, 1.0 / 60.0), &mut plain);
            assert_eq!(walker, twin, "tick {tick}");
            grounded += u32::from(walker.is_grounded());
        }
        assert!(grounded > 500, "{grounded}");
    }
}

#[test]
fn one_that_rests_falls_into_a_pit_that_is_dug_under_it() {
    let (config, gravity) = (WalkerConfig::default(), Vec3::NEG_Y * 9.81);
    let (mut bodies, mut scratch) = (Bodies::default(), Scratch::default());
    let mut walker = Walker::new(Vec3::Y, Vec3::X, &config, &Context::new(&bodies, &gravity, 0.01));
    for depth in [0.0, 1.0, 2.0, 3.0] {
        bodies.remove(BodyId(0));
        bodies.insert(BodyId(0), Body::new(terrain(|_, _| -depth), Pose::IDENTITY));
        let context = Context::new(&bodies, &gravity, 1.0 / 60.0);
        for _ in 0..90 {
            walker.step(&config, WalkerInput::default(), &context, &mut scratch);
        }
        assert!((walker.position().y + depth).abs() < 1e-3, "{}", walker.position());
        assert!(walker.motor().is_at_rest(&config.motor(), &context));
    }
}
