//! Tracks, the race, its drivers, and what weapons do to ships.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::race::Standing;
use anyup::racer::Racer;
use anyup::track::{Route, Track, TrackPoint};
use anyup::world::{Handle, SettingGroup, World};

use crate::call::{export, export_in_part};
use crate::drawings::Drawing;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::objects::placed;
use crate::options::Options;
use crate::wire::{List, Put, Reach};

export_in_part! {
    Racing:
    add_track(name, pose, points, options);
    add_race(track, route, closed, carrier, settings);
}

export! {
    race();
    route();
    route_at(distance);
    standing(racer);
    standings();
    set_driver(racer, settings);
    set_racing(racer, racing);
    respawn(racer);
    set_laps(racer, laps_done);
    set_progress(racer, progress);
    set_health(racer, health);
    set_boost_left(racer, share);
    stun(racer, seconds);
    set_speed_limit(racer, speed);
}

fn add_track(
    host: &mut Host,
    name: String,
    pose: Pose,
    points: Vec<Options>,
    mut options: Options,
) -> Result<Handle> {
    let points = points.into_iter().map(|point| point.only(SettingGroup::TRACK_POINT));
    let points: Vec<TrackPoint> = points.collect::<Result<_>>()?;
    let track = Track::new(&options.config(SettingGroup::TRACK)?, &points);
    let track =
        track.map_err(|error| Failure::invalid("points", format!("make no track: {error}")))?;
    let object = placed(name, pose, &mut options)?;
    options.finish()?;
    let deck = host.world_mut().add_track(object, &track)?;
    host.drawings.add(host.game.world(), vec![(deck, Drawing::Track(track.into()))]);
    Ok(deck)
}

fn add_race(
    host: &mut Host,
    track: Option<Handle>,
    route: Option<Vec<Vec3>>,
    closed: bool,
    carrier: Option<Handle>,
    settings: Options,
) -> Result<Handle> {
    let rules = settings.only(SettingGroup::RACE)?;
    let route = match (track, route) {
        (Some(track), _) => match (host.world().pose(track)?, host.drawings.get(track)) {
            (pose, Some(Drawing::Track(track))) => track.route().placed(pose),
            _ => return Err(Failure::new("wrongKind", "`track` is not a track")),
        },
        (None, Some(points)) => {
            let given = if closed { Route::closed(&points) } else { Route::open(&points) };
            let given = given
                .map_err(|error| Failure::invalid("route", format!("is of no use: {error}")))?;
            host.world().fit_route(&given, rules)
        }
        (None, None) => host.world().find_route()?,
    };
    Ok(match carrier.or(track) {
        Some(object) => host.world_mut().add_race_on(object, &route, rules)?,
        None => host.world_mut().add_race(&route, rules)?,
    })
}

fn race(host: &mut Host) -> Result<Option<impl Put>> {
    let both = host.world().race().zip(host.world().route());
    Ok(both.map(|(race, route)| {
        (race.time(), race.time_left(), race.is_over(), route.length(), route.is_closed())
    }))
}

fn route(host: &mut Host) -> Result<impl Put> {
    let pose = host.world().route_pose();
    let points = host.world().route().map_or(&[][..], Route::points);
    Ok(List(points.iter().map(move |&point| pose.point(point))))
}

fn route_at(host: &mut Host, distance: f32) -> Result<Option<(Vec3, Vec3, Option<Vec3>)>> {
    let pose = host.world().route_pose();
    Ok(host.world().route().map(|route| {
        let up = route.up(distance).map(|up| pose.vector(up));
        (pose.point(route.point(distance)), pose.vector(route.direction(distance)), up)
    }))
}

fn described(world: &World, racer: Handle, it: Standing) -> impl Put + use<> {
    let offset = world.location(racer).ok().flatten().map_or(0.0, |location| location.offset);
    (
        (racer, it.rank, it.lap, it.laps_done, it.respawns),
        (it.progress, offset, it.wrong_way, it.retired),
        (it.lap_start, it.last_lap, it.best_lap, it.finish_time),
    )
}

fn standing(host: &mut Host, racer: Handle) -> Result<Option<impl Put>> {
    Ok(host.world().standing(racer)?.map(|it| described(host.world(), racer, it)))
}

fn standings(host: &mut Host) -> Result<impl Put> {
    let world = host.world();
    Ok(List(world.standings().map(|(racer, it)| described(world, racer, it))))
}

fn set_driver(host: &mut Host, racer: Handle, settings: Option<Options>) -> Result {
    let driver = settings.map(|it| it.only(SettingGroup::DRIVER)).transpose()?;
    Ok(host.world_mut().set_driver(racer, driver)?)
}

fn set_racing(host: &mut Host, racer: Handle, racing: bool) -> Result {
    Ok(host.world_mut().set_racing(racer, racing)?)
}

fn respawn(host: &mut Host, racer: Handle) -> Result {
    Ok(host.world_mut().respawn(racer)?)
}

fn set_laps(host: &mut Host, racer: Handle, laps_done: u32) -> Result {
    Ok(host.world_mut().set_laps(racer, laps_done)?)
}

fn set_progress(host: &mut Host, racer: Handle, progress: f32) -> Result {
    Ok(host.world_mut().set_progress(racer, progress)?)
}

fn with_racer(host: &mut Host, racer: Handle, effect: fn(&mut Racer, f32), amount: f32) -> Result {
    Ok(host.world_mut().with_racer(racer, |racer| effect(racer, amount))?)
}

fn set_health(host: &mut Host, racer: Handle, health: f32) -> Result {
    with_racer(host, racer, Racer::set_health, health)
}

fn set_boost_left(host: &mut Host, racer: Handle, share: f32) -> Result {
    with_racer(host, racer, Racer::set_boost_left, share)
}

fn stun(host: &mut Host, racer: Handle, seconds: f32) -> Result {
    with_racer(host, racer, Racer::stun, seconds)
}

fn set_speed_limit(host: &mut Host, racer: Handle, Reach(speed): Reach) -> Result {
    with_racer(
        host,
        racer,
        |racer, speed| racer.set_speed_limit(speed.is_finite().then_some(speed)),
        speed,
    )
}
