//! Thirty racers at 200 m/s on a real circuit, beside one ray cast each.

use std::hint::black_box;

use anyup::frame::{Frame, Pose};
use anyup::glam::{Affine3A, Vec3};
use anyup::race::{Driver, DriverConfig, Race, RaceConfig};
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::surface::{Bodies, Body, Shape};
use anyup::track::Route;
use anyup::{Context, Scratch};
use anyup_scene::model::Model;
use parry3d::query::{Ray, RayCast};

use crate::row::Row;
use crate::timing::interleave;

const SCALE: f32 = 0.25;
const SHIPS: usize = 30;
const SPEED: f32 = 200.0;
/// How far down the ray looks, in metres.
const PROBE: f32 = 4.0;
/// Long enough for a whole lap.
const TICKS: usize = 2700;

/// A ship as a tick finds it, and what its driver asks.
#[derive(Clone, Copy)]
struct Moment {
    ship: Racer,
    input: RacerInput,
}

pub(crate) fn run() -> Vec<Row> {
    let mut rows = vec![Row::figure("memory of a racer", format!("{} B", size_of::<Racer>()))];
    rows.extend(beside_a_ray());
    rows
}

fn beside_a_ray() -> Option<Row> {
    let model =
        Model::load(&crate::corpus("tracks/hexgl_cityscape.glb")?).expect("the corpus loads");
    let route = read_route(
        &std::fs::read_to_string(crate::corpus("tracks/hexgl_cityscape_route.csv")?).ok()?,
    );
    let triangles = model.triangles(Affine3A::from_scale(Vec3::splat(SCALE)));
    let mut bodies = Bodies::default();
    bodies.add(Body::new(
        Shape::mesh(triangles.to_mesh().expect("the track is finite")),
        Pose::IDENTITY,
    ));
    let oracle = parry3d::shape::TriMesh::new(triangles.positions, triangles.indices)
        .expect("it has triangles");

    let gravity = Vec3::NEG_Y * 9.81;
    let (context, mut scratch) = (Context::new(&bodies, &gravity, 1.0 / 60.0), Scratch::default());
    let config = RacerConfig::default().with_top_speed(SPEED);
    let lap = drive(&route, &config, &context);
    let mut steps = || {
        for &Moment { mut ship, input } in &lap {
            black_box(ship.step(&config, input, &context, &mut scratch));
            black_box(ship);
        }
    };
    let mut rays = || {
        for Moment { ship, .. } in &lap {
            let down = Ray::new(ship.position(), -ship.frame().up());
            black_box(oracle.cast_local_ray_and_get_normal(&down, PROBE, true));
        }
    };
    let [step, ray] = interleave(15, [&mut steps, &mut rays]).map(|timing| timing.per(lap.len()));
    let grounded = 100 * lap.iter().filter(|moment| moment.ship.is_grounded()).count() / lap.len();
    let work = format!("a racer's step at 200 m/s on hexgl_cityscape.glb ({grounded}% grounded)");
    Some(Row::costs(&work, step, "one parry ray", ray, 4.0))
}

/// Every moment of a lap in which AI drivers steer, and each ship is put back to full speed on
/// every tick, so that braking for a bend makes no step cheaper.
fn drive(route: &Route, config: &RacerConfig, context: &Context) -> Vec<Moment> {
    let mut race = Race::new(RaceConfig::default().with_grid(true));
    let mut ships = [Racer::new(Vec3::ZERO, Frame::default(), config, context); SHIPS];
    ships.iter_mut().for_each(|ship| _ = race.enter(route, ship, config, context));
    let (mut drivers, mut scratch, mut lap) =
        ([Driver::default(); SHIPS], Scratch::default(), Vec::new());
    for _ in 0..TICKS {
        for (index, (ship, driver)) in ships.iter_mut().zip(&mut drivers).enumerate() {
            *ship = ship.with_speed(SPEED);
            let input = driver.drive(
                &DriverConfig::default(),
                race.sight(index, route),
                ship,
                config,
                context,
            );
            lap.push(Moment { ship: *ship, input });
            ship.step(config, input, context, &mut scratch);
            race.follow(index, route, ship, config, context);
        }
        race.end_tick(context.dt);
    }
    lap
}

fn read_route(text: &str) -> Route {
    let point = |line: &str| {
        let numbers: Vec<f32> =
            line.split(',').map(|number| number.trim().parse().expect("a number")).collect();
        Vec3::from_slice(&numbers) * SCALE
    };
    Route::closed(&text.lines().map(point).collect::<Vec<_>>()).expect("the route is a lap")
}
