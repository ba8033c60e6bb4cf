//! Building a planet's graph, and steering a crowd of chasers over it.

use std::time::Instant;

use anyup::frame::{Frame, Pose};
use anyup::glam::Vec3;
use anyup::nav::{Agent, Navigator, Survey, Task};
use anyup::surface::{Bodies, Body, Shape, TriMesh};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};

use crate::row::Row;
use crate::timing::{Timing, interleave};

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
            while survey.explore() {}
            spots = survey.explored();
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
