//! The puffs of particles that the rules ask for.

use bevy::prelude::*;

/// Something that deserves a puff of particles.
#[derive(Message, Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) kind: BurstKind,
    pub(crate) position: Vec3,
    pub(crate) up: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) enum BurstKind {
    Star,
    Thump,
}
