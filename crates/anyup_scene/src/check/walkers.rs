//! The check on foot: who plays, and which findings are only the consequence of another.

use anyup::glam::Vec3;
use anyup::nav::Survey;
use anyup::walker::WalkerConfig;

use super::attempt::{Attempt, Tester};
use super::ground::{Detail, Ground};
use super::reach::Reach;
use super::site::Site;
use super::{Finding, FindingKind, Progress, Report, Stage};
use super::{crossings, goals, holes, pick, pits, starts, tugs};
use crate::{Mover, Setup, WalkerSetup};

/// The most builds of walker that a level is played with.
const MOST_BUILDS: usize = 3;

/// What one build of walker made of the level.
struct Verdict {
    /// Holes, pits and tugs of war.
    findings: Vec<Finding>,
    /// For each goal, the finding if it is out of reach.
    goals: Vec<Option<Finding>>,
}

pub(super) fn check(site: &Site, report: &mut Report, progress: &mut dyn FnMut(Progress)) {
    let walkers = site.scene.movers.iter().filter(|mover| mover.walker().is_some());
    let (mut sound, mut falling, mut tugged) = (Vec::new(), Vec::new(), Vec::new());
    for mover in walkers {
        let (mut tester, attempt) =
            (Tester::new(site, config_of(mover)), Attempt::idle(mover.position, Vec3::ZERO));
        if let Some(finding) = starts::buried(mover, site) {
            report.findings.push(finding);
        } else if let Some(tug) = tugs::try_standing(attempt, &mut tester) {
            tugged.push(tug);
        } else if let Some(footing) = tester.play(&attempt, |_| {}).footing() {
            match Survey::new(&site.navigator, &tester.config)
                .map(Reach::new)
                .ok()
                .and_then(|mut reach| reach.enter(footing))
            {
                Some(_) => sound.push(mover.clone()),
                None => report.notes.push(format!(
                    "There is no ground with gravity to walk on where \"{}\" starts.",
                    mover.name
                )),
            }
        } else if mover.walker().is_some_and(|setup| setup.script.is_empty()) {
            falling.push(starts::falling(mover, tester.trail(&attempt).0, site));
        }
    }

    let config = players(&site.scene.movers)
        .first()
        .map_or_else(WalkerConfig::default, |mover| config_of(mover));
    let mut ground = Ground::sample(site, &config, Detail::Fine);
    // From a start that was only picked, a goal may be out of reach through no fault of its own.
    let judges_goals =
        !sound.is_empty() || report.findings.len() + falling.len() + tugged.len() == 0;
    if sound.is_empty() {
        sound.extend(pick(&ground, config, site, report));
    }
    let mut unreached: Vec<Option<Finding>> = Vec::new();
    for (turn, team) in teams(&sound).into_iter().enumerate() {
        let Some(verdict) =
            play(&team, std::mem::take(&mut tugged), site, &mut ground, report, progress)
        else {
            continue;
        };
        for finding in verdict.findings {
            add_once(finding, turn > 0, &mut report.findings);
        }
        unreached = match turn {
            0 => verdict.goals,
            _ => unreached
                .into_iter()
                .zip(verdict.goals)
                .map(|(before, now)| now.and(before))
                .collect(),
        };
    }
    report.findings.extend(unreached.into_iter().flatten().filter(|_| judges_goals));
    falling.retain(|start| !report.findings.iter().any(|finding| falls_into(start, finding)));
    report.findings.extend(falling);
    report.ground = Some(ground.covered());
}

fn config_of(mover: &Mover) -> WalkerConfig {
    mover.walker().map(|setup| setup.config).unwrap_or_default()
}

/// The walkers that the level is for: its players, or else those with no errand, or else all.
fn players(movers: &[Mover]) -> Vec<&Mover> {
    let rank = |mover: &Mover| mover.walker().map(|setup| (mover.player, setup.errand.is_none()));
    let best = movers.iter().filter_map(rank).max();
    movers.iter().filter(|mover| best.is_some() && rank(mover) == best).collect()
}

/// The players, in groups that can go to the same places.
fn teams(movers: &[Mover]) -> Vec<Vec<&Mover>> {
    let build = |mover: &Mover| {
        let WalkerConfig {
            radius,
            height,
            up,
            ring,
            step_height,
            max_slope,
            jump_height,
            air_jumps,
            layers,
            ..
        } = config_of(mover);
        ([radius, height, step_height, max_slope, jump_height], up, ring, air_jumps, layers)
    };
    let mut teams: Vec<Vec<&Mover>> = Vec::new();
    for mover in players(movers) {
        match teams.iter_mut().find(|team| build(team[0]) == build(mover)) {
            Some(team) => team.push(mover),
            None => teams.push(vec![mover]),
        }
    }
    teams.truncate(MOST_BUILDS);
    teams
}

