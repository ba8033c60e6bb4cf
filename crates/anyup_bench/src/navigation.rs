//! Building a planet's graph, steering a crowd of chasers over it, and the worst tick.

use std::time::Instant;

use anyup::frame::{Frame, Pose};
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, FieldForm};
use anyup::nav::{Agent, Navigator, Status, Survey, Task};
use anyup::surface::{Bodies, Body, Shape, TriMesh};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::world::{Errand, Handle, Object, World, WorldError};
use anyup::{Context, Scratch};

use crate::row::Row;
use crate::timing::{Timing, interleave};

type Result<T> = std::result::Result<T, WorldError>;

const RADIUS: f32 = 20.0;
const CHASERS: usize = 1000;
const HZ: usize = 60;

/// Each round of a chase is so short that most chasers are still on their way at its end.
const ROUND_SECONDS: usize = 5;
const ROUNDS: usize = 7;

pub(crate) fn run() -> Vec<Row> {
    let (open, walled) = (planet(false), planet(true));
    vec![
        graph("the whole graph of a bumpy planet of 20,480 triangles", &open),
        chase("steering one of 1,000 chasers on that planet", &open),
        chase("the same, with a wall round the planet that has one gap", &walled),
        worst_tick("the worst tick of 8 chasers among 60 walls, while ground and fields change"),
    ]
}

fn gravity(point: Vec3) -> Vec3 {
    point.normalize_or_zero() * -9.81
}

/// The ground in a unit `direction`, with bumps of 1 m.
fn ground(direction: Vec3) -> Vec3 {
    let waves = (direction * 9.0).to_array().map(f32::sin);
    direction * (RADIUS + waves[0] * waves[1] * waves[2])
}

fn planet(is_walled: bool) -> Bodies {
    const BLOCKS: u32 = 40;
    let positions: Vec<Vec3> =
        TriMesh::icosphere(1.0, 5).triangles().flatten().map(ground).collect();
    let triangles: Vec<_> = (0..positions.len() as u32 / 3)
        .map(|face| [0, 1, 2].map(|corner| 3 * face + corner))
        .collect();
    let mut bodies = Bodies::default();
    bodies.add(Body::new(
        Shape::mesh(TriMesh::new(&positions, &triangles).expect("the mesh is sound")),
        Pose::IDENTITY,
    ));
    for block in (1..BLOCKS).filter(|_| is_walled) {
        let (sin, cos) = (std::f32::consts::TAU * block as f32 / BLOCKS as f32).sin_cos();
        let up = Vec3::new(cos, 0.0, sin);
        let pose = Pose::new(up * (RADIUS + 1.0), Frame::new(up, Vec3::Y).rotation());
        bodies.add(Body::new(Shape::cuboid(Vec3::new(3.9, 6.0, 0.5)), pose));
    }
    bodies
}

fn graph(work: &str, bodies: &Bodies) -> Row {
    let mut spots = 0;
    let [time] = interleave(
        ROUNDS,
        [&mut || {
            let navigator = Navigator::new(bodies, gravity);
            let mut survey =
                Survey::new(&navigator, &WalkerConfig::default()).expect("the default is valid");
            survey.enter(ground(Vec3::Y), Vec3::Y, None);
            spots = 0;
            while spots < survey.spots().len() {
                survey.explore(spots as u32);
                spots += 1;
            }
        }],
    );
    Row::figure(work, format!("{time} for {spots} nodes"))
        .with_target("under 1 s", time.median < 1.0)
}

/// The navigator is kept from round to round, as in a game, so the median leaves out building it.
fn chase(work: &str, bodies: &Bodies) -> Row {
    let (navigator, context) =
        (Navigator::new(bodies, gravity), Context::new(bodies, &gravity, 1.0 / HZ as f32));
    let (config, mut scratch) = (WalkerConfig::default(), Scratch::default());
    let mut rng = fastrand::Rng::with_seed(0);
    let mut walker_off_the_wall = || loop {
        let direction = Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
        if direction.length() < 1.0 && direction.normalize().y.abs() > 0.1 {
            return Walker::new(ground(direction.normalize()), Vec3::X, &config, &context);
        }
    };
    let (mut steering, mut stepping) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (mut fox, mut mind) = (walker_off_the_wall(), Agent::default());
        let posts = [(); 4].map(|()| walker_off_the_wall().position());
        let mut chasers: Vec<_> = (0..CHASERS as u64)
            .map(|seed| (walker_off_the_wall(), Agent::new(seed), WalkerInput::default()))
            .collect();
        let mut spent = [0.0; 2];
        for _ in 0..ROUND_SECONDS * HZ {
            let start = Instant::now();
            for (walker, agent, input) in &mut chasers {
                *input =
                    agent.steer(Task::chase(fox.position()), walker, &config, &navigator, &context);
            }
            let steered = Instant::now();
            for (walker, _, input) in &mut chasers {
                walker.step(&config, *input, &context, &mut scratch);
            }
            spent = [
                spent[0] + (steered - start).as_secs_f64(),
                spent[1] + steered.elapsed().as_secs_f64(),
            ];
            let input = mind.steer(Task::patrol(&posts), &fox, &config, &navigator, &context);
            fox.step(&config, input, &context, &mut scratch);
        }
        steering.push(spent[0]);
        stepping.push(spent[1]);
    }
    let each = |seconds| Timing::of(seconds).per(CHASERS * ROUND_SECONDS * HZ);
    Row::costs(work, each(steering), "its own step", each(stepping), 1.0)
}

