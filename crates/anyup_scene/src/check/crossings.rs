//! Ways between bodies that move apart: lifts, ferries and orbiting planets.
//!
//! The graph has none, since each is there only at times. So the level is looked at at many
//! times, and a walker jumps for whatever is then near.

use std::collections::BTreeMap;

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{BodyId, Surface};

use super::attempt::{Attempt, highest_jump};
use super::grid::Grid;
use super::reach::{Reach, Zones};
use super::spot::Spot;
use super::tester::Tester;

/// At how many times the level is looked at, and from how many spots of each zone.
const TIMES: usize = 160;
const SPOTS: usize = 24;

/// A zone tries no more for a body once it has got onto it at so many times.
const ENOUGH: usize = 24;

/// How many moving bodies may have to be ridden one after another.
const MOST_ROUNDS: usize = 12;

/// Adds the crossings from all that is in reach, and explores where they lead.
pub(super) fn explore(reach: &mut Reach, tester: &mut Tester, progress: &mut dyn FnMut(f32)) {
    let level = tester.level;
    let moving: Vec<BodyId> = level
        .world
        .bodies()
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| !level.trajectory(id).is_still())
        .collect();
    let mut tried = 0;
    for _ in (0..MOST_ROUNDS).take_while(|_| !moving.is_empty()) {
        let zones = Zones::of(reach);
        let fresh = std::mem::replace(&mut tried, reach.spots().len() as u32);
        for members in
            zones.members.iter().filter(|members| members.iter().any(|&spot| spot >= fresh))
        {
            cross_from(members, &moving, reach, tester);
        }
        reach.explore(progress);
        if reach.spots().len() as u32 == tried {
            break;
        }
    }
}

fn cross_from(members: &[u32], moving: &[BodyId], reach: &mut Reach, tester: &mut Tester) {
    let (level, config) = (tester.level, tester.config);
    let range = config.speed + config.jump_height + config.height;
    let mut made: BTreeMap<BodyId, usize> = BTreeMap::new();
    let (mut carried, mut still) = (Vec::new(), Grid::new(range));
    for &index in members {
        match reach.spot(index) {
            Spot { carrier: Some(_), .. } => carried.push(index),
            Spot { position, .. } => still.insert(index, position),
        }
    }
    for _ in 0..TIMES {
        let tick = tester.any_tick();
        let bodies = tester.world_at(tick).bodies();
        let moved = moving.iter().filter_map(|&id| bodies.get(id));
        let near = still.within(moved.map(|body| body.bounds().grown(range)));
        let candidates = carried.len() + near.len();
        let mut best: Option<(f32, u32, BodyId, Vec3)> = None;
        for _ in 0..SPOTS.min(candidates) {
            let pick = tester.rng.usize(..candidates);
            let from = *carried.get(pick).unwrap_or_else(|| &near[pick - carried.len()]);
            let wanted = |body| made.get(&body).is_none_or(|&count| count < ENOUGH);
            if let Some((distance, body, aim)) =
                nearest_other(reach.spot(from), tick, range, wanted, tester)
                && best.is_none_or(|(least, ..)| distance < least)
            {
                best = Some((distance, from, body, aim));
            }
        }
        let Some((_, from, body, aim)) = best else { continue };
        // Twice, since a chance jump often misses.
        for _ in 0..2 {
            let attempt =
                Attempt::by_chance(reach.spot(from), tick, Some(aim), level, &mut tester.rng);
            let Some(footing) = tester.play(&attempt, |_| {}).footing() else { continue };
            if let Some(to) = reach.enter(footing) {
                reach.join(from, to);
                *made.entry(body).or_default() += usize::from(footing.body == Some(body));
            }
        }
    }
}

/// The distance to, the name of and a point of the nearest `wanted` body that moves otherwise than
/// `spot`. A field that takes the walker at the top of its jump counts as its body, at no distance.
fn nearest_other(
    spot: Spot,
    tick: u64,
    range: f32,
    wanted: impl Fn(BodyId) -> bool,
    tester: &mut Tester,
) -> Option<(f32, BodyId, Vec3)> {
    let (level, config) = (tester.level, tester.config);
    let motion = level.motion_since_start(spot.carrier, tick);
    let (feet, up) = (motion.point(spot.position), motion.vector(spot.up));
    let is_other = |body: BodyId| {
        wanted(body)
            && level.motion_since_start(Some(body), tick).point(spot.position).distance(feet)
                > 0.01 * config.radius
    };
    let world = tester.world_at(tick);
    let apex = feet + up * (config.radius + highest_jump(&config));
    let [here, above] =
        [feet + up * config.radius, apex].map(|point| world.fields().pull(point, None).field);
    let field = above.filter(|_| above != here).map(|field| BodyId(field.0));
    if let Some(body) = field.filter(|&body| world.bodies().get(body).is_some() && is_other(body)) {
        return Some((0.0, body, apex));
    }
    let (mut best, mut last): (Option<(f32, BodyId, Vec3)>, _) = (None, None);
    world.bodies().pieces(Aabb::around(feet, range), config.layers, &mut |piece| {
        let body = piece.id().body;
        let (_, counts) = *last.insert(
            last.filter(|&(last, _)| last == body).unwrap_or_else(|| (body, is_other(body))),
        );
        let Aabb { min, max } = piece.bounds();
        let point = apex.max(min).min(max);
        if counts && best.is_none_or(|(least, ..)| point.distance(feet) < least) {
            best = Some((point.distance(feet), body, point.lerp(min.midpoint(max), 0.1)));
        }
    });
    best
}
