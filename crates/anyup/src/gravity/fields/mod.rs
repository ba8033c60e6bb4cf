//! Many fields, and which of them holds a point.

mod entry;

pub(crate) use entry::HYSTERESIS;

use std::collections::BTreeMap;

use glam::{DVec4, Vec3};

use super::{Field, FieldId, Gravity, Pull};
use crate::frame::Pose;
use crate::geometry::{Aabb, Catalog};
use entry::{Candidate, Entry, Reach};

/// Gravity fields that can be added, moved and removed at any time. With none, nothing falls.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// Which bucket holds each field.
    places: BTreeMap<FieldId, Reach>,
    /// In the order of their reach, so that the highest priority comes first.
    buckets: Vec<Bucket>,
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
struct Bucket {
    reach: Reach,
    entries: Catalog<FieldId, Entry>,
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
        let entry = Entry::new(id, field);
        let reach = entry.reach();
        if self.places.get(&id) != Some(&reach) {
            self.remove(id);
        }
        let bucket = self.bucket(reach).unwrap_or_else(|place| {
            self.buckets.insert(place, Bucket { reach, entries: Catalog::default() });
            place
        });
        self.buckets[bucket].entries.insert(id, entry);
        self.places.insert(id, reach);
    }

    /// Takes a field out.
    pub fn remove(&mut self, id: FieldId) -> Option<Field> {
        let reach = self.places.remove(&id)?;
        let bucket = self.bucket(reach).ok()?;
        let entry = self.buckets[bucket].entries.remove(id)?;
        if self.buckets[bucket].entries.is_empty() {
            self.buckets.remove(bucket);
        }
        Some(entry.field)
    }

    /// Moves a field, as its body moves. An unknown id is ignored.
    pub fn set_pose(&mut self, id: FieldId, pose: Pose) {
        let Some(Ok(bucket)) = self.places.get(&id).map(|&reach| self.bucket(reach)) else {
            return;
        };
        self.buckets[bucket].entries.change(id, |entry| entry.set_pose(pose));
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
        let bucket = self.bucket(*self.places.get(&id)?).ok()?;
        self.buckets[bucket].entries.get(id).map(|entry| &entry.field)
    }

    /// Every field, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FieldId, &Field)> {
        self.places.keys().map(|&id| (id, self.get(id).expect("each field is in its bucket")))
    }

    fn bucket(&self, reach: Reach) -> Result<usize, usize> {
        self.buckets.binary_search_by_key(&reach, |bucket| bucket.reach)
    }

    /// Visits the fields that may reach `point`, in any order.
    fn around<'a>(&'a self, point: Vec3, mut visit: impl FnMut(&'a Entry)) {
        for Bucket { reach, entries } in &self.buckets {
            match reach {
                Reach::Ranged => entries.overlapping(Aabb::around(point, 0.0), |_, it| visit(it)),
                _ => entries.values().for_each(&mut visit),
            }
        }
    }

    /// Its field, if it has just one.
    #[inline]
    fn only(&self) -> Option<&Entry> {
        let [bucket] = &self.buckets[..] else { return None };
        bucket.entries.only().map(|(_, entry)| entry)
    }

    #[inline(never)]
    fn pull_of_winner(&self, point: Vec3, held: Option<FieldId>) -> Pull {
        let winner = match self.only() {
            Some(only) => only.candidate(point, held),
            None => self.winner(point, held),
        };
        let Some(winner) = winner else { return Pull::new(self.ambient_pull(), None) };
        let acceleration = match winner.entry.field.config.blend {
            true => self.blend(point, winner),
            false => winner.sample.acceleration,
        };
        Pull::new(acceleration, Some(winner.entry.id))
    }

    fn winner(&self, point: Vec3, held: Option<FieldId>) -> Option<Candidate<'_>> {
        let mut best = None;
        for Bucket { reach, entries } in &self.buckets {
            let mut offer = |entry| Entry::update_best(entry, point, held, &mut best);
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
    fn blend(&self, point: Vec3, winner: Candidate) -> Vec3 {
        /// Sums are kept as integers in these units, so that their order does not show.
        const UNIT: f64 = (1u128 << 80) as f64;
        let mut sums = [0i128; 4];
        self.around(point, |entry| {
            let config = &entry.field.config;
            let mixes = config.blend && config.priority == winner.entry.field.config.priority;
            if let Some(Candidate { sample, .. }) =
                mixes.then(|| entry.candidate(point, None)).flatten()
            {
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
