//! Whether a goal can be touched.

use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::nav::Spot;

use super::attempt::{Attempt, Tester};
use super::grid::spread;
use super::reach::Reach;
use super::replay::Replay;
use super::{Finding, FindingKind};
use crate::{Errand, Marker};

/// How often a walker leaps for a goal that it cannot simply walk up to.
const LEAPS: usize = 600;

/// The search goes on from new ground that a leap found, so many times at most.
const MOST_ROUNDS: usize = 6;

/// A spot from which the walker touches `goal`.
pub(super) fn approach(goal: &Marker, reach: &mut Reach, tester: &mut Tester) -> Option<u32> {
    for _ in 0..MOST_ROUNDS {
        let known = reach.spots().len();
        if let Some(spot) =
            walk_up_to(goal, reach, tester).or_else(|| leap_for(goal, reach, tester))
        {
            return Some(spot);
        }
        reach.explore(&mut |_| {});
        if reach.spots().len() == known {
            break;
        }
    }
    None
}

/// A spot where the walker touches `goal` as it stands, or a step away with nothing between.
fn walk_up_to(goal: &Marker, reach: &Reach, tester: &Tester) -> Option<u32> {
    let (config, center) = (&tester.config, goal.trajectory.start().position);
    let near = reach.near(center, goal.radius + config.height + 2.0 * reach.spacing());
    near.into_iter().find(|&index| {
        let Spot { position, up, is_open, .. } = reach.spot(index);
        let [low, high] =
            [config.radius, config.height - config.radius].map(|height| position + up * height);
        let aside = (center - low).reject_from_normalized(up);
        let step = aside.clamp_length_max(reach.spacing() * if is_open { 2.0 } else { 0.0 });
        touches(Capsule::new(low, high, config.radius).moved(step), center, goal.radius)
    })
}

/// Sends the walker at `goal` from the ground round it. Where it comes down is explored later.
fn leap_for(goal: &Marker, reach: &mut Reach, tester: &mut Tester) -> Option<u32> {
    let (site, config) = (tester.site, tester.config);
    let start = goal.trajectory.start().position;
    let mut spots: Vec<u32> = (0..reach.spots().len() as u32).collect();
    spots.sort_by(|&a, &b| {
        reach.spot(a).position.distance(start).total_cmp(&reach.spot(b).position.distance(start))
    });
    // Mostly from near by, but a way in may begin anywhere along a wall or an edge.
    let rims: Vec<u32> = spots.iter().copied().filter(|&spot| !reach.spot(spot).is_open).collect();
    let riders: Vec<u32> =
        spots.iter().copied().filter(|&spot| reach.spot(spot).carrier.is_some()).collect();
    let nearest = spots[..spots.len().min(LEAPS / 6)].iter().cycle().take(LEAPS / 2);
    let others =
        spread(&rims[..rims.len().min(4 * LEAPS)], LEAPS / 2).chain(spread(&riders, LEAPS / 2));
    nearest.chain(others).copied().find(|&from| {
        let tick = tester.any_tick();
        let center_at = |ticks: u64| goal.trajectory.pose_at(ticks as f64 / site.scene.hz).position;
        let attempt = Attempt::by_chance(
            reach.spot(from),
            tick,
            Some(center_at(tick)),
            site,
            &mut tester.rng,
        );
        let mut has_touched = false;
        let outcome = tester.play(&attempt, |moment| {
            has_touched |=
                touches(moment.walker.capsule(&config), center_at(moment.ticks), goal.radius);
        });
        if let Some(to) = outcome.footing().and_then(|footing| reach.enter(footing)) {
            reach.join(from, to);
        }
        has_touched
    })
}

fn touches(capsule: Capsule, center: Vec3, radius: f32) -> bool {
    let (axis, length) = (capsule.end - capsule.start).normalize_and_length();
    let nearest = capsule.start + axis * (center - capsule.start).dot(axis).clamp(0.0, length);
    nearest.distance(center) <= radius + capsule.radius
}

/// The finding for a goal that [`approach`] found no way to.
pub(super) fn unreachable(goal: &Marker, reach: &Reach, tester: &Tester) -> Option<Finding> {
    let (site, config, center) = (tester.site, &tester.config, goal.trajectory.start().position);
    let start = reach.spot(*reach.starts.first()?).position;
    let nearest = reach
        .spots()
        .iter()
        .map(|spot| spot.position)
        .min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)))?;
    let path = site.navigator.path(config, start, nearest, &site.world.context());
    let message = format!(
        "No walker can get to this goal. The nearest ground within reach is {:.1} m from it.",
        nearest.distance(center)
    );
    let seconds = Replay::GLIMPSE + 1.5 * path.length() / config.speed.max(config.radius);
    Some(Finding {
        trail: path.points().collect(),
        replay: Some(Replay::of_errand(start, Errand::GoTo(nearest), seconds, tester)),
        ..Finding::new(FindingKind::UnreachableGoal, center, &goal.name, message)
    })
}
