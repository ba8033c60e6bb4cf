//! Choosing a start for a level that has none.

use anyup::glam::Vec3;
use anyup::nav::Survey;
use anyup::walker::WalkerConfig;

use super::attempt::{Attempt, Tester};
use super::components::Zones;
use super::ground::Ground;
use super::reach::Reach;
use super::site::Site;

/// Ground that a walker drops to for good is the main floor if it is at least this share of all
/// that can be reached, and this many square metres. Less is a pit.
const MAIN_SHARE: f32 = 0.15;
const MAIN_AREA: f32 = 400.0;

/// A place on the level's main floor. The widest ground may be only its roof.
pub(super) fn start(ground: &Ground, config: WalkerConfig, site: &Site) -> Option<Vec3> {
    let widest = ground.pick_start(site, &config)?;
    Some(floor_below(widest, config, site).unwrap_or(widest))
}

fn floor_below(feet: Vec3, config: WalkerConfig, site: &Site) -> Option<Vec3> {
    let footing =
        Tester::new(site, config).play(&Attempt::idle(feet, Vec3::ZERO), |_| {}).footing()?;
    let mut reach = Reach::new(Survey::new(&site.navigator, &config).ok()?);
    let start = reach.enter(footing)?;
    reach.explore(&mut |_| {});
    let zones = Zones::of(&reach);
    let area = |zone: usize| zones.area(&reach, zone);
    let floor = (0..zones.members.len())
        .filter(|&zone| zones.zone(start) != Some(zone) && zones.is_closed(&reach, zone))
        .max_by(|&a, &b| area(a).total_cmp(&area(b)))
        .filter(|&zone| area(zone) >= MAIN_AREA.max(MAIN_SHARE * reach.area()))?;
    let spot =
        zones.members[floor].iter().map(|&spot| reach.spot(spot)).find(|spot| spot.is_open)?;
    Some(spot.position + spot.up * (0.5 * config.radius))
}
