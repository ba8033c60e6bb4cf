//! A navigator looks only at the bodies that change, and misses none of those.

use std::cell::RefCell;

use anyup::frame::{Motion, Pose};
use anyup::glam::Vec3;
use anyup::nav::{Navigator, Task};
use anyup::surface::{Bodies, Body, BodyId, Layers, Shape, Terrain};
use fastrand::Rng;

use crate::world::{Level, World, usual};

#[test]
fn idle_bodies_are_not_looked_at() {
    let Level { mut bodies, fields, .. } = Level::floor(Pose::IDENTITY, 20.0);
    let ball = |x: f32| Body::new(Shape::sphere(1.0), Pose::at(Vec3::X * x));
    (0..500).for_each(|index| _ = bodies.add(ball(20.0 + 3.0 * index as f32)));
    let mut navigator = Navigator::default();
    let mut looked_at = |bodies: &Bodies| {
        let asked = RefCell::new(Vec::new());
        let counts = |id, _: &Body| {
            asked.borrow_mut().push(id);
            true
        };
        navigator.update_with(bodies, counts, &fields, 1.0);
        asked.into_inner()
    };
    assert!(looked_at(&bodies).len() > 500);
    assert_eq!(looked_at(&bodies), []);
    let added = bodies.add(ball(-20.0));
    assert_eq!(looked_at(&bodies), [added]);
    let [from, to] = [-20.0, -21.0].map(|x| Pose::at(Vec3::X * x));
    bodies.set_motion(added, Motion::new(from, to));
    assert_eq!(looked_at(&bodies), [added]);
    bodies.set_motion(added, Motion::still(to));
    // It counts as moving for 4 s more.
    (0..4).for_each(|_| assert_eq!(looked_at(&bodies), [added]));
    assert_eq!(looked_at(&bodies), []);
}

/// Adds, removes, alters, starts or stops a crate. Those that move all go the same way.
fn edit(bodies: &mut Bodies, rng: &mut Rng) {
    let id = BodyId(rng.u64(1..12));
    let place = Pose::at(Vec3::new(rng.f32() * 16.0 - 8.0, 0.75, rng.f32() * 16.0 - 8.0));
    match (rng.u8(..6), bodies.get(id).cloned()) {
        (0, _) => _ = bodies.remove(id),
        (1, Some(body)) => bodies.insert(id, body.with_layers(Layers(rng.u32(1..3)))),
        (2, Some(body)) => {
            bodies.insert(id, body.with_terrain(Terrain::default().with_traction(0.5 + rng.f32())));
        }
        (3, Some(Body { motion: Motion { now, .. }, .. })) => {
            let before = Pose::at(now.position - Vec3::X * 0.01);
            bodies.set_motion(id, Motion::new(before, now));
        }
        (4, Some(body)) => bodies.set_motion(id, Motion::still(body.motion.now)),
        _ => bodies.insert(id, Body::new(Shape::cuboid(Vec3::new(2.0, 1.5, 1.0)), place)),
    }
}

fn tick(world: &mut World, seed: u64) {
    let (bodies, mut rng) = (&mut world.level.bodies, Rng::with_seed(seed));
    let moving = bodies.iter().filter(|(_, body)| !body.motion.is_still());
    for (id, now) in Vec::from_iter(moving.map(|(id, body)| (id, body.motion.now))) {
        bodies.set_motion(id, Motion::new(now, Pose::at(now.position + Vec3::X * 0.01)));
    }
    // Now and then there are more edits in one tick than the bodies keep a list of.
    let edits = if world.tick % 150 == 70 { 120 } else { u8::from(rng.u8(..5) == 0) };
    (0..edits).for_each(|_| edit(bodies, &mut rng));
    let posts = [Vec3::splat(9.0).with_y(0.0), Vec3::splat(-9.0).with_y(0.0)];
    let post = posts[world.tick as usize / 100 % 2];
    world.step(|_, _| Some(Task::go_to(post)));
}

#[test]
fn random_edits_give_what_a_look_at_every_body_gives_also_after_a_rollback() {
    for seed in 0..3 {
        let start = || {
            let mut world = Level::floor(Pose::IDENTITY, 24.0).live(20.0);
            world.add([-9.0, 0.0, -9.0], usual());
            world
        };
        let (mut quick, mut thorough) = (start(), start());
        for number in 0..300 {
            if number % 40 == 30 {
                // It plays another future, and is then put back by edits, as a world is.
                let saved = (quick.level.bodies.clone(), quick.movers.clone(), quick.tick);
                let progress = quick.navigator.progress();
                (0..12).for_each(|ahead| tick(&mut quick, 99_000 + number + ahead));
                for id in (1..12).map(BodyId) {
                    match saved.0.get(id) {
                        Some(body) => quick.level.bodies.insert(id, body.clone()),
                        None => _ = quick.level.bodies.remove(id),
                    }
                }
                (quick.movers, quick.tick) = (saved.1, saved.2);
                quick.navigator.restore(&progress);
            }
            // A copy of the bodies has no history, and a new navigator knows none of them.
            thorough.level.bodies = thorough.level.bodies.clone();
            if number % 25 == 0 {
                let progress = std::mem::take(&mut thorough.navigator).progress();
                thorough.navigator.restore(&progress);
            }
            [&mut quick, &mut thorough].into_iter().for_each(|it| tick(it, seed * 1000 + number));
            assert_eq!(quick.movers, thorough.movers, "seed {seed}, tick {number}");
            assert!(
                quick.navigator.progress() == thorough.navigator.progress(),
                "{seed}, {number}"
            );
        }
    }
}
