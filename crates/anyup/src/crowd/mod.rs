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
mod pair;

use glam::Vec3;

use crate::geometry::Capsule;
use crate::surface::{Layers, Room};
use crate::{Context, Scratch};
use grid::Grid;
use pair::{Member, Pair};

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
    /// The layers that it collides with. Two solids meet if they share one.
    pub layers: Layers,
    /// The unit normal of the ground that it stands on. It is only pushed along that ground.
    pub deck: Option<Vec3>,
    /// The unit normal of a plane that it must stay in.
    pub ring: Option<Vec3>,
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
            deck: None,
            ring: None,
            shift: Vec3::ZERO,
            kick: Vec3::ZERO,
        }
    }

    fn is_sound(&self) -> bool {
        let Capsule { start, end, radius } = self.capsule;
        let all = start.abs() + end.abs() + self.velocity.abs() + self.travel.abs();
        (all.length_squared() + radius + self.mass).is_finite() && radius > 0.0 && self.mass > 0.0
    }
}

/// Working memory for parting solids. It holds no state, and allocates nothing once warm.
#[derive(Debug, Default)]
pub struct Crowd {
    grid: Grid,
    members: Vec<Member>,
    pairs: Vec<Pair>,
}

impl Crowd {
    /// Sets the `shift` and `kick` of each solid so that none overlaps another, and none is pushed
    /// into the surface. The result depends on their order, so keep that the same on every run.
    ///
    /// The cost for each solid goes with how many are near it, not with how many there are.
    pub fn part(&mut self, solids: &mut [Solid], context: &Context, scratch: &mut Scratch) {
        /// Each round learns of more walls, and of solids that were pushed up to new neighbours.
        const MOST_ROUNDS: usize = 8;
        for solid in solids.iter_mut() {
            (solid.shift, solid.kick) = (Vec3::ZERO, Vec3::ZERO);
        }
        if solids.len() < 2 || !context.advances() {
            return;
        }
        self.members.clear();
        self.members.extend(solids.iter().map(|_| Member::default()));
        self.find_pairs(solids);
        for pair in &self.pairs {
            pair.undo_passing(solids);
        }
        for _ in 0..MOST_ROUNDS {
            self.push_apart(solids);
            let blocked = self.sweep(solids, context, scratch);
            if self.members.iter().zip(&*solids).any(|(member, solid)| member.has_strayed(solid)) {
                self.find_pairs(solids);
            } else if !blocked {
                break;
            }
        }
    }

    fn find_pairs(&mut self, solids: &[Solid]) {
        let regions =
            self.members.iter_mut().zip(solids).map(|(member, solid)| member.claim(solid));
        self.grid.fill(regions);
        self.pairs.clear();
        self.grid.overlaps(|first, second| self.pairs.extend(Pair::near(first, second, solids)));
        self.pairs.sort_unstable();
    }

    /// Parts one pair after another, until all are apart. Only those that moved are looked at again.
    fn push_apart(&mut self, solids: &mut [Solid]) {
        /// A push travels down a queue by about one solid a pass.
        const MOST_PASSES: u32 = 96;
        self.members.iter_mut().for_each(|member| member.moved_in = 0);
        for pass in 0..MOST_PASSES {
            let mut moved = false;
            for pair in &self.pairs {
                moved |= pair.part(solids, &mut self.members, pass);
            }
            if !moved {
                break;
            }
        }
    }

    /// Cuts each new push short at the surface, and returns whether any was.
    fn sweep(&mut self, solids: &mut [Solid], context: &Context, scratch: &mut Scratch) -> bool {
        let mut blocked = false;
        for (member, solid) in self.members.iter_mut().zip(solids) {
            if solid.shift == member.cleared {
                continue;
            }
            let capsule = solid.capsule.moved(member.cleared);
            let (surface, shortlist) = (context.surface, &mut scratch.shortlist);
            let mut room = Room::new(surface, solid.layers, capsule, solid.ring, shortlist);
            let slide = room.slide(capsule, solid.shift - member.cleared);
            if !slide.met.is_empty() {
                solid.shift = member.cleared + slide.travel;
                slide.met.normals().for_each(|normal| member.walls.add(normal));
                blocked = true;
            }
            member.cleared = solid.shift;
        }
        blocked
    }
}
