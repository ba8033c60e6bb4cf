//! Islands, bridges and doors by chance, at any size and turn.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::nav::{Status, Task};
use anyup::surface::Shape;
use anyup::walker::WalkerConfig;

use crate::world::{Level, poses, usual};

/// A chain of islands. Each is joined to the last by a bridge, unless it is cut off.
struct Archipelago {
    level: Level,
    config: WalkerConfig,
    /// A place to stand on each island, and how many breaks lie before it.
    spots: Vec<(Vec3, u32)>,
    /// The way along the whole chain is no longer than this, in metres.
    length: f32,
}

fn archipelago(pose: Pose, rng: &mut fastrand::Rng) -> Archipelago {
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    // Lengths below are for a walker of the usual size.
    let scale = 2f32.powf(between(-1.5, 1.5));
    let config = usual()
        .with_radius(0.4 * scale)
        .with_height(1.8 * scale)
        .with_step_height(0.4 * scale)
        .with_snap_distance(0.45 * scale)
        .with_jump_height(between(0.0, 1.3) * scale)
        .with_speed(between(3.0, 9.0) * scale.sqrt())
        .with_acceleration_seconds(between(0.05, 0.4))
        .with_braking_seconds(between(0.05, 0.4));
    let block = |level: Level, space: Pose, middle: [f32; 3], size: [f32; 3]| {
        let pose = Pose::new(space.point(middle.into()) * scale, space.rotation);
        level.shape(Shape::cuboid(Vec3::from(size) * scale), pose)
    };
    let (mut level, mut spots, mut length) = (Level::flat(pose), Vec::new(), 0.0);
    let (mut middle, mut heading, mut breaks) = (Vec3::ZERO, between(0.0, 6.3), 0);
    for island in 0..4 {
        let (side, space) = (between(9.0, 13.0), Pose::new(middle, Quat::from_rotation_y(heading)));
        level = block(level, space, [0.0, -0.5, 0.0], [side, 1.0, side]);
        if between(0.0, 1.0) < 0.6 {
            // A wall across the island, which overhangs both its edges, with a door in it.
            let (door, at, thick) = (between(1.1, 2.0), between(-3.0, 3.0), between(0.1, 0.8));
            for way in [-1.0, 1.0] {
                let wing = 0.5 * side + 1.0 - way * at - 0.5 * door;
                let z = at + way * 0.5 * (door + wing);
                level = block(level, space, [0.0, 1.5, z], [thick, 3.0, wing]);
            }
        }
        let x = between(1.5, 3.5).copysign(between(-1.0, 1.0));
        spots.push((space.point(Vec3::new(x, 0.0, between(-3.5, 3.5))) * scale, breaks));
        // The next bridge runs from the far half of this island to the near half of the next.
        let start = space.point(Vec3::new(3.0, 0.0, between(-2.5, 2.5)));
        heading += between(-0.6, 0.6);
        let (way, is_cut) =
            (Pose::new(start, Quat::from_rotation_y(heading)), between(0.0, 1.0) < 0.2);
        let span = if is_cut { 30.0 } else { between(10.0, 16.0) };
        if !is_cut && island < 3 {
            level = block(level, way, [0.5 * span, -0.3, 0.0], [span, 0.6, between(1.0, 2.5)]);
        }
        middle = way.point(Vec3::new(span + 3.0, 0.0, between(-2.5, 2.5)));
        (breaks, length) = (breaks + u32::from(is_cut), length + (span + 16.0) * scale);
    }
    Archipelago { level, config, spots, length }
}

fn play(seed: u64, pose: Pose) -> Result<(), String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let Archipelago { level, config, spots, length } = archipelago(pose, &mut rng);
    let mut world = level.live([30.0, 60.0, 120.0][rng.usize(..3)]);
    // Each goes to the spot of another, so they meet on the bridges and in the doors.
    let shift = rng.usize(1..4);
    let (solid, goal) = (rng.bool(), |index: usize| spots[(index + shift) % 4]);
    spots.iter().for_each(|&(feet, _)| _ = world.add(feet, config.with_solid(solid)));
    let expected = |index: usize| match spots[index].1 == goal(index).1 {
        true => Status::Arrived,
        false => Status::Unreachable,
    };
    // One that has arrived may be nudged on, and one that is cut off may stand on another's goal.
    let mut is_done = [false; 4];
    while is_done != [true; 4] {
        let reach = 4.0 * config.radius;
        world.step(|index, _| Some(Task::go_to(pose.point(goal(index).0)).with_distance(reach)));
        for (index, is_done) in is_done.iter_mut().enumerate() {
            let (at, agent, seconds) =
                (world.position(index), world.movers[index].agent, world.seconds());
            *is_done |= agent.status() == expected(index);
            let is_late = !*is_done && seconds > 20.0 + 2.0 * length / config.speed;
            if at.y < -config.height || is_late {
                let (hz, to) = (world.hz, goal(index).0);
                return Err(format!(
                    "seed {seed}: {index} is at {at} after {seconds} s at {hz} Hz, bound for {to}, \
                    solid {solid}, radius {}: {agent:?}",
                    config.radius
                ));
            }
        }
    }
    Ok(())
}

#[test]
fn nobody_falls_and_everyone_that_can_arrive_does() {
    let count = std::env::var("ANYUP_SEEDS").map_or(16, |count| count.parse().unwrap());
    let plays = (0..count).zip(poses(count)).map(|(seed, pose)| play(seed, pose));
    let failures: Vec<_> = plays.filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{} of {count}:\n{}", failures.len(), failures.join("\n"));
}
