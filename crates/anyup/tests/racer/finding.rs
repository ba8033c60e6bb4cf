//! Finding a route on a bare mesh, and fitting a rough one to it.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::surface::Shape;
use anyup::track::{
    DeadEnd, Route, RouteConfig, Section, Track, TrackConfig, TrackError, TrackPoint,
};

use crate::course::{Course, points, ring};
use crate::drivers::{assert_all_finish, hairpins};
use crate::world::{World, assert_near, ship, turns};

/// The route that a ship finds from `at`, heading `along`, in the world's own axes.
pub(crate) fn find(world: &World, at: Vec3, up: Vec3, along: Vec3) -> Result<Route, TrackError> {
    let start = world.spawn(&ship(100.0), at + up, up, along).pose();
    let route = Route::find(&RouteConfig::from(&ship(100.0)), &[start], &world.context())?;
    Ok(route.placed(Pose::new(Vec3::ZERO, world.turn.inverse())))
}

/// `world` with a track in it, and that track's own route.
pub(crate) fn laid(mut world: World, config: &TrackConfig, path: &[TrackPoint]) -> (World, Route) {
    let track = Track::new(config, path).unwrap();
    track.bodies(Pose::new(Vec3::ZERO, world.turn)).for_each(|body| _ = world.bodies.add(body));
    (world, track.route().clone())
}

pub(crate) fn find_from(world: &World, truth: &Route, distance: f32) -> Route {
    let up = truth.up(distance).unwrap();
    find(world, truth.point(distance), up, truth.direction(distance)).unwrap()
}

#[track_caller]
pub(crate) fn assert_follows(found: &Route, truth: &Route, within: f32) {
    let misses = found.points().iter().map(|&at| (truth.point(truth.nearest(at)).distance(at), at));
    let (miss, at) = misses.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    assert!(miss < within, "{miss} m from the middle at {at}");
    assert_eq!(found.is_closed(), truth.is_closed());
    assert_near(found.length(), truth.length(), 0.02 * truth.length());
}

pub(crate) fn race_on(world: World, route: &Route, at: Vec3) {
    let mut course = Course::new(world, route, RaceConfig::default().with_laps(1));
    course.enter(ship(100.0), at + Vec3::Y, route.direction(0.0), None);
    assert_all_finish(&mut course, 60.0);
}

#[test]
fn finds_the_middle_of_a_circuit_whichever_way_is_up() {
    for (turn, rails) in turns().into_iter().zip([true, false, true]) {
        let config = TrackConfig::default().with_width(16.0).with_rails(rails);
        let (world, truth) = laid(World::new(60.0, turn), &config, &hairpins());
        let found = find(&world, Vec3::X * 5.0, Vec3::Y, Vec3::new(0.3, 0.0, -1.0)).unwrap();
        assert_follows(&found, &truth, 1.5);
        assert!(found.point(0.0).length() < 1.5 && found.direction(0.0).z < -0.99);
        assert_near(found.width(100.0).unwrap(), 16.0, 0.5);
        assert!(found.up(100.0).unwrap().y > 0.999);
    }
}

#[test]
fn goes_through_pipes_and_corkscrews() {
    let sections = [Section::Flat, Section::HalfPipe, Section::Pipe, Section::PipeOutside];
    for (section, turn) in sections.into_iter().zip(turns().into_iter().cycle()) {
        let mut path = ring(200.0);
        path[1].position.y = 30.0;
        if section == Section::Flat {
            (path[2].bank, path[3].bank) = (Some(0.0), Some(360.0));
        }
        let (world, truth) =
            laid(World::new(60.0, turn), &TrackConfig::default().with_section(section), &path);
        let found = find_from(&world, &truth, 0.0);
        assert_follows(&found, &truth, 6.0);
        race_on(world, &found, Vec3::ZERO);
    }
}

#[test]
fn goes_round_a_loop_to_the_end_of_an_open_road() {
    let hoop = (0..=8u8).map(|index| {
        let (sin, cos) = (TAU * f32::from(index) / 8.0).sin_cos();
        [3.0 * f32::from(index), 32.0 * (1.0 - cos), -120.0 - 32.0 * sin]
    });
    let (before, after) =
        ([[0.0; 3], [0.0, 0.0, -60.0]], [[24.0, 0.0, -190.0], [24.0, 0.0, -400.0]]);
    let path: Vec<_> = before.into_iter().chain(hoop).chain(after).collect();
    for turn in turns() {
        let config = TrackConfig::default().with_closed(false).with_width(18.0);
        let (world, truth) = laid(World::new(60.0, turn), &config, &points(&path));
        let found = find_from(&world, &truth, 2.0);
        assert_follows(&found, &truth, 2.0);
        assert!(found.point(found.length()).distance(truth.point(truth.length())) < 7.0);
    }
}

#[test]
fn goes_straight_over_a_crossing() {
    let eight = |index: u8| {
        let angle = TAU * f32::from(index) / 16.0;
        [300.0 * angle.sin(), 0.0, -150.0 * (2.0 * angle).sin()]
    };
    let path = points(&(0..16).map(eight).collect::<Vec<_>>());
    for (turn, start) in turns().into_iter().zip([0.0, 200.0, 850.0]) {
        let (world, truth) =
            laid(World::new(60.0, turn), &TrackConfig::default().with_rails(false), &path);
        assert_follows(&find_from(&world, &truth, start), &truth, 4.0);
    }
}

