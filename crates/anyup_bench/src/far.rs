//! What is far costs nothing, and what is many costs in step.

use std::f32::consts::TAU;
use std::fmt::Write;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::GrassConfig;
use anyup::gravity::FieldForm;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::RacerConfig;
use anyup::surface::{Shape, TriMesh};
use anyup::track::{Track, TrackConfig, TrackPoint};
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::{Filter, Object, Start, Trigger, TriggerRole, World};
use anyup_scene::{Scene, Simulation};

use crate::row::Row;
use crate::timing::{interleave, threads};

const DT: f32 = 1.0 / 60.0;
const WALKERS: u32 = 100;
const RADIUS: f32 = 20.0;
const ROUNDS: usize = 200;
const VALID: &str = "the benchmark's world is valid";

pub(crate) fn run() -> Vec<Row> {
    threads(1).install(|| vec![pickups(), lawns(), planets(), loading(), churn(), drivers()])
}

fn pickups() -> Row {
    let pickup = |at| Object::trigger(Trigger::sphere(1.0).with_role(TriggerRole::Pickup)).at(at);
    let worlds = [1000, 0].map(|count| walkers_among(count, pickup));
    ticks("a tick of 100 walkers with 1,000 untouched pickups", worlds, "none", 1.5)
}

fn lawns() -> Row {
    let patch = Object::ground(Shape::sphere(1.0)).with_grass(GrassConfig::default());
    let worlds = [300, 0].map(|count| walkers_among(count, |at| patch.clone().at(at)));
    ticks("the same with 300 far lawns", worlds, "none", 1.5)
}

fn planets() -> Row {
    let planet = |at| Object::ground(Shape::sphere(RADIUS)).with_gravity(FieldForm::Point).at(at);
    let worlds = [999, 99].map(|count| walkers_among(count, planet));
    ticks("the same among 1,000 planets whose fields have no range", worlds, "100 planets", 1.6)
}

fn loading() -> Row {
    let [large, small] = [4000, 400].map(|count| {
        (0..count).fold(String::from("[[walker]]\n"), |mut text, index| {
            let (position, spin) = (site(index).to_array(), [0, 10 + index, 0]);
            _ = writeln!(text, "[[object]]\nbox = 2\nposition = {position:?}\nspin = {spin:?}");
            text
        })
    });
    let open =
        |text: &str| Simulation::new(text.parse::<Scene>().expect(VALID)).expect(VALID).step();
    let [large, small] = interleave(9, [&mut || open(&large), &mut || open(&small)]);
    Row::costs("loading 4,000 spinning bodies", large, "400", small, 14.0)
}

/// Each edit is followed by a query, so that no work is put off.
fn churn() -> Row {
    const EDITS: u32 = 100;
    let boulder = |at| Object::ground(Shape::sphere(1.0)).at(at);
    let edit = |world: &mut World| {
        for index in 0..EDITS {
            let at = site(index) + Vec3::ONE * 5.0;
            let body = world.add_object(boulder(at)).expect(VALID);
            assert!(world.nearest(at, 2.0, Filter::GROUND).is_some());
            world.remove(body).expect(VALID);
            assert!(world.nearest(at, 2.0, Filter::GROUND).is_none());
        }
    };
    let [mut large, mut small] = [5000, 100].map(|count| walkers_among(count, boulder));
    let [large, small] = interleave(ROUNDS, [&mut || edit(&mut large), &mut || edit(&mut small)]);
    let [large, small] = [large, small].map(|time| time.per(EDITS as usize));
    Row::costs("adding and removing a body among 5,000", large, "among 100", small, 1.5)
}

fn drivers() -> Row {
    let corner = |index: u32| {
        let (sine, cosine) = (TAU * index as f32 / 16.0).sin_cos();
        TrackPoint::at(Vec3::new(sine, 0.0, cosine) * 4000.0)
    };
    let corners: Vec<_> = (0..16).map(corner).collect();
    let track = Track::new(&TrackConfig::default(), &corners).expect(VALID);
    let worlds = [1000, 100].map(|ships| {
        let mut world = World::default();
        for body in track.bodies(Pose::IDENTITY) {
            world.add_object(Object::ground(body.shape)).expect(VALID);
        }
        let rules =
            RaceConfig::default().with_grid(true).with_grid_columns(1).with_grid_spacing(20.0);
        world.add_race(track.route(), rules).expect(VALID);
        for _ in 0..ships {
            let ship = world.add_racer(Vec3::ZERO, RacerConfig::default()).expect(VALID);
            world.set_driver(ship, Some(DriverConfig::default())).expect(VALID);
        }
        world
    });
    ticks("a tick of 1,000 AI ships", worlds, "100", 12.0)
}

fn ticks(work: &str, [mut large, mut small]: [World; 2], beside: &str, at_most: f64) -> Row {
    let [large, small] = interleave(ROUNDS, [&mut || large.step(DT), &mut || small.step(DT)]);
    Row::costs(work, large, beside, small, at_most)
}

/// Walkers that run round a planet, with `count` other objects in the space about it.
fn walkers_among(count: u32, other: impl Fn(Vec3) -> Object) -> World {
    let (mut world, mut rng) = (World::default(), fastrand::Rng::with_seed(1));
    let planet = Shape::mesh(TriMesh::icosphere(RADIUS, 4));
    world.add_object(Object::ground(planet).with_gravity(FieldForm::Point)).expect(VALID);
    (0..count).for_each(|index| _ = world.add_object(other(site(index))).expect(VALID));
    let mut direction = || (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
    for _ in 0..WALKERS {
        let start = Start::at(direction() * RADIUS).with_facing(direction());
        let walker = world.add_walker(start, WalkerConfig::default()).expect(VALID);
        world.control(walker, WalkerInput::default().with_forward(1.0)).expect(VALID);
    }
    world
}

/// One of the points of a grid 100 m apart, with the origin in the middle of its first cells.
fn site(index: u32) -> Vec3 {
    let cell = Vec3::new((index % 10) as f32, (index / 10 % 10) as f32, (index / 100) as f32);
    (cell - Vec3::new(4.5, 4.5, 0.5)) * 100.0
}
