//! A race server with no engine: ships join and leave, one fires a missile, and the race is saved
//! and resumed in a new world.
//!
//! `cargo run -p anyup --features serde --example race_server`

use std::error::Error;

use anyup::prop::PropConfig;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::RacerConfig;
use anyup::track::{Track, TrackConfig, TrackPoint};
use anyup::world::{Event, Handle, Object, Start, World};
use anyup::{frame::Pose, glam::Vec3};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HZ: u32 = 60;

fn main() -> Result<()> {
    let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let track = Track::new(&TrackConfig::default(), &corners.map(|at| TrackPoint::at(at * 400.0)))?;

    let mut world = level(&track)?;
    let rules = RaceConfig::default().with_laps(1).with_countdown(1.0).with_grid(true);
    world.add_race(track.route(), rules)?;
    let (ace, bee) = (join(&mut world, "ace", 70.0)?, join(&mut world, "bee", 60.0)?);
    let cat = join(&mut world, "cat", 50.0)?;
    serve(&mut world, 4)?;

    join(&mut world, "dot", 90.0)?;
    println!("cat leaves");
    world.remove(cat)?;
    fire(&mut world, bee, ace)?;
    serve(&mut world, 2)?;

    let save = serde_json::to_string(&world.snapshot())?;
    println!("saved at {} s, in {} bytes", world.seconds(), save.len());
    let mut world = level(&track)?;
    world.restore(&serde_json::from_str(&save)?)?;
    serve(&mut world, 50)?;

    for (ship, standing) in world.standings() {
        let time = standing.finish_time.ok_or("a ship did not finish")?;
        println!("{}. {} in {time:.2} s", standing.rank, world.actor(ship)?.name());
    }
    Ok(())
}

fn level(track: &Track) -> Result<World> {
    let mut world = World::default();
    for body in track.bodies(Pose::IDENTITY) {
        world.add_object(Object::ground(body.shape).with_terrain(body.terrain))?;
    }
    Ok(world)
}

/// A real server would pass each client's input to `World::control`, in place of a driver.
fn join(world: &mut World, name: &str, top_speed: f32) -> Result<Handle> {
    println!("{name} joins");
    let config = RacerConfig::default().with_top_speed(top_speed);
    let ship = world.add_racer(Start::at(Vec3::ZERO).named(name), config)?;
    world.set_driver(ship, Some(DriverConfig::default()))?;
    Ok(ship)
}

/// Fires a missile that hugs the deck, at where `target` will be when it gets there.
fn fire(world: &mut World, ship: Handle, target: Handle) -> Result<()> {
    const SPEED: f32 = 300.0;
    let (from, target) = (world.pose(ship)?.position, world.actor(target)?);
    let aim = (target.position() - from).normalize();
    let start = Start::at(from + aim * 3.0).with_velocity(aim * SPEED + target.velocity());
    world.add_prop(start, PropConfig::default().with_radius(0.5).with_hug(Some(2.0)))?;
    Ok(())
}

fn serve(world: &mut World, seconds: u32) -> Result<()> {
    for _ in 0..seconds * HZ {
        world.step(1.0 / HZ as f32);
        for event in world.events().to_vec() {
            match event {
                Event::Contact(contact) => explode(world, contact.other, Some(contact.mover))?,
                Event::Prop { prop, events } if events.hit.is_some() => explode(world, prop, None)?,
                _ => {}
            }
        }
    }
    Ok(())
}

/// If `missile` is one, and has not gone off already, it does so now and stuns its `victim`.
fn explode(world: &mut World, missile: Handle, victim: Option<Handle>) -> Result<()> {
    if world.actor(missile).is_ok_and(|actor| actor.prop().is_some()) {
        world.remove(missile)?;
        if let Some(victim) = victim {
            println!("a missile hits {}", world.actor(victim)?.name());
            world.with_racer(victim, |racer| racer.stun(2.0))?;
        }
    }
    Ok(())
}
