//! Finding and fitting a route where the deck is rough, or has other ground round it.

use std::f32::consts::{PI, TAU};

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::racer::RacerConfig;
use anyup::surface::{Shape, Terrain};
use anyup::track::{Route, RouteConfig, TrackConfig};

use crate::course::{points, ring};
use crate::decks::sheet;
use crate::finding::{assert_follows, find, find_from, fitted, laid, race_on};
use crate::world::{World, assert_near, turns};

fn over_ground(world: World, size: f32, depth: f32) -> World {
    world.with(Shape::cuboid(Vec3::new(size, 1.0, size)), Vec3::NEG_Y * (depth + 0.5))
}

#[test]
fn an_open_road_ends_where_it_meets_the_ground_or_overlooks_it() {
    for (turn, depth) in turns().into_iter().zip([0.1, 3.0, 20.0]) {
        let mut world = over_ground(World::new(60.0, turn), 1000.0, depth);
        // Between two rows of buildings, the ground is like a road for a few metres.
        for (x, z) in [-14.0, 14.0].into_iter().flat_map(|x| (0..6u8).map(move |z| (x, z))) {
            let place = Vec3::new(x, 2.0 - depth, -330.0 - 30.0 * f32::from(z));
            world = world.with(Shape::cuboid(Vec3::new(6.0, 4.0, 8.0)), place);
        }
        let config = TrackConfig::default().with_closed(false).with_width(16.0);
        let (world, truth) = laid(world, &config, &points(&[[0.0; 3], [0.0, 0.0, -300.0]]));
        let found = find_from(&world, &truth, 2.0);
        assert!(!found.is_closed());
        assert_near(found.point(found.length()).z, -293.0, 5.0);
    }
}

/// Finds the route over a jump whose far deck is `height` metres over the ground. Two houses make
/// that ground look like a road under the gap.
#[track_caller]
fn assert_finds_the_jump(world: World, width: f32, height: f32) {
    let block =
        |world: World, [size, at]: [[f32; 3]; 2]| world.with(Shape::cuboid(size.into()), at.into());
    let decks =
        [[[width, 0.2, 310.0], [0.0, -0.1, -145.0]], [[width, 0.2, 270.0], [0.0, -6.1, -505.0]]];
    let houses = [-1.0, 1.0]
        .map(|side| [[6.0, 4.0, 20.0], [side * (0.5 * width + 10.0), -4.0 - height, -320.0]]);
    let world =
        decks.into_iter().chain(houses).fold(over_ground(world, 3000.0, 6.0 + height), block);
    let found = find(&world, Vec3::ZERO, Vec3::Y, Vec3::NEG_Z).unwrap();
    let end = found.point(found.length());
    assert!(end.distance(Vec3::new(0.0, -6.0, -635.0)) < 3.0, "{width} m wide, it ends at {end}");
}

#[test]
fn a_jump_is_found_past_a_nearer_landing_on_the_ground() {
    for turn in turns() {
        assert_finds_the_jump(World::new(60.0, turn), 30.0, 3.0);
    }
}

#[test]
fn a_wide_road_is_not_taken_for_a_trail_on_the_ground_under_it() {
    for (turn, (width, height)) in turns().into_iter().zip([(40.0, 3.0), (36.0, 2.0), (50.0, 4.0)])
    {
        assert_finds_the_jump(World::new(60.0, turn), width, height);
    }
}

#[test]
fn follows_uneven_slabs_on_the_ground_from_a_start_over_a_crack() {
    let mut random = fastrand::Rng::with_seed(5);
    for turn in turns() {
        let mut world = over_ground(World::new(60.0, turn), 500.0, 0.15);
        for index in 0..80u8 {
            let round = Quat::from_rotation_y(TAU * (f32::from(index) + 0.5) / 80.0);
            let place = round * Vec3::X * 100.0 + Vec3::Y * (0.05 * random.f32() - 0.5);
            let slab = Shape::cuboid(Vec3::new(10.0, 1.0, TAU * 100.0 / 80.0 - 0.1));
            world.add(slab, Pose::new(place, round), Terrain::default());
        }
        let found = find(&world, Vec3::X * 100.0, Vec3::Y, Vec3::NEG_Z).unwrap();
        assert!(found.is_closed());
        found.points().iter().for_each(|at| assert_near(at.length(), 100.0, 2.5));
    }
}

