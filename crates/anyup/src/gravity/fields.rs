//! Many fields, and which of them holds a point.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{DVec4, Vec3};

use super::field::Sample;
use super::{Field, FieldId, Gravity, Pull};
use crate::frame::Pose;
use crate::geometry::{Aabb, Bounded, Catalog};

/// How far past its border a field keeps what it holds, in metres. It is more than a body swings
/// sideways as it stands up in the new field, so that it is not handed straight back.
const GRIP: f32 = 0.5;

/// Gravity fields that can be added, moved and removed at any time. With none, nothing falls.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// Which shelf holds each field.
    places: BTreeMap<FieldId, Reach>,
    /// In the order of their reach, so that the highest priority comes first.
    shelves: Vec<Shelf>,
    ambient: Ambient,
}

/// What pulls where no field reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Ambient {
    /// Nothing.
    #[default]
    None,
    /// 9.81 m/s² along -Y while there is no field at all, so that a flat level needs none.
    UntilFirstField,
    /// This acceleration, in m/s².
    Everywhere(Vec3),
}

/// Fields that are searched in the same way.
#[derive(Clone, Debug)]
struct Shelf {
    reach: Reach,
    entries: Catalog<FieldId, Entry>,
}

/// How far a field reaches, which decides how it is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// It has a range, and is found by the box of that.
    Ranged,
    /// It has no range, so only the nearest of its priority can win.
    Endless(Reverse<i32>),
    /// Its shape has no bounds, so it is always asked.
    Shapeless,
}

#[derive(Clone, Debug)]
struct Entry {
    id: FieldId,
    field: Field,
    bounds: Aabb,
    ground_distance: f32,
    is_plain: bool,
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
        let id = FieldId(self.places.last_key_value().map_or(0, |(id, _)| id.0.wrapping_add(1)));
        self.insert(id, field);
        id
    }

    /// Adds `field` under an id of your choice, or replaces the field that has it.
    pub fn insert(&mut self, id: FieldId, field: Field) {
        let ground_distance =
            if field.config.inverted { 0.0 } else { field.shape.ground_distance() };
        let entry = Entry {
            id,
            bounds: field.bounds(),
            ground_distance,
            is_plain: field.is_plain(),
            field,
        };
        let reach = entry.reach();
        if self.places.get(&id) != Some(&reach) {
            self.remove(id);
        }
        let shelf = self.shelf(reach).unwrap_or_else(|place| {
            self.shelves.insert(place, Shelf { reach, entries: Catalog::default() });
            place
        });
        self.shelves[shelf].entries.insert(id, entry);
        self.places.insert(id, reach);
    }

    /// Takes a field out.
    pub fn remove(&mut self, id: FieldId) -> Option<Field> {
        let reach = self.places.remove(&id)?;
        let shelf = self.shelf(reach).ok()?;
        let entry = self.shelves[shelf].entries.remove(id)?;
        if self.shelves[shelf].entries.is_empty() {
            self.shelves.remove(shelf);
        }
        Some(entry.field)
    }

    /// Moves a field, as its body moves. An unknown id is ignored.
    pub fn set_pose(&mut self, id: FieldId, pose: Pose) {
        let Some(Ok(shelf)) = self.places.get(&id).map(|&reach| self.shelf(reach)) else { return };
        self.shelves[shelf].entries.change(id, |entry| {
            entry.field.pose = pose;
            (entry.bounds, entry.is_plain) = (entry.field.bounds(), entry.field.is_plain());
        });
    }

    /// Sets what pulls where no field reaches.
    pub fn set_ambient(&mut self, ambient: Ambient) {
        self.ambient = ambient;
    }

    /// The acceleration where no field reaches, in m/s².
    pub(crate) fn ambient_pull(&self) -> Vec3 {
        match self.ambient {
            Ambient::Everywhere(acceleration) => acceleration,
            Ambient::UntilFirstField if self.places.is_empty() => {
                Vec3::NEG_Y * super::FieldConfig::default().strength
            }
            _ => Vec3::ZERO,
        }
    }

    /// The field with this id.
    pub fn get(&self, id: FieldId) -> Option<&Field> {
        let shelf = self.shelf(*self.places.get(&id)?).ok()?;
        self.shelves[shelf].entries.get(id).map(|entry| &entry.field)
    }

    /// Every field, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FieldId, &Field)> {
        self.places.keys().map(|&id| (id, self.get(id).expect("each field is on its shelf")))
    }

    fn shelf(&self, reach: Reach) -> Result<usize, usize> {
        self.shelves.binary_search_by_key(&reach, |shelf| shelf.reach)
    }

    /// Visits the fields that may reach `point`, in any order.
    fn around<'a>(&'a self, point: Vec3, mut visit: impl FnMut(&'a Entry)) {
        for Shelf { reach, entries } in &self.shelves {
            match reach {
                Reach::Ranged => entries.overlapping(Aabb::around(point, 0.0), |_, it| visit(it)),
                _ => entries.values().for_each(&mut visit),
            }
        }
    }

    /// Its field, if it has just one.
    #[inline]
    fn only(&self) -> Option<&Entry> {
        let [shelf] = &self.shelves[..] else { return None };
        shelf.entries.only().map(|(_, entry)| entry)
    }

    #[inline(never)]
    fn pull_of_winner(&self, point: Vec3, held: Option<FieldId>) -> Pull {
        let winner = match self.only() {
            Some(only) => only.claim(point, held),
            None => self.winner(point, held),
        };
        let Some(winner) = winner else { return Pull::new(self.ambient_pull(), None) };
        let acceleration = match winner.entry.field.config.blend {
            true => self.blend(point, winner),
            false => winner.sample.acceleration,
        };
        Pull::new(acceleration, Some(winner.entry.id))
    }

    fn winner(&self, point: Vec3, held: Option<FieldId>) -> Option<Claim<'_>> {
        let mut best = None;
        for Shelf { reach, entries } in &self.shelves {
            let mut offer = |entry| Entry::contest(entry, point, held, &mut best);
            match reach {
                Reach::Ranged => {
                    entries.overlapping(Aabb::around(point, 0.0), |_, entry| _ = offer(entry))
                }
                Reach::Endless(_) if entries.len() > 1 => {
                    entries.nearest(point, f32::INFINITY, |_, entry| offer(entry))
                }
                _ => entries.values().for_each(|entry| _ = offer(entry)),
            }
        }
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
    fn field_pose(&self, field: FieldId) -> Option<Pose> {
        self.get(field).map(|field| field.pose)
    }

    fn pull(&self, point: Vec3, held: Option<FieldId>) -> Pull {
        let Some(only) = self.only().filter(|only| only.is_plain) else {
            return self.pull_of_winner(point, held);
        };
        match only.field.plain_acceleration(point) {
            Some(acceleration) => Pull::new(acceleration, Some(only.id)),
            None => Pull::new(self.ambient_pull(), None),
        }
    }
}

