//! Keeps what was cut in a component of its own, which is cheap to save and roll back.

use anyup::grass::Cuts;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// What is cut of this entity's lawn, as of the last tick or [`GrassCutter`](super::GrassCutter)
/// cut. Cloning it is cheap. Put an older or a loaded one here, and the lawn follows by
/// [`AnyupSystems::Steer`](crate::AnyupSystems::Steer). `None` is the lawn as it was sown.
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
#[reflect(opaque, Component, Default, Debug, Clone, Serialize, Deserialize)]
pub struct GrassCuts(pub Option<Cuts>);
