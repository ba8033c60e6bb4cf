//! Standing on another solid.
//!
//! Movers step on their own, so a rider takes a copy of the solid under it into its step, and
//! moves that on as it was going. The crowd then carries the rider by what the guess missed.

use glam::Vec3;

use super::member::Member;
use super::pair::approach;
use super::{Crowd, Solid};
use crate::geometry::Capsule;
use crate::surface::{BodyId, Piece, PieceId};

/// How a solid that walks stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Its unit up.
    pub up: Vec3,
    /// The cosine of the steepest slope that it stands on.
    pub min_ground_cosine: f32,
}

impl Stance {
    /// Along the unit `up`, on slopes whose cosine is at least `min_ground_cosine`.
    pub const fn new(up: Vec3, min_ground_cosine: f32) -> Self {
        Self { up, min_ground_cosine }
    }
}

/// A solid that is under the feet of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Perch {
    /// Its [`id`](Solid::id), or [`NAMELESS`](Self::NAMELESS).
    pub body: BodyId,
    /// Where it is.
    pub capsule: Capsule,
    /// In m/s.
    pub velocity: Vec3,
    /// How far the rider's step has moved it on, if one has.
    pub(crate) guess: Option<Vec3>,
}

impl Perch {
    /// Stands for a solid that has no id.
    pub const NAMELESS: BodyId = BodyId(u64::MAX);

    /// Where it should be after `dt` more seconds. It is not guessed at twice.
    pub(crate) fn predicted(self, dt: f32) -> Option<Self> {
        let guess = self.velocity * dt;
        let moved = Self { capsule: self.capsule.moved(guess), guess: Some(guess), ..self };
        self.guess.is_none().then_some(moved)
    }

    pub(crate) fn piece(self) -> Piece {
        Piece::capsule(PieceId { body: self.body, index: 0 }, self.capsule)
    }

    /// Whether it is a copy of `solid`: the two began the tick in the same place.
    fn is_of(self, solid: &Solid) -> bool {
        let start = self.capsule.start - self.guess.unwrap_or_default();
        start.distance(solid.capsule.start - solid.travel) < 0.5 * solid.capsule.radius
    }
}

impl Crowd {
    /// Finds the solid that each rider stood on.
    pub(super) fn find_carriers(&mut self, solids: &[Solid]) {
        for [first, second] in self.pairs.iter().map(|pair| pair.solids) {
            for (rider, carrier) in [(first, second), (second, first)] {
                let member = &mut self.members[rider as usize];
                if member.perch.is_some_and(|perch| perch.is_of(&solids[carrier as usize])) {
                    member.carrier = Some(carrier);
                }
            }
        }
    }

    /// Shifts each rider by as much as the head that it stands on is off the rider's guess.
    pub(super) fn carry_riders(&mut self, solids: &mut [Solid]) {
        /// A pass carries at least one more storey of a tower.
        const MOST_PASSES: usize = 16;
        for _ in 0..MOST_PASSES {
            let mut any_moved = false;
            for &rider in &self.paired {
                let member = &mut self.members[rider];
                let Some((perch, carrier)) = member.perch.zip(member.carrier) else { continue };
                let due = solids[carrier as usize].shifted().end - perch.capsule.end;
                let more = due - std::mem::replace(&mut member.carried, due);
                solids[rider].shift += more;
                any_moved |= more != Vec3::ZERO;
            }
            if !any_moved {
                break;
            }
        }
    }

    /// Tells each solid which other is under its feet. Of several, that is the most level.
    pub(super) fn set_perches(&mut self, solids: &mut [Solid]) {
        /// Feet that are within this share of their radius of a head may stand on it.
        const NEAR: f32 = 0.1;
        for [first, second] in self.pairs.iter().map(|pair| pair.indices()) {
            let members = [&self.members[first], &self.members[second]];
            if !can_ride(&solids[first], members[0]) && !can_ride(&solids[second], members[1]) {
                continue;
            }
            let nearest = approach(&solids[first], &solids[second]);
            let both = [&solids[first], &solids[second]];
            let Some((on_top, up)) = rider_of(both, members, nearest.normal) else { continue };
            let (rider, carrier) = if on_top == 0 { (first, second) } else { (second, first) };
            let (feet, under) = (solids[rider].shifted(), &solids[carrier]);
            let level = |head: Capsule| head.approach(feet.axis()).normal.dot(up);
            let best = solids[rider].perch.map_or(0.0, |perch| level(perch.capsule));
            // One that is still falling must meet the head first, so that the game hears of it.
            let has_met = members[on_top].perch.is_some() || solids[rider].shift != Vec3::ZERO;
            if nearest.gap <= if has_met { NEAR * feet.radius } else { 0.0 }
                && level(under.shifted()) > best
            {
                solids[rider].perch = Some(Perch {
                    body: under.id.unwrap_or(Perch::NAMELESS),
                    capsule: under.shifted(),
                    velocity: under.velocity + under.kick,
                    guess: None,
                });
            }
        }
    }
}

/// If one of the two can stand on the other, lifts it out of an overlap of `depth` along the
/// `normal` from the first to the second. It keeps its velocity, and lands in its next step.
pub(super) fn lift(
    solids: [&mut Solid; 2],
    members: [&Member; 2],
    normal: Vec3,
    depth: f32,
) -> bool {
    let Some((rider, up)) = rider_of([solids[0], solids[1]], members, normal) else { return false };
    let has_headroom = members[rider].walls.slide(up).dot(up) > 0.5;
    if has_headroom {
        solids[rider].shift += up * (depth / normal.dot(up).abs());
    }
    has_headroom
}

/// Which of two solids can stand on the other, and its up. `normal` leads from the first to the second.
fn rider_of(solids: [&Solid; 2], members: [&Member; 2], normal: Vec3) -> Option<(usize, Vec3)> {
    [(0, -normal), (1, normal)].into_iter().find_map(|(index, normal)| {
        let stance = solids[index].stance.filter(|_| can_ride(solids[index], members[index]))?;
        (normal.dot(stance.up) >= stance.min_ground_cosine).then_some((index, stance.up))
    })
}

/// One that is on the ground pushes others aside, and does not climb onto them.
fn can_ride(solid: &Solid, member: &Member) -> bool {
    solid.stance.is_some() && (solid.deck.is_none() || member.perch.is_some())
}
