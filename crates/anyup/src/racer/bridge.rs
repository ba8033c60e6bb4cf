//! Floating over joints, dips and bumps that are small beside a racer.
//!
//! Where the deck under its centre is missing or turns sharply, it looks down at four points round
//! it. If two opposite ones are level with the deck that it holds, it rests on those.

use glam::Vec3;

use super::crease::Plane;
use super::deck::Deck;
use super::ride::Footing;
use super::{Racer, Tick};
use crate::geometry::{Aabb, Ray};
use crate::surface::{BodyId, Hit};

/// How far to each side it looks, in hover heights. It floats over what is narrower.
const SPAN: f32 = 1.25;

/// The line between two opposite points of the deck.
#[derive(Clone, Copy)]
struct Beam {
    body: BodyId,
    /// The height of the centre over it.
    clearance: f32,
    slope: f32,
}

impl Racer {
    /// The deck that it rests on at `centre`, if the one `found` right under it is only a detail.
    pub(super) fn bridge(
        &self,
        centre: Vec3,
        found: Option<&Deck>,
        footing: &Footing,
        tick: &mut Tick,
    ) -> Option<Deck> {
        /// Slopes that differ by less than this (2°) agree.
        const AGREES: f32 = 0.035;
        let (config, up) = (tick.config, self.frame.up());
        let span = SPAN * config.hover_height;
        let below = up * -(footing.clearance + config.lip());
        self.gather_also(Aabb::around(centre, span).swept(below), tick);
        // On rough ground the beams tip this way and that, so their slope is blended in over
        // distance.
        let trust = (centre.distance(self.position) / (4.0 * span)).min(0.5);
        let jump = |clearance: f32| (clearance - footing.clearance).abs();
        let (mut tilted, unfelt) = (up, 0.1 * config.lip());
        let beams = [self.frame.right(), self.frame.forward()].map(|axis| {
            let slope = found.map(|deck| -deck.up.dot(axis) / deck.up.dot(up));
            let spans = |beam: &Beam| {
                found.zip(slope).is_none_or(|(deck, slope)| {
                    // A true curve has the beam's slope, and leaves the beam no nearer to level.
                    let is_curve = (slope - beam.slope).abs() <= AGREES
                        && jump(deck.clearance) <= jump(beam.clearance) + unfelt;
                    !is_curve && deck.clearance > beam.clearance - config.kerb()
                })
            };
            let beam = self.beam(centre, axis * span, footing, tick).filter(spans);
            tilted -= axis * beam.map_or(slope.unwrap_or(0.0), |beam| beam.slope * trust);
            beam
        });
        // One beam may lie along a bump, and the other on the level deck to each side of it.
        let Beam { body, clearance, .. } = match beams {
            [Some(a), Some(b)] => match [a, b].map(|beam| jump(beam.clearance)) {
                [first, second] if first.min(second) < unfelt => {
                    [a, b][usize::from(second < first)]
                }
                _ => Beam { clearance: 0.5 * (a.clearance + b.clearance), ..b },
            },
            [a, b] => a.or(b)?,
        };
        let up = tilted.try_normalize()?;
        let height = config.hover_height + footing.excess + (clearance - footing.clearance);
        let face = Plane { point: centre - up * clearance, normal: up };
        Some(Deck { body, up, face, height, clearance, outside: 0.0, over_rim: None })
    }

    /// The beam from `centre - arm` to `centre + arm`, if both ends are level with its deck.
    fn beam(&self, centre: Vec3, arm: Vec3, footing: &Footing, tick: &Tick) -> Option<Beam> {
        let lip = tick.config.lip();
        let under = |from: Vec3| {
            let ray = Ray::new(from, -self.frame.up(), footing.clearance + lip);
            let hits = tick.nearby.pieces().iter().filter_map(|piece| piece.cast(ray));
            let top = hits.min_by(|a, b| a.distance.total_cmp(&b.distance));
            top.filter(|top: &Hit| top.distance >= footing.clearance - lip)
        };
        let (ahead, behind) = (under(centre + arm)?, under(centre - arm)?);
        Some(Beam {
            body: ahead.piece.body,
            clearance: 0.5 * (ahead.distance + behind.distance),
            slope: (behind.distance - ahead.distance) / (2.0 * arm.length()),
        })
    }
}
