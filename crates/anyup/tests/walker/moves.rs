//! Crouching, dashing, and what the game does to a walker.

use anyup::glam::Vec3;

use crate::stage::*;

#[test]
fn crouches_under_a_low_roof_and_stays_down_until_it_is_out() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        stage.block([-5.0, 1.2, -6.0], [5.0, 3.0, -2.0]);
        let mut play = stage.play([0.0; 3], usual());
        assert_near!(play.after(forward(), 1.0).feet.z, -1.6, 2e-3);
        assert_near!(play.after(forward().with_crouch(true), 0.5).velocity.z, -3.0, 1e-3);
        play.hold(idle(), 0.5);
        assert_eq!(play.walker.height(&play.config), 1.0);
        play.until(forward(), |now| now.feet.z < -6.3);
        assert!(play.walker.is_crouching());
        assert_near!(play.after(forward(), 0.5).velocity.z, -6.0, 1e-3);
        assert_eq!(play.walker.height(&play.config), 1.8);
    }
}

#[test]
fn fits_through_a_door_a_centimetre_larger_than_itself() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        stage.block([-5.0, 1.81, -3.0], [5.0, 3.0, -2.0]);
        stage.block([-5.0, 0.0, -3.0], [-0.405, 3.0, -2.0]);
        stage.block([0.405, 0.0, -3.0], [5.0, 3.0, -2.0]);
        assert_near!(stage.play([0.0; 3], usual()).after(forward(), 1.0).feet.z, -5.64, 0.01);
    }
}

#[test]
fn one_press_is_one_dash_of_the_length_set() {
    for stage in every_way_and_rate() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        let dash = idle().with_dash(true);
        assert_near!(play.after(dash, 0.2).feet, Vec3::NEG_Z * 16.0 * 0.2, 0.01);
        play.tick(idle());
        assert!(!play.hold(dash, 2.0).iter().any(|now| now.events.dashed));
        play.tick(idle());
        let second = play.tick(dash.with_right(1.0));
        assert!(second.events.dashed && play.walker.is_dashing());
        assert_near!(second.velocity, Vec3::X * 16.0, 1e-3);
    }
}

#[test]
fn a_dash_in_the_air_is_level_and_there_is_only_one() {
    for stage in every_way() {
        let mut play = stage.with_gravity().play([0.0; 3], usual());
        let start = play.after(idle(), 0.5);
        let end = play.after(idle().with_dash(true), 0.2);
        assert_near!(end.feet - start.feet, Vec3::NEG_Z * 3.2, 0.01);
        play.hold(idle(), 1.0);
        assert!(!play.tick(idle().with_dash(true)).events.dashed);
    }
}

#[test]
fn a_launch_flies_like_a_stone() {
    for stage in every_way_and_rate() {
        let mut play = stage.with_floor().play([0.0; 3], usual().with_air_braking(1.0));
        play.walker.launch(play.stage.pose.vector(Vec3::new(10.0, GRAVITY, 0.0)));
        let flight = play.hold(idle(), 1.0);
        assert!(flight[0].events.left_ground);
        assert_near!(play.now().feet, Vec3::new(10.0, 0.5 * GRAVITY, 0.0), 0.01);
    }
}

#[test]
fn a_knock_back_cannot_be_fought_until_it_wears_off() {
    for stage in every_way_and_rate() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        play.walker.knock_back(play.stage.pose.vector(Vec3::Z * 8.0), 0.5);
        assert_grounded(&play.hold(forward().with_jump(true), 0.5));
        assert_near!(play.now().feet, Vec3::Z * 4.0, 0.01);
        assert_near!(play.after(forward(), 0.5).velocity, Vec3::NEG_Z * 6.0, 1e-3);
    }
}

#[test]
fn the_game_can_drive_it_at_a_velocity_of_its_own() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        for _ in 0..60 {
            play.walker.set_velocity(play.stage.pose.vector(Vec3::X * 11.0));
            assert!(play.tick(forward()).grounded);
        }
        assert_near!(play.now().feet, Vec3::X * 11.0, 0.01);
    }
}

#[test]
fn faces_one_way_and_strafes_another() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        let end = play.after(forward().with_face(Vec3::new(1.0, 0.7, 0.0)), 1.5);
        assert_near!(end.facing, Vec3::X, 1e-3);
        assert_near!(end.velocity, Vec3::NEG_Z * 6.0, 1e-3);
    }
}

#[test]
fn a_teleport_leaves_it_upright_and_at_rest() {
    for stage in every_way() {
        let mut play = stage.with_planet(10.0).play([0.0, 10.0, 0.0], usual());
        play.hold(forward().with_jump(true), 0.3);
        let pose = play.stage.pose;
        let (feet, facing) = (pose.point(Vec3::NEG_Y * 10.0), pose.vector(Vec3::X));
        play.walker.teleport(feet, facing, &play.config, &play.stage.context());
        let now = play.tick(jump());
        assert!(now.grounded && now.events == Default::default());
        assert_near!(now.feet, Vec3::NEG_Y * 10.0, 1e-3);
        assert_near!(now.facing, Vec3::X, 1e-5);
    }
}
