//! Which blades tilt, which way and how far.

use anyup::frame::{Motion, Pose};
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::grass::{Bender, GrassConfig, Lawn, Sprout};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

fn tall() -> GrassConfig {
    GrassConfig::default().with_height(1.0)
}

#[test]
fn g1_a_blade_on_the_underside_hangs_straight_down() {
    assert!(first(&lone_blade(POLE, tall())).tip().distance(Vec3::NEG_Y * 11.0) < 1e-5);
    for blade in planet(tall()).blades() {
        assert!((blade.root.length() - 10.0).abs() < 1e-4);
        assert!(blade.tip().distance(blade.root * 1.1) < 2e-4);
    }
}

#[test]
fn g2_other_floors_and_the_antipode_feel_nothing() {
    let mut lawn = planet(tall());
    for rise in [3.0, -3.0] {
        let feet = POLE + Vec3::NEG_Y * rise;
        tick(&mut lawn, &[someone(feet).with_landing(9.0), Bender::sphere(feet, 0.5)]);
        for _ in 0..8 {
            assert_eq!(largest_tilt(&lawn), 0.0, "{rise} m up");
            wait(&mut lawn, 0.07);
        }
    }
    tick(&mut lawn, &[someone(-POLE)]);
    assert!(lawn.blades().all(|blade| blade.root.y > 9.0 || tilt(blade) == 0.0));
    assert!(largest_tilt(&lawn) > 40.0);
}

#[test]
fn the_far_side_of_a_thin_floor_feels_nothing() {
    let slab = Shape::cuboid(Vec3::new(10.0, 0.1, 10.0));
    let mut lawn = Lawn::sow(&slab, Pose::IDENTITY, &tall()).unwrap();
    tick(&mut lawn, &[Bender::upright(Vec3::Y * 0.05, Vec3::Y, 1.8).with_landing(9.0)]);
    wait(&mut lawn, 0.2);
    assert!(lawn.blades().all(|blade| blade.up.y > 0.5 || tilt(blade) == 0.0));
    assert!(largest_tilt(&lawn) > 20.0);
}

#[test]
fn g3_a_blade_keeps_its_length_at_full_tilt() {
    let mut lawn = planet(tall());
    tick(&mut lawn, &[someone(POLE)]);
    assert!(largest_tilt(&lawn) > 44.0);
    assert!(lawn.blades().all(|blade| (blade.tip().distance(blade.root) - 1.0).abs() < 1e-5));
}

#[test]
fn g4_a_fast_ship_leaves_an_unbroken_wake() {
    for (speed, hz) in [(200.0, 60.0), (240.0, 30.0), (240.0, 240.0)] {
        let mut lawn = planet(GrassConfig::default().with_height(0.2));
        drive(&mut lawn, hz, 0.2, |time| someone(ground(speed * time - 20.0, 0.0)));
        let passed = |root: Vec3| root.z.abs() < 0.4 && degrees(root, POLE) < 110.0;
        let wake: Vec<f32> = lawn.blades().filter(|it| passed(it.root)).map(tilt).collect();
        assert!(wake.len() > 1000);
        let least = wake.into_iter().fold(90.0, f32::min);
        assert!(least > 7.0, "{least}° at {speed} m/s and {hz} Hz");
        assert!(lawn.blades().all(|blade| blade.root.z.abs() < 1.0 || tilt(blade) == 0.0));
    }
}

#[test]
fn a_wake_is_unbroken_inside_a_loop_too() {
    let on_loop = |metres: f32| Quat::from_rotation_z(metres / 30.0) * Vec3::NEG_Y * 30.0;
    let roots = (0..400).map(|step| on_loop(step as f32 * 0.1));
    let sprouts: Vec<Sprout> = roots.map(|root| Sprout::new(root, -root, 0.15)).collect();
    let mut lawn = Lawn::plant(&sprouts, Pose::IDENTITY, &GrassConfig::default()).unwrap();
    let ship = |time: f32| Bender::upright(on_loop(240.0 * time), -on_loop(240.0 * time), 1.8);
    drive(&mut lawn, 30.0, 0.2, ship);
    assert!(lawn.blades().all(|blade| tilt(blade) > 10.0));
}

