//! Solid movers.

use anyup::Scratch;
use anyup::crowd::{Crowd, Solid};
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::surface::Layers;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};

use crate::stage::*;

/// Many walkers on a stage.
pub(crate) struct Herd {
    stage: Stage,
    walkers: Vec<(Walker, WalkerConfig)>,
    solids: Vec<Solid>,
    crowd: Crowd,
    scratch: Scratch,
}

impl Herd {
    pub(crate) fn new(
        stage: Stage,
        starts: impl IntoIterator<Item = ([f32; 3], WalkerConfig)>,
    ) -> Self {
        let walkers = starts
            .into_iter()
            .map(|(feet, config)| (stage.walker(feet, &config), config))
            .collect();
        Self {
            stage,
            walkers,
            solids: Vec::new(),
            crowd: Crowd::default(),
            scratch: Scratch::default(),
        }
    }

    /// Steps each with the input for its index and its feet, then parts them.
    pub(crate) fn tick(&mut self, input: impl Fn(usize, Vec3) -> WalkerInput) {
        self.stage.advance();
        let (context, pose) = (self.stage.context(), self.stage.pose);
        self.solids.clear();
        for (index, (walker, config)) in self.walkers.iter_mut().enumerate() {
            let input = input(index, pose.local_point(walker.position()));
            walker.step(
                config,
                input.with_toward(pose.vector(input.toward)),
                &context,
                &mut self.scratch,
            );
            self.solids.extend(walker.solid(config));
        }
        self.crowd.part(&mut self.solids, &context, &mut self.scratch);
        let solid_walkers = self.walkers.iter_mut().filter(|(_, config)| config.solid);
        for ((walker, config), solid) in solid_walkers.zip(&self.solids) {
            walker.parted(config, solid, &context, &mut self.scratch);
        }
    }

    /// Holds an input for each for a while.
    fn hold<const N: usize>(&mut self, seconds: f32, inputs: [WalkerInput; N]) {
        (0..(seconds * self.stage.hz).round() as u32)
            .for_each(|_| self.tick(|index, _| inputs[index]));
    }

    fn feet(&self, index: usize) -> Vec3 {
        self.stage.pose.local_point(self.walkers[index].0.position())
    }

    /// The least distance between the feet of any two.
    fn tightest(&self) -> f32 {
        let pairs = (0..self.walkers.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| self.feet(a).distance(self.feet(b))).fold(f32::MAX, f32::min)
    }
}

fn toward(direction: Vec3) -> WalkerInput {
    idle().with_toward(direction.normalize_or_zero())
}

#[test]
fn two_that_run_at_each_other_stop_unless_one_is_no_solid_or_on_another_layer() {
    let first = usual().with_layers(Layers(0b011));
    for (second, stop) in [(first, true), (first.with_solid(false), false)] {
        for speed in [6.0, 80.0] {
            for stage in every_way_and_rate() {
                let starts = [([-3.0, 0.0, 0.0], first), ([3.0, 0.0, 0.0], second)];
                let mut herd = Herd::new(
                    stage.with_floor(),
                    starts.map(|(at, config)| (at, config.with_speed(speed))),
                );
                for _ in 0..(herd.stage.hz * 0.6) as u32 {
                    herd.tick(|index, _| toward([Vec3::X, Vec3::NEG_X][index]));
                    assert!(!stop || herd.tightest() > 0.79);
                }
                assert!(stop || herd.feet(0).x > herd.feet(1).x);
                assert!(!stop || speed > 6.0 || herd.feet(0).distance(Vec3::NEG_X * 0.4) < 0.05);
            }
        }
    }
    let apart = [0b01, 0b10].map(|bits| ([0.0; 3], usual().with_layers(Layers(bits))));
    let mut herd = Herd::new(Stage::new(Pose::IDENTITY), apart);
    herd.tick(|_, _| idle());
    assert_eq!(herd.tightest(), 0.0);
}

