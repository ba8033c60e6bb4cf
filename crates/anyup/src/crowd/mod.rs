//! Keeps solid movers out of each other.
//!
//! Movers step on their own, and so in parallel. Then each offers a [`Solid`], one pass parts
//! those, and each mover takes its push.
//!
//! ```
//! use anyup::crowd::{Crowd, Solid};
//! use anyup::{Context, Scratch, geometry::Capsule, glam::Vec3, surface::Bodies};
//!
//! let ball = |x: f32| Solid::new(Capsule::sphere(Vec3::X * x, 0.5), 70.0);
//! let mut solids = [ball(0.0), ball(0.6)];
//! let space = Bodies::default();
//! let context = Context::new(&space, &Vec3::ZERO, 1.0 / 60.0);
//! Crowd::default().part(&mut solids, &context, &mut Scratch::default());
//! assert!(solids[1].shift.abs_diff_eq(Vec3::X * 0.2, 0.01));
//! ```

mod grid;
mod islands;
mod jam;
mod member;
mod pair;
mod perch;
mod walls;

use glam::Vec3;

use crate::geometry::{Aabb, Capsule};
use crate::sort::Sort;
use crate::surface::{BodyId, Layers};
use crate::{Context, Scratch};
pub(crate) use grid::Grid;
use jam::Jam;
use member::Member;
use pair::Pair;
pub use perch::{Perch, Stance};

/// An island with more pairs than this is a jam, if a few passes do not part it.
const JAM: usize = 24;

/// A mover as the crowd sees it, after its step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Where it is.
    pub capsule: Capsule,
    /// In m/s.
    pub velocity: Vec3,
    /// Its move in this tick, so that fast movers do not pass through each other.
    pub travel: Vec3,
    /// In kilograms. The lighter of two gives way more.
    pub mass: f32,
    /// The share of the closing speed that comes back in a bump, from 0 to 1. The lesser of two counts.
    pub bounce: f32,
    /// The layers that it collides with.
    pub layers: Layers,
    /// The layers that it is in. Two solids meet if each is in a layer that the other collides with.
    pub in_layers: Layers,
    /// Its name, from the same count as the bodies'. Ground that it [owns](crate::surface::Body::owner)
    /// does not stop it.
    pub id: Option<BodyId>,
    /// The unit normal of the ground that it stands on. It is only pushed along that ground.
    pub deck: Option<Vec3>,
    /// The unit normal of a plane that it must stay in.
    pub ring: Option<Vec3>,
    /// How it stands, if it walks. It can then stand on other solids, and passes one-way ground.
    pub stance: Option<Stance>,
    /// The solid that it stood on in its step. [`Crowd::part`] sets it to the one under its feet now.
    pub perch: Option<Perch>,
    /// Set by [`Crowd::part`]: how far it is pushed. That way is clear of the surface.
    pub shift: Vec3,
    /// Set by [`Crowd::part`]: the change in its velocity, in m/s.
    pub kick: Vec3,
}

impl Solid {
    /// At rest, on every layer, with no bounce, and free to be pushed any way.
    pub const fn new(capsule: Capsule, mass: f32) -> Self {
        Self {
            capsule,
            velocity: Vec3::ZERO,
            travel: Vec3::ZERO,
            mass,
            bounce: 0.0,
            layers: Layers::ALL,
            in_layers: Layers::ALL,
            id: None,
            deck: None,
            ring: None,
            stance: None,
            perch: None,
            shift: Vec3::ZERO,
            kick: Vec3::ZERO,
        }
    }

    #[inline]
    fn is_sound(&self) -> bool {
        let Capsule { start, end, radius } = self.capsule;
        let all = start.abs() + end.abs() + self.velocity.abs() + self.travel.abs();
        (all.length_squared() + radius + self.mass).is_finite() && radius > 0.0 && self.mass > 0.0
    }
}

/// Two solids that touched in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meeting {
    /// The place of one in the list of solids.
    pub(crate) first: usize,
    /// The place of the other, which is later.
    pub(crate) second: usize,
    /// Where they touched.
    pub(crate) point: Vec3,
    /// The unit direction from the first to the second there.
    pub(crate) normal: Vec3,
    /// How fast they were closing along that, in m/s.
    pub(crate) speed: f32,
}

/// Working memory for parting solids. It holds no state, and allocates nothing once warm.
#[derive(Debug, Default)]
pub struct Crowd {
    grid: Grid,
    members: Vec<Member>,
    pairs: Vec<Pair>,
    /// The places of the solids that are in a pair, in order. No other is ever pushed.
    paired: Vec<usize>,
    /// The solids whose neighbours are to be looked for, and where.
    seekers: Vec<(u32, Aabb)>,
    jam: Jam,
    meetings: Vec<Meeting>,
}

