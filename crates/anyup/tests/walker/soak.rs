//! Random play with every move, among bodies that close on the walker.
//!
//! The judge knows only boxes and their poses. It uses no query of the library.

use std::collections::BTreeSet;

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::surface::{BodyId, Shape, Surface, Terrain};
use anyup::walker::{Up, WalkerConfig, WalkerInput};
use fastrand::Rng;

use crate::stage::*;

/// A solid box, by its half sizes.
#[derive(Debug)]
struct Solid {
    body: BodyId,
    half: Vec3,
    /// It goes on past what it closes on.
    overruns: bool,
    /// Where in its frame the walker's centre was last judged.
    seen: Vec3,
}

impl Solid {
    /// Whether the straight way between two points of its own frame goes into it.
    fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to, half) = (from.as_dvec3(), to.as_dvec3(), self.half.as_dvec3());
        let [near, far] = [-half, half].map(|face| (face - from) / (to - from));
        near.min(far).max_element().max(0.0) < near.max(far).min_element().min(1.0)
    }
}

/// How a box moves.
#[derive(Clone, Copy, Default)]
struct Drive {
    movement: Movement,
    overruns: bool,
}

/// A closed room of thin walls, 12 m wide and 6 m high, with a piston on a wall, a press on the
/// floor, a lift on the roof, and two jaws. Each closes to a few centimetres, or goes on by metres.
fn arena(stage: Stage, rng: &mut Rng) -> (Stage, Vec<Solid>) {
    let (mut stage, mut solids) = (stage.with_gravity(), Vec::new());
    let plain = Terrain::default();
    let mut add = |at: [f32; 3], half: [f32; 3], tilt: Vec3, terrain: Terrain, drive: Drive| {
        let (half, pose) = (Vec3::from(half), Pose::new(at.into(), Quat::from_scaled_axis(tilt)));
        let body = stage.add(Shape::cuboid(2.0 * half), pose);
        stage.mark(body, terrain);
        stage.set_moving(body, None, drive.movement);
        let solid = Solid { body, half, overruns: drive.overruns, seen: Vec3::ZERO };
        solids.extend((!terrain.water && !terrain.one_way).then_some(solid));
    };
    let (level, still) = (Vec3::ZERO, Drive::default());
    let mut closing = |way: Vec3, room: f32| {
        let (overruns, share) = (rng.bool(), rng.f32().powi(2));
        let past = if overruns { 2.7 * (1.0 - share) } else { -0.03 - 0.5 * share };
        let movement = Movement::default().with_shuttle(way * (room + past));
        Drive { movement: movement.with_shuttle_seconds(0.3 + 3.0 * rng.f32()), overruns }
    };
    for side in [-1.0, 1.0] {
        add([0.0, 3.0 + 3.02 * side, 0.0], [7.0, 0.02, 7.0], level, plain, still);
        add([6.02 * side, 3.0, 0.0], [0.02, 4.0, 7.0], level, plain.with_climb(side > 0.0), still);
        add([0.0, 3.0, 6.02 * side], [7.0, 4.0, 0.02], level, plain, still);
    }
    add([-3.0, 1.5, -4.5], [0.05, 1.5, 1.5], level, plain, closing(Vec3::NEG_X, 2.95));
    add([0.0, 3.0, -4.5], [1.5, 0.05, 1.5], level, plain, closing(Vec3::NEG_Y, 2.95));
    add([4.5, 0.06, -4.5], [1.5, 0.02, 1.5], level, plain, closing(Vec3::Y, 5.92));
    let jaw = closing(Vec3::X, 1.4);
    let other_jaw = Drive { movement: jaw.movement.with_shuttle(-jaw.movement.shuttle), ..jaw };
    let bar = Drive { movement: Movement::default().with_spin(Vec3::Y * 200.0), ..still };
    add([-1.5, 1.2, 4.5], [0.08, 1.2, 1.5], level, plain, jaw);
    add([1.5, 1.2, 4.5], [0.08, 1.2, 1.5], level, plain.with_climb(true), other_jaw);
    add([0.0, 1.0, 0.0], [2.2, 0.5, 0.05], level, plain, bar);
    add([-4.5, 1.1, 4.5], [1.5, 1.1, 1.5], level, plain, still);
    add([-4.5, 0.3, 1.5], [1.5, 0.1, 1.2], Vec3::X * -0.3, plain.with_traction(0.1), still);
    add([-4.5, 0.1, -1.5], [1.5, 0.1, 1.0], level, plain.with_conveyor(Vec3::NEG_Z * 4.0), still);
    add([3.2, 0.05, 0.0], [0.5, 0.05, 0.5], level, plain.with_spring(9.0), still);
    add([3.5, 2.5, -1.0], [2.0, 0.2, 1.5], level, plain.with_one_way(true), still);
    add([4.0, 1.25, 4.0], [2.0, 1.25, 2.0], level, plain.with_water(true), still);
    (stage, solids)
}

