//! Finding the deck on which a stride would end.

use glam::Vec3;

use super::crease::{GENTLE, Slope};
use super::curve::{is_detail, is_flat, is_saddle, spread};
use super::deck::{Deck, DeckHit, DeckProbe};
use super::ride::Footing;
use super::{Racer, Tick};
use crate::surface::Form;

/// Where a stride would end.
pub(super) struct StrideEnd {
    pub(super) deck: Deck,
    /// The move square to its up.
    pub(super) travel: Vec3,
    /// See [`spread`].
    pub(super) spread: Vec3,
    /// Whether the deck there twists about the way that it runs.
    twists: bool,
    /// Whether the deck there turns too sharply to be more than a detail.
    is_rough: bool,
}

impl Racer {
    /// The deck at the end of a move by `travel`.
    pub(super) fn stride_end(
        &self,
        footing: &Footing,
        travel: Vec3,
        is_shortest: bool,
        tick: &mut Tick,
    ) -> Option<StrideEnd> {
        let found = self.stride_end_under(footing, travel, is_shortest, tick);
        if found.as_ref().map_or(is_shortest, |end| end.is_rough)
            && let under = found.as_ref().map(|end| &end.deck)
            && let Some(deck) = self.bridge(self.position + travel, under, footing, tick)
        {
            return Some(StrideEnd {
                deck,
                travel,
                spread: Vec3::ZERO,
                twists: false,
                is_rough: true,
            });
        }
        let found = found?;
        if !found.twists {
            return Some(found);
        }
        // On a ribbon that twists, the point under it must go straight, not its centre. Otherwise it
        // drifts off the side.
        let (up, config) = (self.up(), tick.config);
        let right = travel.normalize_or_zero().cross(up);
        let lean = found.deck.up.dot(right) / found.deck.up.dot(up).max(GENTLE);
        let travel = travel + right * (lean * config.hover_height);
        let corrected = self.stride_end_under(footing, travel, is_shortest, tick);
        corrected
            .filter(|end| footing.fall_to(&end.deck, tick).abs() <= config.lip())
            .or(Some(found))
    }

    /// The deck right under the end of a move by `travel` that goes on from the one that it holds.
    fn stride_end_under(
        &self,
        footing: &Footing,
        travel: Vec3,
        is_shortest: bool,
        tick: &Tick,
    ) -> Option<StrideEnd> {
        /// A turn of less than this square of an angle in radians (0.25°) is not felt.
        const UNFELT: f32 = 2e-5;
        /// What is narrower than this many hover heights, or curves with a radius under twice that,
        /// may be a detail.
        const DETAIL: f32 = 2.0;
        let (up, config, crease) = (self.up(), tick.config, tick.crease);
        let is_ramp = |deck: &Deck, slope| crease.is_ramp(self.plane_of(footing), deck.face, slope);
        // What is beside it and higher than a kerb is the top of a wall. In a long stride it may
        // also be a rising deck with a crack. Then the stride is cut, and the probe looks no
        // deeper.
        let lowest = config.hover_height + footing.excess - config.kerb();
        let is_low = |deck: &Deck| deck.over_rim.is_none_or(|height| height >= lowest);
        let accept = |deck: &Deck| {
            // Past a vertex, two faces of one curve may differ by more than any edge bends.
            (!is_shortest || is_low(deck))
                && (crease.joins(deck.face.normal, footing.face)
                    || deck.up.dot(up) >= GENTLE
                    || is_ramp(deck, Slope::Up)
                    || is_ramp(deck, Slope::Down))
        };
        let (centre, reach) = (self.position + travel, footing.clearance + config.hover_height);
        let probe = DeckProbe { tick, centre, reach, before: footing.face, accept };
        let found = probe.find(up).filter(|hit| is_low(&hit.deck))?;
        let DeckHit { piece, deck, is_ridge } =
            if is_shortest { probe.or_nearer_edge(found, up) } else { found };
        let mut end =
            StrideEnd { deck, travel, spread: Vec3::ZERO, twists: false, is_rough: false };
        let (turn, detail) = (deck.up.distance_squared(up), DETAIL * config.hover_height);
        let is_sharp = is_ridge || 4.0 * detail * detail * turn > travel.length_squared();
        end.is_rough = turn > UNFELT && is_sharp;
        if let Form::Facet(facet) = &piece.form {
            let is_felt = turn > UNFELT || footing.fall_to(&deck, tick).abs() > 0.1 * config.lip();
            if let Some(arch) = tick.arches.known(deck.face.normal).filter(|_| is_flat(facet)) {
                end.twists = !end.is_rough && arch.twists();
                end.spread = arch.at(deck.face.point).spread;
            } else {
                end.is_rough |= is_felt && is_detail(facet, detail);
                end.twists = !end.is_rough && !is_flat(facet) && is_saddle(facet);
                end.spread = spread(facet, deck.face.point, deck.up);
            }
        }
        Some(end)
    }
}

impl Footing {
    /// How far `deck` has fallen away under a racer; negative where it has risen.
    #[inline]
    pub(super) fn fall_to(&self, deck: &Deck, tick: &Tick) -> f32 {
        deck.height - tick.config.hover_height - self.excess
    }
}
