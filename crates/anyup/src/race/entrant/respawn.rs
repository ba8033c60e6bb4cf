//! Putting a ship back on the route, clear of walls, harm and other ships.

use glam::Vec3;

use super::pit::end_of_pit;
use super::{CorridorState, Entrant, Foothold};
use crate::geometry::Segment;
use crate::race::scout::{Scout, Spot};
use crate::racer::Racer;
use crate::surface::Hit;
use crate::track::Walls;

/// The strides of sound deck that a ship needs ahead: from rest at the lip of a gap, it could only
/// fall again.
pub(super) const RUN_UP: u16 = 3;
/// How far along the route a place is looked for.
const MOST_STRIDES: u16 = 400;
/// The route's own lane, then one on each side, then the next two.
const LANES: usize = 5;

/// Whether a ship of this `radius` with its centre at `center` would be in the way of a rival.
pub(in crate::race) fn is_taken<'a>(
    center: Vec3,
    radius: f32,
    mut rivals: impl Iterator<Item = &'a Entrant>,
) -> bool {
    /// Where a rival will be within this many seconds is taken too. It may have stepped already.
    const NOTICE: f32 = 0.3;
    /// The room between two centres, in sums of their radii.
    const ROOM: f32 = 1.25;
    rivals.any(|rival| {
        let path = Segment::new(rival.position, rival.position + rival.velocity * NOTICE);
        path.nearest(center).distance(center) < ROOM * (radius + rival.radius)
    })
}

impl Entrant {
    /// Puts the ship on the route where it last held the track, or past the gap or the wall that
    /// stopped it. `is_taken` says whether another ship is at a point.
    pub(in crate::race) fn put_back(
        &mut self,
        racer: &mut Racer,
        is_taken: &dyn Fn(Vec3) -> bool,
        scout: Scout,
    ) {
        let scout = scout.on(self.branch);
        let deepest = self.deepest_deck(scout);
        let Foothold { progress, position, frame } = (self.run_up(deepest, scout))
            .and_then(|(spot, lanes)| nearest_free_place(spot, lanes, deepest, is_taken, scout))
            .unwrap_or_else(|| self.above_foothold(is_taken, scout));
        scout.put(racer, position, frame);
        self.restart(progress, scout.observe(racer), scout);
    }

    /// How far under the route its deck may lie, in metres: a stride more than at the foothold.
    /// What is lower is the ground under a gap.
    fn deepest_deck(&self, scout: Scout) -> f32 {
        let Foothold { progress, position, frame } = self.foothold;
        let depth = (scout.route.point(scout.way.distance(progress)) - position).dot(frame.up());
        depth.max(0.0) + scout.stride()
    }

    /// The first place from its foothold on that has a run-up, and the lanes that have one.
    fn run_up(&self, deepest: f32, scout: Scout) -> Option<(Spot, [bool; LANES])> {
        // An open route has no deck past its end.
        let last = scout.route.length() - f32::from(RUN_UP + 1) * scout.stride();
        let from = scout.way.distance(match self.corridor_state {
            CorridorState::Cutting { left_at, .. } => left_at,
            _ => self.foothold.progress,
        });
        let from = if scout.route.is_closed() { from } else { from.min(last).max(0.0) };
        let (mut spot, mut runs) = (self.spot_on(scout), [0u16; LANES]);
        let mut recent = [spot; RUN_UP as usize + 1];
        let (mut behind, mut least) = ([None; LANES], from);
        for stride in 0..MOST_STRIDES {
            let distance = from + f32::from(stride) * scout.stride();
            let row = row(&mut spot, distance, deepest, scout);
            recent.rotate_left(1);
            recent[RUN_UP as usize] = spot;
            runs = std::array::from_fn(|lane| match row[lane].filter(|_| distance >= least) {
                Some(_) if leads_to(behind[lane], row[lane], scout) => runs[lane] + 1,
                deck => deck.is_some().into(),
            });
            behind = row;
            if runs.iter().any(|&run| run > RUN_UP) {
                match end_of_pit(spot, scout) {
                    Some(end) => least = end,
                    None => return Some((recent[0], runs.map(|run| run > RUN_UP))),
                }
            }
        }
        None
    }

