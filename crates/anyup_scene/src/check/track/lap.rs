//! One build of racer drives a lap alone, with the AI at the controls.

use std::ops::Range;

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::track::Route;

use super::kinks::{self, Kink};
use crate::check::level::TestLevel;
use crate::check::repro::ReproScene;
use crate::check::{Finding, FindingKind};
use crate::{Events, Mover, SceneError, Simulation};

/// Mishaps within this many metres of the route, or half a second's drive if that is more, are one.
const SAME_PLACE: f32 = 40.0;

/// A ship that gains no ground for so many seconds is stuck.
const PATIENCE: f64 = 15.0;

/// Something that happened to a ship.
#[derive(Clone, Copy)]
struct Mishap {
    kind: FindingKind,
    /// How far along the route, in metres.
    distance: f32,
    position: Vec3,
    seconds: f64,
    /// How long the ship's trail was by then.
    trail: usize,
}

#[derive(Default)]
pub(super) struct Lap {
    /// Falls and blockages.
    mishaps: Vec<Mishap>,
    /// Each time that it hit something or left the deck, any of which a kink may explain.
    jolts: Vec<Mishap>,
    trail: Vec<Vec3>,
    pub(super) driven: f32,
}

/// A lap and a little more, so that it comes to its own start at speed.
pub(super) fn drive(
    ship: &Mover,
    rules: RaceConfig,
    route: &Route,
    level: &TestLevel,
    progress: &mut dyn FnMut(f32),
) -> Result<Lap, SceneError> {
    const OVERRUN: f32 = 1.1;
    let mut scene = level.scene.clone();
    (scene.movers, scene.race) = (vec![ship.clone()], rules);
    let mut simulation = Simulation::new(scene)?;
    let standing = |simulation: &Simulation| {
        simulation.race().map(|race| race.standing(0)).unwrap_or_default()
    };
    let (start, mut lap) = (standing(&simulation).progress, Lap::default());
    let (mut held, mut last_gain) = (None, 0.0);
    while lap.driven < OVERRUN * route.length()
        && (route.is_closed() || standing(&simulation).finish_time.is_none())
    {
        simulation.step();
        let (actor, distance, seconds) =
            (&simulation.actors()[0], standing(&simulation).progress, simulation.seconds());
        let Events::Racer(events, race) = actor.events() else { break };
        let position = actor.pose().position;
        let now = |kind| Mishap { kind, distance, position, seconds, trail: lap.trail.len() };
        if race.respawned {
            let fall = now(FindingKind::FallOff);
            lap.mishaps.push(held.map_or(fall, |held| Mishap {
                seconds,
                trail: fall.trail,
                ..held
            }));
        } else if events.left_ground || events.pushed.is_some() {
            lap.jolts.push(now(FindingKind::Kink));
        }
        // Report a fall where the ship left the deck, not where it was respawned.
        if events.left_ground || events.wrecked {
            held = Some(now(FindingKind::FallOff));
        }
        if distance - start > lap.driven + 1.0 {
            (lap.driven, last_gain) = (distance - start, seconds);
            progress(lap.driven / route.length());
        } else if seconds - last_gain > PATIENCE {
            lap.mishaps.push(now(FindingKind::Blockage));
            return Ok(lap);
        }
        lap.trail.push(position);
    }
    lap.driven = route.length();
    Ok(lap)
}

/// The findings of a lap, but for those at `places` along the route that have one already.
pub(super) fn judge(
    lap: &Lap,
    ship: &Mover,
    rules: RaceConfig,
    route: &Route,
    level: &TestLevel,
    places: &mut Vec<Range<f32>>,
) -> Vec<Finding> {
    let config = ship.racer().map(|setup| setup.config).unwrap_or_default();
    let gap = |a: f32, b: f32| match route.is_closed() {
        true => (a - b).rem_euclid(route.length()).min((b - a).rem_euclid(route.length())),
        false => (a - b).abs(),
    };
    let felt = 0.25 * SAME_PLACE + 2.0 * config.top_speed * level.scene.dt();
    let kinks = kinks::find(route, &config, level).into_iter().filter_map(
        |Kink { distance, position, shape }| {
            let jolt = lap.jolts.iter().find(|jolt| gap(jolt.distance, distance) < felt)?;
            let message = format!(
                "The deck {shape}, {distance:.0} m along the route, and a ship cannot hold it."
            );
            Some((Mishap { distance, position, ..*jolt }, message))
        },
    );
    let mishaps = lap.mishaps.iter().map(|&mishap| {
        let what = if mishap.kind == FindingKind::FallOff {
            "is lost from the track"
        } else {
            "gets no further"
        };
        (
            mishap,
            format!(
                "An AI ship {what} here, {:.0} m along the route.",
                mishap.distance.rem_euclid(route.length())
            ),
        )
    });
    let near = SAME_PLACE.max(0.5 * config.top_speed).min(0.125 * route.length());
    let mut findings = Vec::new();
    for (mishap, message) in kinks.chain(mishaps) {
        let is_near = |place: &Range<f32>| {
            gap(place.start.midpoint(place.end), mishap.distance)
                < near + 0.5 * (place.end - place.start)
        };
        if !places.iter().any(is_near) {
            let lead_in = level.scene.ticks_in(ReproScene::GLIMPSE.into()) as usize;
            findings.push(Finding {
                trail: lap.trail[mishap.trail.saturating_sub(lead_in)..mishap.trail].to_vec(),
                replay: Some(
                    ReproScene::of(ship.clone(), mishap.seconds as f32 + 1.0, level).in_race(rules),
                ),
                ..Finding::new(
                    mishap.kind,
                    mishap.position,
                    level.name_at(mishap.position),
                    message,
                )
            });
        }
        places.push(mishap.distance..mishap.distance);
    }
    findings
}
