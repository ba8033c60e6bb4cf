//! Ledges, climbing, gliding and swimming.

use anyup::frame::{Movement, Pose};
use anyup::geometry::Ray;
use anyup::glam::Vec3;
use anyup::surface::{Layers, Shape, Surface, Terrain, TriMesh};
use anyup::walker::{Jump, Mode, WalkerConfig};

use crate::stage::*;

/// How deep the feet of a walker 1.8 m tall are when it floats.
const DRAUGHT: f32 = 0.7 * 1.8;

fn before_wall(stage: Stage, height: f32, terrain: Terrain, config: WalkerConfig) -> Play {
    let mut stage = stage.with_floor();
    stage.marked_block([-9.0, 0.0, -30.0], [9.0, height, -0.5], terrain);
    stage.play([0.0; 3], config)
}

fn hanging(stage: Stage) -> Play {
    let mut play = before_wall(stage, 3.0, Terrain::default(), usual().with_ledge_grab(true));
    assert!(play.hold(jump(), 1.0).iter().any(|now| now.events.changed_mode));
    assert_eq!(play.walker.mode(), Mode::Hang);
    play
}

#[test]
fn catches_a_ledge_only_within_arms_reach_and_pulls_up_onto_it() {
    // A jump of 1.2 m, and hands that reach 2.25 m.
    for (height, grabs, gets_up) in
        [(2.0, true, true), (3.4, true, true), (3.5, true, false), (2.0, false, false)]
    {
        for input in [forward(), forward().with_right(0.6)] {
            for stage in slow_and_fast() {
                let mut play =
                    before_wall(stage, height, Terrain::default(), usual().with_ledge_grab(grabs));
                let run = play.hold(input.with_jump(true), 2.0);
                assert_near!(play.now().feet.y, if gets_up { height } else { 0.0 }, 2e-3);
                assert!(most_change(&run, |a, b| a.feet.distance(b.feet)) * play.stage.hz < 8.0);
            }
        }
    }
}

#[test]
fn hangs_still_until_it_drops_or_jumps() {
    for stage in slow_and_fast() {
        let mut play = hanging(stage.clone());
        assert_near!(play.after(idle(), 2.0).feet, Vec3::new(0.0, 1.2, -0.1), 0.02);
        assert_eq!(play.tick(jump()).events.jumped, Some(Jump::Ledge));
        assert_near!(most(&play.hold(jump(), 1.0), |now| now.feet.y), 2.4, 0.02);
        for input in [idle().with_crouch(true), idle().with_forward(-1.0)] {
            let mut play = hanging(stage.clone());
            play.tick(input);
            assert_near!(play.after(idle(), 1.0).feet.y, 0.0, 2e-3);
        }
    }
}

#[test]
fn catches_no_ledge_that_it_could_not_get_onto() {
    for stage in slow_and_fast() {
        let mut play = before_wall(stage, 2.5, Terrain::default(), usual().with_ledge_grab(true));
        play.stage.block([-9.0, 3.2, -30.0], [9.0, 9.0, -0.5]);
        assert!(
            play.hold(forward().with_jump(true), 2.0).iter().all(|now| !now.events.changed_mode)
        );
    }
}

#[test]
fn a_ledge_that_moves_carries_it_and_one_that_is_gone_drops_it() {
    for stage in slow_and_fast() {
        let mut play = hanging(stage);
        let (start, ledge) = (play.now().feet, play.walker.motor().hold().unwrap().body);
        play.stage.restart_clock();
        play.stage.set_moving(
            ledge,
            None,
            Movement::default().with_shuttle(Vec3::new(8.0, 4.0, -12.0)),
        );
        assert_near!(play.after(idle(), 1.0).feet - start, Vec3::new(2.0, 1.0, -3.0), 0.01);
        play.stage = Stage::new(play.stage.pose).at(play.stage.hz).with_floor();
        assert!(play.after(idle(), 2.0).grounded);
    }
}

fn climber() -> WalkerConfig {
    usual().with_climb_speed(Some(2.0))
}

fn vines() -> Terrain {
    Terrain::default().with_climb(true)
}

#[test]
fn climbs_up_along_and_down_at_the_speed_set_and_goes_over_the_top() {
    for stage in slow_and_fast() {
        let mut play = before_wall(stage, 6.0, vines(), climber());
        let start = play.after(forward(), 1.0);
        assert_eq!(play.walker.mode(), Mode::Climb);
        for (input, moved) in [
            (forward(), Vec3::Y * 2.0),
            (idle(), Vec3::Y * 2.0),
            (idle().with_right(1.0), Vec3::new(2.0, 2.0, 0.0)),
            (idle().with_forward(-0.5), Vec3::new(2.0, 1.0, 0.0)),
        ] {
            assert_near!(play.after(input, 1.0).feet - start.feet, moved, 0.01);
        }
        assert_near!(play.until(idle().with_forward(-1.0), |now| now.grounded).feet.y, 0.0, 2e-3);
        let end = play.after(forward(), 4.5);
        assert!(end.grounded && end.feet.z < -2.0);
        assert_near!(end.feet.y, 6.0, 2e-3);
    }
}

