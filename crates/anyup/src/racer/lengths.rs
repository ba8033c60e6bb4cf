//! The lengths by which a racer reads a deck, in metres. They grow with its hover height.

use super::RacerConfig;

impl RacerConfig {
    /// The most that the deck may rise or fall within a long stride.
    pub(super) fn lip(&self) -> f32 {
        0.2 * self.hover_height
    }

    /// It floats over anything lower than this. Rails do not grow with the ship, so this grows
    /// more slowly past the lip of a usual one.
    pub(crate) fn kerb(&self) -> f32 {
        let usual = self.lip().min(0.2).max(0.15 * self.hover_height);
        self.step_height.map_or(usual, |height| height.min(0.8 * self.hover_height))
    }

    /// How far below its centre it is solid. A ship may be wider than it is high, and a ball of its
    /// radius would then reach into the deck.
    pub(super) fn belly(&self) -> f32 {
        self.radius.min(0.9 * self.hover_height)
    }

    /// The radius of the ball round its centre that no face enters.
    pub(super) fn core(&self) -> f32 {
        (0.11 * self.hover_height).min(0.9 * self.radius)
    }

    /// A deck still holds it this far past its edge. That bridges cracks, and covers the way that
    /// it leans over the foot of a shallow wall.
    pub(super) fn overhang(&self) -> f32 {
        2.0 * self.lip()
    }

    /// The greater of its hover height and its radius.
    pub(super) fn size(&self) -> f32 {
        self.hover_height.max(self.radius)
    }
}
