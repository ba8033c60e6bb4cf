//! Bad starts, absurd speeds and nonsense.

use anyup::Context;
use anyup::config::Config;
use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::{Up, Walker, WalkerConfig, WalkerInput};

use crate::stage::*;

fn sheet(stage: &mut Stage, y: f32) {
    stage.quad([[-50.0, y, -50.0], [-50.0, y, 50.0], [50.0, y, 50.0], [50.0, y, -50.0]]);
}

#[test]
fn passes_through_nothing_at_any_speed() {
    for speed in [100.0, 3e3, 1e5] {
        for stage in every_way_and_rate() {
            let mut stage = stage.with_gravity();
            sheet(&mut stage, 0.0);
            stage.quad([[-9.0, 0.0, -5.0], [9.0, 0.0, -5.0], [9.0, 9.0, -5.0], [-9.0, 9.0, -5.0]]);
            let mut play = stage.play([0.0, 5.0, 0.0], usual().with_speed(speed));
            play.walker.launch(play.stage.pose.vector(Vec3::NEG_Y * speed));
            assert_near!(play.after(idle(), 0.1).feet.y, 0.0, 2e-3);
            assert_near!(play.after(forward(), 0.5).feet.z, -4.6, 2e-3);
        }
    }
}

#[test]
fn gets_out_of_a_floor_that_it_starts_in() {
    for depth in [0.1, 0.4, 0.7, 1.2] {
        for stage in every_way() {
            let mut stage = stage.with_gravity();
            sheet(&mut stage, 0.0);
            let now = stage.play([1.0, -depth, 0.9], usual()).now();
            assert_near!(now.feet, Vec3::new(1.0, 0.0, 0.9), 2e-3);
            assert!(now.grounded);
        }
    }
}

#[test]
fn gets_out_of_the_depths_of_a_planet() {
    for height in [0.0, 3.0, 49.0] {
        for stage in every_way() {
            let now = stage.with_planet(50.0).play([0.0, height, 0.0], usual()).tick(idle());
            assert_near!(now.feet.length(), 50.0, 2e-3);
            assert!(now.grounded && now.velocity.length() < 1e-3);
        }
    }
}

#[test]
fn gets_out_of_a_meshed_planet_that_it_could_not_stand_in() {
    let ball = Shape::mesh(TriMesh::icosphere(20.0, 3));
    for mut stage in every_way() {
        stage.add(ball.clone(), Pose::IDENTITY);
        stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default());
        assert_near!(stage.play([0.0, 12.0, 0.0], usual()).now().feet, Vec3::Y * 20.0, 0.01);
    }
}

#[test]
fn a_start_just_under_a_mesh_with_surface_gravity_is_on_it_and_one_well_inside_stays_in() {
    let cube = Shape::mesh(TriMesh::cuboid(Vec3::splat(20.0)));
    for (height, up) in [(10.0, Vec3::Y), (9.98, Vec3::Y), (9.3, Vec3::Y), (8.9, Vec3::NEG_Y)] {
        for mut stage in every_way() {
            stage.add(cube.clone(), Pose::IDENTITY);
            stage.field(shapes::Surface::new(cube.clone()), Pose::IDENTITY, FieldConfig::default());
            let end = stage.play([0.0, height, 0.0], usual()).after(idle(), 1.0);
            assert_near!(end.feet, Vec3::Y * 10.0, 2e-3);
            assert_near!(end.up, up, 1e-3);
        }
    }
}

#[test]
fn gets_out_of_a_box_by_the_nearest_open_side() {
    for (feet, out) in [([3.0, 0.0, 0.0], [5.4, 0.0, 0.0]), ([0.0, 7.0, 0.0], [0.0, 10.0, 0.0])] {
        for stage in every_way() {
            let mut play = stage.with_floor().play(feet, usual());
            play.stage.block([-5.0, 0.0, -5.0], [5.0, 10.0, 5.0]);
            assert_near!(play.tick(idle()).feet, Vec3::from(out), 5e-3);
            assert_near!(play.stage.play(feet, usual()).now().feet, Vec3::from(out), 5e-3);
        }
    }
}

#[test]
fn starts_crouched_in_a_crawlspace() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        sheet(&mut stage, 1.1);
        let mut play = stage.play([0.0; 3], usual());
        assert_near!(play.after(idle(), 0.5).feet, Vec3::ZERO, 1e-3);
        assert!(play.walker.is_crouching());
    }
}

