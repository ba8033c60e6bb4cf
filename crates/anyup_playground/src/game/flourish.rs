//! What the rules ask to have shown.

use bevy::prelude::*;

/// Something that deserves a puff of particles.
#[derive(Message, Clone, Copy)]
pub(crate) struct Flourish {
    pub(crate) kind: FlourishKind,
    pub(crate) position: Vec3,
    pub(crate) up: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) enum FlourishKind {
    Star,
    Thump,
}
