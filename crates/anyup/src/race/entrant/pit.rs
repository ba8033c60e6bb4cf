//! Telling the ground under a gap from the deck, however shallow the gap is.

use super::respawn::RUN_UP;
use crate::race::scout::{Scout, Spot};

/// How far to each side the ends of a pit are looked for.
const MOST_STRIDES: u16 = 100;

/// How the ground that lies under a route ends, in one direction.
#[derive(Clone, Copy, PartialEq)]
enum End {
    /// At this distance a higher deck begins, which is too long for an obstacle.
    Deck(f32),
    /// It falls out of reach.
    Gap,
    /// It comes up to the route, or the route down to it, or it has some other end.
    Other,
}

/// The distance at which the deck begins again, if what is at `spot` is the floor of a pit: it lies
/// under the route, with a higher deck ahead, and such a deck or a gap behind.
pub(super) fn end_of_pit(spot: Spot, scout: Scout) -> Option<f32> {
    match end(spot, scout.stride(), scout) {
        End::Deck(distance) if end(spot, -scout.stride(), scout) != End::Other => Some(distance),
        _ => None,
    }
}

/// Follows the ground from `spot` along the route, in steps of `stride` metres.
fn end(mut spot: Spot, stride: f32, scout: Scout) -> End {
    let (start, probe) = (spot.distance, scout.probe);
    let mut deck_at = |strides: u16| {
        let distance = start + f32::from(strides) * stride;
        scout.step(&mut spot, distance).map(|deck| (deck, distance))
    };
    let Some((mut floor, mut distance)) = deck_at(0) else { return End::Other };
    for strides in 1..MOST_STRIDES {
        let depth = (scout.route.point(distance) - floor.point).dot(floor.smooth_normal);
        if depth <= probe.deepest_drop() {
            break;
        }
        let Some((next, at)) = deck_at(strides) else { return End::Gap };
        if probe.break_between(floor, next).is_some_and(|rise| rise > probe.ship.step_height) {
            let run = (1..=RUN_UP).try_fold(next, |last, more| {
                let (deck, _) = deck_at(strides + more)?;
                probe.break_between(last, deck).is_none().then_some(deck)
            });
            if run.is_some() {
                return End::Deck(at);
            }
        }
        (floor, distance) = (next, at);
    }
    End::Other
}
