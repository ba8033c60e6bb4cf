//! Layered pushes, bounces, and a mode of the game's own.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::motor::{Hold, Stride};
use anyup::walker::{Jump, Mode, Walker, WalkerConfig, WalkerInput};

use crate::stage::*;

/// Holds `input` for a while, with `push` before every tick.
fn pushed(
    play: &mut Play,
    input: WalkerInput,
    seconds: f32,
    push: impl Fn(&mut Walker, Pose),
) -> Vec<Moment> {
    let ticks = (seconds * play.stage.hz).round() as u32;
    let tick = |_| {
        push(&mut play.walker, play.stage.pose);
        play.tick(input)
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn adding_zero_changes_nothing() {
    let zero = |walker: &mut Walker, _| {
        walker.add_velocity(Vec3::ZERO);
        walker.add_acceleration(Vec3::ZERO);
        walker.add_drift(Vec3::ZERO);
    };
    for stage in slow_and_fast() {
        let start =
            || stage.clone().with_planet(9.0).play([0.0, 9.0, 0.0], WalkerConfig::platformer());
        let (mut plain, mut play) = (start(), start());
        for input in [forward(), jump(), idle().with_right(1.0), jump().with_dash(true), idle()] {
            assert_eq!(pushed(&mut play, input, 0.3, zero), plain.hold(input, 0.3));
        }
    }
}

#[test]
fn drift_adds_to_a_run_and_a_jump_and_leaves_no_speed() {
    let wind = |walker: &mut Walker, pose: Pose| walker.add_drift(pose.vector(Vec3::X * 2.0));
    for stage in slow_and_fast() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        play.stage.block([5.0, 0.0, -50.0], [6.0, 3.0, 50.0]);
        let flight = pushed(&mut play, forward().with_jump(true), 1.5, wind);
        assert_near!(most(&flight, |now| now.feet.y), 1.2, 0.01);
        assert_near!(play.now().feet.x, 3.0, 0.01);
        assert_near!(play.after(forward(), 0.5).feet.x, 3.0, 0.01);
        assert_near!(pushed(&mut play, idle(), 2.0, wind).pop().unwrap().feet.x, 4.6, 2e-3);
    }
}

#[test]
fn an_acceleration_adds_to_gravity_and_lifts_it_only_if_it_is_stronger() {
    for stage in slow_and_fast() {
        let along = |acceleration: Vec3| {
            move |walker: &mut Walker, pose: Pose| {
                walker.add_acceleration(pose.vector(acceleration))
            }
        };
        let mut play = stage.with_floor().play([0.0; 3], usual());
        assert_grounded(&pushed(&mut play, idle(), 0.5, along(Vec3::Y * 9.0)));
        let flight = pushed(&mut play, jump(), 1.0, along(Vec3::NEG_Y * GRAVITY));
        assert_near!(most(&flight, |now| now.feet.y), 0.6, 0.01);
        pushed(&mut play, idle(), 1.0, along(Vec3::new(4.0, GRAVITY + 2.0, 0.0)));
        assert_near!(play.now().feet, Vec3::new(2.0, 1.0, 0.0), 0.01);
    }
}

#[test]
fn a_shove_is_braked_and_does_not_stop_a_jump() {
    for stage in slow_and_fast() {
        let mut play = stage.with_floor().play([0.0; 3], usual());
        play.walker.add_velocity(play.stage.pose.vector(Vec3::X * 6.0));
        assert_near!(play.after(idle(), 0.5).feet, Vec3::X * 0.3, 0.01);
        play.tick(jump());
        play.walker.add_velocity(play.stage.pose.vector(Vec3::X * 3.0));
        assert_near!(most(&play.hold(jump(), 0.7), |now| now.feet.y), 1.2, 0.01);
        assert_near!(play.now().velocity.x, 3.0, 1e-3);
    }
}

#[test]
fn a_bounce_keeps_its_pace_and_gives_an_air_jump_back() {
    for stage in slow_and_fast() {
        let mut play = stage.with_gravity().play([0.0; 3], WalkerConfig::platformer());
        assert_eq!(play.tick(jump()).events.jumped, Some(Jump::Air));
        play.hold(forward(), 1.0);
        play.walker.bounce(play.stage.pose.vector(Vec3::Y * 8.0));
        assert_near!(play.now().velocity, Vec3::new(0.0, 8.0, -7.0), 1e-3);
        assert_eq!(play.tick(jump()).events.jumped, Some(Jump::Air));
    }
}

#[test]
fn a_lowered_terminal_speed_takes_hold_but_a_dive_from_the_game_is_kept() {
    for stage in slow_and_fast() {
        let mut play = stage.with_gravity().play([0.0; 3], WalkerConfig::platformer());
        play.hold(idle(), 1.5);
        play.config.terminal_speed = Some(5.0);
        assert_near!(play.after(idle(), 1.0).velocity.y, -5.0, 0.01);
        play.walker.launch(play.stage.pose.vector(Vec3::NEG_Y * 30.0));
        assert_near!(play.after(idle(), 1.0).velocity.y, -30.0, 0.01);
        play.config.terminal_speed = Some(2.0);
        assert_near!(play.after(idle(), 1.0).velocity.y, -2.0, 0.01);
    }
}

#[test]
fn a_mode_of_the_games_own_ignores_the_input_and_is_swept_and_lands() {
    for stage in slow_and_fast() {
        let mut play = stage.with_floor().play([0.0, 2.0, 0.0], usual());
        play.stage.block([4.0, 0.0, -5.0], [5.0, 9.0, 5.0]);
        play.walker.set_mode(Mode::Own(3));
        let east = play.stage.pose.vector(Vec3::X);
        let mut landing = None;
        for _ in 0..play.stage.hz as u32 {
            play.tick(forward().with_jump(true));
            play.drive(|motor| motor.state_mut().add_drift(east * 50.0));
            play.drive(|motor| {
                motor.travel(Stride::default().with_gravity_scale(2.0));
                landing = landing.or(motor.events().landed);
            });
        }
        assert_near!(play.now().feet, Vec3::X * 3.6, 2e-3);
        assert_near!(landing.unwrap().speed, (4.0 * GRAVITY * 2.0).sqrt(), 0.1);
        assert_eq!(play.walker.mode(), Mode::Own(3));
        play.walker.set_mode(Mode::Walk);
        assert_near!(play.after(forward(), 0.5).velocity, Vec3::NEG_Z * 6.0, 1e-3);
    }
}

#[test]
fn a_hold_carries_a_mode_of_the_games_own() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_gravity();
        let crane = stage.block([-1.0, 2.0, -1.0], [1.0, 3.0, 1.0]);
        stage.set_moving(crane, None, Movement::default().with_shuttle(Vec3::X * 8.0));
        let mut play = stage.play([0.0; 3], usual());
        play.walker.set_mode(Mode::Own(0));
        play.drive(|motor| {
            let roof = motor.sweep(Vec3::ZERO, motor.up()).unwrap();
            motor.slide(motor.up() * roof.distance);
            motor.take_hold(Hold::new(roof.piece.body, roof.point, roof.normal));
        });
        assert_near!(play.after(idle(), 2.0).feet, Vec3::new(4.0, 0.2, 0.0), 2e-3);
    }
}

#[test]
fn remembers_what_fits_and_is_finite() {
    let mut walker = Stage::new(Pose::IDENTITY).walker([0.0; 3], &usual());
    walker.remember(14, &[1.0, 2.0]).unwrap();
    let fault = |first, values: &[f32]| { walker }.remember(first, values).unwrap_err().to_string();
    assert_eq!(fault(15, &[0.0; 2]), "`memory` holds 16 numbers, so 2 do not fit from place 15 on");
    assert_eq!(fault(0, &[f32::NAN]), "`memory` must be finite, but is NaN");
    assert_eq!(walker.memory()[13..], [0.0, 1.0, 2.0]);
}

#[test]
fn a_move_that_is_rewound_leaves_no_trace() {
    for stage in every_way() {
        let mut play = stage.with_floor().play([0.0, 1.0, 0.0], usual());
        play.drive(|motor| {
            let (state, checkpoint) = (*motor.state(), motor.checkpoint());
            assert!(motor.snap(2.0) && motor.events().landed.is_some());
            motor.rewind(checkpoint);
            assert_eq!((*motor.state(), motor.events().landed), (state, None));
        });
    }
}
