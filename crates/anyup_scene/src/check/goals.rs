//! Whether a goal, a pickup or the point of an errand can be touched.

use anyup::frame::Motion;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::surface::{BodyId, Surface};
use anyup::world::Trigger;
use anyup::world::stage::{SweptCapsule, Volume};

use super::attempt::{Attempt, highest_jump};
use super::reach::Reach;
use super::repro::ReproScene;
use super::sampling::spread;
use super::spot::Spot;
use super::tester::Tester;
use super::{Finding, FindingKind};
use crate::{Errand, Marker};

/// How often a walker leaps for a goal that it cannot simply walk up to.
const LEAPS: usize = 600;

/// The search goes on from new ground that a leap found, so many times at most.
const MOST_ROUNDS: usize = 6;

/// A spot from which a walker that set out from one of `starts` touches `goal`.
pub(super) fn approach(
    goal: &Marker,
    starts: &[u32],
    reach: &mut Reach,
    tester: &mut Tester,
) -> Option<u32> {
    reach.focus_on(goal.trajectory.start().position);
    reach.track_from(starts);
    let mut known = 0;
    for _ in 0..MOST_ROUNDS {
        let count = reach.reachable_count();
        if std::mem::replace(&mut known, count) == count {
            break;
        }
        let walked = walk_up_to(goal, reach, tester);
        if let Some(spot) = walked.or_else(|| leap_for(goal, reach, tester)) {
            return Some(spot);
        }
        reach.explore(&mut |_| {});
    }
    None
}

/// A spot where the walker touches `goal` as it stands, or a step away with nothing between.
fn walk_up_to(goal: &Marker, reach: &Reach, tester: &Tester) -> Option<u32> {
    let (config, center) = (&tester.config, goal.trajectory.start().position);
    let near = reach.near(center, goal.radius + config.height + 2.0 * reach.spacing());
    near.into_iter().filter(|&index| reach.is_reachable(index)).find(|&index| {
        let Spot { position, up, is_open, .. } = reach.spot(index);
        let [low, high] =
            [config.radius, config.height - config.radius].map(|height| position + up * height);
        let aside = (center - low).reject_from_normalized(up);
        let step = aside.clamp_length_max(reach.spacing() * if is_open { 2.0 } else { 0.0 });
        let capsule = Capsule::new(low, high, config.radius).moved(step);
        touches(goal, Motion::still(goal.trajectory.start()), capsule, step)
    })
}

/// Sends the walker at `goal` from the reachable spots round it. Where it lands is explored later.
fn leap_for(goal: &Marker, reach: &mut Reach, tester: &mut Tester) -> Option<u32> {
    let (level, config) = (tester.level, tester.config);
    let mut spots: Vec<u32> = reach.reachable_spots().collect();
    let start = goal.trajectory.start().position;
    // A distance is never negative, so its bits are in its order.
    spots.sort_by_cached_key(|&spot| reach.spot(spot).position.distance(start).to_bits());
    // Mostly from near by, but a way in may begin anywhere along a wall or an edge.
    let rims: Vec<u32> = spots.iter().copied().filter(|&spot| !reach.spot(spot).is_open).collect();
    let riders: Vec<u32> =
        spots.iter().copied().filter(|&spot| reach.spot(spot).carrier.is_some()).collect();
    let nearest = spots[..spots.len().min(LEAPS / 6)].iter().cycle().take(LEAPS / 2);
    let others =
        spread(&rims[..rims.len().min(4 * LEAPS)], LEAPS / 2).chain(spread(&riders, LEAPS / 2));
    nearest.chain(others).copied().find(|&from| {
        let tick = tester.any_tick();
        let aim = Some(goal.trajectory.pose_at(tick as f64 / level.scene.hz).position);
        let attempt = Attempt::by_chance(reach.spot(from), tick, aim, level, &mut tester.rng);
        let (mut has_touched, mut before) = (false, None);
        let outcome = tester.play(&attempt, |moment| {
            let capsule = moment.walker.capsule(&config);
            let travel = capsule.start - before.replace(capsule.start).unwrap_or(capsule.start);
            let motion = goal.trajectory.motion(moment.ticks - 1, level.scene.hz);
            has_touched |= touches(goal, motion, capsule, travel);
        });
        if let Some(to) = outcome.footing().and_then(|footing| reach.enter(footing)) {
            reach.join(from, to);
        }
        has_touched
    })
}

/// Whether a walker that came to `capsule` by `travel` met `goal`, which made this `motion`.
fn touches(goal: &Marker, motion: Motion, capsule: Capsule, travel: Vec3) -> bool {
    let volume = Volume { trigger: Trigger::sphere(goal.radius), motion, owner: None };
    volume.meets(&SweptCapsule::new(BodyId(0), capsule, travel))
}

/// The finding for a `goal` that [`approach`] has just found no way to. `failure` is its first
/// sentence.
pub(super) fn missed(
    goal: &Marker,
    failure: &str,
    starts: &[u32],
    reach: &Reach,
    tester: &Tester,
) -> Option<Finding> {
    let (level, config, center) = (tester.level, &tester.config, goal.trajectory.start().position);
    let leap = goal.radius + config.height + highest_jump(config);
    if reach.is_cut_short() && level.world.bodies().nearest(center, leap, config.layers).is_some() {
        let message = "No way to this was found, but the level is too large to try them all.";
        return Some(Finding::new(FindingKind::Unplayed, center, &goal.name, message.into()));
    }
    let start = reach.spot(*starts.first()?).position;
    let nearest = reach
        .reachable_spots()
        .map(|spot| reach.spot(spot).position)
        .min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)))?;
    let gap = nearest.distance(center);
    let message = format!("{failure} The nearest ground within reach is {gap:.1} m from it.");
    // Across a large level, the path alone would cost more than the whole check.
    let is_near = start.distance(nearest) < 200.0 * reach.spacing();
    let start = if is_near { start } else { nearest };
    let path = level.navigator.path(config, start, nearest, &level.world.context());
    let seconds = ReproScene::GLIMPSE + 1.5 * path.length() / config.speed.max(config.radius);
    Some(Finding {
        trail: path.points().collect(),
        replay: Some(ReproScene::of_errand(start, Errand::GoTo(nearest), seconds, tester)),
        ..Finding::new(FindingKind::UnreachableGoal, center, &goal.name, message)
    })
}
