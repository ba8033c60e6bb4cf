//! The places beside a walker's spots where the ground stops.

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::surface::{Hit, PieceId, Surface};
use rayon::prelude::*;

use super::void::{Beside, GroundProbe};
use crate::check::reach::Reach;
use crate::check::sampling::compass;
use crate::check::shells::Shell;
use crate::check::spot::Spot;

/// A point over nothing, beside a spot.
#[derive(Clone, Copy)]
pub(super) struct EdgeSample<'a> {
    pub(super) spot: u32,
    pub(super) point: Vec3,
    pub(super) up: Vec3,
    /// The unit direction from the spot to it.
    pub(super) way: Vec3,
    /// What the spot stands on, unless it hangs over the edge.
    pub(super) ground: Option<Hit>,
    /// What a walker would fall into there.
    pub(super) hollow: Option<Hollow<'a>>,
    /// Whether it takes a jump to get there.
    pub(super) is_raised: bool,
}

/// The inside of a solid that has lost a face.
#[derive(Clone, Copy)]
pub(super) struct Hollow<'a> {
    shell: &'a Shell,
    /// Which side of its faces is the inside.
    is_behind: bool,
}

impl Hollow<'_> {
    /// Whether its walls are on opposite sides of `point`, nearly whichever way one looks.
    pub(super) fn holds(self, point: Vec3, up: Vec3) -> bool {
        let is_open = |way: &Vec3| !self.is_met(point, *way) || !self.is_met(point, -*way);
        self.shell.may_hold(point) && compass(up, 8).take(4).filter(is_open).nth(1).is_none()
    }

    fn is_met(self, point: Vec3, way: Vec3) -> bool {
        self.shell.cast(point, way).is_some_and(|hit| hit.from_behind == self.is_behind)
    }
}

pub(super) fn find<'a>(reach: &Reach, probe: GroundProbe<'a>) -> Vec<EdgeSample<'a>> {
    let spots = reach.spots().par_iter().enumerate().filter(|(_, spot)| !spot.is_open);
    spots.flat_map_iter(|(index, &spot)| round(index as u32, spot, probe)).collect()
}

fn round(index: u32, spot: Spot, probe: GroundProbe) -> impl Iterator<Item = EdgeSample> {
    let (GroundProbe { level, config, .. }, Spot { position, up, .. }) = (probe, spot);
    let eye = position + up * config.radius;
    let ground = level.cast(eye, -up, 2.0 * config.radius, config.layers);
    let shells = open_shells_near(position, probe);
    compass(up, 8).filter_map(move |way| {
        let step = way * probe.probe_distance;
        let mut edge = EdgeSample {
            spot: index,
            point: position + step,
            up,
            way,
            ground,
            hollow: None,
            is_raised: false,
        };
        if !shells.is_empty() {
            edge.is_raised = level.cast(eye, way, probe.probe_distance, config.layers).is_some();
            edge.hollow = hollow_under(&edge, eye, &shells, probe);
        }
        let is_void = || probe.beside(position, up, step) == Beside::Void;
        (edge.hollow.is_some() || is_void()).then_some(edge)
    })
}

fn open_shells_near<'a>(
    point: Vec3,
    GroundProbe { level, config, probe_distance, .. }: GroundProbe<'a>,
) -> Vec<&'a Shell> {
    let (mut shells, bounds) = (Vec::<&Shell>::new(), Aabb::around(point, 2.0 * probe_distance));
    level.world.bodies().pieces(bounds, config.layers, &mut |piece| {
        let shell = level.shell(piece.id()).filter(|shell| shell.is_open);
        shells.extend(shell.filter(|&new| !shells.iter().any(|&old| std::ptr::eq(old, new))));
    });
    shells
}

/// The hollow that a walker with its `eye` so would come down in, if it stepped or jumped to
/// `edge`.
fn hollow_under<'a>(
    edge: &EdgeSample,
    eye: Vec3,
    shells: &[&'a Shell],
    probe: GroundProbe,
) -> Option<Hollow<'a>> {
    let GroundProbe { level, config, probe_distance, .. } = probe;
    let rise = if edge.is_raised { config.jump_height } else { 0.0 };
    let top = eye + edge.up * rise;
    let is_barred = |from, way, length| level.cast(from, way, length, config.layers).is_some();
    if edge.is_raised && (is_barred(eye, edge.up, rise) || is_barred(top, edge.way, probe_distance))
    {
        return None;
    }
    let over = top + edge.way * probe_distance;
    let floor = level.cast(over, -edge.up, f32::MAX, config.layers);
    let drop = floor.map_or(f32::MAX, |floor| floor.distance - config.radius);
    let depth = if edge.is_raised { drop - 0.5 * config.radius } else { 0.5 * drop };
    let point = over - edge.up * (config.radius + depth.min(rise + config.height));
    let is_own = |shell: &Shell, piece: PieceId| {
        level.shell(piece).is_some_and(|it| std::ptr::eq(it, shell))
    };
    shells.iter().filter(|_| drop > config.step_height).find_map(|&shell| {
        // Which side of its own ground is the outside is known. Of another, the winding must tell,
        // and a floor: without one, it may be a fence.
        let own = edge.ground.filter(|ground| is_own(shell, ground.piece));
        let hollow = Hollow { shell, is_behind: own.is_none_or(|ground| !ground.from_behind) };
        let is_solid = || (own.is_some() && !edge.is_raised) || hollow.is_met(point, -edge.up);
        (hollow.holds(point, edge.up) && is_solid() && !hollow.holds(eye, edge.up))
            .then_some(hollow)
    })
}
