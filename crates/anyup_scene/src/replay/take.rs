//! One mover's part of a recording.

use std::ops::Range;
use std::sync::Arc;

use anyup::frame::Pose;

use super::stretch::{Moment, Stretch};
use super::tape::Tape;
use crate::run::Input;
use crate::scene::Action;

/// What the mover of one name was asked, and where that took it. Ticks are counted from 0, at the
/// start of the recording. A mover may come later, leave early, and come back.
#[derive(Clone, Debug)]
pub struct Take {
    name: String,
    /// From the first tick that it holds to the end of the last.
    span: Range<u64>,
    /// The file that holds its ticks, if it was loaded from one.
    tape: Option<Arc<Tape>>,
    /// The ticks that are in memory.
    stretches: Vec<Stretch>,
}

impl Take {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), span: 0..0, tape: None, stretches: Vec::new() }
    }

    pub(super) fn on_tape(name: String, span: Range<u64>, tape: &Arc<Tape>) -> Self {
        Self { name, span, tape: Some(tape.clone()), stretches: Vec::new() }
    }

    pub(super) fn of(stretch: Stretch) -> Self {
        let (name, span) = (stretch.name.clone(), stretch.ticks());
        Self { name, span, tape: None, stretches: vec![stretch] }
    }

    /// The mover's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tick in which the mover came.
    pub fn first_tick(&self) -> u64 {
        self.span.start
    }

    /// How many ticks had run when it ended.
    pub fn ticks(&self) -> u64 {
        self.span.end
    }

    /// Adds `tick`: what the mover was asked, what was done to it, and its pose at the end. After a
    /// gap, the mover was away until then. A tick that has passed is ignored.
    pub(super) fn push_at(&mut self, tick: u64, input: Input, actions: &[Action], pose: Pose) {
        if tick < self.ticks() {
            return;
        }
        let actions = actions.iter().map(|&action| action.into()).collect();
        let moment = Moment { input: input.into(), actions, pose };
        Stretch::extend(&mut self.stretches, &self.name, tick, moment);
        self.span = if self.span.is_empty() { tick } else { self.span.start }..tick + 1;
    }

    /// Its input in `tick`, if it was there.
    pub fn input(&self, tick: u64) -> Option<Input> {
        self.moment(tick).map(|moment| moment.input.into())
    }

    /// What was done to it in `tick`.
    pub fn actions(&self, tick: u64) -> impl Iterator<Item = Action> {
        self.moment(tick).into_iter().flat_map(|moment| moment.actions).map(Action::from)
    }

    /// Its pose at the end of `tick`, if it was there.
    pub fn pose(&self, tick: u64) -> Option<Pose> {
        self.moment(tick).map(|moment| moment.pose)
    }

    /// Its pose after any number of `ticks`, whole or not. Past either end, it stays there.
    pub(super) fn pose_after(&self, ticks: f64) -> Option<Pose> {
        /// A time that is this near to a tick's end, in ticks, differs from it only by rounding.
        const ROUNDING: f64 = 1e-6;
        let last = self.span.clone().next_back()?;
        let index = (ticks - 1.0).clamp(self.span.start as f64, last as f64);
        let before = self.pose((index + ROUNDING) as u64)?;
        match index - (index + ROUNDING).floor() {
            share if share < ROUNDING => Some(before),
            share => Some(before.blend(self.pose(index as u64 + 1)?, share as f32)),
        }
    }

    /// A copy of what it holds of these `ticks`.
    pub(super) fn excerpt(&self, ticks: &Range<u64>) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for tick in ticks.start.max(self.span.start)..ticks.end.min(self.span.end) {
            if let Some(moment) = self.moment(tick) {
                Stretch::extend(&mut stretches, &self.name, tick, moment);
            }
        }
        stretches
    }

    /// Keeps only the first `ticks` of a take that is all in memory.
    pub(super) fn rewind(&mut self, ticks: u64) {
        Stretch::rewind(&mut self.stretches, ticks);
        self.span = self.stretches.last().map_or(0..0, |last| self.span.start..last.ticks().end);
    }

    fn moment(&self, tick: u64) -> Option<Moment> {
        Stretch::find(&self.stretches, &self.name, tick)
            .or_else(|| Stretch::find(&self.tape.as_ref()?.reel(tick)?.takes, &self.name, tick))
    }
}