fn random_config(rng: &mut Rng) -> WalkerConfig {
    let hero = WalkerConfig::platformer()
        .with_ledge_grab(true)
        .with_climb_speed(Some(3.0))
        .with_glide_speed(Some(1.5))
        .with_swim_speed(Some(3.0));
    match rng.u8(..8) {
        0 => hero.with_up(Up::Surface),
        1 => hero.with_size(0.15, 0.6),
        2 => hero.with_ring(Some(random_vector(rng).with_y(0.0))),
        _ => hero,
    }
}

fn random_input(rng: &mut Rng) -> WalkerInput {
    let tilt = if rng.u8(..4) == 0 { Vec3::ZERO } else { 1.5 * random_vector(rng) };
    let input = idle().with_forward(tilt.x).with_right(tilt.y);
    input.with_jump(rng.u8(..3) == 0).with_crouch(rng.u8(..8) == 0).with_dash(rng.u8(..8) == 0)
}

/// Plays half a minute, and notes what the walker did.
fn play_round(seed: u64, seen: &mut BTreeSet<&'static str>) {
    let mut rng = Rng::with_seed(seed);
    let hz = [30.0, 60.0, 144.0][seed as usize % 3];
    let (stage, mut solids) = arena(Stage::new(random_pose(&mut rng, 50.0)).at(hz), &mut rng);
    let mut play = stage.play([2.5, 0.0, 2.5], random_config(&mut rng));
    let mut input = idle();
    for solid in &mut solids {
        let pose = play.stage.bodies.motion(solid.body).unwrap().now;
        solid.seen = pose.local_point(play.walker.motor().center());
    }
    for tick in 0..30 * hz as u32 {
        if rng.f32() < 2.0 / hz {
            input = random_input(&mut rng);
        }
        if rng.f32() < 0.2 / hz {
            play.walker.add_velocity(8.0 * random_vector(&mut rng));
        }
        let before = play.walker;
        let crushed = play.tick(input).events.crushed;
        let capsule = play.walker.capsule(&play.config);
        // Where there is no room at all, it cannot be on the right side of both bodies. So one
        // that overruns is judged from where the walker was before, once there is room again.
        let has_no_room = crushed && capsule.radius < 0.25 * play.config.radius;
        for solid in solids.iter_mut().filter(|solid| !(solid.overruns && has_no_room)) {
            let to = play.stage.bodies.motion(solid.body).unwrap().now.local_point(capsule.start);
            let from = std::mem::replace(&mut solid.seen, to);
            assert!(
                !solid.is_crossed(from, to),
                "round {seed}, tick {tick}: from {from} to {to} in {solid:?}\n{before:?}\n{:?}",
                play.walker
            );
        }
        #[cfg(feature = "serde")]
        if tick % 97 == 0 {
            let mut loaded = crate::saves::saved_and_loaded(&before);
            loaded.step(&play.config, input, &play.stage.context(), &mut play.scratch);
            assert_eq!(loaded, play.walker, "round {seed}, tick {tick}: a save plays on otherwise");
        }
        seen.extend(has_no_room.then_some("no room"));
        seen.extend([play.walker.mode().name()].into_iter().chain(crushed.then_some("crushed")));
    }
}

fn play_minutes(minutes: u64) {
    let mut seen = BTreeSet::new();
    (0..2 * minutes).for_each(|seed| play_round(seed, &mut seen));
    let all = ["climb", "crushed", "dash", "glide", "hang", "no room", "pull_up", "swim", "walk"];
    assert_eq!(Vec::from_iter(seen), all);
}

#[test]
fn an_hour_of_random_play_puts_it_through_no_face() {
    play_minutes(60);
}

#[test]
#[ignore = "the long form"]
fn a_day_of_random_play_puts_it_through_no_face() {
    play_minutes(24 * 60);
}
