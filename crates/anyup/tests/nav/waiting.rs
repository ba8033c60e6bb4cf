//! What an agent does while a long search goes on, and that nothing keeps one from ending.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::shapes::Point;
use anyup::gravity::{Field, FieldConfig, FieldId};
use anyup::nav::{Navigator, Status, Task};
use anyup::surface::{Body, BodyId, Shape};

use crate::levels::two_rooms;
use crate::world::{Level, World, poses, usual};

/// With a tenth of the usual work in each tick, a small level makes for a long search.
fn slow(level: Level) -> World {
    let mut world = level.live(60.0);
    world.navigator = Navigator::default().with_budget(0.1);
    world
}

#[test]
fn sets_off_round_a_corner_long_before_it_knows_the_whole_way() {
    for pose in poses(2) {
        // A screen hides all from it. The goal is behind a long wall, whose end is 58 m aside.
        let level = Level::floor(pose, 120.0).block([-1.5, 0.0, 11.0], [1.5, 3.0, 11.4]);
        let mut world = slow(level.block([-61.0, 0.0, -0.2], [58.0, 3.0, 0.2]));
        let goal = world.at([0.0, 0.0, -20.0]);
        world.add([0.0, 0.0, 12.0], usual());
        while world.position(0).z > 2.0 {
            assert!(world.seconds() < 6.0, "still at {}", world.position(0));
            world.step(|_, _| Some(Task::go_to(goal)));
        }
        assert!(world.position(0).x.abs() < 5.0, "it knew the way, so this shows nothing");
        assert_eq!(world.movers[0].agent.status(), Status::Moving);
    }
}

#[test]
fn takes_no_drop_toward_its_goal_before_it_knows_that_that_leads_there() {
    for pose in poses(2) {
        // Two terraces 4 m over a yard with no way up, joined by a gallery 20 m aside.
        let level = Level::floor(pose, 30.0).block([-14.0, 0.0, -3.0], [-6.0, 4.0, 23.0]);
        let level = level.block([6.0, 0.0, -3.0], [14.0, 4.0, 23.0]);
        let level = level.block([-6.0, 0.0, 20.0], [6.0, 4.0, 23.0]);
        slow(level).send(usual(), [-10.0, 4.0, 0.0], [8.0, 4.0, 0.0], 40.0);
    }
}

/// Ways in which a level changes on every tick, round a point that the search has to cross.
const CHANGES: [fn(&mut Level, i32); 5] = [
    // A crate that comes and goes.
    |level, tick| match tick % 2 {
        0 => put_crate(level, 0, 0.0),
        _ => _ = level.bodies.remove(BodyId(100)),
    },
    // One that is put down in a new place each time.
    |level, tick| put_crate(level, 0, 0.01 * (tick % 50) as f32),
    // A new one on each tick, which lasts for a third of a second.
    |level, tick| {
        put_crate(level, 20 + tick as u64, 0.02 * (tick % 20) as f32);
        level.bodies.remove(BodyId(100 + tick as u64));
    },
    // Gravity that throbs everywhere.
    |level, tick| {
        let (id, field) = level.fields.iter().next().unwrap();
        let mut field = field.clone();
        field.config.strength = [8.0, 12.0][tick as usize % 2];
        level.fields.insert(id, field);
    },
    // A small well whose range throbs.
    |level, tick| {
        let config = FieldConfig::default().with_range(Some(0.5 + 0.1 * (tick % 5) as f32));
        let pose = level.pose.pose(Pose::at(Vec3::new(-4.0, 2.5, 5.0)));
        level.fields.insert(FieldId(100), Field::new(Point, pose, config.with_priority(1)));
    },
];

fn put_crate(level: &mut Level, number: u64, shift: f32) {
    let pose = level.pose.pose(Pose::at(Vec3::new(shift - 4.0, 0.5, 5.0)));
    level.bodies.insert(BodyId(100 + number), Body::new(Shape::cuboid(Vec3::ONE), pose));
}

fn chase_through(change: fn(&mut Level, i32), world: &mut World) {
    change(&mut world.level, world.tick);
    world.chase();
}

fn two_rooms_with_a_chase(pose: Pose) -> World {
    let mut world = slow(two_rooms(pose, 2.0));
    world.add([-8.0, 0.0, -4.0], usual());
    world.add([-8.0, 0.0, 4.0], usual());
    world
}

#[test]
fn a_change_on_every_tick_starves_no_search() {
    for (kind, (pose, change)) in poses(3).zip(CHANGES).enumerate() {
        let mut world = two_rooms_with_a_chase(pose);
        while world.movers[1].agent.status() != Status::Arrived {
            // The way is 37 m long.
            assert!(world.seconds() < 25.0, "at {} with change {kind}", world.position(1));
            chase_through(change, &mut world);
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_save_amid_such_changes_plays_on_to_the_same_bits() {
    for (saved_at, change) in [5, 30, 90, 150, 240].into_iter().zip(CHANGES) {
        let mut world = two_rooms_with_a_chase(Pose::IDENTITY);
        (0..saved_at).for_each(|_| chase_through(change, &mut world));
        let (mut loaded, text) =
            (world.clone(), serde_json::to_string(&world.navigator.progress()));
        loaded.navigator = Navigator::default().with_budget(0.1);
        loaded.navigator.restore(&serde_json::from_str(&text.unwrap()).unwrap());
        for world in [&mut world, &mut loaded] {
            (0..270).for_each(|_| chase_through(change, world));
        }
        assert_eq!(loaded.movers, world.movers);
        assert!(loaded.navigator.progress() == world.navigator.progress());
    }
}
