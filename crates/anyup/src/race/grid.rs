//! Lining ships up for the start.

use super::RaceConfig;
use super::scout::{Scout, Spot};
use crate::frame::Frame;
use crate::racer::Racer;

/// Puts `racer` in its `slot` of the grid, and returns its distance along the route.
///
/// The grid is staggered, so that each ship is a little behind the one before. An open route has
/// no deck behind its start, so there it fills forward.
pub(super) fn line_up(racer: &mut Racer, slot: usize, rules: &RaceConfig, scout: Scout) -> f32 {
    let (route, columns) = (scout.route, rules.grid_columns.max(1) as usize);
    let back = rules.grid_spacing * (1.0 + slot as f32 / columns as f32);
    let distance = if route.is_closed() { -back } else { back };
    let aside = rules.grid_spacing * ((slot % columns) as f32 - 0.5 * (columns - 1) as f32);

    let mut spot = first_spot(racer, scout);
    let middle = scout.walk(&mut spot, distance).map_or(route.point(distance), |deck| deck.point);
    let right = route.direction(distance).cross(spot.up).normalize_or_zero();
    let deck = scout.probe.deck(middle + right * aside, spot.up, 0.5 * scout.stride());
    let (point, up) = deck.map_or((middle, spot.up), |deck| (deck.point, deck.smooth_normal));
    let (position, frame) = scout.hover_pose(point, Spot { distance, up });
    scout.put(racer, position, frame);
    distance
}

/// The route's first point. A ship that was given an up of its own knows the side of the deck
/// better than gravity does.
fn first_spot(racer: &Racer, scout: Scout) -> Spot {
    let gravity_up = scout.probe.gravity_up(scout.route.point(0.0));
    let gravity_up = gravity_up.filter(|_| racer.up() == Frame::default().up());
    Spot { distance: 0.0, up: gravity_up.unwrap_or(scout.observe(racer).frame.up()) }
}
