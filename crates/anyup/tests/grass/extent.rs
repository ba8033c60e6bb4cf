//! Lawns of any size, of which only what is near is in memory.

use std::f32::consts::PI;

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::grass::{Bender, Cut, GrassConfig, Growth, Gust, Lawn, Seedbed, Spot};
use anyup::surface::{Body, Shape, TriMesh};

use crate::stage::*;

fn world() -> Lawn {
    let config = GrassConfig::default().with_density(160.0);
    Lawn::sow(&Shape::sphere(1000.0), Pose::IDENTITY, &config).unwrap()
}

#[test]
fn every_answer_is_the_same_with_chunks_kept_and_with_chunks_dropped() {
    let config = GrassConfig::meadow().with_density(40.0).with_regrow_seconds(3.0);
    let wall = Body::new(Shape::cuboid(Vec3::new(0.2, 3.0, 3.0)), Pose::at(ground(1.0, 0.0)));
    let play = |shape: &Shape, keeps_chunks: bool| {
        let mut lawn = Lawn::sow(shape, Pose::IDENTITY, &config.with_trail_seconds(0.4)).unwrap();
        lawn.set_keeps_chunks(keeps_chunks);
        let (mut rng, mut saved, mut answers) = (fastrand::Rng::with_seed(3), lawn.cuts(), vec![]);
        for _ in 0..250 {
            let at = ground(8.0 * rng.f32() - 4.0, 8.0 * rng.f32() - 4.0);
            let harvest = lawn.cut(Cut::sphere(at, rng.f32() * 2.0 - 0.7));
            match rng.u32(0..24) {
                0 => saved = lawn.cuts(),
                1 => lawn.restore(&saved).unwrap(),
                2 => lawn.set_config(&config.with_trail_seconds(0.1 + rng.f32())).unwrap(),
                3 => lawn.set_obstacles(rng.bool().then_some(&wall)),
                4 => lawn.blow(Gust::blast(at, 2.0)),
                5..10 => wait(&mut lawn, rng.f32()),
                _ => tick(&mut lawn, &[someone(at).swept_from(&someone(at + Vec3::X))]),
            }
            let asked = (lawn.nearest(at, 1.0), lawn.height_at(at, 1.0), lawn.digest());
            let heard: Vec<_> = lawn.rustles(POLE, 9.0).collect();
            let bent: Vec<_> = lawn.bent_blades().collect();
            answers.push((harvest, asked, heard, bent, blades_near(&lawn, at, 1.0)));
        }
        let missing = lawn.missing();
        wait(&mut lawn, 2.0);
        ((answers, missing, lawn.cuts()), lawn.blades_in_memory())
    };
    for shape in [Shape::sphere(RADIUS), Shape::mesh(TriMesh::icosphere(RADIUS, 3))] {
        let [(kept, many), (dropped, none)] = [true, false].map(|keeps| play(&shape, keeps));
        let unlike = kept.0.iter().zip(&dropped.0).position(|(kept, dropped)| kept != dropped);
        assert!(kept == dropped, "from round {unlike:?} on");
        assert!(many > 3000 && none == 0, "{many} and {none} blades are in memory");
    }
}

#[test]
fn two_billion_blades_are_even_and_on_the_ground_all_over_a_planet() {
    let (lawn, mut rng) = (world(), fastrand::Rng::with_seed(1));
    let anywhere = (0..20).map(|_| any_direction(&mut rng));
    for up in anywhere.chain(Vec3::AXES).chain(Vec3::AXES.map(|axis| -axis)) {
        let blades = blades_near(&lawn, up * 1000.0, 2.0);
        assert!((blades.len() as f32 / (160.0 * 4.0 * PI) - 1.0).abs() < 0.02, "at {up}");
        assert!(blades.iter().all(|it| (it.root.length() - 1000.0).abs() < 1e-3));
        assert!(blades.iter().all(|it| degrees(it.up, it.root) < 0.01));
    }
}