#[test]
fn a_heavy_walker_shoves_a_light_one_but_not_into_a_wall() {
    for stage in every_way() {
        let mut stage = stage.with_floor();
        stage.quad([[3.0, 0.0, -9.0], [3.0, 0.0, 9.0], [3.0, 4.0, 9.0], [3.0, 4.0, -9.0]]);
        let light = usual().with_ring(Some(stage.pose.vector(Vec3::Z)));
        let mut herd =
            Herd::new(stage, [([0.0; 3], light.with_mass(900.0)), ([1.0, 0.0, 0.0], light)]);
        for _ in 0..120 {
            herd.tick(|index, _| toward([Vec3::X, Vec3::ZERO][index]));
            assert!(herd.tightest() > 0.79 && herd.feet(1).x < 2.603);
        }
        assert_near!(herd.feet(0), Vec3::X * 1.8, 0.01);
    }
}

#[test]
fn sixty_that_press_into_a_corner_overlap_by_under_two_centimetres() {
    for stage in every_way_and_rate().step_by(4) {
        let mut stage = stage.with_floor();
        stage.block([-1.0, 0.0, -1.0], [0.0, 3.0, 30.0]);
        stage.block([-1.0, 0.0, -1.0], [30.0, 3.0, 0.0]);
        let start =
            |index: i32| ([1.0 + (index % 8) as f32, 0.0, 1.3 + (index / 8) as f32], usual());
        let mut herd = Herd::new(stage, (0..60).map(start));
        for _ in 0..3 * herd.stage.hz as u32 {
            herd.tick(|_, feet| toward(-feet));
            assert!(herd.tightest() > 0.78, "{} at {} Hz", herd.tightest(), herd.stage.hz);
            assert!((0..60).all(|index| herd.feet(index).x.min(herd.feet(index).z) > 0.395));
        }
    }
}

#[test]
fn a_dozen_that_start_in_one_place_spread_out_over_a_planet() {
    for stage in every_way() {
        let mut herd = Herd::new(stage.with_planet(10.0), [([0.0, 10.0, 0.0], usual()); 12]);
        herd.tick(|_, _| idle());
        herd.tick(|_, _| idle());
        // On a planet, feet are nearer together than the capsules over them.
        assert!(herd.tightest() > 0.78 * 10.0 / 10.4, "{}", herd.tightest());
        for index in 0..12 {
            assert_near!(herd.feet(index).length(), 10.0, 2e-3);
            assert!(herd.feet(index).y > 9.5);
        }
    }
}

#[test]
fn a_thousand_that_start_in_one_place_are_apart_after_a_tick() {
    let stage = every_way().last().unwrap().with_floor();
    let mut herd = Herd::new(stage, [([0.0; 3], usual()); 1000]);
    herd.tick(|index, _| toward(Vec3::AXES[index % 3]));
    assert!(herd.tightest() > 0.78, "{}", herd.tightest());
    assert!((0..1000).all(|index| herd.feet(index).length() < 16.5));
}

