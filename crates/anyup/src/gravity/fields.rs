//! Many fields, and which of them holds a point.

use std::cmp::Reverse;
use std::sync::OnceLock;

use glam::{DVec4, Vec3};

use super::field::Sample;
use super::{Field, FieldId, Gravity, Pull};
use crate::frame::Pose;
use crate::geometry::{Aabb, Bvh};

/// How far past its border a field keeps what it holds, in metres. It is more than a body swings
/// sideways as it stands up in the new field, so that it is not handed straight back.
const GRIP: f32 = 0.5;

/// Gravity fields that can be added, moved and removed at any time. With none, nothing falls.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// Sorted by id.
    entries: Vec<Entry>,
    /// Built by the first query after a field is added, replaced or removed.
    index: OnceLock<Index>,
}

#[derive(Clone, Debug)]
struct Entry {
    id: FieldId,
    field: Field,
    bounds: Aabb,
    ground_distance: f32,
}

#[derive(Clone, Debug)]
struct Index {
    /// The entries that reach everywhere.
    boundless: Vec<usize>,
    /// The others, in the order of `tree`'s items.
    bounded: Vec<usize>,
    tree: Bvh,
}

/// A field that reaches a point.
#[derive(Clone, Copy)]
struct Claim<'a> {
    entry: &'a Entry,
    sample: Sample,
    /// The distance to its ground, less the grip of a field that holds the point already.
    handicap: f32,
}

impl Fields {
    /// Adds `field` under the id after the highest in use.
    pub fn add(&mut self, field: Field) -> FieldId {
        let id = FieldId(self.entries.last().map_or(0, |last| last.id.0.wrapping_add(1)));
        self.insert(id, field);
        id
    }

    /// Adds `field` under an id of your choice, or replaces the field that has it.
    pub fn insert(&mut self, id: FieldId, field: Field) {
        let ground_distance =
            if field.config.inverted { 0.0 } else { field.shape.ground_distance() };
        let entry = Entry { id, bounds: field.bounds(), ground_distance, field };
        match self.find(id) {
            Ok(place) => self.entries[place] = entry,
            Err(place) => self.entries.insert(place, entry),
        }
        self.index.take();
    }

    /// Takes a field out.
    pub fn remove(&mut self, id: FieldId) -> Option<Field> {
        let place = self.find(id).ok()?;
        self.index.take();
        Some(self.entries.remove(place).field)
    }

    /// Moves a field, as its body moves. An unknown id is ignored.
    pub fn set_pose(&mut self, id: FieldId, pose: Pose) {
        let Ok(place) = self.find(id) else { return };
        let entry = &mut self.entries[place];
        entry.field.pose = pose;
        entry.bounds = entry.field.bounds();
        if let Some(index) = self.index.get_mut()
            && let Ok(item) = index.bounded.binary_search(&place)
        {
            index.tree.refit(item, entry.zone());
        }
    }

    /// The field with this id.
    pub fn get(&self, id: FieldId) -> Option<&Field> {
        self.find(id).ok().map(|place| &self.entries[place].field)
    }

    /// Every field, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FieldId, &Field)> {
        self.entries.iter().map(|entry| (entry.id, &entry.field))
    }

    fn find(&self, id: FieldId) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id)
    }

    /// Visits the fields that may reach `point`, in any order.
    #[inline]
    fn around<'a>(&'a self, point: Vec3, mut visit: impl FnMut(&'a Entry)) {
        let index = self.index.get_or_init(|| Index::of(&self.entries));
        index.tree.overlapping(Aabb::around(point, 0.0), |item| {
            visit(&self.entries[index.bounded[item]])
        });
        index.boundless.iter().for_each(|&place| visit(&self.entries[place]));
    }

    fn winner(&self, point: Vec3, held: Option<FieldId>) -> Option<Claim<'_>> {
        let mut best: Option<Claim> = None;
        self.around(point, |entry| {
            if best.is_some_and(|best| entry.is_sure_to_lose(point, best)) {
                return;
            }
            if let Some(claim) = entry.claim(point, held)
                && best.is_none_or(|best| claim.beats(best))
            {
                best = Some(claim);
            }
        });
        best
    }

    /// The mean pull of the blending fields of the winner's priority.
    fn blend(&self, point: Vec3, winner: Claim) -> Vec3 {
        /// Sums are kept as integers in these units, so that their order does not show.
        const UNIT: f64 = (1u128 << 80) as f64;
        let mut sums = [0i128; 4];
        self.around(point, |entry| {
            let config = &entry.field.config;
            let mixes = config.blend && config.priority == winner.entry.field.config.priority;
            if let Some(Claim { sample, .. }) = mixes.then(|| entry.claim(point, None)).flatten() {
                let term = sample.acceleration.as_dvec3().extend(1.0)
                    * blend_weight(sample.distance, config.reach());
                for (sum, part) in sums.iter_mut().zip(term.to_array()) {
                    *sum = sum.saturating_add((part * UNIT) as i128);
                }
            }
        });
        let total = DVec4::from(sums.map(|sum| sum as f64));
        if total.w > 0.0 {
            (total.truncate() / total.w).as_vec3()
        } else {
            winner.sample.acceleration
        }
    }
}

/// A near field counts for far more, and each fades to nothing at its range, so a blend has no step.
fn blend_weight(distance: f32, reach: f32) -> f64 {
    /// Keeps the weight finite on the shape itself, in metres.
    const SOFTENING: f32 = 0.1;
    let weight = f64::from((1.0 - distance / reach).max(0.0) / (distance + SOFTENING));
    weight * weight
}

impl Gravity for Fields {
    fn pull(&self, point: Vec3, held: Option<FieldId>) -> Pull {
        self.winner(point, held).map_or_else(Pull::default, |winner| {
            let acceleration = match winner.entry.field.config.blend {
                true => self.blend(point, winner),
                false => winner.sample.acceleration,
            };
            Pull::new(acceleration, Some(winner.entry.id))
        })
    }
}

impl Entry {
    /// A box that holds every point that it can claim.
    fn zone(&self) -> Aabb {
        self.bounds.grown(self.field.config.reach() + 2.0 * GRIP)
    }

    #[inline]
    fn claim(&self, point: Vec3, held: Option<FieldId>) -> Option<Claim<'_>> {
        let sample = self.field.sample(point)?;
        let grip = if held == Some(self.id) { GRIP } else { 0.0 };
        let handicap = (sample.distance - self.ground_distance).max(0.0) - grip;
        (sample.distance - grip <= self.field.config.reach()).then_some(Claim {
            entry: self,
            sample,
            handicap,
        })
    }

    /// Spares the search of a far planet's mesh.
    fn is_sure_to_lose(&self, point: Vec3, best: Claim) -> bool {
        let at_least = point.distance(point.max(self.bounds.min).min(self.bounds.max)) - 2.0 * GRIP;
        let (own, other) = (self.field.config.priority, best.entry.field.config.priority);
        own < other || (own == other && at_least - self.ground_distance > best.handicap)
    }
}

impl Claim<'_> {
    fn beats(self, other: Self) -> bool {
        let rank = |claim: Self| {
            (Reverse(claim.entry.field.config.priority), claim.handicap, claim.entry.id)
        };
        rank(self) < rank(other)
    }
}

impl Index {
    fn of(entries: &[Entry]) -> Self {
        let (bounded, boundless): (Vec<usize>, _) =
            (0..entries.len()).partition(|&place| entries[place].zone().size().is_finite());
        Self {
            tree: Bvh::new(bounded.iter().map(|&place| entries[place].zone())),
            bounded,
            boundless,
        }
    }
}