impl Bounded for Entry {
    fn extent(&self) -> Aabb {
        match self.reach() {
            Reach::Ranged => self.zone(),
            _ => self.bounds.grown(self.ground_distance),
        }
    }
}

impl Entry {
    fn reach(&self) -> Reach {
        if self.zone().size().is_finite() {
            Reach::Ranged
        } else if self.bounds.grown(self.ground_distance).size().is_finite() {
            Reach::Endless(Reverse(self.field.config.priority))
        } else {
            Reach::Shapeless
        }
    }

    /// Takes the place of the `best` claim if it beats that. Returns how far from `point` the
    /// ground of another field of its priority may be, and still win.
    #[inline]
    fn contest<'a>(
        &'a self,
        point: Vec3,
        held: Option<FieldId>,
        best: &mut Option<Claim<'a>>,
    ) -> f32 {
        if best.is_none_or(|best| !self.is_sure_to_lose(point, best))
            && let Some(claim) = self.claim(point, held)
            && best.is_none_or(|best| claim.beats(best))
        {
            *best = Some(claim);
        }
        let priority = self.field.config.priority;
        match *best {
            Some(best) if best.entry.field.config.priority > priority => 0.0,
            Some(best) if best.entry.field.config.priority == priority => {
                best.handicap + 2.0 * GRIP
            }
            _ => f32::INFINITY,
        }
    }

    /// A box that holds every point that it can claim.
    fn zone(&self) -> Aabb {
        self.bounds.grown(self.field.config.reach() + 2.0 * GRIP)
    }

    #[inline(always)]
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
