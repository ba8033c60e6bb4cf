//! The check on foot: who plays, from where, and what each must be able to get to.

mod seek;

use anyup::glam::Vec3;
use anyup::walker::WalkerConfig;

use super::ground::{Detail, Ground};
use super::level::TestLevel;
use super::reach::{Reach, WORK};
use super::starts::{self, Start};
use super::teams::{Team, config_of, seeks_goals, teams};
use super::tester::Tester;
use super::tracer::GroundTracer;
use super::tugs::Tug;
use super::{Finding, FindingKind, Patch, Progress, Report, Stage};
use super::{crossings, hazards, holes, pick};
use crate::{Marker, Mover};

/// A build of walker, with the starts that it can set out from.
struct TeamRun<'a> {
    tester: Tester<'a>,
    reach: Reach<'a>,
    /// Each with its spot. A run whose start was picked has none.
    walkers: Vec<(&'a Mover, u32)>,
    /// The spots from which it must get to the goals and pickups.
    seekers: Vec<u32>,
}

/// What is known of a goal or a pickup after some builds have played.
enum Verdict {
    Untried,
    Missed(Finding),
    Reached,
}

struct Play<'a> {
    level: &'a TestLevel,
    ground: Ground,
    /// The graph's work for each build.
    work: u32,
    report: &'a mut Report,
    tugs: Vec<Tug>,
    /// For each goal, and then each pickup.
    verdicts: Vec<Verdict>,
    /// Whether any walker is out for the goals. If none is, all are.
    has_seekers: bool,
}

pub(super) fn check(level: &TestLevel, report: &mut Report, progress: &mut dyn FnMut(Progress)) {
    /// The work is shared between builds, but no build gets less than one of so many shares.
    const MOST_SHARES: usize = 3;
    let teams = teams(&level.scene.movers);
    let config = teams.first().map_or_else(WalkerConfig::default, |team| team.config);
    let mut play = Play {
        ground: Ground::sample(level, &config, Detail::Fine),
        work: WORK / teams.len().clamp(1, MOST_SHARES) as u32,
        tugs: Vec::new(),
        verdicts: markers(level).map(|_| Verdict::Untried).collect(),
        has_seekers: teams.iter().flat_map(|team| &team.members).any(|it| seeks_goals(it)),
        level,
        report,
    };
    let mut has_played = false;
    for (turn, team) in teams.iter().enumerate() {
        let mut progress = |now: Progress| {
            progress(now.stage.at((turn as f32 + now.share) / teams.len() as f32));
        };
        if let Some(run) = play.judge_starts(team) {
            play.play(run, &mut progress);
            has_played = true;
        }
    }
    if !has_played && let Some(run) = play.pick(config, progress) {
        play.play(run, progress);
    }
    play.finish();
}

fn markers(level: &TestLevel) -> impl Iterator<Item = &Marker> {
    level.scene.goals.iter().chain(&level.scene.pickups)
}

