//! Where across the track a game wants a driver to be.

use super::{DriverConfig, OwnShip, lanes};
use crate::race::Sight;
use crate::race::scout::Scout;

/// A line beside the route that a driver keeps to while it is open.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// In metres to the right of the route.
    pub(super) offset: f32,
    /// The lane that holds it.
    pub(super) lane: i32,
}

impl Wish {
    /// In line with its target point or else its target ship, if one is just ahead, or in its lane.
    pub(super) fn of(
        config: &DriverConfig,
        sight: Sight,
        own: &OwnShip,
        scout: Scout,
    ) -> Option<Self> {
        /// It lines up this many seconds before it gets to a target, at top speed.
        const NOTICE: f32 = 3.0;
        let widest = lanes::SIDE_LANES as f32 * scout.lane_width();
        let view = (NOTICE * scout.config.top_speed).min(0.5 * scout.route.length());
        let in_line_with = |point| {
            let distance = scout.route.nearest_within(point, own.distance, own.distance + view);
            let is_ahead = (own.distance..own.distance + view).contains(&distance);
            let up = scout.route.up(distance).unwrap_or(own.ship.frame.up());
            (is_ahead && point.distance(scout.route.point(distance)) < widest)
                .then(|| scout.offset(point, up, distance))
        };
        let point = config.target.map(|target| scout.probe.local_point(target));
        let ship = config.target_ship.map(|index| index as usize).filter(|&it| it != sight.own);
        let rival =
            ship.and_then(|index| sight.race.entrants.get(index)).map(|rival| rival.position);
        let offset = [point, rival].into_iter().flatten().find_map(in_line_with).or(config.lane);
        let offset = offset.filter(|offset| offset.is_finite())?.max(-widest).min(widest);
        Some(Self { offset, lane: lanes::nearest(offset, scout) })
    }
}