/// Every round does the same work in each tick, so a tick's least time is free of the machine's noise.
fn worst_tick(work: &str) -> Row {
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| churn().expect("the world takes every edit")).collect();
    let least = |tick: usize| rounds.iter().map(|it| it[tick]).fold(f64::INFINITY, f64::min);
    let tick = (0..rounds[0].len()).max_by(|&a, &b| least(a).total_cmp(&least(b))).unwrap_or(0);
    let time = Timing::of(rounds.iter().map(|round| round[tick]).collect());
    Row::figure(work, format!("{time}; all arrive in {} s", rounds[0].len().div_ceil(HZ)))
        .with_target("under 4 ms", time.median < 4e-3)
}

/// The time of each tick in a new world, until its chasers have all arrived.
fn churn() -> Result<Vec<f64>> {
    const RADIUS: f32 = 25.0;
    let (mut world, mut rng) = (World::default(), fastrand::Rng::with_seed(3));
    let mut direction = || Vec3::from([(); 3].map(|()| rng.f32() - 0.5)).normalize();
    let planet = Object::ground(Shape::sphere(RADIUS)).with_gravity(FieldForm::Point);
    let planet = world.add_object(planet)?;
    for _ in 0..60 {
        // No wall may stand where the fox does.
        let up = std::iter::repeat_with(&mut direction).find(|up| up.y < 0.98).unwrap_or(Vec3::X);
        let pose = Pose::new(up * (RADIUS + 1.0), Frame::new(up, direction()).rotation());
        world
            .add_object(Object::ground(Shape::cuboid(Vec3::new(6.0, 4.0, 1.0))).with_pose(pose))?;
    }
    let fox = world.add_walker(Vec3::Y * RADIUS, WalkerConfig::default())?;
    for _ in 0..8 {
        let feet = (direction() * 0.8 - Vec3::Y).normalize() * RADIUS;
        let yak =
            world.add_walker(feet, WalkerConfig::default().with_speed(3.0).with_solid(false))?;
        world.set_errand(yak, Some(Errand::Chase(fox)))?;
    }
    let places = [Vec3::X * 500.0, Vec3::X * (RADIUS + 0.5)];
    let sites = places.map(|place| Site::new(place, &mut world));
    let mut sites = sites.into_iter().collect::<Result<Vec<_>>>()?;
    let mut times = Vec::new();
    while world.actors().iter().any(|actor| actor.errand().is_some_and(|it| it != Status::Arrived))
    {
        let (tick, start) = (times.len(), Instant::now());
        let chasers = || world.actors().iter().map(|it| (it.errand(), it.position()));
        assert!(tick < 60 * HZ, "not all have arrived: {:?}", chasers().collect::<Vec<_>>());
        sites.iter_mut().try_for_each(|site| site.change(tick, &mut world))?;
        world.set(planet, "gravity_strength", 10.0 + (tick as f32 * 0.1).sin())?;
        world.step(1.0 / HZ as f32);
        times.push(start.elapsed().as_secs_f64());
    }
    Ok(times)
}

/// A place where a crate comes and goes, a door starts and stops, and a small field pulses.
struct Site {
    place: Vec3,
    crate_there: Option<Handle>,
    door: Handle,
    well: Handle,
}

impl Site {
    fn new(place: Vec3, world: &mut World) -> Result<Self> {
        let config = FieldConfig::default().with_range(Some(3.0));
        let well = Object::field(FieldForm::Point).with_gravity_config(config);
        Ok(Self {
            place,
            crate_there: None,
            door: world.add_object(cube(place + Vec3::Z * 3.0))?,
            well: world.add_object(well.at(place + Vec3::X * 4.0))?,
        })
    }

    fn change(&mut self, tick: usize, world: &mut World) -> Result<()> {
        if tick.is_multiple_of(HZ / 2) {
            match self.crate_there.take() {
                Some(there) => world.remove(there)?,
                None => self.crate_there = Some(world.add_object(cube(self.place))?),
            }
        }
        if tick % (6 * HZ) < HZ {
            let moved = world.pose(self.door)?.position + Vec3::Z * 0.01;
            world.move_to(self.door, Pose::at(moved))?;
        }
        world.set(self.well, "gravity_strength", 10.0 + 5.0 * (tick as f32 * 0.1).sin())
    }
}

fn cube(position: Vec3) -> Object {
    Object::ground(Shape::cuboid(Vec3::ONE)).at(position)
}