#[test]
fn one_that_lands_on_anothers_head_stands_there_and_can_jump_and_walk_off() {
    for fall in [3.0, 30.0] {
        for stage in slow_and_fast() {
            let starts = [([0.0; 3], usual()), ([0.05, fall, 0.0], usual())];
            let mut herd = Herd::new(stage.with_floor(), starts);
            herd.hold(3.0, [idle(); 2]);
            assert!(herd.walkers.iter().all(|(walker, _)| walker.is_grounded()));
            assert_near!(herd.feet(0), Vec3::ZERO, 1e-3);
            assert_near!(herd.feet(1), Vec3::new(0.05, 1.8, 0.0), 5e-3);
            herd.hold(0.5, [idle(), jump()]);
            assert_near!(herd.feet(1).y, 3.0, 0.01);
            herd.hold(1.0, [idle(); 2]);
            herd.hold(1.5, [idle(), forward()]);
            assert_near!(herd.feet(1).y, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_tower_of_three_is_carried_by_the_lowest_as_it_runs_jumps_and_crouches() {
    for stage in slow_and_fast() {
        let starts = [4.0, 0.0, 2.0].map(|y| ([0.0, y, 0.0], usual()));
        let mut herd = Herd::new(stage.with_floor(), starts);
        herd.hold(1.0, [idle(); 3]);
        for (input, height) in [
            (forward(), 1.8),
            (jump(), 1.8),
            (idle(), 1.8),
            (idle().with_crouch(true), 1.0),
            (idle(), 1.8),
        ] {
            herd.hold(0.8, [idle(), input, idle()]);
            assert_near!(herd.feet(2) - herd.feet(1), Vec3::Y * height, 0.01);
            assert_near!(herd.feet(0) - herd.feet(2), Vec3::Y * 1.8, 0.01);
            assert!(herd.walkers[0].0.is_grounded() && herd.walkers[2].0.is_grounded());
        }
    }
}

#[test]
fn one_whose_bearer_is_taken_away_falls() {
    let starts = [([0.0, 2.0, 0.0], usual()), ([0.0; 3], usual())];
    let mut herd = Herd::new(Stage::new(Pose::IDENTITY).with_floor(), starts);
    herd.hold(1.0, [idle(); 2]);
    herd.walkers.pop();
    herd.hold(1.0, [idle()]);
    assert_near!(herd.feet(0), Vec3::ZERO, 1e-3);
}

#[test]
fn fast_solids_bounce_instead_of_passing_and_keep_their_momentum() {
    let flying = |x: f32, speed: f32, mass: f32| {
        let mut solid = Solid::new(Capsule::sphere(Vec3::X * (x + speed / 60.0), 1.0), mass);
        (solid.velocity, solid.travel) = (Vec3::X * speed, Vec3::X * speed / 60.0);
        solid.bounce = 0.5;
        solid
    };
    let mut solids = [flying(0.0, 600.0, 1.0), flying(4.0, 0.0, 3.0)];
    Crowd::default().part(
        &mut solids,
        &Stage::new(Pose::IDENTITY).context(),
        &mut Scratch::default(),
    );
    let [a, b] =
        solids.map(|solid| (solid.capsule.start + solid.shift, solid.velocity + solid.kick));
    assert_near!(b.0 - a.0, Vec3::X * 2.0, 1e-3);
    assert_near!(a.1 + 3.0 * b.1, Vec3::X * 600.0, 0.01);
    assert_near!(b.1 - a.1, Vec3::X * 300.0, 0.01);
}

#[test]
fn parts_every_overlap_among_solids_of_very_different_sizes() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut solids: Vec<Solid> = (0..1500)
        .map(|index| {
            let radius = if index % 500 == 0 { 6.0 } else { 0.2 + 0.5 * rng.f32() };
            Solid::new(Capsule::sphere(random_vector(&mut rng) * 20.0, radius), radius.powi(3))
        })
        .chain([Solid::new(Capsule::sphere(Vec3::NAN, 1.0), 1.0)])
        .collect();
    Crowd::default().part(
        &mut solids,
        &Stage::new(Pose::IDENTITY).context(),
        &mut Scratch::default(),
    );
    assert_eq!(solids.pop().unwrap().shift, Vec3::ZERO);
    for (index, a) in solids.iter().enumerate() {
        for b in &solids[..index] {
            let distance = (a.capsule.start + a.shift).distance(b.capsule.start + b.shift);
            assert!(distance > a.capsule.radius + b.capsule.radius - 0.02, "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_shift_between_the_step_and_the_crowd_is_no_travel() {
    let mut play = Stage::new(Pose::IDENTITY).with_floor().play([0.0; 3], usual());
    play.hold(forward(), 1.0);
    play.walker.shift(Vec3::X * 50.0);
    assert_near!(play.walker.solid(&play.config).unwrap().travel, Vec3::NEG_Z * 0.1, 1e-3);
}