impl<'a> Play<'a> {
    fn new_run(&self, config: WalkerConfig) -> Option<TeamRun<'a>> {
        let (level, config) = (self.level, config.with_ring(None));
        let reach =
            Reach::new(GroundTracer { level, config }, self.ground.covered().walkable, self.work)?;
        Some(TeamRun {
            tester: Tester::new(level, config),
            reach,
            walkers: vec![],
            seekers: vec![],
        })
    }

    /// Judges the starts of a `team`, and gathers those that it can set out from.
    fn judge_starts(&mut self, team: &Team<'a>) -> Option<TeamRun<'a>> {
        let mut run = self.new_run(team.config)?;
        for &mover in &team.members {
            run.tester.config = config_of(mover);
            let spot = match starts::judge(mover, &mut run.reach, &mut run.tester) {
                Start::Sound(spot) => Some(spot),
                Start::Faulty(finding) => {
                    // It was meant to stand on the nearest ground, so the rest is judged from there.
                    let is_buried = finding.kind == FindingKind::BuriedStart;
                    self.report.findings.push(finding);
                    let feet = is_buried
                        .then(|| self.ground.nearest(mover.position, self.level, &team.config));
                    feet.flatten()
                        .and_then(|feet| pick::set_out(feet, &mut run.reach, &mut run.tester))
                }
                Start::Tugged(tug) => {
                    self.tugs.push(tug);
                    None
                }
                Start::Scripted => {
                    let name = &mover.name;
                    self.note(format!(
                        "\"{name}\" lands nowhere unless its script takes it, so it was left out."
                    ));
                    None
                }
            };
            run.walkers.extend(spot.map(|spot| (mover, spot)));
            run.seekers.extend(spot.filter(|_| seeks_goals(mover) || !self.has_seekers));
            run.reach.starts.extend(spot);
        }
        run.tester.config = team.config.with_ring(None);
        (!run.walkers.is_empty()).then_some(run)
    }

    /// A run for a level with no start that a walker can set out from.
    fn pick(
        &mut self,
        config: WalkerConfig,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<TeamRun<'a>> {
        let TeamRun { mut tester, reach, walkers, .. } = self.new_run(config)?;
        let mut walking = |share| progress(Stage::Walking.at(share));
        let Some((feet, reach)) = pick::start(&self.ground, reach, &mut tester, &mut walking)
        else {
            let message = "There is no ground that a walker can stand on, so none was walked.";
            self.note(message.into());
            if self.report.findings.is_empty() {
                let (center, title) = (self.level.center(), &self.level.scene.title);
                self.report.findings.push(Finding::new(
                    FindingKind::Unplayed,
                    center,
                    title,
                    message.into(),
                ));
            }
            return None;
        };
        self.report.picked_start = Some(feet);
        self.note(format!(
            "There is no walker start to play from, so one was picked at {feet:.1}."
        ));
        // In place of a start that is faulty, a goal may be out of reach through no fault of its own.
        let has_walkers = self.level.scene.movers.iter().any(|mover| mover.walker().is_some());
        let seekers = if has_walkers { Vec::new() } else { reach.starts.clone() };
        Some(TeamRun { tester, reach, walkers, seekers })
    }

    fn play(&mut self, mut run: TeamRun, progress: &mut dyn FnMut(Progress)) {
        let mut walking = |share| progress(Stage::Walking.at(share));
        run.reach.explore(&mut walking);
        crossings::explore(&mut run.reach, &mut run.tester, &mut walking);

        let mut probing = |share| progress(Stage::Probing.at(share));
        probing(0.0);
        let holes = holes::find(&mut run.reach, &mut run.tester);
        let ends = self.seek(&mut run, &mut |share| probing(0.3 + 0.4 * share));
        self.run_errands(&mut run);
        probing(0.7);
        let TeamRun { tester, reach, walkers, .. } = &mut run;
        let found = hazards::gather(holes, &ends, std::mem::take(&mut self.tugs), reach, tester);
        let known = self.report.findings.len();
        for finding in found {
            let margin = 4.0 * reach.spacing();
            let is_met = walkers.iter().any(|(mover, _)| is_in_ring(&finding, mover, margin));
            let is_known = self.report.findings[..known].iter().any(|it| is_same(it, &finding));
            self.report
                .findings
                .extend(((is_met || walkers.is_empty()) && !is_known).then_some(finding));
        }

        self.ground.cover(reach, self.level, &tester.config);
        let patches = reach.spots().iter().filter(|spot| spot.width > 0.0);
        self.report.patches.extend(patches.map(|it| Patch::new(it.position, it.up, it.width)));
        if reach.is_cut_short() || tester.is_over_budget() {
            self.note(
                "The level is too large to try every wall and ledge, so a pit may be missed."
                    .into(),
            );
        }
    }

    fn note(&mut self, note: String) {
        if !self.report.notes.contains(&note) {
            self.report.notes.push(note);
        }
    }

    fn finish(mut self) {
        self.note_those_for_ships();
        let findings = &mut self.report.findings;
        findings.extend(self.verdicts.into_iter().filter_map(|verdict| match verdict {
            Verdict::Missed(finding) => Some(finding),
            Verdict::Untried | Verdict::Reached => None,
        }));
        let holes = findings.iter().filter(|finding| finding.kind == FindingKind::Hole);
        let holes: Vec<Vec3> = holes.map(|hole| hole.position).collect();
        findings.retain(|finding| !holes.iter().any(|&hole| falls_into(finding, hole)));
        self.report.ground = Some(self.ground.covered());
    }
}

/// Whether `mover` can meet `finding`, if it is kept in a ring.
fn is_in_ring(finding: &Finding, mover: &Mover, margin: f32) -> bool {
    let normal = config_of(mover).ring.map_or(Vec3::ZERO, Vec3::normalize_or_zero);
    (finding.position - mover.position).dot(normal).abs() < margin
}

/// Whether two builds of walker met the same fault.
fn is_same(one: &Finding, other: &Finding) -> bool {
    /// They place it within this many metres.
    const SAME_PLACE: f32 = 3.0;
    one.kind == other.kind && one.position.distance(other.position) < SAME_PLACE
}

/// Whether it is a start that only falls because it is over a `hole`.
fn falls_into(finding: &Finding, hole: Vec3) -> bool {
    /// In metres.
    const OVER: f32 = 3.0;
    finding.kind == FindingKind::FallingStart
        && finding.trail.iter().any(|point| point.distance(hole) < OVER)
}