impl Crowd {
    /// Sets the `shift` and `kick` of each solid so that none overlaps another, and none is pushed
    /// into the surface. The result depends on their order, so keep that the same on every run.
    ///
    /// The cost for each solid goes with how many are near it, not with how many there are.
    pub fn part(&mut self, solids: &mut [Solid], context: &Context, scratch: &mut Scratch) {
        /// Each round learns of more walls, and of solids that were pushed up to new neighbours.
        const MOST_ROUNDS: usize = 8;
        self.meetings.clear();
        self.members.clear();
        self.members.extend(solids.iter_mut().map(Member::new));
        if solids.len() < 2 || !context.advances() {
            return;
        }
        self.find_first_pairs(solids);
        self.meetings.extend(self.pairs.iter().filter_map(|pair| pair.meeting(solids)));
        self.meetings.sort_distinct_by_key(|meeting| [meeting.first, meeting.second]);
        self.find_carriers(solids);
        self.carry_riders(solids);
        for pair in &self.pairs {
            pair.break_up_heap(solids, &mut self.members);
        }
        for pair in &self.pairs {
            pair.resolve_tunnelling(solids, &self.members);
        }
        for round in 0..MOST_ROUNDS {
            self.sweep(solids, context, scratch);
            self.find_new_pairs(solids);
            if round == 0 {
                self.find_walls(solids, context, scratch);
            }
            if !self.push_apart(solids, round == 0) {
                break;
            }
        }
        self.carry_riders(solids);
        self.sweep(solids, context, scratch);
        self.set_perches(solids);
    }

    /// The solids that ran into or pressed on each other by their own moves, before the last
    /// [`part`](Self::part), in the order of the list.
    pub(crate) fn meetings(&self) -> &[Meeting] {
        &self.meetings
    }

    fn find_first_pairs(&mut self, solids: &[Solid]) {
        self.pairs.clear();
        self.paired.clear();
        for (index, (member, solid)) in (0..).zip(self.members.iter().zip(solids)) {
            if member.is_sound() {
                self.seekers.push((index, solid.region()));
            }
        }
        self.grid.reset(self.seekers.iter().map(|&(_, region)| region));
        self.pair_seekers(solids);
    }

    /// Finds the neighbours of each solid that has been pushed far since they were last found.
    fn find_new_pairs(&mut self, solids: &[Solid]) {
        for &index in &self.paired {
            if self.members[index].needs_pairing(&solids[index]) {
                self.seekers.push((index as u32, solids[index].region()));
            }
        }
        self.pair_seekers(solids);
    }

    fn pair_seekers(&mut self, solids: &[Solid]) {
        let known = self.pairs.len();
        for (index, region) in self.seekers.drain(..) {
            let pair = |other| self.pairs.extend(Pair::near(other, index, solids));
            self.grid.add(index, region, pair);
        }
        if self.pairs.len() > known {
            islands::sort(&mut self.pairs, &mut self.members);
            for index in self.pairs.iter().flat_map(|pair| pair.indices()) {
                self.members[index].is_paired = true;
            }
            self.paired.clear();
            self.paired.reserve(solids.len());
            self.paired.extend((0..solids.len()).filter(|&it| self.members[it].is_paired));
        }
    }

    /// Parts one pair after another until all are apart, and returns whether any moved. Each
    /// island is done on its own, so that one jam costs the others nothing.
    fn push_apart(&mut self, solids: &mut [Solid], is_first_round: bool) -> bool {
        /// How many passes a small island gets, and a large one.
        const PASSES: [u32; 2] = [96, 2];
        /// After the first round, a large island is left with overlaps of this many slops: 6 mm.
        const LEFT: f32 = 3.0;
        let (mut any_moved, slops) = (false, if is_first_round { 1.0 } else { LEFT });
        for island in self.pairs.chunk_by(Pair::shares_island) {
            let is_large = island.len() > JAM;
            if is_large && !island.iter().any(|pair| pair.overlaps_by(slops, solids)) {
                continue;
            }
            let most = PASSES[usize::from(is_large)];
            let moves = |&pass: &u32| {
                let part = |moved, pair: &Pair| moved | pair.part(solids, &mut self.members, pass);
                island.iter().fold(false, part)
            };
            let passes = (1..=most).take_while(moves).count() as u32;
            if is_large && passes == most {
                self.jam.part(island, solids, &self.members);
            }
            any_moved |= passes > 0;
        }
        self.members.iter_mut().for_each(Member::rest);
        any_moved
    }
}