#[test]
fn a_vast_field_and_a_long_thin_road_are_even_too() {
    let corners = [Vec3::ZERO, Vec3::Z * 4.0, Vec3::new(5e3, 0.0, 4.0), Vec3::X * 5e3];
    let road = Shape::mesh(TriMesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap());
    let pipe = Shape::capsule(Capsule::new(Vec3::NEG_Y * 50.0, Vec3::new(5e3, -50.0, 0.0), 50.0));
    for shape in [field(10_000.0), road, pipe] {
        let mut lawn = Lawn::sow(&shape, Pose::IDENTITY, &GrassConfig::meadow()).unwrap();
        for x in [3.0, 700.0, 2500.0, 4990.0] {
            let count = blades_near(&lawn, Vec3::new(x, 0.0, 2.0), 1.5).len() as f32;
            assert!((count / (160.0 * 2.25 * PI) - 1.0).abs() < 0.03, "{count} at {x}");
            tick(&mut lawn, &[Bender::upright(Vec3::new(x, 0.0, 2.0), Vec3::Y, 1.8)]);
        }
        assert!(lawn.blades_in_memory() < 4 * 2000, "{} blades are awake", lawn.blades_in_memory());
    }
}

#[test]
fn a_fast_ship_keeps_only_its_trail_in_memory() {
    let mut lawn = world();
    let ship = |time: f32| someone(Vec3::new((0.24 * time).sin(), 0.0, (0.24 * time).cos()) * 1e3);
    drive(&mut lawn, 60.0, 10.0, ship);
    // The trail is 2 m wide and lasts 3 s, and chunks are about 0.6 m across.
    assert!(
        (lawn.blades_in_memory() as f32) < 160.0 * 3.5 * 240.0 * 3.6,
        "{}",
        lawn.blades_in_memory()
    );
    assert!(lawn.bent_blades().count() > 160 * 240 * 2);
}

#[test]
fn a_whole_planet_can_be_mown_and_measured_at_once() {
    let mut lawn = world();
    let harvest = lawn.cut(Cut::sphere(Vec3::Y * 1000.0, 1000.0));
    let quarter = lawn.len() as f32 / 4.0;
    assert!((harvest.blades as f32 / quarter - 1.0).abs() < 0.1, "{harvest:?}");
    assert!((lawn.missing().blades as f32 / quarter - 1.0).abs() < 0.1);
    assert!((lawn.height_at(Vec3::Y * 1000.0, 1.0) - 0.075).abs() < 1e-4);
    assert!((lawn.height_at(Vec3::ZERO, 2000.0) - (0.75 * 0.5 + 0.25 * 0.075)).abs() < 0.02);
    tick(&mut lawn, &[someone(Vec3::Y * 1000.0).with_reach(900.0)]);
    assert_eq!(lawn.blades_in_memory(), 0);
}

#[test]
fn the_blades_of_a_large_uneven_lawn_are_estimated() {
    let north = |spot: Spot| if spot.normal.z > 0.5 { Growth::FULL } else { Growth::BARE };
    let (ball, config) = (Shape::sphere(1000.0), GrassConfig::default());
    let lawn = Seedbed::new(&ball, Pose::IDENTITY).with_growth(&north).sow(&config).unwrap();
    assert!((lawn.len() as f64 / lawn.sown() as f64 - 0.25).abs() < 0.005);
}

#[test]
fn the_digest_tells_cuts_and_trampling_apart_and_comes_back_with_the_cuts() {
    let after = |x: f32, radius: f32| {
        let mut lawn = world();
        tick(&mut lawn, &[someone(Vec3::new(x, 1000.0, 0.0))]);
        lawn.cut(Cut::sphere(Vec3::Y * 1000.0, radius));
        lawn
    };
    let [lawn, same, trampled, cut] =
        [after(0.0, 1.0), after(0.0, 1.0), after(0.01, 1.0), after(0.0, 1.1)];
    assert_eq!(lawn.digest(), same.digest());
    assert!(lawn.digest() != trampled.digest() && lawn.digest() != cut.digest());
    let mut fresh = world();
    fresh.restore(&lawn.cuts()).unwrap();
    assert_eq!(fresh.digest(), lawn.digest());
}
