//! Choosing a start for a level that has none.

use anyup::glam::Vec3;

use super::attempt::Attempt;
use super::ground::Ground;
use super::reach::{Reach, Zones};
use super::tester::Tester;

/// Ground that a walker drops to for good is the main floor if it is at least this share of all
/// that can be reached, and this many square metres. Less is a pit.
const MAIN_SHARE: f32 = 0.15;
const MAIN_AREA: f32 = 400.0;

/// A place on the level's main floor, and `reach` with that as its start. The widest ground may be
/// only the roof. What was explored to tell is not explored again.
pub(super) fn start<'a>(
    ground: &Ground,
    mut reach: Reach<'a>,
    tester: &mut Tester,
    progress: &mut dyn FnMut(f32),
) -> Option<(Vec3, Reach<'a>)> {
    let mut feet = ground.pick_start(tester.level, &tester.config)?;
    let mut start = set_out(feet, &mut reach, tester)?;
    reach.explore(progress);
    if let Some(floor) = floor_below(start, &reach) {
        let spot = reach.spot(floor);
        feet = spot.position + spot.up * (0.5 * tester.config.radius);
        reach = reach.anew();
        start = set_out(feet, &mut reach, tester)?;
    }
    reach.starts.push(start);
    Some((feet, reach))
}

/// The spot at which a walker that is put down at `feet` comes to stand.
pub(super) fn set_out(feet: Vec3, reach: &mut Reach, tester: &mut Tester) -> Option<u32> {
    reach.enter(tester.play(&Attempt::idle(feet, Vec3::ZERO), |_| {}).footing()?)
}

fn floor_below(start: u32, reach: &Reach) -> Option<u32> {
    let zones = Zones::of(reach);
    let area = |zone: usize| zones.area(reach, zone);
    let floor = (0..zones.members.len())
        .filter(|&zone| zones.zone(start) != Some(zone) && zones.is_closed(reach, zone))
        .max_by(|&a, &b| area(a).total_cmp(&area(b)))
        .filter(|&zone| area(zone) >= MAIN_AREA.max(MAIN_SHARE * reach.area()))?;
    zones.members[floor].iter().copied().find(|&spot| reach.spot(spot).is_open)
}
