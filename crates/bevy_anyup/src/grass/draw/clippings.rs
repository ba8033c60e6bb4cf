//! The tops of cut blades, which fly for a moment. They are drawn as one more tile of their lawn.

use anyup::grass::{BladeBend, BladeInstance, Clipping, GroundColors, Lawn, LawnView};
use bevy::prelude::*;

/// Of one frame's clippings, at most this many are thrown.
const MOST_AT_ONCE: usize = 256;

#[derive(Default)]
pub(super) struct Clippings {
    /// Each in the lawn's frame, the oldest first.
    flying: Vec<Flying>,
}

struct Flying {
    clipping: Clipping,
    color: Vec3,
    seconds: f32,
}

impl Clippings {
    pub(super) fn is_empty(&self) -> bool {
        self.flying.is_empty()
    }

    /// Throws an even sample of `clippings`, which were cut from `lawn`.
    pub(super) fn throw(
        &mut self,
        clippings: &[Clipping],
        lawn: &Lawn,
        colors: Option<&GroundColors>,
    ) {
        let stride = clippings.len().div_ceil(MOST_AT_ONCE).max(1);
        self.flying.extend(clippings.iter().step_by(stride).map(|clipping| {
            let clipping = clipping.placed(lawn.pose().inverse());
            let color = colors.map_or(Vec3::ONE, |colors| colors.at(clipping.position));
            Flying { clipping, color, seconds: 0.0 }
        }));
        self.flying.drain(..self.flying.len().saturating_sub(LawnView::TILE));
    }

    /// Moves them on by `dt` seconds, and gives those that are left as blades that are about as
    /// wide as those of this `height`.
    pub(super) fn fly(&mut self, dt: f32, height: f32) -> Vec<BladeInstance> {
        let mut instances = Vec::with_capacity(LawnView::TILE);
        self.flying.retain_mut(|Flying { clipping, color, seconds }| {
            *seconds += dt;
            let now = clipping.after(*seconds);
            instances.extend(now.map(|now| {
                let luck = (clipping.velocity.length() * 97.0).fract();
                let widening = (height / clipping.length).clamp(0.5, 3.0);
                [now.position.extend(now.length), now.up.extend(-widening), color.extend(luck)]
                    .map(|row| row.to_array())
            }));
            now.is_some()
        });
        instances
    }

    /// What the shader needs beside those instances: the way that each stood.
    pub(super) fn bends(&self) -> Vec<BladeBend> {
        let mut bends = vec![BladeBend::default(); LawnView::TILE];
        for (bend, flying) in bends.iter_mut().zip(&self.flying) {
            *bend = flying.clipping.up.extend(1.0).to_array();
        }
        bends
    }
}
