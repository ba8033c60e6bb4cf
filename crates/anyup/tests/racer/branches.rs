//! Routes that branch, and routes that ride a moving body.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::track::{Route, Track, TrackConfig, TrackError};

use crate::course::{Course, points, ring};
use crate::drivers::{assert_all_finish, one_lap};
use crate::races::rectangle;
use crate::world::{World, assert_near, ship, turns};

fn open(line: &[[f32; 3]]) -> Route {
    let config = TrackConfig::default().with_closed(false);
    Route::open(Track::new(&config, &points(line)).unwrap().route().points()).unwrap()
}

/// The rectangle of 1000 m, with a half circle across it that saves 243 m.
pub(crate) fn with_short_cut(world: World) -> Course {
    let cut = open(&[
        [0.0, 0.0, -50.0],
        [14.6, 0.0, -85.4],
        [50.0, 0.0, -100.0],
        [85.4, 0.0, -85.4],
        [100.0, 0.0, -50.0],
    ]);
    Course::new(world.with_floor(), &rectangle().with_branch(cut).unwrap(), one_lap())
}

#[test]
fn a_driver_takes_the_branch_that_it_is_given_and_the_lap_counts() {
    for turn in turns() {
        let mut course = with_short_cut(World::new(60.0, turn));
        (0..2).for_each(|_| course.enter_driven(ship(40.0)));
        course.ships[1].skill.branch = Some(0);
        let (mut seen, mut furthest) = ([None; 2], [0f32; 2]);
        course.watch(40.0, |now| {
            for index in 0..2 {
                seen[index] = seen[index].or(now.race.location(index).unwrap().branch);
                furthest[index] = furthest[index].min(now.at(index).z);
                assert!(!now.race.standing(index).wrong_way);
            }
        });
        assert_all_finish(&mut course, 0.0);
        assert!(
            seen == [None, Some(0)] && furthest[0] < -190.0 && furthest[1] > -105.0,
            "{seen:?} {furthest:?}"
        );
        let [main, cut] = [0, 1].map(|index| course.race.standing(index).finish_time.unwrap());
        assert_near(main - cut, 243.0 / 40.0, 1.5);
    }
}

#[test]
fn a_pit_lane_may_span_the_starting_line() {
    let lane = open(&[
        [0.0, 0.0, 140.0],
        [-20.0, 0.0, 60.0],
        [-20.0, 0.0, 0.0],
        [-20.0, 0.0, -60.0],
        [0.0, 0.0, -140.0],
    ]);
    let route = rectangle().with_branch(lane).unwrap();
    let mut course = Course::new(World::upright().with_floor(), &route, one_lap().with_laps(2));
    course.enter_driven(ship(60.0));
    course.ships[0].skill.branch = Some(0);
    let mut crossings = Vec::new();
    course.watch(60.0, |now| {
        if now.race.standing(0).laps_done as usize > crossings.len() {
            crossings.push(now.at(0));
        }
    });
    assert_all_finish(&mut course, 0.0);
    assert!(
        crossings.iter().all(|at| at.distance(Vec3::new(-20.0, 1.0, 0.0)) < 3.5),
        "{crossings:?}"
    );
}

#[test]
fn a_branch_that_runs_backward_along_an_open_route_is_refused() {
    let road = Route::open(&[Vec3::ZERO, Vec3::X * 100.0]).unwrap();
    let back = Route::open(&[Vec3::X * 80.0, Vec3::new(50.0, 0.0, 20.0), Vec3::X * 20.0]).unwrap();
    assert_eq!(road.with_branch(back), Err(TrackError::StrayBranch));
}

#[test]
fn a_race_on_a_moving_track_is_the_same_as_on_a_still_one() {
    let lap = |spin: Vec3, drift: Vec3| {
        let mut course =
            Course::on(World::upright(), &TrackConfig::default(), &ring(120.0), one_lap());
        let body = course.world.bodies.iter().next().unwrap().0;
        course.route = course.route.clone().riding(body, Pose::IDENTITY);
        course.enter_driven(ship(80.0));
        course.enter(ship(80.0), Vec3::ZERO, Vec3::ZERO, Some(RacerInput::default()));
        let pose = |tick: u16| {
            let seconds = f32::from(tick) / 60.0;
            Pose::new(drift * seconds, Quat::from_scaled_axis(spin * seconds))
        };
        for tick in 0..800 {
            course.world.bodies.set_motion(body, Motion::new(pose(tick), pose(tick + 1)));
            course.ships[1].input = Some(RacerInput::default().with_respawn(tick == 300));
            course.tick();
        }
        let parked = course.race.standing(1);
        assert!(parked.respawns == 1 && (parked.progress + 7.5).abs() < 0.2, "{parked:?}");
        assert!(course.ships[1].racer.is_grounded() && course.ships[0].wall_hits == 0);
        course.race.standing(0).finish_time.unwrap()
    };
    let moving = lap(Vec3::new(0.1, 0.3, 0.05), Vec3::new(40.0, 5.0, -20.0));
    assert_near(moving, lap(Vec3::ZERO, Vec3::ZERO), 0.05);
}

#[test]
fn a_ship_knows_its_offset_and_the_route_its_width() {
    let track = Track::new(&TrackConfig::default().with_width(30.0), &ring(200.0)).unwrap();
    let mut course =
        Course::new(World::upright().with_floor(), track.route(), RaceConfig::default());
    course.enter(ship(50.0), Vec3::new(-7.0, 1.0, 0.0), Vec3::ZERO, None);
    assert_near(course.race.location(0).unwrap().offset, -7.0, 0.01);
    assert_eq!(track.route().width(123.0), Some(30.0));
}
