//! Telling a route that leaves its deck from one that crosses a gap or a hole.

use std::ops::Range;

use anyup::glam::Vec3;

use super::line::{Line, Station};
use super::rows::Row;
use crate::check::sampling::runs;

/// Where a route is at fault.
pub(in crate::check) struct OffDeck {
    /// Where it first is.
    pub(in crate::check) position: Vec3,
    /// What the route does, as the rest of a sentence.
    pub(in crate::check) words: String,
    /// Whether it is so for most of its length, so that nothing else can be judged by it.
    pub(super) is_hopeless: bool,
    /// In metres along it.
    pub(super) stretches: Vec<Range<f32>>,
}

pub(super) fn find(stations: &[Station], line: &Line) -> Option<OffDeck> {
    let is_void = |index: usize| stations[index].deck.is_none();
    let is_hopeless =
        2 * (0..stations.len()).filter(|&index| is_void(index)).count() > stations.len();
    let off =
        runs(stations.len(), is_void).filter(|run| is_hopeless || is_beside(run, stations, line));
    let metres = |run: Range<usize>| run.start as f32 * line.pitch..run.end as f32 * line.pitch;
    let stretches: Vec<_> = off.map(metres).collect();
    let position = line.route.point(stretches.first()?.start);
    let length: f32 = stretches.iter().map(|stretch| stretch.end - stretch.start).sum();
    let whole = line.route.length();
    let words = match stretches.len() {
        _ if length > 0.95 * whole => {
            format!("is not on the deck: its {whole:.0} m have none under them")
        }
        1 => format!("leaves the deck for {length:.0} of its {whole:.0} m"),
        count => format!("leaves the deck {count} times, for {length:.0} of its {whole:.0} m"),
    };
    Some(OffDeck { position, words, is_hopeless, stretches })
}

/// Whether the deck goes on along one side of a `run` of stations that have none. Over a gap it is
/// on neither side, and over a hole on both.
fn is_beside(run: &Range<usize>, stations: &[Station], line: &Line) -> bool {
    /// How far from each end of the run it looks, in stations. A shorter run is a crack.
    const INSET: usize = 6;
    let bare = |index: usize| Row::at(stations[index], line).sides.map(|side| side.is_bare());
    run.len() > 2 * INSET && {
        let [first, last] = [run.start + INSET, run.end - 1 - INSET].map(bare);
        first == last && first[0] != first[1]
    }
}