#[test]
fn g5_a_step_of_a_centimetre_changes_every_blade_a_little() {
    let roots =
        (-12..12).flat_map(|x| (-12..12).map(move |z| ground(x as f32 * 0.1, z as f32 * 0.1)));
    let sprouts: Vec<Sprout> = roots.map(|root| Sprout::new(root, root, 0.5)).collect();
    let mut lawn = Lawn::plant(&sprouts, Pose::IDENTITY, &GrassConfig::default()).unwrap();
    // There and back, so that it also crosses its own trail.
    let feet = |step: i32| ground(1.0 - (step - 340).abs() as f32 * 0.01, 0.03);
    for step in 0..680 {
        let before: Vec<_> = lawn.blades().collect();
        tick(&mut lawn, &[someone(feet(step + 1)).swept_from(&someone(feet(step)))]);
        for (before, after) in before.into_iter().zip(lawn.blades()) {
            // Right by the axis, "away" turns quickly; a flip there would be 90°.
            let limit = if after.root.distance(feet(step)) > 0.2 { 4.0 } else { 20.0 };
            let change = degrees(before.direction, after.direction);
            assert!(change < limit, "{change}° at {} in step {step}", after.root);
        }
    }
}

#[test]
fn g6_a_blade_right_under_someone_keeps_steady() {
    for feet in [POLE, ground(3.0, 4.0)] {
        let mut lawn = lone_blade(feet, tall());
        tick(&mut lawn, &[someone(feet)]);
        let settled = first(&lawn).direction;
        assert!(settled.is_normalized());
        for _ in 0..120 {
            tick(&mut lawn, &[someone(feet)]);
            assert!(degrees(first(&lawn).direction, settled) < 0.01);
        }
    }
}

#[test]
fn blades_tilt_straight_away_and_less_with_distance_whichever_way_is_up() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (up, feet) = (any_direction(&mut rng), any_direction(&mut rng) * 20.0);
        let away = any_direction(&mut rng).cross(up).normalize();
        let reach = 0.2 + 3.0 * rng.f32();
        let blade_at = |distance: f32| {
            let sprout = Sprout::new(feet + away * distance, up, 0.3);
            let mut lawn = Lawn::plant(&[sprout], Pose::IDENTITY, &tall()).unwrap();
            tick(&mut lawn, &[Bender::upright(feet, up, 1.8).with_reach(reach)]);
            first(&lawn)
        };
        let blades = [0.0, 0.25, 0.5, 0.75].map(|share| blade_at(0.1 + share * (reach - 0.1)));
        assert!((44.9..=45.0).contains(&tilt(blades[0])), "{}", tilt(blades[0]));
        assert!(blades.map(tilt).is_sorted_by(|near, far| near > far));
        assert!(blades.iter().all(|it| degrees(it.direction.reject_from(up), away) < 0.2));
        assert_eq!(tilt(blade_at(reach + 1e-4)), 0.0);
    }
}

#[test]
fn grass_on_a_hillside_tilts_as_far_as_on_the_flat() {
    let normal = Quat::from_rotation_z(40_f32.to_radians()) * Vec3::Y;
    for turn in 0..12 {
        let sideways = Quat::from_rotation_y(turn as f32 * 0.5) * Vec3::X * 0.1;
        let root = sideways - Vec3::Y * (sideways.dot(normal) / normal.y);
        let mut lawn =
            Lawn::plant(&[Sprout::new(root, normal, 0.5)], Pose::IDENTITY, &tall()).unwrap();
        tick(&mut lawn, &[Bender::upright(Vec3::ZERO, Vec3::Y, 1.8)]);
        assert!((44.0..=45.0).contains(&tilt(first(&lawn))));
    }
}

#[test]
fn a_crowd_never_tilts_a_blade_past_the_largest_tilt() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut lawn = planet(GrassConfig::default().with_density(20.0).with_max_tilt(30.0));
    for _ in 0..20 {
        let feet = |_| ground(2.0 * rng.f32(), 2.0 * rng.f32());
        let crowd: Vec<_> = (0..10).map(feet).map(|at| someone(at).with_landing(6.0)).collect();
        tick(&mut lawn, &crowd);
        assert!((29.0..=30.0).contains(&largest_tilt(&lawn)));
    }
}

#[test]
fn a_blade_midway_between_two_walkers_stands_upright() {
    let mut lawn = lone_blade(POLE, tall());
    tick(&mut lawn, &[someone(ground(0.5, 0.0)), someone(ground(-0.5, 0.0))]);
    assert!(tilt(first(&lawn)) < 0.1);
}

