//! The places beside a walker's spots where the ground stops.

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::surface::{Hit, PieceId, Surface};
use rayon::prelude::*;

use super::void::{Beside, Plumb};
use crate::check::reach::Reach;
use crate::check::sampling::compass;
use crate::check::shells::Shell;
use crate::check::spot::Spot;

/// A point over nothing, beside a spot.
#[derive(Clone, Copy)]
pub(super) struct Lip<'a> {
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

pub(super) fn find<'a>(reach: &Reach, plumb: Plumb<'a>) -> Vec<Lip<'a>> {
    let spots = reach.spots().par_iter().enumerate().filter(|(_, spot)| !spot.is_open);
    spots.flat_map_iter(|(index, &spot)| round(index as u32, spot, plumb)).collect()
}

fn round(index: u32, spot: Spot, plumb: Plumb) -> impl Iterator<Item = Lip> {
    let (Plumb { site, config, .. }, Spot { position, up, .. }) = (plumb, spot);
    let eye = position + up * config.radius;
    let ground = site.cast(eye, -up, 2.0 * config.radius, config.layers);
    let shells = open_shells_near(position, plumb);
    compass(up, 8).filter_map(move |way| {
        let step = way * plumb.outreach;
        let mut lip = Lip {
            spot: index,
            point: position + step,
            up,
            way,
            ground,
            hollow: None,
            is_raised: false,
        };
        if !shells.is_empty() {
            lip.is_raised = site.cast(eye, way, plumb.outreach, config.layers).is_some();
            lip.hollow = hollow_under(&lip, eye, &shells, plumb);
        }
        let is_void = || plumb.beside(position, up, step) == Beside::Void;
        (lip.hollow.is_some() || is_void()).then_some(lip)
    })
}

fn open_shells_near<'a>(
    point: Vec3,
    Plumb { site, config, outreach, .. }: Plumb<'a>,
) -> Vec<&'a Shell> {
    let (mut shells, bounds) = (Vec::<&Shell>::new(), Aabb::around(point, 2.0 * outreach));
    site.world.bodies().pieces(bounds, config.layers, &mut |piece| {
        let shell = site.shell(piece.id()).filter(|shell| shell.is_open);
        shells.extend(shell.filter(|&new| !shells.iter().any(|&old| std::ptr::eq(old, new))));
    });
    shells
}

/// The hollow that a walker with its `eye` so would come down in, if it stepped or jumped to `lip`.
fn hollow_under<'a>(
    lip: &Lip,
    eye: Vec3,
    shells: &[&'a Shell],
    plumb: Plumb,
) -> Option<Hollow<'a>> {
    let Plumb { site, config, outreach, .. } = plumb;
    let rise = if lip.is_raised { config.jump_height } else { 0.0 };
    let top = eye + lip.up * rise;
    let is_barred = |from, way, length| site.cast(from, way, length, config.layers).is_some();
    if lip.is_raised && (is_barred(eye, lip.up, rise) || is_barred(top, lip.way, outreach)) {
        return None;
    }
    let over = top + lip.way * outreach;
    let floor = site.cast(over, -lip.up, f32::MAX, config.layers);
    let drop = floor.map_or(f32::MAX, |floor| floor.distance - config.radius);
    let depth = if lip.is_raised { drop - 0.5 * config.radius } else { 0.5 * drop };
    let point = over - lip.up * (config.radius + depth.min(rise + config.height));
    let is_own =
        |shell: &Shell, piece: PieceId| site.shell(piece).is_some_and(|it| std::ptr::eq(it, shell));
    shells.iter().filter(|_| drop > config.step_height).find_map(|&shell| {
        // Which side of its own ground is the outside is known. Of another, the winding must tell,
        // and a floor: without one, it may be a fence.
        let own = lip.ground.filter(|ground| is_own(shell, ground.piece));
        let hollow = Hollow { shell, is_behind: own.is_none_or(|ground| !ground.from_behind) };
        let is_solid = || (own.is_some() && !lip.is_raised) || hollow.is_met(point, -lip.up);
        (hollow.holds(point, lip.up) && is_solid() && !hollow.holds(eye, lip.up)).then_some(hollow)
    })
}