#[test]
fn climbs_only_what_is_marked_and_only_if_it_can() {
    for (terrain, config) in [(Terrain::default(), climber()), (vines(), usual())] {
        for stage in slow_and_fast() {
            let run = before_wall(stage, 6.0, terrain, config).hold(forward(), 1.0);
            assert_near!(most(&run, |now| now.feet.y), 0.0, 2e-3);
        }
    }
}

#[test]
fn a_ladder_on_a_wall_leads_to_its_top_and_a_short_one_ends_on_the_way() {
    for (proud, top, gets_up) in
        [(0.0, 4.0, true), (0.1, 4.0, true), (0.1, 3.7, true), (0.0, 3.2, true), (0.0, 1.0, false)]
    {
        for stage in slow_and_fast() {
            println!("a ladder {top} m high that stands {proud} m proud");
            let mut play = before_wall(stage, 4.0, Terrain::default(), climber());
            play.stage.marked_block([-0.3, 0.0, -0.6], [0.3, top, proud - 0.5], vines());
            let end = play.after(forward(), 4.0);
            assert_near!(
                end.feet.y,
                if gets_up { 4.0 } else { top },
                if gets_up { 2e-3 } else { 0.2 }
            );
        }
    }
}

#[test]
fn climbs_a_tower_on_a_planet_and_jumps_away_from_it() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_planet(8.0);
        stage.marked_block([-1.0, 0.0, -1.0], [1.0, 20.0, 1.0], vines());
        let mut play = stage.play([0.0, 7.7, 2.2], climber());
        assert!(play.after(forward(), 3.0).feet.y > 12.0);
        assert_eq!(play.tick(jump()).events.jumped, Some(Jump::Wall));
        assert_near!(play.until(idle(), |now| now.grounded).feet.length(), 8.0, 2e-3);
    }
}

#[test]
fn glides_at_the_speed_set_while_jump_is_held() {
    for stage in slow_and_fast() {
        let mut play = stage.with_gravity().play([0.0; 3], usual().with_glide_speed(Some(1.5)));
        assert_near!(play.after(idle(), 2.0).velocity.y, -2.0 * GRAVITY, 0.01);
        let start = play.after(jump(), 1.0);
        assert_eq!(play.walker.mode(), Mode::Glide);
        assert_near!(play.after(jump(), 2.0).feet - start.feet, Vec3::NEG_Y * 3.0, 0.01);
        assert_near!(play.after(idle(), 1.0).velocity.y, -1.5 - GRAVITY, 0.01);
        assert_eq!(play.walker.mode(), Mode::Walk);
    }
}

#[test]
fn a_glider_jumps_as_high_as_any_walker() {
    for stage in slow_and_fast() {
        let mut play = stage.with_floor().play([0.0; 3], usual().with_glide_speed(Some(0.5)));
        assert_near!(most(&play.hold(jump(), 1.5), |now| now.feet.y), 1.2, 0.01);
        assert_near!(play.now().velocity.y, -0.5, 1e-3);
    }
}

fn swimmer() -> WalkerConfig {
    usual().with_swim_speed(Some(3.0))
}

fn water() -> Terrain {
    Terrain::default().with_water(true)
}

#[test]
fn floats_swims_and_dives_in_a_planets_sea() {
    for sea in [Shape::sphere(20.0), Shape::mesh(TriMesh::icosphere(20.0, 5))] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_planet(10.0);
            let body = stage.add(sea.clone(), Pose::IDENTITY);
            stage.mark(body, water());
            let mut play = stage.play([0.0, 24.0, 0.0], swimmer());
            assert_near!(play.after(idle(), 5.0).feet, Vec3::Y * (20.0 - DRAUGHT), 0.01);
            assert_eq!(play.walker.mode(), Mode::Swim);
            let lap = play.hold(forward(), 4.0);
            assert_near!(most(&lap, |now| (now.feet.length() - 20.0 + DRAUGHT).abs()), 0.0, 0.02);
            assert_near!(play.now().velocity.length(), 3.0, 0.01);
            let diving = play.after(idle().with_crouch(true), 1.5);
            assert_near!(diving.velocity, diving.up * -3.0, 0.01);
            assert_near!(play.after(idle().with_crouch(true), 3.0).feet.length(), 10.0, 2e-3);
            assert_near!(play.after(jump(), 6.0).feet.length(), 20.0 - DRAUGHT, 0.02);
            play.tick(idle());
            assert_eq!(play.tick(jump()).events.jumped, Some(Jump::Water));
            assert!(most(&play.hold(jump(), 1.0), |now| now.feet.length()) > 19.0);
        }
    }
}

