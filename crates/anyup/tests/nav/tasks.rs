//! Going to a point, fleeing, patrolling and wandering.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::nav::{Status, Task};
use anyup::walker::WalkerConfig;

use crate::levels::two_rooms;
use crate::world::{Level, poses};

#[test]
fn goes_to_a_point_and_stops_on_it() {
    for (pose, height) in poses(2).zip([0.0, 1.0, 0.0, 2.0]) {
        let mut world = two_rooms(pose, 2.0).start(60.0);
        world.add([0.0, 0.0, 8.0], WalkerConfig::default());
        let goal = world.at([0.0, height, -8.0]);
        (0..400).for_each(|_| world.step(|_, _| Some(Task::go_to(goal))));
        assert!(
            world.position(0).distance(Vec3::new(0.0, 0.0, -8.0)) < 0.5,
            "{}",
            world.position(0)
        );
        assert_eq!(world.movers[0].agent.status(), Status::Arrived);
    }
}

#[test]
fn flees_along_an_edge_rather_than_over_it() {
    for pose in poses(3) {
        let mut world = Level::floor(pose, 30.0).start(60.0);
        world.add([13.0, 0.0, 1.0], WalkerConfig::default());
        let threat = world.at([9.0, 0.0, 0.0]);
        (0..300).for_each(|_| world.step(|_, _| Some(Task::flee(threat))));
        assert!(
            world.movers[0].walker.position().distance(threat) >= 12.0,
            "{}",
            world.position(0)
        );
        assert!(world.movers[0].walker.is_grounded());
    }
}

#[test]
fn keeps_ahead_of_a_slower_chaser_round_a_planet() {
    let mut world = Level::empty(Pose::IDENTITY).planet(Vec3::ZERO, 8.0).start(60.0);
    world.add(Vec3::Y * 8.0, WalkerConfig::default());
    world.add(Vec3::new(1.0, 1.0, 0.0).normalize() * 8.0, WalkerConfig::default().with_speed(4.0));
    for _ in 0..1200 {
        world.step(|index, movers| {
            Some(
                [Task::flee(movers[1].walker.position()), Task::chase(movers[0].walker.position())]
                    [index],
            )
        });
        assert!(world.position(0).distance(world.position(1)) > 4.0);
    }
}

#[test]
fn patrols_its_points_in_order_and_leaves_out_one_that_it_cannot_reach() {
    let mut world = two_rooms(Pose::IDENTITY, 2.0).start(60.0);
    let posts =
        [[5.0, 0.0, 5.0], [5.0, 0.0, -5.0], [60.0, 0.0, 0.0], [15.0, 0.0, 5.0]].map(Vec3::from);
    world.add([0.0, 0.0, 5.0], WalkerConfig::default());
    let mut visited = Vec::new();
    for _ in 0..1200 {
        world.step(|_, _| Some(Task::patrol(&posts)));
        visited.extend(posts.iter().position(|post| post.distance(world.position(0)) < 1.0));
    }
    visited.dedup();
    assert_eq!(visited[..7], [0, 1, 3, 0, 1, 3, 0]);
}

#[test]
fn wanders_all_round_its_home_and_never_off_the_edge() {
    for pose in poses(1) {
        let mut world = Level::floor(pose, 16.0).start(30.0);
        world.add([4.0, 0.0, 0.0], WalkerConfig::default());
        let (home, mut quarters) = (world.at([4.0, 0.0, 0.0]), [false; 4]);
        for _ in 0..3600 {
            world.step(|_, _| Some(Task::wander(home, 6.0)));
            let offset = world.position(0) - Vec3::X * 4.0;
            assert!(offset.length() < 6.5 && offset.y > -0.3, "{offset}");
            quarters[usize::from(offset.x > 1.0) * 2 + usize::from(offset.z > 1.0)] = true;
        }
        assert_eq!(quarters, [true; 4]);
    }
}

#[test]
fn a_task_that_makes_no_sense_leaves_the_walker_standing() {
    let mut world = Level::floor(Pose::IDENTITY, 16.0).start(60.0);
    world.add(Vec3::ZERO, WalkerConfig::default());
    let nowhere = [Vec3::NAN, Vec3::INFINITY];
    let tasks = [
        Task::chase(Vec3::NAN),
        Task::flee(Vec3::NAN),
        Task::wander(Vec3::NAN, 5.0),
        Task::patrol(&[]),
        Task::patrol(&nowhere),
    ];
    for task in tasks {
        (0..60).for_each(|_| world.step(|_, _| Some(task)));
        assert!(world.position(0).length() < 0.05, "{task:?}");
    }
}