    /// Where the route has no deck at all, ships are stacked over their foothold.
    fn above_foothold(&self, is_taken: &dyn Fn(Vec3) -> bool, scout: Scout) -> Foothold {
        let Foothold { position, frame, .. } = self.foothold;
        let mut stack =
            (0..MOST_STRIDES).map(|n| position + frame.up() * scout.stride() * f32::from(n));
        Foothold { position: stack.find(|&at| !is_taken(at)).unwrap_or(position), ..self.foothold }
    }
}

/// The nearest free place to `start`: beside it or behind it in one of its `lanes`, so that the
/// ship gains nothing, or else ahead of it.
fn nearest_free_place(
    start: Spot,
    lanes: [bool; LANES],
    deepest: f32,
    is_taken: &dyn Fn(Vec3) -> bool,
    scout: Scout,
) -> Option<Foothold> {
    for direction in [-1.0, 1.0] {
        let (mut spot, mut lanes, mut last) = (start, lanes, [None; LANES]);
        for stride in 0..MOST_STRIDES {
            let distance = start.distance + direction * f32::from(stride) * scout.stride();
            let row = row(&mut spot, distance, deepest, scout);
            let runs_up = |lane: usize| {
                lanes[lane] && (stride == 0 || leads_to(row[lane], last[lane], scout))
            };
            lanes = std::array::from_fn(|lane| {
                row[lane].is_some() && (direction > 0.0 || runs_up(lane))
            });
            last = row;
            let is_past_the_end =
                !scout.route.is_closed() && scout.route.wrap(distance) != distance;
            if is_past_the_end || (direction < 0.0 && !lanes.contains(&true)) {
                break;
            }
            let mut open =
                row.into_iter().zip(lanes).filter_map(|(deck, open)| deck.filter(|_| open));
            if let Some(deck) = open.find(|&deck| !is_taken(scout.center(deck))) {
                let spot = Spot { distance, up: deck.smooth_normal };
                let (position, frame) = scout.hover_pose(deck.point, spot);
                return Some(Foothold { progress: scout.way.progress(distance), position, frame });
            }
        }
    }
    None
}

/// Whether both places have a deck, and a ship rides `from` one `to` the other.
fn leads_to(from: Option<Hit>, to: Option<Hit>, scout: Scout) -> bool {
    from.zip(to).is_some_and(|(from, to)| scout.probe.break_between(from, to).is_none())
}

/// Moves `spot` to `distance`, and returns the deck in each lane where a ship could stand there,
/// come to no harm, and drive on for a stride.
fn row(spot: &mut Spot, distance: f32, deepest: f32, scout: Scout) -> [Option<Hit>; LANES] {
    let (middle, onward) = (scout.walk(spot, distance), scout.route.direction(distance));
    let point = scout.route.point(distance);
    let middle = middle.filter(|deck| (point - deck.point).dot(deck.smooth_normal) < deepest);
    let beside = |deck: Option<Hit>, side: f32| {
        scout.probe.beside(deck?, onward * side, scout.lane_width(), Walls::Block)
    };
    let [left, right] = [-1.0, 1.0].map(|side| beside(middle, side));
    let [far_left, far_right] = [beside(left, -1.0), beside(right, 1.0)];
    // A lane needs deck beyond it, so that no ship is put on a rim or against a rail.
    let sound = |deck: Option<Hit>, beyond: Option<Hit>| {
        beyond.and(deck).filter(|&deck| {
            !scout.probe.patches(deck.point, Vec3::ZERO).is_harmful
                && !scout.probe.is_buried(scout.center(deck))
                && scout.is_clear(deck, onward, scout.stride())
        })
    };
    [
        sound(middle, middle),
        sound(left, far_left),
        sound(right, far_right),
        sound(far_left, beside(far_left, -1.0)),
        sound(far_right, beside(far_right, 1.0)),
    ]
}
