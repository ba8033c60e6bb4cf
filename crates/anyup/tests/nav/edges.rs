//! An agent leaves the ground only by a leap that it can make, and its status is true.

use anyup::frame::Pose;
use anyup::glam::{Vec2, Vec3};
use anyup::nav::{Status, Task};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::WalkerConfig;

use crate::levels::two_rooms;
use crate::world::{Level, World, poses, usual};

#[track_caller]
fn assert_nobody_fell(world: &World) {
    for mover in 0..world.movers.len() {
        let (at, seconds, agent) =
            (world.position(mover), world.seconds(), world.movers[mover].agent);
        assert!(
            at.y > -1.5,
            "{mover} is at {at} after {seconds} s in {:?}: {agent:?}",
            world.level.pose
        );
    }
}

#[test]
fn a_chaser_does_not_cut_the_corner_of_a_bridge() {
    let slithery = usual().with_acceleration_seconds(1.0).with_braking_seconds(1.0);
    let builds = [
        (usual(), 60.0),
        (usual().with_speed(14.0), 30.0),
        (slithery, 60.0),
        (WalkerConfig::heavy(), 60.0),
        (usual(), 144.0),
    ];
    for (pose, (config, hz)) in poses(3).zip(builds) {
        let level = Level::flat(pose).block([-18.0, -1.0, -7.0], [-4.0, 0.0, 7.0]);
        let level = level.block([4.0, -1.0, -7.0], [18.0, 0.0, 7.0]);
        let mut world = level.block([-4.0, -1.0, -1.25], [4.0, 0.0, 1.25]).live(hz);
        world.add([-9.0, 0.0, 3.0], usual());
        world.add([-12.0, 0.0, -2.0], config);
        let (posts, mut sides) =
            ([world.at([-7.0, 0.0, 5.0]), world.at([7.0, 0.0, 5.0])], Vec::new());
        while world.seconds() < 30.0 {
            world.step(|index, movers| {
                Some([Task::patrol(&posts), Task::chase(movers[0].walker.position())][index])
            });
            assert_nobody_fell(&world);
            sides.extend(Some(world.position(0).x).filter(|x| x.abs() > 5.0).map(f32::signum));
        }
        sides.dedup();
        assert!(sides.len() > 4, "the fox crossed only {} times", sides.len() - 1);
    }
}

#[test]
fn a_crowd_that_is_sent_up_a_crag_stops_at_its_foot() {
    let lathe = |outline: &[[f32; 2]]| {
        let outline: Vec<_> = outline.iter().copied().map(Vec2::from).collect();
        Shape::mesh(TriMesh::lathe(&outline, 48))
    };
    let rim = [
        [11.0, -8.0],
        [10.0, -2.0],
        [9.73, -1.0],
        [9.41, -0.59],
        [9.0, -0.27],
        [8.0, 0.0],
        [0.0, 0.0],
    ];
    for (pose, solid) in poses(2).zip([false, true, false, true]) {
        let level = Level::flat(pose).shape(lathe(&rim), Pose::IDENTITY);
        let crag = lathe(&[[5.0, -8.0], [3.0, 8.0], [0.0, 8.0]]);
        let mut world = level.shape(crag, Pose::at(Vec3::X * 9.0)).live(60.0);
        for place in 0..12 {
            world.add(
                [-4.0 + (place % 2) as f32, 0.0, 0.5 * place as f32 - 3.0],
                usual().with_solid(solid),
            );
        }
        let top = world.at([11.0, 8.0, -1.0]);
        for _ in 0..600 {
            world.step(|_, _| Some(Task::go_to(top)));
            assert_nobody_fell(&world);
        }
        for mover in 0..12 {
            assert_eq!(world.movers[mover].agent.status(), Status::Unreachable);
            assert!(world.position(mover).x > 2.0, "{}", world.position(mover));
        }
    }
}

#[test]
fn a_crowd_at_a_brink_does_not_push_its_first_over() {
    for pose in poses(2) {
        let mut world =
            Level::floor(pose, 20.0).block([25.0, -1.0, -2.0], [29.0, 0.0, 2.0]).live(60.0);
        for place in 0..20 {
            world.add(
                [-8.0 + (place / 4) as f32 * 1.5, 0.0, (place % 4) as f32 * 1.5 - 2.0],
                usual(),
            );
        }
        let beyond = world.at([27.0, 0.0, 0.0]);
        for _ in 0..720 {
            world.step(|_, _| Some(Task::go_to(beyond)));
            assert_nobody_fell(&world);
        }
    }
}

#[test]
fn a_chaser_does_not_follow_its_quarry_over_an_edge() {
    for pose in poses(2) {
        let mut world = Level::floor(pose, 20.0).live(60.0);
        world.add([-4.0, 0.0, 1.0], usual());
        while world.seconds() < 6.0 {
            let quarry = world.at([world.seconds() * 6.0, 0.0, world.seconds() * 2.0]);
            world.step(|_, _| Some(Task::chase(quarry)));
        }
        assert!(world.position(0).x > 8.0 && world.movers[0].flights == 0, "{}", world.position(0));
    }
}

#[test]
fn one_that_falls_has_not_arrived() {
    for pose in poses(1) {
        let (point, threat) = (pose.point(Vec3::new(20.0, -9.0, 0.0)), pose.point(Vec3::X * 19.0));
        for task in
            [Task::chase(point), Task::go_to(point), Task::flee(threat), Task::wander(point, 5.0)]
        {
            let mut world = Level::floor(pose, 10.0).live(60.0);
            world.add(Vec3::X * 20.0, usual());
            for _ in 0..150 {
                world.step(|_, _| Some(task));
                assert_ne!(world.movers[0].agent.status(), Status::Arrived);
            }
            assert_eq!(world.movers[0].agent.status(), Status::Falling);
        }
    }
}

#[test]
fn a_goal_behind_a_wall_is_not_reached_until_it_has_gone_round() {
    for (pose, door) in poses(2).zip([2.0, 0.1, 0.1, 2.0]) {
        let mut world = two_rooms(pose, door).live(60.0);
        world.add([0.0, 0.0, -0.7], usual());
        world.add([0.0, 0.0, 0.7], usual());
        for _ in 0..480 {
            world.chase();
            assert!(world.movers[1].agent.status() != Status::Arrived || world.position(1).z < 0.0);
        }
        let expected = if door > 1.0 { Status::Arrived } else { Status::Unreachable };
        assert_eq!(world.movers[1].agent.status(), expected);
    }
}

#[test]
fn a_chaser_stops_at_a_distance_that_suits_both_sizes() {
    for (pose, (own, other)) in poses(2).zip([(3.0, 0.4), (0.4, 3.0), (0.05, 0.05), (2.0, 2.0)]) {
        let build = |radius: f32| usual().with_radius(radius).with_height(4.0 * radius);
        let mut world = Level::floor(pose, 400.0).live(60.0);
        world.add(Vec3::ZERO, build(other));
        world.add(Vec3::Z * 15.0, build(own));
        let task = Task::chase(world.at(Vec3::ZERO)).with_target_radius(other);
        (0..240).for_each(|_| world.step(|index, _| (index == 1).then_some(task)));
        let touching = own + other;
        assert_eq!(world.movers[1].agent.status(), Status::Arrived);
        assert!(world.position(0).length() < 0.01, "it shoved its quarry to {}", world.position(0));
        assert!(world.position(1).length() < touching + 3.0 * own.min(other));
    }
}
