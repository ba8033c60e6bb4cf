//! Parting many solids that all press on each other.
//!
//! Pair by pair, a push takes as many passes to cross a crowd as the square of its depth. Here each
//! contact is taken as a plane and pushed a little too far, and the excess is taken back as the
//! others give way (successive over-relaxation). That takes about as many passes as the crowd is
//! deep, and each is far cheaper.

use glam::Vec3;

use super::pair::{approach, slop};
use super::{Member, Pair, Solid};
use crate::sort::Sort;

/// Each push is this many times what its own contact needs. It suits a crowd some 15 deep.
const EXCESS: f32 = 1.8;

const MOST_PASSES: usize = 48;

/// Closing speeds under this, in m/s, are left alone.
const CREEP: f32 = 0.02;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Jam {
    contacts: Vec<Contact>,
    /// What is added to each solid's shift or kick. The last stands for the walls, and stays zero.
    changes: Vec<Vec3>,
    /// The solids of the island.
    members: Vec<usize>,
}

/// Two solids, or a wall and a solid.
#[derive(Clone, Copy, Debug)]
struct Contact {
    solids: [usize; 2],
    /// From the first to the second.
    normal: Vec3,
    /// How each moves in a push that parts them by one unit.
    responses: [Vec3; 2],
    /// How far they must part, in metres, and by how much their closing speed must drop.
    depth: f32,
    closing: f32,
    /// How far they have been pushed apart so far.
    pushed: f32,
}

impl Jam {
    /// Parts the solids of one `island`, and keeps them from closing in.
    pub(super) fn part(&mut self, island: &[Pair], solids: &mut [Solid], members: &[Member]) {
        /// Planes stand for round bodies only over this share of a radius.
        const FURTHEST: f32 = 0.5;
        let least_slop = self.list_contacts(island, solids, members);

        self.solve(|contact| contact.depth, 0.125 * least_slop);
        self.contacts.retain(|contact| contact.pushed > 0.0 || contact.depth > -least_slop);
        // Overlaps come from closing in, so the kicks are nearly a multiple of the shifts.
        let rate = self.closing_rate();
        self.contacts.iter_mut().for_each(|contact| contact.pushed *= rate);
        for &index in &self.members {
            let (solid, change) = (&mut solids[index], &mut self.changes[index]);
            solid.shift += change.clamp_length_max(FURTHEST * solid.capsule.radius);
            *change *= rate;
        }
        self.solve(|contact| contact.closing, CREEP);
        for &index in &self.members {
            solids[index].kick += std::mem::take(&mut self.changes[index]);
        }
    }

    /// The multiple of the pushes so far that best stops the closing in, per second.
    fn closing_rate(&self) -> f32 {
        let (closing, parted) = self.contacts.iter().fold((0.0, 0.0), |(closing, parted), it| {
            (closing + it.pushed * it.closing, parted + it.pushed * it.parted_by(&self.changes))
        });
        if parted > 0.0 { (closing / parted).max(0.0) } else { 0.0 }
    }

    /// Returns the least overlap that is left alone between any two, in metres.
    fn list_contacts(&mut self, island: &[Pair], solids: &[Solid], members: &[Member]) -> f32 {
        let (wall, mut least_slop) = (solids.len(), f32::INFINITY);
        self.changes.resize(wall + 1, Vec3::ZERO);
        self.members.clear();
        self.members.extend(island.iter().flat_map(|pair| pair.indices()));
        self.members.sort_distinct();
        self.members.dedup();
        self.contacts.clear();
        for &index in &self.members {
            for normal in members[index].walls.normals() {
                self.contacts.extend(Contact::new(
                    [wall, index],
                    [None, Some(&solids[index])],
                    normal,
                ));
            }
        }
        for indices in island.iter().map(|pair| pair.indices()) {
            let [a, b] = indices.map(|index| &solids[index]);
            let nearest = approach(a, b);
            let closing = (a.velocity + a.kick - b.velocity - b.kick).dot(nearest.normal);
            let depth = -nearest.gap - 0.5 * slop(a, b);
            let contact = Contact::new(indices, [Some(a), Some(b)], nearest.normal);
            self.contacts.extend(contact.map(|contact| Contact { depth, closing, ..contact }));
            least_slop = least_slop.min(slop(a, b));
        }
        least_slop
    }

    /// Mends the changes until they give each contact what it `needs`, to within `tolerance`.
    fn solve(&mut self, needs: impl Fn(&Contact) -> f32, tolerance: f32) {
        for pass in (0..MOST_PASSES).rev() {
            // The last passes leave no excess behind.
            let (excess, mut largest) = (if pass < 2 { 1.0 } else { EXCESS }, 0f32);
            for contact in &mut self.contacts {
                let [a, b] = contact.solids;
                let lack = needs(contact) - contact.parted_by(&self.changes);
                let push = (excess * lack).max(-contact.pushed);
                if push != 0.0 {
                    contact.pushed += push;
                    self.changes[a] += contact.responses[0] * push;
                    self.changes[b] += contact.responses[1] * push;
                    largest = largest.max(push.abs());
                }
            }
            if largest < tolerance {
                break;
            }
        }
    }
}

impl Contact {
    #[inline]
    fn parted_by(&self, changes: &[Vec3]) -> f32 {
        (changes[self.solids[1]] - changes[self.solids[0]]).dot(self.normal)
    }

    /// A contact that needs nothing yet, unless the two can hardly move along its `normal`.
    fn new(indices: [usize; 2], solids: [Option<&Solid>; 2], normal: Vec3) -> Option<Self> {
        /// The least share of their freedom that must lie along the normal.
        const SQUARE: f32 = 0.25;
        let response = |solid: Option<&Solid>, way| solid.map(|it| it.confined(way) / it.mass);
        let [a, b] = [response(solids[0], -normal), response(solids[1], normal)]
            .map(Option::unwrap_or_default);
        let (ease, free) = ((b - a).dot(normal), solids.iter().flatten().map(|it| 1.0 / it.mass));
        (ease > SQUARE * free.sum::<f32>()).then(|| Self {
            solids: indices,
            normal,
            responses: [a / ease, b / ease],
            depth: 0.0,
            closing: 0.0,
            pushed: 0.0,
        })
    }
}
