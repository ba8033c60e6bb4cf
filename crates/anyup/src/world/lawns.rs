//! The grass on a world's objects.

use std::collections::BTreeMap;

use super::actor::with_unit;
use super::{Edit, Handle, Id, Object, Result, World};
use crate::frame::Pose;
use crate::grass::{Bender, Cut, Harvest, Lawn, Seedbed};

#[derive(Debug, Default)]
pub(super) struct Lawns {
    /// By the id of their objects.
    pub(super) all: BTreeMap<Id, Lawn>,
    /// Kept only so that a warm tick allocates nothing.
    benders: Vec<Bender>,
}

impl World {
    /// The grass on an object, if it has any.
    pub fn lawn(&self, object: Handle) -> Result<Option<&Lawn>> {
        Ok(self.lawns.all.get(&self.id(object)?))
    }

    /// Each lawn with the handle of its object, from the oldest on.
    pub fn lawns(&self) -> impl Iterator<Item = (Handle, &Lawn)> {
        self.lawns.all.iter().filter_map(|(&id, lawn)| Some((self.handle(id)?, lawn)))
    }

    /// Cuts every lawn now, and says how much fell.
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        self.journal.note(|| Edit::Cut(cut));
        self.lawns.cut(cut)
    }

    /// The lawn of `object` at `pose`, if it has grass. Slopes are judged against the gravity now.
    pub(super) fn sow(&self, object: &Object, pose: Pose) -> Result<Option<Lawn>> {
        let (Some(shape), Some(config)) = (&object.shape, &object.grass) else { return Ok(None) };
        let mut seedbed = Seedbed::new(shape, pose).with_gravity(&self.objects.fields);
        if !object.paint.is_empty() {
            seedbed = seedbed.with_paint(&object.paint);
        }
        Ok(Some(seedbed.sow(config)?))
    }

    pub(super) fn bend_grass(&mut self) {
        let (Lawns { all, benders }, dt) = (&mut self.lawns, self.clock.dt());
        if all.is_empty() {
            return;
        }
        let awake = || self.actors.all.iter().filter(|actor| !actor.paused);
        benders.clear();
        benders.extend(
            awake().filter_map(|it| with_unit!(&it.role, it => it.running.bender(&it.config, dt))),
        );
        for (id, lawn) in all {
            lawn.step(self.objects.placed[id].placement.motion, benders, dt);
        }
        for actor in awake() {
            let cuts = actor.actions.iter().filter_map(|action| action.cut(actor.pose()));
            cuts.for_each(|cut| _ = self.lawns.cut(cut));
        }
    }
}

impl Lawns {
    pub(super) fn set(&mut self, id: Id, lawn: Option<Lawn>) {
        match lawn {
            Some(lawn) => _ = self.all.insert(id, lawn),
            None => _ = self.all.remove(&id),
        }
    }

    pub(super) fn cut(&mut self, cut: Cut) -> Harvest {
        self.all.values_mut().map(|lawn| lawn.cut(cut)).sum()
    }
}
