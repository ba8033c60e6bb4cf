//! Steps across a deck.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use rayon::prelude::*;

use super::{Flaw, SHIP, Sweep};
use crate::check::FindingKind;
use crate::check::grid::clusters;
use crate::check::sampling::mean;
use crate::check::track::rows::{Cell, HARMLESS_STEP, Row};
use crate::check::track::trial::Trial;

/// Where a lane meets a lip.
#[derive(Clone, Copy)]
struct Step {
    /// At its foot, and on its face.
    point: Vec3,
    face: Vec3,
    frame: Frame,
    /// In metres.
    rise: f32,
}

impl Sweep<'_> {
    /// Steps that face an oncoming ship, are lower than it, and have deck beyond them.
    pub(super) fn lips(&self) -> Vec<Flaw> {
        /// A step of this share of the hover height is a fault even to a ship that gets over it.
        const HIGH: f32 = 0.45;
        let of_row = |(station, row): (usize, &Row)| {
            let cells = row.cells().filter(|(_, cell)| cell.is_deck);
            let steps =
                cells.filter_map(|(_, cell)| self.step_before(cell, row.station.frame.forward()));
            steps.map(|step| (station, step)).collect::<Vec<_>>()
        };
        let steps: Vec<_> = self.rows.par_iter().enumerate().flat_map_iter(of_row).collect();
        let lips =
            clusters(&steps, |(_, step)| step.point, SHIP as f32 * self.line.pitch, |_, _| true);
        let flaw = |lip: Vec<(usize, Step)>| {
            let middle = mean(lip.iter().map(|(_, step)| step.point));
            let &(station, step) =
                lip.iter().min_by_key(|it| it.1.point.distance(middle).to_bits())?;
            let far = lip.iter().map(|it| it.1.point.distance(middle)).fold(0.0, f32::max);
            let config = &self.line.config;
            let start = step.point - step.frame.forward() * (4.0 * config.radius);
            let run = Trial::new(start, step.frame, 0.5 * config.top_speed).run(&self.line);
            let (rise, width) = (step.rise, 2.0 * far + self.line.pitch);
            let words = format!("The deck steps up by {rise:.1} m over {width:.0} m of its width");
            (far >= 0.5 * self.line.pitch && (run.is_jolted || rise >= HIGH * config.hover_height))
                .then(|| {
                    let words = [&words, "and a ship runs into it"];
                    let mut flaw = self.flaw(FindingKind::Kink, step.face, station, 1, words, run);
                    flaw.finding.advice =
                        "Make the deck flush here, or lead up to it by a ramp.".into();
                    flaw
                })
        };
        lips.into_iter().filter_map(flaw).collect()
    }

    fn step_before(&self, cell: Cell, forward: Vec3) -> Option<Step> {
        /// A face that a lane meets at a lower sine only guides a ship, as a rail does.
        const HEAD_ON: f32 = 0.5;
        let (line, frame) = (&self.line, Frame::new(cell.normal, forward));
        let (hover, way, up) = (line.config.hover_height, frame.forward(), frame.up());
        let low = line.cast(cell.point + up * (HARMLESS_STEP * hover), way, 1.5 * line.pitch)?;
        let head_on = -low.face_normal.reject_from_normalized(up).normalize_or_zero().dot(way);
        let (tall, beyond) = (hover + line.config.radius, low.distance + SHIP as f32 * line.pitch);
        let is_barred = |height: f32| line.cast(cell.point + up * height, way, beyond).is_some();
        if cell.leads_to(&low, line) || head_on < HEAD_ON || is_barred(tall) {
            return None;
        }
        let deck = line.cast(cell.point + up * tall + way * beyond, -up, tall + hover)?;
        let heights = (1..=40).map(|step| tall * step as f32 / 40.0);
        let rise = heights.rev().find(|&height| is_barred(height))? + tall / 80.0;
        let point = cell.point + way * low.distance;
        cell.leads_to(&deck, line).then_some(Step { point, face: low.point, frame, rise })
    }
}
