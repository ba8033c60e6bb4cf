//! One mover's part of a recording.

use std::ops::Range;
use std::sync::Arc;

use anyup::frame::Pose;

use super::reel_file::ReelFile;
use super::tick_run::{TickRecord, TickRun};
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
    reel_file: Option<Arc<ReelFile>>,
    /// The ticks that are in memory.
    tick_runs: Vec<TickRun>,
}

impl Take {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), span: 0..0, reel_file: None, tick_runs: Vec::new() }
    }

    pub(super) fn in_file(name: String, span: Range<u64>, reel_file: &Arc<ReelFile>) -> Self {
        Self { name, span, reel_file: Some(reel_file.clone()), tick_runs: Vec::new() }
    }

    pub(super) fn of(tick_run: TickRun) -> Self {
        let (name, span) = (tick_run.name.clone(), tick_run.ticks());
        Self { name, span, reel_file: None, tick_runs: vec![tick_run] }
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
        let record = TickRecord { input: input.into(), actions, pose };
        TickRun::extend(&mut self.tick_runs, &self.name, tick, record);
        self.span = if self.span.is_empty() { tick } else { self.span.start }..tick + 1;
    }

    /// Its input in `tick`, if it was there.
    pub fn input(&self, tick: u64) -> Option<Input> {
        self.record(tick).map(|record| record.input.into())
    }

    /// What was done to it in `tick`.
    pub fn actions(&self, tick: u64) -> impl Iterator<Item = Action> {
        self.record(tick).into_iter().flat_map(|record| record.actions).map(Action::from)
    }

    /// Its pose at the end of `tick`, if it was there.
    pub fn pose(&self, tick: u64) -> Option<Pose> {
        self.record(tick).map(|record| record.pose)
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
    pub(super) fn excerpt(&self, ticks: &Range<u64>) -> Vec<TickRun> {
        let mut tick_runs = Vec::new();
        for tick in ticks.start.max(self.span.start)..ticks.end.min(self.span.end) {
            if let Some(record) = self.record(tick) {
                TickRun::extend(&mut tick_runs, &self.name, tick, record);
            }
        }
        tick_runs
    }

    /// Keeps only the first `ticks` of a take that is all in memory.
    pub(super) fn rewind(&mut self, ticks: u64) {
        TickRun::rewind(&mut self.tick_runs, ticks);
        self.span = self.tick_runs.last().map_or(0..0, |last| self.span.start..last.ticks().end);
    }

    fn record(&self, tick: u64) -> Option<TickRecord> {
        TickRun::find(&self.tick_runs, &self.name, tick).or_else(|| {
            TickRun::find(&self.reel_file.as_ref()?.reel(tick)?.takes, &self.name, tick)
        })
    }
}
