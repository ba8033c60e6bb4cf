//! What a search found, and whether that is any good.

use glam::Vec3;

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
        self.end.is_none()
            && self.is_mostly_road()
            && self.stations.first().is_some_and(|it| it.distance < longest(it))
    }

    /// Whether this circuit only follows the rim of some ground that the road led on to.
    pub(super) fn is_round_open_ground(&self) -> bool {
        !self.is_mostly_road()
            && self.stations.first().is_some_and(|it| it.distance > 2.0 * TOGETHER * it.width)
    }

    fn is_mostly_road(&self) -> bool {
        2 * self.stations.iter().filter(|station| station.is_on_a_road).count()
            > self.stations.len()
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

/// The index of the station at which the road ends: from there on, `path` is never more road than
/// open ground. So a gap between two buildings does not count as the road going on, and nor does
/// a jump to a roof that is shorter than the road is wide.
pub(super) fn end_of_road(path: &[Station]) -> usize {
    let (mut last, mut most, mut road) = (0, 0.0, 0.0);
    for (index, (before, station)) in (1..).zip(path.iter().zip(&path[1..])) {
        road += match station.distance - before.distance {
            _ if station.by_air => -path[last].width,
            length if station.is_on_a_road => length,
            length => -length,
        };
        if road >= most {
            (last, most) = (index, road);
        }
    }
    last
}

/// The stations of `path` that are within `reach` metres of `point`, with their indices. A path
/// cannot come nearer by more than its own length, so stretches that are far off are skipped.
pub(super) fn within(
    path: &[Station],
    point: Vec3,
    reach: f32,
) -> impl Iterator<Item = (usize, &Station)> {
    /// The share of a distance that is skipped, which leaves room for rounding.
    const SURE: f32 = 0.9;
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let (index, station) = (next, path.get(next)?);
            let spare = station.foot.point.distance(point) - reach;
            next += 1;
            if spare <= 0.0 {
                return Some((index, station));
            }
            next +=
                path[next..].partition_point(|it| it.distance - station.distance < SURE * spare);
        }
    })
}
