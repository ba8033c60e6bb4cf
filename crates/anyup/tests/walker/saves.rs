//! Saving a walker, and loading it into a level that was built in another order.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::surface::Shape;
use anyup::walker::{Mode, Walker};
use serde_json::json;

use crate::stage::*;

pub(crate) fn saved_and_loaded(walker: &Walker) -> Walker {
    serde_json::from_str(&serde_json::to_string(walker).unwrap()).unwrap()
}

/// A floor and a far turntable, after as many crates.
fn level(stage: Stage, crates: usize) -> Stage {
    let mut stage = stage.with_gravity();
    for _ in 0..crates {
        stage.block([5.0, 0.0, 0.0], [6.0, 1.0, 1.0]);
    }
    stage.block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    let table = stage.add(Shape::cuboid(Vec3::new(4.0, 0.5, 4.0)), Pose::at(Vec3::X * 100.0));
    stage.set_moving(table, None, Movement::default().with_spin(Vec3::Y * 90.0));
    stage
}

#[test]
fn one_whose_ground_has_another_id_now_stays_where_it_is() {
    // The id of its floor is now the turntable's, or no body's.
    for crates in [1, 2] {
        for (resumes, stage) in [false, true].into_iter().cycle().zip(slow_and_fast()) {
            let mut before = level(stage.clone(), crates).play([0.0; 3], usual());
            before.hold(idle(), 0.2);
            let mut play = level(stage, 0).play([0.0; 3], usual());
            let floor = play.walker.ground().unwrap().body;
            play.walker = saved_and_loaded(&before.walker);
            if resumes {
                play.walker.resume(&play.config, &play.stage.context());
                assert_eq!(play.walker.ground().unwrap().body, floor);
            }
            let run = play.hold(idle(), 0.5);
            assert!(run.iter().all(|now| now.grounded && now.events == Default::default()));
            assert_near!(most(&run, |now| now.feet.length() + now.velocity.length()), 0.0, 1e-3);
        }
    }
}

#[test]
fn one_whose_ground_is_gone_falls_straight_down() {
    let stage = Stage::new(Pose::IDENTITY);
    let mut before = level(stage.clone(), 0).play([101.0, 0.25, 0.0], usual());
    let start = before.after(idle(), 0.5).feet;
    let mut play = stage.with_gravity().play([0.0; 3], usual());
    play.walker = saved_and_loaded(&before.walker);
    assert_near!(play.after(idle(), 1.0).feet - start, Vec3::NEG_Y * 0.5 * GRAVITY, 0.01);
}

#[test]
fn a_mode_of_the_games_own_is_saved_with_its_memory() {
    let mut walker = Stage::new(Pose::IDENTITY).walker([0.0; 3], &usual());
    walker.set_mode(Mode::Own(4));
    walker.remember(2, &[0.1, -7.0]).unwrap();
    assert_eq!(saved_and_loaded(&walker), walker);
}

#[test]
fn a_damaged_save_is_refused_with_its_fault() {
    let walker = Stage::new(Pose::IDENTITY).with_floor().walker([0.0; 3], &usual());
    for (place, value, fault) in [
        ("/state/motor/radius", json!(-1.0), "size is not positive"),
        ("/state/motor/own", json!([1e30, 0.0, 0.0]), "not finite"),
        ("/state/motor/course/up", json!([0.0, 0.0, 0.0]), "unit length"),
        ("/state/memory", json!(vec![1.0; 17]), "holds 16 numbers"),
        ("/version", json!(3), "newer anyup"),
    ] {
        let mut save = serde_json::to_value(walker).unwrap();
        *save.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<Walker>(save).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
