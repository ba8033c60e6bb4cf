//! Real walkers and racers in the grass.

use anyup::frame::{Frame, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::grass::{GrassConfig, Lawn};
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::surface::{Bodies, Body, Shape};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};

use crate::stage::*;

fn inward(point: Vec3) -> Vec3 {
    point.normalize() * -9.81
}

fn ball(radius: f32) -> Bodies {
    let mut bodies = Bodies::default();
    bodies.add(Body::new(Shape::sphere(radius), Pose::IDENTITY));
    bodies
}

/// A walker that starts on the pole.
struct Stroll {
    bodies: Bodies,
    walker: Walker,
    lawn: Lawn,
}

impl Stroll {
    fn new() -> Self {
        let bodies = ball(RADIUS);
        let context = Context::new(&bodies, &inward, DT);
        let walker = Walker::new(POLE, Vec3::X, &WalkerConfig::default(), &context);
        Self { bodies, walker, lawn: planet(GrassConfig::default()) }
    }

    fn step(&mut self, input: WalkerInput) {
        let (config, before) = (WalkerConfig::default(), self.walker);
        let context = Context::new(&self.bodies, &inward, DT);
        self.walker.step(&config, input, &context, &mut Scratch::default());
        tick(&mut self.lawn, &[self.walker.bender(&config, &before, DT)]);
    }

    fn largest_tilt_beyond_reach(&self) -> f32 {
        let beyond = self.lawn.blades().filter(|blade| blade.root.distance(POLE) > 1.01);
        beyond.map(tilt).fold(0.0, f32::max)
    }
}

#[test]
fn a_walker_parts_the_grass_and_leaves_a_trail() {
    let mut stroll = Stroll::new();
    (0..10).for_each(|_| stroll.step(WalkerInput::default()));
    assert!(largest_tilt(&stroll.lawn) > 44.0);
    assert_eq!(stroll.largest_tilt_beyond_reach(), 0.0);
    (0..60).for_each(|_| stroll.step(WalkerInput::default().with_forward(1.0)));
    assert!((1..5).all(|x| tilt(stroll.lawn.nearest(ground(x as f32, 0.0), 0.3).unwrap()) > 5.0));
    assert_eq!(stroll.lawn.rustles(POLE, 20.0).count(), 1);
}

#[test]
fn a_jump_lets_the_grass_rise_and_its_landing_sends_a_ring() {
    let mut stroll = Stroll::new();
    let jump = WalkerInput::default().with_jump(true);
    stroll.step(WalkerInput::default());
    (0..40).for_each(|_| stroll.step(jump));
    assert!(!stroll.walker.is_grounded() && largest_tilt(&stroll.lawn) < 18.0);
    assert_eq!(stroll.largest_tilt_beyond_reach(), 0.0);
    while !stroll.walker.is_grounded() {
        stroll.step(jump);
    }
    (0..15).for_each(|_| stroll.step(jump));
    assert!(stroll.largest_tilt_beyond_reach() > 20.0);
}

#[test]
fn a_teleport_leaves_no_wake() {
    let Stroll { bodies, walker: before, mut lawn } = Stroll::new();
    let (config, mut walker) = (WalkerConfig::default(), before);
    walker.teleport(ground(4.0, 0.0), Vec3::X, &config, &Context::new(&bodies, &inward, DT));
    tick(&mut lawn, &[walker.bender(&config, &before, DT)]);
    assert!(largest_tilt(&lawn) > 40.0);
    assert!(lawn.blades().all(|it| it.root.distance(walker.position()) < 1.01 || tilt(it) == 0.0));
}

#[test]
fn a_racer_at_240_metres_a_second_leaves_an_unbroken_wake_round_a_ball() {
    let (bodies, config) = (ball(30.0), RacerConfig::default().with_top_speed(240.0));
    let grass = GrassConfig::default().with_density(10.0).with_height(0.3);
    let mut lawn = Lawn::sow(&Shape::sphere(30.0), Pose::IDENTITY, &grass).unwrap();
    let context = Context::new(&bodies, &inward, DT);
    let start = Racer::new(Vec3::NEG_Y * 31.0, Frame::new(Vec3::NEG_Y, Vec3::X), &config, &context);
    let mut racer = start.with_speed(240.0);
    for _ in 0..55 {
        let (before, input) = (racer, RacerInput::default().with_throttle(1.0));
        racer.step(&config, input, &context, &mut Scratch::default());
        tick(&mut lawn, &[racer.bender(&config, &before, DT)]);
    }
    assert!(lawn.blades().filter(|blade| blade.root.z.abs() < 0.4).all(|blade| tilt(blade) > 5.0));
    assert!(
        lawn.blades().filter(|blade| blade.root.z.abs() > 1.01).all(|blade| tilt(blade) == 0.0)
    );
}

#[test]
fn a_walker_of_any_size_parts_short_grass_both_up_and_down_a_slope() {
    let cases = [
        (35.0, 0.06, 0.4),
        (44.0, 0.1, 0.4),
        (35.0, 0.3, 2.0),
        (40.0, 0.5, 3.0),
        (35.0, 0.05, 0.05),
    ];
    for (world, (slope, height, radius)) in
        orientations(2).flat_map(|it| cases.map(|case| (it, case)))
    {
        let (reach, gravity) = (f32::max(radius / 0.4, 1.0), world.vector(Vec3::NEG_Y * 9.81));
        let pose = world.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_x(f32::to_radians(slope))));
        let (hill, mut bodies) = (field(4.0 * reach), Bodies::default());
        bodies.add(Body::new(hill.clone(), pose));
        let context = Context::new(&bodies, &gravity, DT);
        let config =
            WalkerConfig::default().with_size(radius, 4.0 * radius).with_grass_reach(reach);
        let (feet, mut scratch) = (world.point(Vec3::Y * 0.5 * radius), Scratch::default());
        let mut walker = Walker::new(feet, world.vector(Vec3::X), &config, &context);
        for _ in 0..60 {
            walker.step(&config, WalkerInput::default(), &context, &mut scratch);
        }
        let grass =
            GrassConfig::default().with_density(100.0 / (reach * reach)).with_height(height);
        let mut lawn = Lawn::sow(&hill, pose, &grass).unwrap();
        tick(&mut lawn, &[walker.bender(&config, &walker, DT)]);
        let out = |root: Vec3| world.local_vector(root - walker.position()).with_y(0.0).length();
        let ring = lawn.blades().filter(|it| (0.3..0.6).contains(&(out(it.root) / reach)));
        let least = ring.map(tilt).reduce(f32::min).unwrap();
        assert!(least > 12.0, "{least}° at a radius of {radius} m in {height} m of grass");
    }
}
