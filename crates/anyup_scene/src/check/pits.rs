//! Places that can be entered and not left.
//!
//! The graph suggests them. Since it knows only plain jumps, a walker then tries hard to get out,
//! with every move that it has.

use anyup::glam::Vec3;

use super::attempt::Attempt;
use super::grid::{Grid, clusters};
use super::reach::{Reach, Stray, Zones};
use super::repro::ReproScene;
use super::sampling::mean;
use super::spot::Spot;
use super::tester::{Outcome, Tester};
use super::{Finding, FindingKind};
use crate::Errand;

/// How often a walker tries to get out: at least, and for each spot of the pit, up to the most.
const ESCAPES: [usize; 3] = [150, 4, 1500];

/// A way out may lead to another dead end. So many are followed.
const MOST_ROUNDS: usize = 10;

/// Where a walker is stuck, and how it got there.
pub(super) struct Pit {
    pub(super) finding: Finding,
    /// Where it drops in from.
    pub(super) brinks: Vec<Vec3>,
}

/// Finds the pits. A zone with one of the `ends` in it is where the level is meant to finish.
pub(super) fn find(reach: &mut Reach, ends: &[u32], tester: &mut Tester) -> Vec<Pit> {
    let (mut pits, mut settled) = (Vec::new(), Vec::new());
    for _ in 0..MOST_ROUNDS {
        let (zones, mut has_grown) = (Zones::of(reach), false);
        for zone in dead_ends(&zones, reach, ends, &settled) {
            if tester.is_over_budget() {
                break;
            }
            let members = &zones.members[zone];
            match escape(members, |spot| zones.zone(spot) == Some(zone), reach, tester) {
                Escape::ToGround => has_grown = true,
                Escape::OffTheLevel => settled.push(members[0]),
                Escape::None => {
                    settled.push(members[0]);
                    pits.extend(describe(zone, &zones, reach, tester));
                }
            }
        }
        reach.explore(&mut |_| {});
        if !has_grown {
            break;
        }
    }
    pits.extend(crevices(reach, tester));
    let mut taken = Grid::new(4.0 * reach.spacing());
    pits.retain(|pit| taken.claim(pit.finding.position));
    pits
}

/// The zones with no way out, but for the level's main ground: a drop to that is a way forward.
fn dead_ends(zones: &Zones, reach: &Reach, ends: &[u32], settled: &[u32]) -> Vec<usize> {
    let area = |zone: usize| zones.area(reach, zone);
    let main = (0..zones.members.len()).max_by(|&a, &b| area(a).total_cmp(&area(b)));
    let meant: Vec<_> = reach
        .starts
        .iter()
        .chain(ends)
        .chain(settled)
        .map(|&spot| zones.zone(spot))
        .chain([main])
        .collect();
    (0..zones.members.len())
        .filter(|&zone| !meant.contains(&Some(zone)) && zones.is_closed(reach, zone))
        .collect()
}

enum Escape {
    ToGround,
    /// A ledge at the level's outer edge does not hold a walker.
    OffTheLevel,
    None,
}

fn escape(
    members: &[u32],
    holds: impl Fn(u32) -> bool,
    reach: &mut Reach,
    tester: &mut Tester,
) -> Escape {
    let (level, [least, each, most]) = (tester.level, ESCAPES);
    let by_walls: Vec<u32> =
        members.iter().copied().filter(|&spot| !reach.spot(spot).is_open).collect();
    for turn in 0..(least + each * members.len()).min(most) {
        let pool = if turn.is_multiple_of(3) || by_walls.is_empty() { members } else { &by_walls };
        let from = pool[tester.rng.usize(..pool.len())];
        let tick = tester.any_tick();
        let attempt = Attempt::by_chance(reach.spot(from), tick, None, level, &mut tester.rng);
        let footing = match tester.play(&attempt, |_| {}) {
            Outcome::Rests(footing) => footing,
            Outcome::Lost => return Escape::OffTheLevel,
            Outcome::Inconclusive => continue,
        };
        if let Some(to) = reach.enter(footing).filter(|&to| !holds(to)) {
            reach.join(from, to);
            return Escape::ToGround;
        }
    }
    Escape::None
}

/// The finding for a zone, unless it is only entered from another field: that is a hop to a planet.
fn describe(zone: usize, zones: &Zones, reach: &Reach, tester: &Tester) -> Option<Pit> {
    let (level, members) = (tester.level, &zones.members[zone]);
    let field_at = |spot: Spot| level.field_over(spot.position, spot.up, tester.config.radius);
    let outside = (0..reach.spots().len() as u32).filter(|&spot| zones.zone(spot) != Some(zone));
    let ways_in = outside
        .flat_map(|from| reach.next(from).map(move |to| (from, to)))
        .filter(|&(_, to)| zones.zone(to) == Some(zone));
    let ways_in = ways_in.map(|(from, to)| (reach.spot(from), reach.spot(to)));
    let ways_in: Vec<_> = ways_in.filter(|&(from, to)| field_at(from) == field_at(to)).collect();
    let &(brink, landing) = ways_in.first()?;

    let spots = || members.iter().map(|&spot| reach.spot(spot));
    let middle = mean(spots().map(|spot| spot.position));
    let floor = spots()
        .map(|spot| spot.position)
        .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
    let area = zones.area(reach, zone);
    let depth = (brink.position - landing.position).dot(landing.up).max(0.0);
    let message = format!(
        "A walker can drop {depth:.1} m onto about {area:.0} m² of ground here, and cannot get out again."
    );
    let finding = Finding {
        trail: vec![brink.position, landing.position, floor],
        replay: Some(ReproScene::of_errand(
            brink.position,
            Errand::GoTo(floor),
            ReproScene::GLIMPSE,
            tester,
        )),
        ..Finding::new(FindingKind::Pit, floor, level.name_at(floor), message)
    };
    Some(Pit { finding, brinks: ways_in.iter().map(|(from, _)| from.position).collect() })
}

/// Pits with no floor, where steep sides alone hold a walker. A long groove is one.
fn crevices(reach: &mut Reach, tester: &mut Tester) -> Vec<Pit> {
    let (level, mut tried) = (tester.level, Grid::new(2.0 * reach.spacing()));
    let mut strays = reach.strays();
    strays.retain(|stray| {
        let wedge = Spot { position: stray.position, ..reach.spot(stray.from) };
        let is_new = !tester.is_over_budget() && tried.claim(stray.position);
        let stays = |_| {
            let attempt = Attempt::by_chance(wedge, 0, None, level, &mut tester.rng);
            tester
                .play(&attempt, |_| {})
                .footing()
                .is_some_and(|footing| reach.enter(footing).is_none())
        };
        is_new && (0..ESCAPES[0]).all(stays)
    });
    let grooves = clusters(&strays, |stray| stray.position, 6.0 * reach.spacing(), |_, _| true);
    let describe = |groove: Vec<Stray>| {
        let (brink, position) = (reach.spot(groove[0].from), groove[0].position);
        let message =
            "A walker slides down between steep faces here, and cannot get out again.".into();
        let finding = Finding {
            trail: vec![brink.position, position],
            replay: Some(ReproScene::of_attempt(
                &Attempt::idle(position, brink.up),
                ReproScene::GLIMPSE,
                tester,
            )),
            ..Finding::new(FindingKind::Pit, position, level.name_at(position), message)
        };
        Pit {
            finding,
            brinks: groove.iter().map(|stray| reach.spot(stray.from).position).collect(),
        }
    };
    grooves.into_iter().map(describe).collect()
}