#[test]
fn water_is_solid_to_nothing_and_one_that_cannot_swim_walks_on_the_bottom() {
    for stage in slow_and_fast() {
        let mut stage = stage.with_floor();
        stage.marked_block([-20.0, 0.0, -20.0], [20.0, 5.0, 20.0], water());
        let down = Ray::new(stage.pose.point(Vec3::Y * 9.0), stage.pose.vector(Vec3::NEG_Y), 99.0);
        assert_near!(stage.bodies.cast_ray(down, Layers::ALL).unwrap().distance, 9.0, 1e-4);
        assert_near!(
            stage.play([0.0, 9.0, 0.0], usual()).after(idle(), 2.0).feet,
            Vec3::ZERO,
            2e-3
        );
    }
}

#[test]
fn floats_on_stacked_volumes_and_under_a_flat_sheet() {
    for stage in slow_and_fast() {
        let mut stacked = stage.clone().with_floor();
        stacked.marked_block([-9.0, 0.0, -9.0], [9.0, 2.0, 9.0], water());
        stacked.marked_block([-9.0, 2.0, -9.0], [9.0, 4.0, 9.0], water());
        let mut sheet = stage.with_floor();
        let top =
            sheet.quad([[-9.0, 4.0, -9.0], [9.0, 4.0, -9.0], [9.0, 4.0, 9.0], [-9.0, 4.0, 9.0]]);
        sheet.mark(top, water());
        for stage in [stacked, sheet] {
            assert_near!(
                stage.play([0.0; 3], swimmer()).after(idle(), 6.0).feet.y,
                4.0 - DRAUGHT,
                0.01
            );
        }
    }
}

#[test]
fn gets_out_of_water_up_a_beach_and_over_a_rim_and_drifts_with_a_current() {
    for stage in slow_and_fast() {
        let pool = |terrain: Terrain| {
            let mut stage = stage.clone().with_floor();
            stage.marked_block([-50.0, 0.0, -50.0], [50.0, 3.0, 50.0], terrain);
            stage
        };
        let (mut beach, mut rim) = (pool(water()), pool(water()));
        let top = beach.ramp(0.0, 25.0, 3.5);
        beach.block([-20.0, 0.0, -90.0], [20.0, 3.5, top]);
        rim.block([-20.0, 0.0, -90.0], [20.0, 3.5, -4.0]);
        for stage in [beach, rim] {
            let end = stage.play([0.0, 1.8, 2.0], swimmer()).after(forward(), 5.0);
            assert!(end.grounded);
            assert_near!(end.feet.y, 3.5, 2e-3);
        }
        let mut river = pool(water().with_conveyor(Vec3::X * 2.0)).play([0.0, 1.8, 0.0], swimmer());
        assert_near!(river.after(idle(), 3.0).velocity, Vec3::X * 2.0, 0.01);
    }
}

#[test]
fn does_not_take_hold_again_at_the_top_of_a_ladder() {
    for stage in slow_and_fast() {
        let mut play = before_wall(stage, 5.0, Terrain::default(), climber());
        play.stage.marked_block([-0.3, 0.0, -0.5], [0.3, 5.0, -0.42], vines());
        play.until(forward(), |now| now.grounded && now.feet.y > 4.0);
        assert_grounded(&play.hold(forward(), 0.5));
        assert!(play.now().feet.z < -2.0);
    }
}

#[test]
fn gets_onto_a_ledge_whose_wall_overhangs_or_whose_top_juts_out() {
    for has_cornice in [false, true] {
        for stage in slow_and_fast() {
            let mut stage = stage.with_floor();
            stage.block([-9.0, 2.9, -30.0], [9.0, 3.0, -1.0]);
            let (foot, top) = if has_cornice { (-1.12, -1.12) } else { (-1.25, -1.0) };
            stage.quad([[-9.0, 0.0, foot], [9.0, 0.0, foot], [9.0, 3.0, top], [-9.0, 3.0, top]]);
            let mut play = stage.play([0.0; 3], usual().with_ledge_grab(true));
            play.hold(forward(), 0.5);
            let end = play.after(forward().with_jump(true), 2.5);
            assert!(end.grounded);
            assert_near!(end.feet.y, 3.0, 2e-3);
        }
    }
}
