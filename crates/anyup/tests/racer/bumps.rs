//! Ships that run into each other.

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::track::Route;

use crate::course::Course;
use crate::decks::hoop;
use crate::world::{World, assert_near, full_throttle, ship, turns};

fn arena(world: World) -> Course {
    let route = Route::open(&[Vec3::Z * 2000.0, Vec3::Z * -2000.0]).unwrap();
    Course::new(world, &route, RaceConfig::default().with_respawn(false))
}

#[test]
fn a_shunt_from_behind_passes_momentum_on() {
    let mut course = arena(World::new(60.0, turns()[2]).with_floor());
    let (config, coast) = (ship(100.0).with_drag(0.0), Some(RacerInput::default()));
    course.enter(config.with_mass(1500.0), Vec3::new(0.0, 1.0, 10.0), Vec3::NEG_Z * 80.0, coast);
    course.enter(config.with_mass(500.0), Vec3::Y, Vec3::NEG_Z * 40.0, coast);
    course.watch(1.0, |course| assert!(course.at(0).z - course.at(1).z > 1.58));
    let [behind, ahead] = [0, 1].map(|index| course.ships[index].racer.speed());
    assert_near(0.75 * behind + 0.25 * ahead, 70.0, 0.1);
    assert_near(ahead - behind, 40.0 * config.bounce, 0.1);
}

#[test]
fn ships_do_not_pass_through_each_other_head_on() {
    let mut course = arena(World::new(30.0, turns()[1]).with_floor());
    for side in [1.0, -1.0] {
        let at = Vec3::new(0.0, 1.0, 100.0 * side);
        course.enter(ship(833.0), at, Vec3::NEG_Z * 833.0 * side, Some(full_throttle()));
    }
    course.watch(1.0, |course| assert!(course.at(0).z - course.at(1).z > 1.58));
}

#[test]
fn a_bump_on_a_loop_leaves_both_at_their_hover_height() {
    let mut course = arena(World::upright().with(hoop(30.0, 64), Vec3::ZERO));
    course.enter(
        ship(150.0),
        Vec3::new(0.0, -28.0, 8.0),
        Vec3::NEG_Z * 150.0,
        Some(full_throttle()),
    );
    course.enter(ship(90.0), Vec3::new(0.0, -29.0, 0.0), Vec3::NEG_Z * 90.0, Some(full_throttle()));
    course.watch(1.0, |course| {
        assert!(course.at(0).distance(course.at(1)) > 1.55);
        (0..2).for_each(|index| assert_near(course.at(index).with_x(0.0).length(), 29.0, 0.01));
    });
    assert!(course.ships[1].racer.speed() > 100.0);
}
