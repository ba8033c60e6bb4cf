//! The check by ship: the route is held against the deck, the deck is swept from side to side, and
//! each build of racer drives a lap.

mod kinks;
mod lap;
mod line;
mod off_deck;
mod rows;
mod sweep;
mod trial;

use std::ops::Range;

use anyup::racer::RacerConfig;

use super::level::TestLevel;
use super::{Finding, FindingKind, Progress, Report, Stage, TrackCovered, starts};
use crate::{Mover, RacerSetup, Scene, SceneError, Scenery, Script, Setup};
use line::Line;
use off_deck::OffDeck;
use sweep::{Flaw, Sweep};

/// Where the scene's route is off its deck, if it has one and it is.
pub(super) fn off_deck(scene: &Scene, world: &Scenery) -> Option<OffDeck> {
    let config = scene.movers.iter().find_map(Mover::racer).map(|setup| setup.config);
    let line = Line::new(world, scene.route.as_deref()?, config.unwrap_or_default());
    off_deck::find(&line.stations(scene), &line)
}

pub(super) fn check(
    level: &TestLevel,
    report: &mut Report,
    progress: &mut dyn FnMut(Progress),
) -> Result<(), SceneError> {
    let (mut ships, mut on_grid) =
        (Vec::<Mover>::new(), level.scene.race.grid && level.scene.route.is_some());
    for (mover, setup) in
        level.scene.movers.iter().filter_map(|mover| Some((mover, mover.racer()?)))
    {
        if let Some(finding) = (!on_grid).then(|| starts::buried(mover, level)).flatten() {
            report.findings.push(finding);
        } else if !ships.iter().filter_map(Mover::racer).any(|other| other.config == setup.config) {
            ships.push(driven_by_ai(mover, setup));
        }
    }
    let Some(route) = level.scene.route.as_deref() else { return Ok(()) };
    if ships.is_empty() {
        report.notes.push(
            "There is no racer to drive the route, so a usual one was put on its grid.".into(),
        );
        let setup = RacerSetup::default();
        ships.push(driven_by_ai(
            &Mover::new("tester", route.point(0.0), Setup::Racer(setup.clone())),
            &setup,
        ));
        on_grid = true;
    }

    // The stretches of the route that have a finding, from which any mishap there follows.
    let mut places = Vec::new();
    report.track = Some(TrackCovered { driven: 0.0, length: route.length() });
    if let Some(off) = off_deck(&level.scene, &level.world) {
        let message = format!("The route {}.", off.words);
        report.findings.push(Finding::new(
            FindingKind::RouteOffDeck,
            off.position,
            "route",
            message,
        ));
        if off.is_hopeless {
            report
                .notes
                .push("The deck was not judged, since the route does not follow it.".into());
            return Ok(());
        }
        places = off.stretches;
    }
    let configs = ships.iter().filter_map(Mover::racer).map(|setup| setup.config).collect();
    sweep(configs, level, report, &mut places, progress);

    let rules =
        level.scene.race.with_grid(on_grid).with_countdown(0.0).with_laps(0).with_respawn(true);
    let mut driven = 0f32;
    for (turn, ship) in ships.iter().enumerate() {
        let mut driving =
            |share| progress(Stage::Driving.at((turn as f32 + share) / ships.len() as f32));
        let lap = lap::drive(ship, rules, route, level, &mut driving)?;
        report.findings.extend(lap::judge(&lap, ship, rules, route, level, &mut places));
        driven = driven.max(lap.driven);
    }
    report.track =
        Some(TrackCovered { driven: driven.min(route.length()), length: route.length() });
    Ok(())
}

/// Sweeps the deck once for each size of ship. What lies along `places` is explained already.
fn sweep(
    mut configs: Vec<RacerConfig>,
    level: &TestLevel,
    report: &mut Report,
    places: &mut Vec<Range<f32>>,
    progress: &mut dyn FnMut(Progress),
) {
    let Some(route) = level.scene.route.as_deref() else { return };
    let size = |it: &RacerConfig| [it.radius, it.hover_height, it.crease_angle].map(f32::to_bits);
    configs.sort_by_key(size);
    configs.dedup_by_key(|config| (size(config), config.layers));
    for (turn, &config) in configs.iter().enumerate() {
        progress(Stage::Sweeping.at(turn as f32 / configs.len() as f32));
        let line = Line::new(&level.world, route, config);
        let sweep = Sweep::new(&line.stations(&level.scene), line, level);
        let (known, margin) = (places.len(), 32.0 * line.pitch);
        for Flaw { finding, stretch } in sweep.flaws() {
            let overlaps = |place: &Range<f32>| {
                place.start - margin < stretch.end && stretch.start < place.end + margin
            };
            if !places[..known].iter().any(overlaps) {
                report.findings.push(finding);
                places.push(stretch);
            }
        }
        report.patches.extend(sweep.patches().take_while(|_| turn == 0));
    }
}

fn driven_by_ai(mover: &Mover, setup: &RacerSetup) -> Mover {
    // One that asked to be respawned would be put past the blockage that is being looked for.
    let driver = Some(setup.driver.unwrap_or_default().with_patience(0.0));
    Mover {
        setup: Setup::Racer(RacerSetup { driver, script: Script::default(), ..setup.clone() }),
        ..mover.clone()
    }
}
