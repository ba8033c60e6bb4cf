//! Volumes that report the movers in them: pickups, goals and traps.

use anyup::frame::Motion;
use anyup::geometry::{Aabb, Capsule};
use bevy::prelude::*;

use crate::id::Named;
use crate::mover::{Bulk, Bulks};
use crate::{Placement, StableId};

/// A volume that walkers and racers pass through, and that writes [`TriggerEntered`] and
/// [`TriggerExited`] as they do. It moves, turns and scales with its entity.
///
/// Each mover's whole move is tested, so none is too fast for it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn collect(mut commands: Commands, mut entered: MessageReader<TriggerEntered>) {
///     for message in entered.read() {
///         commands.entity(message.trigger).try_despawn();
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[require(Placement, Named)]
#[reflect(Component, Debug)]
pub struct Trigger {
    half_size: Vec3,
    radius: f32,
    /// In the order of their ids.
    inside: Vec<Visitor>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
struct Visitor {
    id: StableId,
    entity: Entity,
}

/// A mover has come into a [`Trigger`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerEntered {
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The walker or racer.
    pub mover: Entity,
}

/// A mover has left a [`Trigger`], or was despawned in it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerExited {
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The walker or racer.
    pub mover: Entity,
}

impl Trigger {
    /// A ball of this radius, in metres. Under an uneven scale it grows by the largest.
    pub fn sphere(radius: f32) -> Self {
        Self { half_size: Vec3::ZERO, radius, inside: Vec::new() }
    }

    /// A box of this full size, in metres.
    pub fn cuboid(size: Vec3) -> Self {
        Self { half_size: size.abs() / 2.0, radius: 0.0, inside: Vec::new() }
    }

    /// The movers that were in it during the last tick.
    pub fn movers(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.inside.iter().map(|visitor| visitor.entity)
    }

    pub(crate) fn volume(&self, placement: &Placement) -> Volume {
        let scale = placement.scale();
        Volume {
            motion: placement.motion(),
            half_size: self.half_size * scale,
            radius: self.radius * scale.max_element(),
        }
    }
}

/// A trigger in the world: all that is within `radius` of a box.
pub(crate) struct Volume {
    pub(crate) motion: Motion,
    pub(crate) half_size: Vec3,
    pub(crate) radius: f32,
}

impl Volume {
    fn bounds(&self) -> Aabb {
        let local = Aabb::of([-self.half_size, self.half_size]).grown(self.radius);
        local.placed(self.motion.before).union(local.placed(self.motion.now))
    }

    /// The capsule is taken as a row of balls, each swept in the volume's own frame.
    fn meets(&self, mover: &Bulk) -> bool {
        /// Balls half a radius apart leave dents of 3% of it.
        const BALLS_PER_RADIUS: f32 = 2.0;
        /// Bounds the work for a capsule as thin as a needle.
        const MOST_BALLS: f32 = 32.0;
        let Capsule { start, end, radius, .. } = mover.capsule;
        let gaps = (start.distance(end) / radius * BALLS_PER_RADIUS).ceil().clamp(1.0, MOST_BALLS);
        (0..=gaps as u32).map(|ball| start.lerp(end, ball as f32 / gaps)).any(|center| {
            let from = self.motion.before.local_point(center - mover.travel);
            self.is_crossed(from, self.motion.now.local_point(center), radius + self.radius)
        })
    }

    /// Whether the line between two local points comes within `reach` of the box. The box is
    /// convex, so moving up to the plane that parts it from the point cannot overshoot.
    fn is_crossed(&self, from: Vec3, to: Vec3, reach: f32) -> bool {
        /// A gap under this, in metres, is a touch.
        const TOUCHING: f32 = 1e-3;
        /// Only a graze converges this slowly.
        const MOST_STEPS: usize = 16;
        let mut share = 0.0;
        for _ in 0..MOST_STEPS {
            let point = from.lerp(to, share);
            let away = point - point.max(-self.half_size).min(self.half_size);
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

/// The movers in the order of where their moves begin along X, so that a trigger looks at few.
#[derive(Default)]
pub(crate) struct Lineup {
    movers: Vec<(Aabb, Bulk)>,
    widest: f32,
}

impl Lineup {
    fn refill(&mut self, movers: impl Iterator<Item = Bulk>) {
        self.movers.clear();
        self.movers
            .extend(movers.map(|mover| (mover.capsule.bounds().swept(-mover.travel), mover)));
        self.movers.sort_unstable_by(|(a, _), (b, _)| a.min.x.total_cmp(&b.min.x));
        self.widest = self.movers.iter().map(|(bounds, _)| bounds.size().x).fold(0.0, f32::max);
    }

    fn near(&self, zone: Aabb) -> impl Iterator<Item = &Bulk> {
        let first = self.movers.partition_point(|(it, _)| it.min.x < zone.min.x - self.widest);
        (self.movers[first..].iter())
            .take_while(move |(bounds, _)| bounds.min.x <= zone.max.x)
            .filter_map(move |(bounds, mover)| bounds.overlaps(zone).then_some(mover))
    }
}

pub(crate) fn detect(
    movers: Bulks,
    mut triggers: Query<(Entity, &StableId, &mut Trigger, &Placement)>,
    mut entered: MessageWriter<TriggerEntered>,
    mut exited: MessageWriter<TriggerExited>,
    mut lineup: Local<Lineup>,
) {
    lineup.refill(movers.iter());
    for (entity, _, mut trigger, placement) in triggers.iter_mut().sort_unstable::<&StableId>() {
        let volume = trigger.volume(placement);
        let mut inside: Vec<_> = (lineup.near(volume.bounds()))
            .filter(|mover| mover.entity != entity && volume.meets(mover))
            .map(|mover| Visitor { id: mover.id, entity: mover.entity })
            .collect();
        inside.sort_unstable_by_key(|visitor| visitor.id);
        for mover in missing(&trigger.inside, &inside) {
            exited.write(TriggerExited { trigger: entity, mover });
        }
        for mover in missing(&inside, &trigger.inside) {
            entered.write(TriggerEntered { trigger: entity, mover });
        }
        if trigger.inside != inside {
            trigger.inside = inside;
        }
    }
}

/// Those of `visitors` that are not among `others`.
fn missing(visitors: &[Visitor], others: &[Visitor]) -> impl Iterator<Item = Entity> {
    (visitors.iter())
        .filter(|visitor| others.binary_search_by_key(&visitor.id, |other| other.id).is_err())
        .map(|visitor| visitor.entity)
}
