//! What a search found, and whether that is any good.

use super::DeadEnd;
use super::search::TOGETHER;
use super::station::Station;
use crate::track::Probe;

/// What a search found.
pub(super) struct Trail {
    pub(super) stations: Vec<Station>,
    /// Why it ends, unless it is a circuit.
    pub(super) end: Option<DeadEnd>,
}

impl Trail {
    pub(super) fn length(&self) -> f32 {
        self.stations.last().map_or(0.0, |last| last.distance - self.stations[0].distance)
    }

    /// Whether it is a circuit of road that passes the start: not one that a long way led to, nor
    /// the rim of open ground.
    pub(super) fn is_a_lap(&self) -> bool {
        /// The longest way from the start to the circuit, such as a pit lane, as a share of a lap.
        const LEAD_IN: f32 = 0.1;
        let longest = |first: &Station| LEAD_IN * self.length() + 2.0 * TOGETHER * first.width;
        let on_road = self.stations.iter().filter(|station| station.is_on_a_road).count();
        self.end.is_none()
            && 2 * on_road > self.stations.len()
            && self.stations.first().is_some_and(|it| it.distance < longest(it))
    }

    /// Whether it is no lap, and has been out on open ground or far round it.
    pub(super) fn has_strayed(&self) -> bool {
        let was_in_the_open = self.stations.iter().any(|station| station.open_for > 0.0);
        !self.is_a_lap()
            && (was_in_the_open || matches!(self.end, None | Some(DeadEnd::OpenGround)))
    }

    /// How well it would serve as a route: a lap best, and then a road that is long for its width.
    pub(super) fn merit(&self) -> f32 {
        let widths = self
            .stations
            .windows(2)
            .map(|pair| (pair[1].distance - pair[0].distance) / pair[1].width);
        let slenderness: f32 = widths.sum();
        slenderness * if self.is_a_lap() { 100.0 } else { 1.0 }
    }

    /// Whether it is long enough to race on, and longer than it is wide.
    pub(super) fn is_a_route(&self, probe: &Probe) -> bool {
        let width = self.stations.iter().map(|station| station.width).fold(f32::MAX, f32::min);
        self.length() > (1.5 * width).max(4.0 * probe.stride())
    }
}
