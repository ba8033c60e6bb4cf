//! Holes, pits and tugs of war together, without those that only follow from another.

use anyup::glam::Vec3;

use super::holes::Hole;
use super::reach::Reach;
use super::tester::Tester;
use super::tugs::{self, Tug};
use super::{Finding, pits};

/// Adds pits and tugs of war to `holes`. A zone with one of the `ends` in it is where the level is
/// meant to finish, and `tugs` are those that were met at starts.
pub(super) fn gather(
    holes: Vec<Hole>,
    ends: &[u32],
    tugs: Vec<Tug>,
    reach: &mut Reach,
    tester: &mut Tester,
) -> Vec<Finding> {
    let mut pits = pits::find(reach, ends, tester);
    let borders = tugs::find(tugs, reach, tester);
    let margin = 4.0 * reach.spacing();
    let is_explained = |&brink: &Vec3| {
        let mut places = borders.iter().flat_map(|border| &border.places);
        holes.iter().any(|hole| hole.finding.position.distance(brink) < hole.extent + margin)
            || places.any(|place| place.distance(brink) < margin)
    };
    pits.retain(|pit| !pit.brinks.iter().any(is_explained));
    let holes = holes.into_iter().map(|hole| hole.finding);
    let pits = pits.into_iter().map(|pit| pit.finding);
    holes.chain(pits).chain(borders.into_iter().map(|border| border.finding)).collect()
}
