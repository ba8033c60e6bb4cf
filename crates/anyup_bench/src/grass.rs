//! Grass on a planet, beside a plain loop and beside the speed of memory.

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::Instant;

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::grass::{Bender, Eye, GrassConfig, Lawn, LawnView};
use anyup::gravity::FieldForm;
use anyup::surface::{Shape, TriMesh};
use anyup::walker::WalkerInput;
use anyup::world::{Action, Event, Object, World};

use crate::memory::weigh;
use crate::row::Row;
use crate::timing::{Timing, interleave, threads};

const MILLION: usize = 1_000_000;
/// Blades per m². A million cover a planet of radius 20 m.
const DENSITY: f32 = 200.0;
/// The radius of a planet that has two billion blades of meadow, in metres.
const VAST: f32 = 1000.0;
const DT: f32 = 1.0 / 60.0;
/// The ticks that are timed together, so that a round is long enough to measure.
const TICKS: usize = 10;
const ROUNDS: usize = 41;
const STILL: Motion = Motion::still(Pose::IDENTITY);

pub(crate) fn run() -> Vec<Row> {
    let alone = threads(1);
    let mut rows = alone.install(|| {
        [walkers(), all_awake(), vast(), fast_ship(), far_lawns(), memory()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    });
    let (mut one, mut two, pair) = (planet(MILLION), planet(MILLION), threads(2));
    let [on_two, on_one] = interleave(
        ROUNDS,
        [&mut || pair.install(|| press_all(&mut two)), &mut || {
            alone.install(|| press_all(&mut one))
        }],
    );
    assert!(one.blades().eq(two.blades()), "threads changed the grass");
    rows.push(Row::faster(
        "1 million blades, all pressed, two threads",
        on_two,
        "one",
        on_one,
        1.8,
    ));
    rows
}

fn radius(blades: usize) -> f32 {
    (blades as f32 / DENSITY / (4.0 * PI)).sqrt()
}

fn planet(blades: usize) -> Lawn {
    sow(&Shape::sphere(radius(blades)))
}

fn sow(shape: &Shape) -> Lawn {
    let config = GrassConfig::default().with_density(DENSITY);
    Lawn::sow(shape, Pose::IDENTITY, &config).expect("the lawn is allowed")
}

fn walkers() -> Vec<Row> {
    let (mut small, mut large) = (planet(MILLION), planet(10 * MILLION));
    let mut faceted = sow(&Shape::mesh(TriMesh::icosphere(radius(MILLION), 4)));
    let mut plain: Vec<PlainBlade> = small
        .blades()
        .map(|it| PlainBlade { root: it.root, up: it.up, tilt: Vec3::ZERO })
        .collect();
    let [mut on_small, mut on_faceted, mut on_large, mut on_plain] =
        [1, 1, 10, 1].map(|it| Crowd::new(radius(it * MILLION)));
    let [small_time, faceted_time, large_time, plain_time] = interleave(
        ROUNDS,
        [
            &mut || on_small.trample(&mut small),
            &mut || on_faceted.trample(&mut faceted),
            &mut || on_large.trample(&mut large),
            &mut || {
                on_plain.walk();
                plain_loop(black_box(&mut plain), &on_plain.feet);
            },
        ],
    );
    let bent = small.bent_blades().count();
    let (small_time, large_time) = (small_time.per(TICKS), large_time.per(TICKS));
    let work = format!("1 million blades ({}% bent), 64 moving benders", 100 * bent / MILLION);
    vec![
        Row::faster(&work, small_time, "a plain loop", plain_time, 100.0),
        Row::figure("the same on a mesh of 5,120 triangles", faceted_time.per(TICKS)),
        Row::costs(
            "10 million blades, 64 moving benders",
            large_time,
            "1 million",
            small_time,
            1.5,
        ),
    ]
}

/// A blade that is only recovering costs nothing, so here a giant presses every one at every tick.
/// That reads seven words of each blade.
fn all_awake() -> Vec<Row> {
    let mut lawn = planet(MILLION);
    let mut state = vec![0_u32; 7 * MILLION];
    let [pressed, pass] = interleave(
        ROUNDS,
        [&mut || press_all(&mut lawn), &mut || {
            black_box(&mut state).iter_mut().for_each(|word| *word = word.wrapping_add(1));
        }],
    );
    assert!(lawn.blades().filter(|blade| blade.direction != blade.up).count() > MILLION * 99 / 100);
    vec![Row::costs("1 million blades, all pressed", pressed, "one read-write pass", pass, 1.6)]
}

fn press_all(lawn: &mut Lawn) {
    let giant = |x| Bender::upright(Vec3::new(x, -30.0, 0.0), Vec3::Y, 60.0).with_reach(40.0);
    lawn.step(STILL, &[giant(0.1).swept_from(&giant(0.0))], DT);
}

/// Two billion blades, on which 64 walkers run and swing a sword in every tick, for 20 s.
fn vast() -> Vec<Row> {
    let (start, mut slowest) = (Instant::now(), 0.0_f64);
    let lawn = weigh(|| {
        let (mut world, mut reaped) = (World::default(), 0);
        let planet = Object::ground(Shape::sphere(VAST)).with_gravity(FieldForm::Point);
        world.add_object(planet.with_grass(GrassConfig::meadow())).expect("the lawn is allowed");
        let add = |&feet: &Vec3| world.add_walker(feet, Default::default());
        let walkers: Result<Vec<_>, _> = Crowd::new(VAST).feet.iter().map(add).collect();
        let walkers = walkers.expect("the walkers are allowed");
        for _ in 0..(20.0 / DT).round() as usize {
            let tick = Instant::now();
            for &walker in &walkers {
                let input = WalkerInput::default().with_forward(1.0);
                world.control(walker, input).expect("it is a walker");
                world.act(walker, Action::Cut { radius: 1.5, degrees: 180.0 }).expect("it can cut");
            }
            world.step(DT);
            slowest = slowest.max(tick.elapsed().as_secs_f64());
            for event in world.events() {
                if let Event::Harvest { harvest, .. } = event {
                    reaped += harvest.blades;
                }
            }
        }
        assert!(reaped > 64 * 100 * 3 * 150, "only {reaped} blades were cut");
        world
    });
    let (seconds, megabytes) = (start.elapsed().as_secs_f64(), lawn.peak as f64 / 1e6);
    let work = "2 billion blades, 64 walkers who run and cut for 20 s";
    vec![
        Row::figure(work, format!("{seconds:.1} s")).with_target("under 10 s", seconds < 10.0),
        Row::figure("the same: its slowest tick", format!("{:.1} ms", 1e3 * slowest)),
        Row::figure("the same: its most memory", format!("{megabytes:.0} MB"))
            .with_target("under 300 MB", megabytes < 300.0),
    ]
}

/// A ship that crosses new grass at 240 m/s for 10 s, with a camera behind it.
fn fast_ship() -> Vec<Row> {
    let (ball, config) = (Shape::sphere(VAST), GrassConfig::meadow());
    let mut lawn = Lawn::sow(&ball, Pose::IDENTITY, &config).expect("the lawn is allowed");
    let up = |tick: i32| Quat::from_rotation_y(tick as f32 * 240.0 * DT / VAST) * Vec3::X;
    let ship = |tick: i32| Bender::upright(up(tick) * VAST, up(tick), 1.8);
    let mut view = LawnView::default();
    let frame = |tick: i32| {
        let start = Instant::now();
        lawn.step(STILL, &[ship(tick).swept_from(&ship(tick - 1))], DT);
        view.update(&lawn, &[Eye::perspective(up(tick - 2) * (VAST + 3.0))], 0.0);
        start.elapsed().as_secs_f64()
    };
    let frames: Vec<f64> = (0..600).map(frame).collect();
    let slowest = frames.iter().copied().fold(0.0, f64::max);
    vec![
        Row::figure("a ship at 240 m/s over new grass: a tick and its view", Timing::of(frames)),
        Row::figure("the same: its slowest frame", format!("{:.1} ms", 1e3 * slowest))
            .with_target("under a 60th of a second", slowest < f64::from(DT)),
    ]
}

/// 100 walkers who run over a floor, with and without 300 small lawns that they never come near.
fn far_lawns() -> Vec<Row> {
    let world = |lawns: usize| {
        let (mut world, place) = (World::default(), |at: usize| (at % 10, at / 10));
        let floor = Object::ground(Shape::cuboid(Vec3::new(400.0, 1.0, 400.0)));
        world.add_object(floor.at(Vec3::NEG_Y * 0.5)).expect("the floor is allowed");
        for (x, z) in (0..lawns).map(place) {
            let lawn = Object::ground(Shape::sphere(2.0)).with_grass(GrassConfig::default());
            let at = Vec3::new(x as f32 * 10.0, 50.0, z as f32 * 10.0);
            world.add_object(lawn.at(at)).expect("the lawn is allowed");
        }
        for (x, z) in (0..100).map(place) {
            let at = Vec3::new(x as f32, 0.0, z as f32) * 8.0;
            let walker = world.add_walker(at, Default::default()).expect("the walker is allowed");
            let input = WalkerInput::default().with_forward(1.0);
            world.control(walker, input).expect("it is a walker");
        }
        world
    };
    let (mut grassy, mut bare) = (world(300), world(0));
    let run = |world: &mut World| (0..TICKS).for_each(|_| world.step(DT));
    let [with, without] = interleave(ROUNDS, [&mut || run(&mut grassy), &mut || run(&mut bare)]);
    let work = "100 walkers and 300 far lawns";
    vec![Row::costs(work, with.per(TICKS), "no lawns", without.per(TICKS), 1.5)]
}

fn memory() -> Vec<Row> {
    let lawn = weigh(|| {
        let mut lawn = planet(MILLION);
        press_all(&mut lawn);
        lawn
    });
    let bytes = lawn.held as f64 / lawn.value.len() as f64;
    vec![Row::figure("memory for a blade that is bent", format!("{bytes:.1} bytes"))]
}

/// 64 walkers, each on a great circle of its own at 6 m/s.
struct Crowd {
    feet: Vec<Vec3>,
    strides: Vec<Quat>,
    benders: Vec<Bender>,
}

impl Crowd {
    fn new(radius: f32) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut direction = || (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
        let feet: Vec<Vec3> = (0..64).map(|_| direction() * radius).collect();
        let axes = feet.iter().map(|feet| feet.cross(direction()).normalize());
        let strides = axes.map(|axis| Quat::from_axis_angle(axis, 6.0 * DT / radius)).collect();
        Self { feet, strides, benders: Vec::new() }
    }

    fn walk(&mut self) {
        let standing = |feet| Bender::upright(feet, feet, 1.8);
        self.benders.clear();
        for (feet, &stride) in self.feet.iter_mut().zip(&self.strides) {
            let before = std::mem::replace(feet, stride * *feet);
            self.benders.push(standing(*feet).swept_from(&standing(before)));
        }
    }

    fn trample(&mut self, lawn: &mut Lawn) {
        for _ in 0..TICKS {
            self.walk();
            lawn.step(STILL, &self.benders, DT);
        }
    }
}

struct PlainBlade {
    root: Vec3,
    up: Vec3,
    tilt: Vec3,
}

/// Tests each blade against each walker, with an early out. It does less than a lawn does: no
/// sweep, no trail and no spring.
fn plain_loop(blades: &mut [PlainBlade], walkers: &[Vec3]) {
    for blade in blades {
        let mut tilt = Vec3::ZERO;
        for &feet in walkers {
            let offset = blade.root - feet;
            if offset.length_squared() < 1.0 {
                let away = offset.reject_from_normalized(blade.up).normalize_or_zero();
                tilt += away * (1.0 - offset.length());
            }
        }
        blade.tilt = tilt;
    }
}