#[test]
fn a_ball_parts_the_grass_only_once_it_is_down_in_it() {
    let mut lawn = planet(GrassConfig::default());
    tick(&mut lawn, &[Bender::sphere(POLE + Vec3::NEG_Y * 1.05, 0.5)]);
    assert_eq!(largest_tilt(&lawn), 0.0);
    tick(&mut lawn, &[Bender::sphere(POLE + Vec3::NEG_Y * 0.5, 0.5)]);
    assert!(largest_tilt(&lawn) > 44.0);
    for blade in lawn.blades().filter(|&blade| tilt(blade) > 1.0) {
        assert!(blade.root.distance(POLE) < 1.0);
        let away = (blade.root - POLE).reject_from(blade.up);
        assert!(degrees(blade.direction.reject_from(blade.up), away) < 1.0);
    }
}

#[test]
fn a_ball_that_skims_a_planet_parts_every_blade_on_its_line() {
    let mut lawn = planet(GrassConfig::default().with_density(400.0));
    let ball = |x| Bender::sphere(Vec3::new(x, -10.2, 0.0), 0.4);
    tick(&mut lawn, &[ball(2.0).swept_from(&ball(-2.0))]);
    let passed = blades_near(&lawn, POLE, 1.8);
    assert!(passed.into_iter().all(|blade| blade.root.z.abs() > 0.2 || tilt(blade) > 20.0));
}

#[test]
fn a_rolling_log_flattens_a_strip_as_wide_as_it_is_long() {
    let pose = Pose::new(Vec3::ZERO, Quat::from_rotation_x(std::f32::consts::PI));
    let mut lawn = Lawn::sow(&field(20.0), pose, &GrassConfig::default()).unwrap();
    let log = Capsule::new(Vec3::new(-6.0, -0.3, -2.0), Vec3::new(-6.0, -0.3, 2.0), 0.3);
    drive(&mut lawn, 60.0, 0.1, |time| Bender::capsule(log.moved(Vec3::X * 120.0 * time)));
    for blade in lawn.blades() {
        let (along, across) = (blade.root.x.abs(), blade.root.z.abs());
        assert!(along > 6.0 || across > 2.0 || tilt(blade) > 15.0, "{blade:?}");
        assert!(across < 2.6 || tilt(blade) == 0.0);
    }
}

#[test]
fn a_spinning_planet_carries_its_meadow_and_whoever_rides_it_leaves_no_wake() {
    let mut rng = fastrand::Rng::with_seed(3);
    let shape = Shape::mesh(TriMesh::icosphere(RADIUS, 3));
    let mut pose = any_pose(&mut rng);
    let mut still = Lawn::sow(&shape, Pose::IDENTITY, &tall()).unwrap();
    let mut spinning = Lawn::sow(&shape, pose, &tall()).unwrap();
    let rider = |pose: Pose| Bender::upright(pose.point(POLE), pose.vector(Vec3::NEG_Y), 1.8);
    for _ in 0..30 {
        let motion = Motion::new(pose, pose.spun(Vec3::new(0.1, 0.02, 0.0)));
        spinning.step(motion, &[rider(motion.now).swept_from(&rider(pose))], DT);
        tick(&mut still, &[someone(POLE)]);
        pose = motion.now;
    }
    assert!(largest_tilt(&spinning) > 40.0);
    for (still, spun) in still.blades().zip(spinning.blades()) {
        assert!(pose.point(still.root).distance(spun.root) < 1e-4);
        assert!(degrees(pose.vector(still.direction), spun.direction) < 0.1);
    }
}

#[test]
fn nonsense_bends_nothing_and_spoils_nothing() {
    let mut lawn = planet(GrassConfig::default().with_density(4.0));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -f32::MAX] {
        let benders = [
            someone(Vec3::splat(bad)).with_landing(bad),
            Bender::upright(POLE, Vec3::ZERO, 1.8),
            Bender::upright(POLE, Vec3::NEG_Y, bad),
            Bender::sphere(POLE, bad),
            someone(POLE).with_reach(bad),
            someone(POLE).with_strength(-bad.abs()),
        ];
        tick(&mut lawn, &benders);
        lawn.step(Motion::still(Pose::at(Vec3::NAN)), &[someone(POLE)], DT);
        lawn.step(Motion::still(Pose::IDENTITY), &[someone(POLE)], bad);
        assert!(lawn.blades().all(|blade| blade.tip().is_finite() && tilt(blade) == 0.0));
    }
    tick(&mut lawn, &[someone(POLE).swept_from(&someone(Vec3::NAN)).with_landing(f32::INFINITY)]);
    lawn.step(Motion::still(Pose::IDENTITY), &[someone(POLE)], f32::MAX);
    assert!(lawn.blades().all(|blade| blade.tip().is_finite()) && largest_tilt(&lawn) > 10.0);
}
