//! One line of the table, and whether it meets its target.

use std::fmt;

use crate::timing::Timing;

/// A result, as a line of a Markdown table.
pub(crate) struct Row {
    work: String,
    ours: String,
    beside: String,
    result: String,
    target: Option<Target>,
}

struct Target {
    text: String,
    is_met: bool,
}

impl Row {
    pub(crate) const HEADER: &str =
        "| work | anyup | beside | result | target |\n|---|---|---|---|---|";

    /// A figure with nothing beside it.
    pub(crate) fn figure(work: &str, ours: impl fmt::Display) -> Self {
        Self {
            work: work.into(),
            ours: ours.to_string(),
            beside: String::new(),
            result: String::new(),
            target: None,
        }
    }

    /// Ours should be `at_least` this many times as fast as the `other`.
    pub(crate) fn faster(
        work: &str,
        ours: Timing,
        other: &str,
        theirs: Timing,
        at_least: f64,
    ) -> Self {
        let times = theirs.median / ours.median;
        Self::figure(work, ours)
            .beside(format!("{other}: {theirs}"), format!("{times:.2}× as fast"))
            .with_target(&format!("at least {at_least}×"), times >= at_least)
    }

    /// Ours should cost `at_most` this many times the `other`.
    pub(crate) fn costs(
        work: &str,
        ours: Timing,
        other: &str,
        theirs: Timing,
        at_most: f64,
    ) -> Self {
        let times = ours.median / theirs.median;
        Self::figure(work, ours)
            .beside(format!("{other}: {theirs}"), format!("{times:.2}× the cost"))
            .with_target(&format!("at most {at_most}×"), times <= at_most)
    }

    /// Puts another figure `beside` ours, and the `result` of comparing the two.
    pub(crate) fn beside(self, beside: impl fmt::Display, result: impl fmt::Display) -> Self {
        Self { beside: beside.to_string(), result: result.to_string(), ..self }
    }

    pub(crate) fn with_target(self, text: &str, is_met: bool) -> Self {
        Self { target: Some(Target { text: text.into(), is_met }), ..self }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { work, ours, beside, result, target } = self;
        write!(out, "| {work} | {ours} | {beside} | {result} |")?;
        match target {
            Some(Target { text, is_met: true }) => write!(out, " {text}: met |"),
            Some(Target { text, is_met: false }) => write!(out, " {text}: **missed** |"),
            None => write!(out, " |"),
        }
    }
}
