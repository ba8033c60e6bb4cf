//! The lawn of an entity.

use std::sync::atomic::{AtomicU64, Ordering};

use anyup::grass::{Clipping, Cuts, Lawn};
use bevy::prelude::*;

use super::GrassCuts;
use crate::Placement;

/// The blades of an entity. Insert one without [`Grass`](super::Grass) for a lawn that you
/// sowed yourself.
///
/// To roll back or save a game, keep its [`GrassCuts`] and not the whole of this.
#[derive(Component, Debug, Deref, DerefMut)]
#[require(Placement, GrassCuts)]
pub struct GrassState {
    #[deref]
    pub(super) lawn: Lawn,
    /// Tells this lawn from the one that the entity had before.
    sowing: u64,
    as_sown: Cuts,
    /// What the plugin last put in, or took from, the entity's [`GrassCuts`].
    recorded: GrassCuts,
    /// Whether it has been told what is round it.
    pub(super) is_surveyed: bool,
    /// Those that were cut since the last frame was drawn.
    pub(super) clippings: Vec<Clipping>,
}

impl GrassState {
    /// Steps and draws `lawn` in this entity's frame. It is not scaled with the entity.
    pub fn new(lawn: Lawn) -> Self {
        static SOWINGS: AtomicU64 = AtomicU64::new(0);
        let sowing = SOWINGS.fetch_add(1, Ordering::Relaxed);
        let (recorded, is_surveyed, clippings) = default();
        Self { as_sown: lawn.cuts(), lawn, sowing, recorded, is_surveyed, clippings }
    }

    /// A number that changes whenever the entity is sown anew, for a renderer of your own.
    pub fn sowing(&self) -> u64 {
        self.sowing
    }

    /// Takes on `cuts`, if someone else has changed them.
    pub(super) fn follow(&mut self, cuts: &GrassCuts) {
        if self.recorded != *cuts {
            let wanted = cuts.0.clone().unwrap_or_else(|| self.as_sown.clone());
            if let Err(problem) = self.restore(&wanted) {
                warn!("`GrassCuts` are ignored: {problem}");
            }
            self.recorded = cuts.clone();
        }
    }

    pub(super) fn record(&mut self, cuts: &mut GrassCuts) {
        self.recorded = GrassCuts(Some(self.cuts()));
        cuts.clone_from(&self.recorded);
    }
}

pub(super) fn follow_cuts(mut lawns: Query<(&mut GrassState, &GrassCuts)>) {
    lawns.iter_mut().for_each(|(mut lawn, cuts)| lawn.follow(cuts));
}
