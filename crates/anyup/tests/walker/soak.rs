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
    /// Where in its frame the walker's centre was after the last tick.
    last: Vec3,
    /// As near to that as it has come through no face.
    seen: Vec3,
    /// The walker may have gone round one of its edges, and has had no room since.
    is_unsure: bool,
}

impl Solid {
    fn new(body: BodyId, half: Vec3, overruns: bool) -> Self {
        Self { body, half, overruns, last: Vec3::ZERO, seen: Vec3::ZERO, is_unsure: false }
    }

    /// The axis of the face by which the straight way to a point of its own frame goes into it.
    fn entered_by(&self, to: Vec3) -> Option<usize> {
        let (from, to, half) = (self.seen.as_dvec3(), to.as_dvec3(), self.half.as_dvec3());
        let [near, far] = [-half, half].map(|face| (face - from) / (to - from));
        let (entries, exit) = (near.min(far), near.max(far).min_element().min(1.0));
        (entries.max_element().max(0.0) < exit).then(|| entries.max_position())
    }

    /// Whether a face is in the way to `to`, and ends within `reach` of where it was last seen.
    fn is_near_way_round(&self, to: Vec3, reach: f32) -> bool {
        let to_edges = self.half - self.seen.abs();
        let is_near = |face: usize| (0..3).any(|axis| axis != face && to_edges[axis] < reach);
        self.entered_by(to).is_some_and(is_near)
    }

    /// Follows a walker that has no room to the point `to`, but stays on its side of any face
    /// between them. So the walker is clear of it only when it has come back or moved aside.
    fn slide_toward(&mut self, mut to: Vec3) {
        /// In metres, so that rounding cannot put the point behind the face.
        const CLEAR: f32 = 1e-3;
        if let Some(axis) = self.entered_by(to) {
            to[axis] = (self.half[axis] + CLEAR).copysign(self.seen[axis]);
        }
        self.seen = to;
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
        let solid = Solid::new(body, half, drive.overruns);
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

/// A cell 6 m wide, crossed by four slabs that each go on through its walls, its floor or its roof.
/// They close square or at a slant, or go round, and so may leave by another way than they came.
fn mill(stage: Stage, rng: &mut Rng) -> (Stage, Vec<Solid>) {
    let (mut stage, mut solids) = (stage.with_gravity(), Vec::new());
    let middle = Vec3::new(2.5, 3.0, 2.5);
    let mut add = |at: Vec3, half: Vec3, movement: Movement| {
        let body = stage.add(Shape::cuboid(2.0 * half), Pose::at(at));
        stage.set_moving(body, None, movement);
        solids.push(Solid::new(body, half, !movement.is_still()));
    };
    let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let slab = |way: Vec3, wide: f32, thick: f32| (1.0 - way.abs()) * wide + way.abs() * thick;
    for way in sides {
        add(middle + way * 3.02, slab(way, 4.0, 0.02), Movement::default());
    }
    for _ in 0..4 {
        let way =
            rng.choice([Vec3::NEG_Y, Vec3::NEG_Y, Vec3::Y, Vec3::X, -Vec3::X, Vec3::Z]).unwrap();
        let (at, depth) = (middle - way * 4.0, 7.0 + 3.0 * rng.f32());
        let aside = random_vector(rng).reject_from(way);
        let still = Movement::default().with_shuttle_seconds(1.0 + 4.0 * rng.f32());
        let movement = match rng.u8(..3) {
            0 => still.with_shuttle(way * depth),
            1 => still.with_shuttle(way * depth + aside * 6.0),
            _ => {
                let (across, speed) = (aside.normalize(), 40.0 + 80.0 * rng.f32());
                still.with_orbit(way.cross(across) * speed).with_orbit_center(middle + across * 6.0)
            }
        };
        add(at, slab(way, 1.5 + 2.5 * rng.f32(), 0.02 + 0.8 * rng.f32().powi(2)), movement);
    }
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

type Room = fn(Stage, &mut Rng) -> (Stage, Vec<Solid>);

/// Plays half a minute, and notes what the walker did.
fn play_round(room: Room, seed: u64, seen: &mut BTreeSet<&'static str>) {
    let mut rng = Rng::with_seed(seed);
    let hz = [30.0, 60.0, 144.0][seed as usize % 3];
    let (stage, mut solids) = room(Stage::new(random_pose(&mut rng, 50.0)).at(hz), &mut rng);
    let mut play = stage.play([2.5, 0.0, 2.5], random_config(&mut rng));
    let (mut input, mut most_past) = (idle(), 0);
    for solid in &mut solids {
        let pose = play.stage.bodies.motion(solid.body).unwrap().now;
        solid.seen = pose.local_point(play.walker.motor().center());
        solid.last = solid.seen;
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
        // Where there is no room at all, it cannot be on the right side of every body. So one that
        // overruns is judged once there is room again.
        let has_no_room = crushed && capsule.radius < 0.25 * play.config.radius;
        let was_crushed = before.motor().radius() < play.config.radius;
        let mut gone_past = 0;
        for solid in &mut solids {
            let pose = play.stage.bodies.motion(solid.body).unwrap().now;
            let to = pose.local_point(capsule.start);
            // A crushed one is so close to a face that its way may bend round a near edge. It may
            // then be on either side, until it has room again.
            let travel = to.distance(std::mem::replace(&mut solid.last, to));
            solid.is_unsure |= solid.overruns && was_crushed && solid.is_near_way_round(to, travel);
            if solid.is_unsure {
                (solid.seen, solid.is_unsure) = (to, has_no_room);
            }
            let is_past = !solid.is_unsure && solid.entered_by(to).is_some();
            assert!(
                !is_past || (solid.overruns && has_no_room),
                "round {seed}, tick {tick}: to {to} in {solid:?}\n{before:?}\n{:?}",
                play.walker
            );
            solid.slide_toward(to);
            gone_past += usize::from(is_past);
        }
        most_past = most_past.max(gone_past);
        seen.extend((!has_no_room && most_past > 1).then_some("free of several"));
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

fn play_minutes(room: Room, minutes: u64) -> BTreeSet<&'static str> {
    let mut seen = BTreeSet::new();
    (0..2 * minutes).for_each(|seed| play_round(room, seed, &mut seen));
    seen
}

#[test]
fn an_hour_of_random_play_puts_it_through_no_face() {
    let all = ["climb", "crushed", "dash", "glide", "hang", "no room", "pull_up", "swim", "walk"];
    let mut seen = play_minutes(arena, 60);
    // This is no mode, and has a test of its own.
    seen.remove("free of several");
    assert_eq!(Vec::from_iter(seen), all);
}

#[test]
fn no_slab_of_several_that_go_past_it_at_once_leaves_it_on_the_wrong_side() {
    assert!(play_minutes(mill, 20).contains("free of several"));
}

#[test]
#[ignore = "the long form"]
fn a_day_of_random_play_puts_it_through_no_face() {
    play_minutes(arena, 24 * 60);
    play_minutes(mill, 24 * 60);
}