#[test]
fn jumps_a_gap_over_open_ground() {
    let mut path =
        points(&[[0.0, 0.0, 10.0], [0.0, 0.0, -150.0], [0.0, 0.0, -200.0], [0.0, 3.0, -240.0]]);
    path.extend(points(&[[0.0, -2.0, -290.0], [0.0, -2.0, -500.0], [0.0, -2.0, -900.0]]));
    path[3].gap = true;
    for turn in turns() {
        let world = World::new(60.0, turn)
            .with(Shape::cuboid(Vec3::new(3e3, 1.0, 3e3)), Vec3::NEG_Y * 12.0);
        let (world, truth) = laid(world, &TrackConfig::default().with_closed(false), &path);
        let found = find_from(&world, &truth, 10.0);
        assert_near(found.point(found.length()).z, -895.0, 1.0);
        race_on(world, &found, Vec3::ZERO);
    }
}

#[test]
fn backs_out_of_an_escape_road_and_turns_square_corners() {
    let rows = [
        "##############",
        "#         #",
        "#   #######",
        "#   #     #",
        "#####     #",
        "          #",
    ];
    for turn in turns() {
        let mut world = World::new(60.0, turn);
        for (row, z) in rows.iter().zip(0u8..) {
            for (_, x) in row.bytes().zip(0u8..).filter(|&(tile, _)| tile == b'#') {
                let center = Vec3::new(x.into(), 0.0, z.into()) * 16.0 + Vec3::NEG_Y * 0.5;
                world = world.with(Shape::cuboid(Vec3::new(16.0, 1.0, 16.0)), center);
            }
        }
        let found = find(&world, Vec3::X * 32.0, Vec3::Y, Vec3::X).unwrap();
        // The tiles' centres make 448 m, and each of six corners is rounded.
        assert!(
            found.is_closed() && (390.0..450.0).contains(&found.length()),
            "{}",
            found.length()
        );
        let turn = |at: &[Vec3]| (at[1] - at[0]).angle_between(at[2] - at[1]).to_degrees();
        assert!(found.points().windows(3).all(|at| turn(at) < 60.0), "{:?}", found.points());
    }
}

#[test]
fn follows_a_road_that_is_laid_on_the_ground() {
    for (ground, height) in [(2e3, 0.1), (700.0, 0.1), (2e3, 0.005)] {
        let (ground, under) = (Shape::cuboid(Vec3::new(ground, 1.0, ground)), 0.5 + height);
        let world = World::upright().with(ground, Vec3::NEG_Y * under);
        let (world, truth) = laid(world, &TrackConfig::default().with_rails(false), &ring(150.0));
        assert_follows(&find_from(&world, &truth, 0.0), &truth, 1.0);
    }
}

#[test]
fn keeps_between_rows_of_posts() {
    let mut world =
        World::upright().with(Shape::cuboid(Vec3::new(500.0, 1.0, 500.0)), Vec3::NEG_Y * 0.5);
    for (radius, count) in [(70.0, 360u16), (90.0, 460)] {
        for index in 0..count {
            let (sin, cos) = (TAU * f32::from(index) / f32::from(count)).sin_cos();
            let post = Shape::cuboid(Vec3::new(0.3, 2.0, 0.3));
            world = world.with(post, Vec3::new(cos * radius, 1.0, sin * radius));
        }
    }
    let found = find(&world, Vec3::X * 80.0, Vec3::Y, Vec3::NEG_Z).unwrap();
    assert!(found.is_closed() && found.points().iter().all(|at| (at.length() - 80.0).abs() < 7.0));
}

#[test]
fn says_where_and_why_there_is_no_route() {
    let slab = |size| World::upright().with(Shape::cuboid(size), Vec3::NEG_Y * 0.5);
    for (world, z, right) in [
        (World::upright(), 0.0, DeadEnd::NoDeck),
        (World::upright().with_floor(), 0.0, DeadEnd::OpenGround),
        (slab(Vec3::new(20.0, 1.0, 24.0)), -12.0, DeadEnd::Rim),
    ] {
        let Err(TrackError::NoRoute { position, cause }) =
            find(&world, Vec3::ZERO, Vec3::Y, Vec3::NEG_Z)
        else {
            panic!("there is a route where the cause should be {right:?}");
        };
        assert_eq!(cause, right);
        assert_near(position.z, z, 0.3);
    }
}

pub(crate) fn fitted(world: &World, line: &[Vec3]) -> Route {
    let pose = Pose::new(Vec3::ZERO, world.turn);
    let start = world.start(&ship(100.0), 0.0).pose();
    let route = Route::closed(line).unwrap().placed(pose);
    route.fitted(&RouteConfig::default(), start, &world.context()).placed(pose.inverse())
}

#[test]
fn a_coarse_or_noisy_route_is_fitted_to_the_deck() {
    let mut random = fastrand::Rng::with_seed(3);
    for (turn, (count, noise)) in turns().into_iter().zip([(5u8, 0.0), (120, 5.0), (30, 8.0)]) {
        let (world, truth) = laid(World::new(60.0, turn), &TrackConfig::default(), &ring(150.0));
        let mut jolt =
            || Vec3::new(random.f32() - 0.5, 0.3 * random.f32(), random.f32() - 0.5) * 2.0 * noise;
        let line: Vec<Vec3> = (0..count)
            .map(|index| truth.point(truth.length() * f32::from(index) / f32::from(count)) + jolt())
            .collect();
        assert_follows(&fitted(&world, &line), &truth, 1.0);
    }
}

#[test]
fn a_smooth_line_on_the_deck_is_kept_and_learns_its_edges() {
    let (world, truth) = laid(World::upright(), &TrackConfig::default(), &ring(150.0));
    let center = Vec3::X * 150.0;
    let inside: Vec<Vec3> =
        truth.points().iter().map(|&at| center + (at - center) * 0.96).collect();
    let route = fitted(&world, &inside);
    assert_eq!(route.points(), inside);
    assert_near(route.edges(300.0).left.unwrap(), 18.0, 0.3);
    assert_near(route.edges(300.0).right.unwrap(), 6.0, 0.3);
}