fn pick(ground: &Ground, config: WalkerConfig, site: &Site, report: &mut Report) -> Option<Mover> {
    report.picked_start = pick::start(ground, config, site);
    report.notes.push(match report.picked_start {
        Some(at) => format!("There is no walker start to play from, so one was picked at {at:.1}."),
        None => "There is no ground that a walker can stand on, so none was walked.".into(),
    });
    Some(Mover::new(
        "tester",
        report.picked_start?,
        Setup::Walker(WalkerSetup { config, ..WalkerSetup::default() }),
    ))
}

fn play(
    team: &[&Mover],
    tugged: Vec<tugs::Tug>,
    site: &Site,
    ground: &mut Ground,
    report: &mut Report,
    progress: &mut dyn FnMut(Progress),
) -> Option<Verdict> {
    let config =
        team.iter().map(|mover| config_of(mover)).max_by(|a, b| a.speed.total_cmp(&b.speed))?;
    let mut tester = Tester::new(site, config.with_ring(None));
    let mut reach = Reach::new(Survey::new(&site.navigator, &config).ok()?);
    for mover in team {
        let footing = tester.play(&Attempt::idle(mover.position, Vec3::ZERO), |_| {}).footing();
        let start = footing.and_then(|footing| reach.enter(footing));
        reach.starts.extend(start);
    }
    let walkable = ground.covered().walkable;
    let mut walking = |area: f32| progress(Stage::Walking.at(area / walkable.max(area)));
    reach.explore(&mut walking);
    crossings::explore(&mut reach, &mut tester, &mut walking);

    progress(Stage::Probing.at(0.0));
    let holes = holes::find(&mut reach, &mut tester);
    progress(Stage::Probing.at(0.25));
    let ends: Vec<_> = site
        .scene
        .goals
        .iter()
        .map(|goal| goals::approach(goal, &mut reach, &mut tester))
        .collect();
    progress(Stage::Probing.at(0.5));
    let pits =
        pits::find(&mut reach, &ends.iter().flatten().copied().collect::<Vec<_>>(), &mut tester);
    progress(Stage::Probing.at(0.75));
    let borders = tugs::find(tugged, &reach, &mut tester);
    let is_whole = !reach.is_cut_short();

    ground.cover(&reach, site, &config);
    if !is_whole {
        report.notes.push("The level is too large to walk whole, so only the ground nearest to the starts was judged.".into());
    }

    let margin = 4.0 * reach.spacing();
    let is_explained = |&brink: &Vec3| {
        holes.iter().any(|hole| hole.finding.position.distance(brink) < hole.extent + margin)
            || borders
                .iter()
                .flat_map(|border| &border.places)
                .any(|place| place.distance(brink) < margin)
    };
    let mut findings: Vec<_> = pits
        .into_iter()
        .filter(|pit| !pit.brinks.iter().any(is_explained))
        .map(|pit| pit.finding)
        .collect();
    findings.splice(..0, holes.into_iter().map(|hole| hole.finding));
    findings.extend(borders.into_iter().map(|border| border.finding));
    findings.retain(|finding| team.iter().any(|mover| is_in_ring(finding, mover, margin)));
    let missed = site.scene.goals.iter().zip(ends).map(|(goal, end)| {
        (end.is_none() && is_whole).then(|| goals::unreachable(goal, &reach, &tester)).flatten()
    });
    Some(Verdict { findings, goals: missed.collect() })
}

/// Whether `mover` can meet `finding`, if it is kept in a ring.
fn is_in_ring(finding: &Finding, mover: &Mover, margin: f32) -> bool {
    let normal = config_of(mover).ring.map_or(Vec3::ZERO, Vec3::normalize_or_zero);
    (finding.position - mover.position).dot(normal).abs() < margin
}

/// Leaves out what an earlier build of walker met too.
fn add_once(finding: Finding, may_be_known: bool, findings: &mut Vec<Finding>) {
    /// Two builds place the same fault within this many metres.
    const SAME_PLACE: f32 = 3.0;
    let is_same = |other: &Finding| {
        other.kind == finding.kind && other.position.distance(finding.position) < SAME_PLACE
    };
    if !(may_be_known && findings.iter().any(is_same)) {
        findings.push(finding);
    }
}

/// Whether a start only falls because it is over a hole.
fn falls_into(start: &Finding, finding: &Finding) -> bool {
    /// In metres.
    const OVER: f32 = 3.0;
    finding.kind == FindingKind::Hole
        && start.trail.iter().any(|point| point.distance(finding.position) < OVER)
}