#[test]
fn follows_uneven_slabs_over_a_jump_to_where_they_lie_on_the_ground() {
    for turn in turns() {
        let mut world = over_ground(World::new(60.0, turn), 3000.0, 3.1);
        for index in (0..15u8).chain(17..40) {
            let height = 0.02 * f32::from(index % 3) - if index < 15 { 0.0 } else { 3.0 };
            let place = Vec3::new(0.0, height - 0.5, -20.0 * f32::from(index));
            world = world.with(Shape::cuboid(Vec3::new(16.0, 1.0, 20.0)), place);
        }
        let found = find(&world, Vec3::ZERO, Vec3::Y, Vec3::NEG_Z).unwrap();
        assert_near(found.point(found.length()).z, -785.0, 5.0);
    }
}

#[test]
fn one_facet_of_a_half_pipe_is_no_road() {
    for (turn, (radius, facets)) in turns().into_iter().zip([(5.0, 8), (20.0, 8), (12.0, 9)]) {
        let trough = sheet(64, facets, |row, column| {
            let across = Vec2::from_angle(PI * column as f32 / facets as f32) * -radius;
            let round = Quat::from_rotation_y(TAU * (row % 64) as f32 / 64.0);
            round * Vec3::new(200.0 + across.x, radius + across.y, 0.0)
        });
        let world = World::new(60.0, turn).with(trough, Vec3::ZERO);
        let found = find(&world, Vec3::X * 200.0, Vec3::Y, Vec3::NEG_Z).unwrap();
        assert_near(found.length(), TAU * 200.0, 0.02 * TAU * 200.0);
        assert_near(found.width(100.0).unwrap(), PI * radius, 0.2 * PI * radius);
    }
}

#[test]
fn takes_one_side_of_a_fork_and_goes_on_where_they_join() {
    for (turn, (left, right)) in
        turns().into_iter().zip([(-40.0, 40.0), (-15.0, 70.0), (-60.0, 0.0)])
    {
        let config = TrackConfig::default().with_closed(false).with_rails(false).with_width(14.0);
        let side = |x: f32| {
            let offsets = [0.0, 0.0, 0.0, x, x, 0.0, 0.0, 0.0].into_iter().zip(0u8..);
            points(
                &offsets
                    .map(|(x, row)| [x, 0.0, 10.0 - 100.0 * f32::from(row)])
                    .collect::<Vec<_>>(),
            )
        };
        let (world, first) = laid(World::new(60.0, turn), &config, &side(left));
        let (world, second) = laid(world, &config, &side(right));
        let found = find_from(&world, &first, 10.0);
        assert_near(found.point(found.length()).z, -685.0, 2.0);
        for &at in found.points() {
            let off = |road: &Route| road.point(road.nearest(at)).distance(at);
            assert!(off(&first).min(off(&second)) < 7.0, "{at} is off the road");
        }
        race_on(world, &found, Vec3::ZERO);
    }
}

#[test]
fn a_coarse_route_is_fitted_to_a_track_that_is_small_for_its_ship() {
    let config = TrackConfig::default().with_width(6.0);
    let (world, truth) = laid(World::new(60.0, turns()[2]), &config, &ring(15.0));
    let line = [0.0, 0.25, 0.5, 0.75].map(|share| truth.point(share * truth.length()));
    let (pose, ship) = (Pose::new(Vec3::ZERO, world.turn), RacerConfig::default());
    let route = Route::closed(&line).unwrap().placed(pose);
    let start = world.start(&ship, 0.0).pose();
    let route = route.fitted(&RouteConfig::from(&ship), start, &world.context());
    assert_follows(&route.placed(pose.inverse()), &truth, 0.5);
}

#[test]
fn smoothing_a_noisy_route_on_open_ground_does_not_shrink_it() {
    let mut random = fastrand::Rng::with_seed(4);
    for (turn, count) in turns().into_iter().zip([60u16, 150, 500]) {
        let truth = |share: f32| {
            let radius = 120.0 + 30.0 * (3.0 * TAU * share).cos();
            Quat::from_rotation_y(TAU * share) * Vec3::X * radius - Vec3::X * 150.0
        };
        let truth: Vec<Vec3> =
            (0..count).map(|at| truth(f32::from(at) / f32::from(count))).collect();
        let mut jolt = || Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 5.0;
        let line: Vec<Vec3> = truth.iter().map(|&at| at + jolt()).collect();
        let route = fitted(&World::new(60.0, turn).with_floor(), &line);
        assert_follows(&route, &Route::closed(&truth).unwrap(), 5.0);
    }
}
