//! Who is in which trigger, and who takes a pickup.

use std::collections::BTreeMap;

use glam::Vec3;

use super::SweptCapsule;
use crate::frame::Motion;
use crate::geometry::{Aabb, Bounded, Capsule, Catalog};
use crate::sort::Sort;
use crate::world::{Id, Trigger, TriggerRole};

/// A trigger in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    /// Its size and its role.
    pub trigger: Trigger,
    /// Where it was and where it is.
    pub motion: Motion,
    /// The mover that it hangs from, which it does not see.
    pub owner: Option<Id>,
}

/// Every trigger's volume, found by place, so that those far from any mover cost nothing. It
/// follows the triggers, and needs no saving.
#[derive(Clone, Debug, Default)]
pub struct Triggers {
    volumes: Catalog<Id, Volume>,
    /// Kept only so that a warm tick allocates nothing.
    found: Vec<(Visit, bool)>,
}

/// A mover in a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Visit {
    /// The trigger.
    pub trigger: Id,
    /// The mover.
    pub mover: Id,
}

/// Who first reached a goal or took a pickup, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touch {
    /// The mover.
    pub mover: Id,
    /// The time at the end of that tick.
    pub seconds: f64,
}

/// What triggers remember from tick to tick. It belongs in a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visits {
    /// Sorted.
    pub(crate) inside: Vec<Visit>,
    pub(crate) firsts: BTreeMap<Id, Touch>,
}

/// What a mover did at a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// It left it, or was removed or paused in it.
    Exited,
    /// It came into it.
    Entered,
    /// It was the first to reach a goal, or took a pickup.
    Reached,
}

impl Triggers {
    /// Adds a trigger, or says how it has moved or changed.
    pub fn insert(&mut self, id: Id, volume: Volume) {
        self.volumes.insert(id, volume);
    }

    /// Takes a trigger out.
    pub fn remove(&mut self, id: Id) {
        self.volumes.remove(id);
    }

    /// Brings `visits` up to the tick that ends at `seconds`, and reports each change: exits, then
    /// entries, each in the order of the triggers' ids. Of two who tie, the older comes first.
    pub fn detect(
        &mut self,
        movers: impl Iterator<Item = SweptCapsule>,
        visits: &mut Visits,
        seconds: f64,
        mut report: impl FnMut(Crossing, Visit),
    ) {
        let Self { volumes, found } = self;
        found.clear();
        // With no trigger, not even the first mover is looked at.
        for mover in movers.take(if volumes.is_empty() { 0 } else { usize::MAX }) {
            volumes.overlapping(mover.capsule.bounds().swept(-mover.travel), |trigger, volume| {
                if volume.owner != Some(mover.id)
                    && volume.trigger.layers.meets(mover.layers)
                    && !visits.is_spent(trigger, volume)
                    && volume.meets(&mover)
                {
                    let counts = mover.collects && volume.trigger.role != TriggerRole::Zone;
                    found.push((Visit { trigger, mover: mover.id }, counts));
                }
            });
        }
        found.sort_distinct();
        for &visit in &visits.inside {
            let is_live =
                volumes.get(visit.trigger).is_some_and(|it| !visits.is_spent(visit.trigger, it));
            if is_live && found.binary_search_by_key(&visit, |(visit, _)| *visit).is_err() {
                report(Crossing::Exited, visit);
            }
        }
        for &(visit, counts) in &*found {
            if visits.inside.binary_search(&visit).is_err() {
                report(Crossing::Entered, visit);
            }
            if counts && !visits.firsts.contains_key(&visit.trigger) {
                visits.firsts.insert(visit.trigger, Touch { mover: visit.mover, seconds });
                report(Crossing::Reached, visit);
            }
        }
        visits.inside.clear();
        visits.inside.extend(found.iter().map(|(visit, _)| *visit));
    }
}

impl Visits {
    /// The movers that were in `trigger` during the last tick.
    pub fn inside(&self, trigger: Id) -> impl ExactSizeIterator<Item = Id> {
        let [from, to] = [false, true].map(|past| {
            self.inside
                .partition_point(|it| it.trigger < trigger || (past && it.trigger == trigger))
        });
        self.inside[from..to].iter().map(|visit| visit.mover)
    }

    /// Who first reached a goal, or took a pickup.
    pub fn first(&self, trigger: Id) -> Option<Touch> {
        self.firsts.get(&trigger).copied()
    }

    /// Forgets who reached a trigger, as when that is removed.
    pub fn forget(&mut self, trigger: Id) {
        self.firsts.remove(&trigger);
    }

    fn is_spent(&self, id: Id, volume: &Volume) -> bool {
        volume.trigger.role == TriggerRole::Pickup && self.firsts.contains_key(&id)
    }
}

impl Bounded for Volume {
    fn extent(&self) -> Aabb {
        let half_size = 0.5 * self.trigger.size;
        let local = Aabb::of([-half_size, half_size]).grown(self.trigger.radius);
        local.placed(self.motion.before).union(local.placed(self.motion.now))
    }
}

impl Volume {
    /// Whether `mover` touched it at any time in the tick. The capsule is taken as a row of balls,
    /// each swept in the volume's own frame.
    pub fn meets(&self, mover: &SweptCapsule) -> bool {
        /// Balls half a radius apart leave dents of 3% of it.
        const BALLS_PER_RADIUS: f32 = 2.0;
        /// Bounds the work for a capsule as thin as a needle.
        const MOST_BALLS: f32 = 32.0;
        let Capsule { start, end, radius } = mover.capsule;
        let gaps = (start.distance(end) / radius * BALLS_PER_RADIUS).ceil().clamp(1.0, MOST_BALLS);
        (0..=gaps as u32).map(|ball| start.lerp(end, ball as f32 / gaps)).any(|center| {
            let from = self.motion.before.local_point(center - mover.travel);
            self.is_crossed(from, self.motion.now.local_point(center), radius + self.trigger.radius)
        })
    }

    /// Whether the line between two local points comes within `reach` of the box. The box is
    /// convex, so moving up to the plane that parts it from the point cannot overshoot.
    fn is_crossed(&self, from: Vec3, to: Vec3, reach: f32) -> bool {
        /// A gap under this, in metres, is a touch.
        const TOUCHING: f32 = 1e-3;
        /// Only a graze converges this slowly.
        const MOST_STEPS: usize = 16;
        let (half_size, mut share) = (0.5 * self.trigger.size.abs(), 0.0);
        for _ in 0..MOST_STEPS {
            let point = from.lerp(to, share);
            let away = point - point.max(-half_size).min(half_size);
            let gap = away.length() - reach;
            if gap <= TOUCHING {
                return true;
            }
            let closing = away.normalize_or_zero().dot(from - to);
            share += gap / closing;
            if closing <= 0.0 || share > 1.0 {
                break;
            }
        }
        false
    }
}
