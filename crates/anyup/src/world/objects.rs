//! A world's objects, and the bodies, fields and volumes that follow them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use super::Id;
use super::object::Plan;
use super::stage::{TrajectoryPhase, Triggers, Volume};
use crate::Context;
use crate::frame::{Motion, Pose};
use crate::gravity::{Ambient, FieldId, Fields};
use crate::surface::{Bodies, Body};

/// An object in a world.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) plan: Arc<Plan>,
    pub(super) placement: Placement,
}

/// Where an object is, and what it hangs from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    /// An older object or mover.
    pub(super) parent: Option<Id>,
    /// The mover that it hangs from, through any number of parents.
    pub(super) carrier: Option<Id>,
    pub(super) phase: TrajectoryPhase,
    pub(super) motion: Motion,
}

pub(super) struct Objects {
    pub(super) placed: BTreeMap<Id, Placed>,
    /// Each parent with each of its children.
    family: BTreeSet<(Id, Id)>,
    /// Those with no carrier that may move or stop in the next tick. The rest cost a tick nothing.
    active: BTreeSet<Id>,
    pub(super) bodies: Bodies,
    pub(super) fields: Fields,
    pub(super) triggers: Triggers,
    /// Counts the changes that matter to grass: to bodies and lawns, and to which of them move.
    pub(super) layout: u64,
}

impl Objects {
    pub(super) fn new() -> Self {
        let mut fields = Fields::default();
        fields.set_ambient(Ambient::UntilFirstField);
        Self {
            placed: BTreeMap::new(),
            family: BTreeSet::new(),
            active: BTreeSet::new(),
            bodies: Bodies::default(),
            fields,
            triggers: Triggers::default(),
            layout: 0,
        }
    }

    pub(super) fn context(&self, dt: f32) -> Context<'_> {
        Context::new(&self.bodies, &self.fields, dt)
    }

    /// Adds an object, or replaces the one that has its id.
    pub(super) fn install(&mut self, id: Id, placed: Placed) {
        let Placed { plan, placement: Placement { parent, carrier, motion, .. } } = &placed;
        let (body, field) = (plan.object.body(*motion), plan.field_at(motion.now));
        self.layout += u64::from(
            body.is_some() || self.bodies.get(id).is_some() || plan.object.grass.is_some(),
        );
        match body {
            Some(body) => self.bodies.insert(id, Body { owner: *carrier, ..body }),
            None => _ = self.bodies.remove(id),
        }
        match field {
            Some(field) => self.fields.insert(FieldId(id.0), field),
            None => _ = self.fields.remove(FieldId(id.0)),
        }
        self.family.extend(parent.map(|parent| (parent, id)));
        self.placed.insert(id, placed);
        self.show_trigger(id);
        self.mark_active(id);
    }

    pub(super) fn uninstall(&mut self, id: Id) {
        let Some(Placed { placement, .. }) = self.placed.remove(&id) else { return };
        let body = self.bodies.remove(id);
        self.fields.remove(FieldId(id.0));
        self.layout += u64::from(body.is_some());
        self.triggers.remove(id);
        self.active.remove(&id);
        placement.parent.into_iter().for_each(|parent| _ = self.family.remove(&(parent, id)));
    }

    pub(super) fn children(&self, parent: Id) -> impl Iterator<Item = Id> {
        children_in(&self.family, parent)
    }

    /// All that hangs from `root`, with each parent before its children.
    pub(super) fn descendants(&self, root: Id, into: &mut Vec<Id>) {
        into.clear();
        into.extend(self.children(root));
        let mut next = 0;
        while let Some(&parent) = into.get(next) {
            into.extend(self.children(parent));
            next += 1;
        }
    }

    /// Has the next tick look at it.
    pub(super) fn mark_active(&mut self, id: Id) {
        if self.placed.get(&id).is_some_and(|it| it.placement.carrier.is_none()) {
            self.active.insert(id);
        }
    }

    /// Moves those that have no carrier to where they are at the time `seconds`.
    pub(super) fn advance(&mut self, seconds: f64) {
        let mut after = Bound::Unbounded;
        // A child's id is higher than its parent's, so it is reached later in this same pass.
        while let Some(&id) = self.active.range((after, Bound::Unbounded)).next() {
            after = Bound::Excluded(id);
            let Placed { plan, placement } = &self.placed[&id];
            let is_idle = plan.object.trajectory.is_still() || placement.phase.is_paused();
            let motion = Motion::new(placement.motion.now, self.pose_at(id, seconds, None));
            if !motion.is_still() {
                self.active.extend(children_in(&self.family, id));
            } else if is_idle {
                self.active.remove(&id);
            }
            self.set_motion(id, motion);
        }
    }

    /// Where an object is at the time `seconds`, once its parent has moved. If that is a mover,
    /// it is at `carrier`.
    pub(super) fn pose_at(&self, id: Id, seconds: f64, carrier: Option<Pose>) -> Pose {
        let Placed { plan, placement } = &self.placed[&id];
        let own = placement.phase.pose(&plan.object.trajectory, seconds);
        let parent = placement.parent.and_then(|id| self.placed.get(&id));
        parent.map(|it| it.placement.motion.now).or(carrier).map_or(own, |parent| parent.pose(own))
    }

    pub(super) fn set_motion(&mut self, id: Id, motion: Motion) {
        let Some(Placed { plan, placement }) = self.placed.get_mut(&id) else { return };
        if placement.motion == motion {
            return;
        }
        let was_still = std::mem::replace(&mut placement.motion, motion).is_still();
        self.layout += u64::from(plan.object.shape.is_some() && (was_still || motion.is_still()));
        self.bodies.set_motion(id, motion);
        if plan.field.is_some() {
            self.fields.set_pose(FieldId(id.0), motion.now);
        }
        self.show_trigger(id);
    }

    /// Keeps its trigger's volume in step. A paused trigger sees nobody.
    pub(super) fn show_trigger(&mut self, id: Id) {
        let Some(Placed { plan, placement }) = self.placed.get(&id) else { return };
        match plan.object.trigger.filter(|_| !placement.phase.is_paused()) {
            Some(trigger) => self
                .triggers
                .insert(id, Volume { trigger, motion: placement.motion, owner: placement.carrier }),
            None => self.triggers.remove(id),
        }
    }
}

fn children_in(family: &BTreeSet<(Id, Id)>, parent: Id) -> impl Iterator<Item = Id> {
    family.range((parent, Id(0))..=(parent, Id(u64::MAX))).map(|&(_, child)| child)
}