#[test]
fn a_mouse_and_a_giant_walk_as_a_person_does() {
    for scale in [0.05, 20.0] {
        for stage in every_way() {
            let mut stage = stage.with_floor();
            stage.block([-50.0, 0.0, -99.0], [50.0, 0.3 * scale, -scale]);
            let config = usual().with_radius(0.4 * scale).with_height(1.8 * scale);
            let config = config.with_step_height(0.4 * scale).with_speed(3.0 * scale);
            let mut play = stage.play([0.0; 3], config);
            assert_grounded(&play.hold(forward(), 1.0));
            assert_near!(play.now().feet / scale, Vec3::new(0.0, 0.3, -2.8), 0.15);
        }
    }
}

#[test]
fn walks_as_well_ten_kilometres_from_the_origin() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..10 {
        let mut stage = Stage::new(random_pose(&mut rng, 6e3)).with_floor();
        stage.block([-9.0, 0.0, -20.0], [9.0, 0.3, -3.0]);
        stage.block([-9.0, 0.0, -20.0], [9.0, 3.0, -9.0]);
        let mut play = stage.play([0.0; 3], usual());
        assert_grounded(&play.hold(forward(), 3.0));
        assert_near!(play.now().feet, Vec3::new(0.0, 0.3, -8.6), 0.05);
    }
}

#[test]
fn nonsense_never_panics_or_spreads() {
    let stage = Stage::new(Pose::IDENTITY).with_floor();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut number = |usual: f32| match rng.u32(..8) {
        0 => rng.choice([f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30, 1e-30, f32::MIN]).unwrap(),
        _ => usual,
    };
    for round in 0..600 {
        let config = WalkerConfig::platformer()
            .with_up(if round % 3 == 0 { Up::Surface } else { Up::Gravity })
            .with_ring((round % 4 == 0).then(|| Vec3::Z * number(1.0)))
            .with_radius(number(0.4))
            .with_height(number(1.8))
            .with_speed(number(6.0))
            .with_braking_seconds(number(0.1))
            .with_turn_rate(number(9.0))
            .with_roll_speed(number(400.0))
            .with_max_slope(number(50.0))
            .with_step_height(number(0.4))
            .with_snap_distance(number(0.4))
            .with_jump_height(number(1.0))
            .with_dash_speed(number(9.0));
        let mut walker =
            Walker::new(Vec3::Y * number(0.0), Vec3::X * number(1.0), &config, &stage.context());
        for tick in 0..30 {
            let gravity = Vec3::new(number(0.0), number(-9.0), 0.0);
            let context = Context::new(&stage.bodies, &gravity, number(0.02));
            let input = WalkerInput::default()
                .with_forward(number(1.0))
                .with_toward(Vec3::X * number(0.5))
                .with_face(Vec3::Z * number(0.0))
                .with_jump(tick % 7 == 0)
                .with_dash(tick == 3);
            if tick == 20 {
                walker.knock_back(Vec3::ONE * number(3.0), number(0.1));
            }
            walker.step(&config, input, &context, &mut Default::default());
            let pose = walker.pose();
            assert!(
                pose.position.is_finite() && pose.rotation.is_finite(),
                "{config:?} {walker:?}"
            );
            assert!(walker.velocity().is_finite(), "{config:?} {walker:?}");
        }
    }
}

#[test]
fn a_bad_setting_is_named() {
    let fault = |config: WalkerConfig| config.validate().unwrap_err().to_string();
    assert_eq!(
        fault(usual().with_radius(1.0)),
        "`height` must be at least twice the radius (2), but is 1.8"
    );
    assert!(fault(usual().with_ring(Some(Vec3::ZERO))).starts_with("`ring` must be the normal"));
    assert!(fault(usual().with_speed(f32::NAN)).starts_with("`speed` must be from 0"));
    for preset in [usual(), WalkerConfig::platformer(), WalkerConfig::heavy()] {
        assert_eq!(preset.validate(), Ok(()));
    }
}

#[test]
fn a_copy_is_a_snapshot() {
    let mut stage = Stage::new(Pose::IDENTITY);
    stage.add(bumpy_planet(3), Pose::IDENTITY);
    stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default());
    let mut play = stage.play([0.0, 21.0, 0.0], WalkerConfig::platformer());
    play.hold(forward().with_jump(true), 1.0);
    let snapshot = play.walker;
    let script =
        |play: &mut Play| [play.hold(forward(), 2.0), play.hold(jump().with_dash(true), 2.0)];
    let first = script(&mut play);
    (play.walker, play.scratch) = (snapshot, Default::default());
    assert_eq!(script(&mut play), first);
}
