//! What each team must be able to get to.

use std::collections::HashSet;

use super::{Play, TeamRun, Verdict, markers};
use crate::Marker;
use crate::check::level::TestLevel;
use crate::check::reach::Zones;
use crate::check::{errands, goals};

impl Play<'_> {
    /// Tries for each goal and pickup that no build has got to, and returns the goals' spots.
    pub(super) fn seek(&mut self, run: &mut TeamRun, progress: &mut dyn FnMut(f32)) -> Vec<u32> {
        let (TeamRun { tester, reach, seekers, .. }, level) = (run, self.level);
        let (mut ends, count) = (Vec::new(), self.verdicts.len());
        for (index, (marker, verdict)) in markers(level).zip(&mut self.verdicts).enumerate() {
            let is_goal = index < level.scene.goals.len();
            if seekers.is_empty() || (!is_goal && matches!(verdict, Verdict::Reached)) {
                continue;
            }
            progress(index as f32 / count as f32);
            let end = goals::approach(marker, seekers, reach, tester);
            ends.extend(end.filter(|_| is_goal));
            if end.is_some() {
                *verdict = Verdict::Reached;
            } else if matches!(verdict, Verdict::Untried) && !is_for_ships(marker, level) {
                let noun = if is_goal { "goal" } else { "pickup" };
                let failure = format!("No walker can get to this {noun}.");
                let finding = goals::missed(marker, &failure, seekers, reach, tester);
                *verdict = finding.map_or(Verdict::Untried, Verdict::Missed);
            }
        }
        ends
    }

    /// Says which goals and pickups no walker got to, if they may be meant for ships.
    pub(super) fn note_those_for_ships(&mut self) {
        let left = markers(self.level).zip(&self.verdicts).filter(|(marker, verdict)| {
            matches!(verdict, Verdict::Untried) && is_for_ships(marker, self.level)
        });
        let names: Vec<_> = left.map(|(marker, _)| &marker.name).collect();
        let which = match names[..] {
            [] => return,
            [only] => format!("{only:?}"),
            [first, ..] => format!("{first:?} and {} more", names.len() - 1),
        };
        self.report
            .notes
            .push(format!("No walker got to {which}. What may be meant for ships is not judged."));
    }

    /// Tries for each point that an agent is sent to, once for all that start in one zone.
    pub(super) fn run_errands(&mut self, TeamRun { tester, reach, walkers, .. }: &mut TeamRun) {
        let (zones, mut tried) = (Zones::of(reach), HashSet::new());
        for &(mover, start) in &*walkers {
            for point in errands::points(mover, tester) {
                let bits = point.trajectory.start().position.to_array().map(f32::to_bits);
                if !tried.insert((zones.zone(start), bits)) {
                    continue;
                }
                let failure = "It cannot get to this point of its errand.";
                self.report.findings.extend(
                    match goals::approach(&point, &[start], reach, tester) {
                        None => goals::missed(&point, failure, &[start], reach, tester),
                        Some(_) => errands::missed_by_agent(&point, mover, self.level),
                    },
                );
            }
        }
    }
}

/// Whether a ship might take it, which only a race would show.
fn is_for_ships(marker: &Marker, level: &TestLevel) -> bool {
    /// Half the width of a broad deck, in metres.
    const BESIDE: f32 = 30.0;
    let (scene, center) = (&level.scene, marker.trajectory.start().position);
    scene.movers.iter().any(|mover| mover.racer().is_some())
        && match &scene.route {
            Some(route) => route.point(route.nearest(center)).distance(center) < BESIDE,
            None => scene.movers.iter().all(|mover| mover.walker().is_none()),
        }
}
