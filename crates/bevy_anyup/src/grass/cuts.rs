//! Keeps what was cut in a component of its own, which is cheap to save and roll back.

use anyup::grass::Cuts;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::GrassState;

/// What is cut of this entity's lawn, as of the last tick or [`GrassCutter`](super::GrassCutter)
/// cut. Cloning it is cheap. Put an older or a loaded one here, and the lawn follows by
/// [`AnyupSystems::Steer`](crate::AnyupSystems::Steer). `None` is the lawn as it was sown.
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
#[reflect(opaque, Component, Default, Debug, Clone, Serialize, Deserialize)]
pub struct GrassCuts(pub Option<Cuts>);

impl GrassState {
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

pub(super) fn follow(mut lawns: Query<(&mut GrassState, &GrassCuts)>) {
    lawns.iter_mut().for_each(|(mut lawn, cuts)| lawn.follow(cuts));
}
