//! The grass on a world's objects.

use std::collections::BTreeMap;

use super::actor::with_unit;
use super::objects::Objects;
use super::stage::{Benders, GrassStage, LawnRelation};
use super::{Edit, Event, Handle, Id, Object, Result, World};
use crate::frame::{Motion, Pose};
use crate::grass::{Clipping, Cut, Gust, Harvest, Lawn, Seedbed};

/// At most this many clippings are kept of the cuts of one tick.
const MOST_CLIPPINGS: usize = 4096;
/// Two objects are fixed to each other if they lie alike at all these times, in seconds. No usual
/// period divides them.
const TRIAL_TIMES: [f64; 6] = [0.0, 0.37, 1.93, 7.31, 29.3, 613.7];

#[derive(Debug, Default)]
pub(super) struct Lawns {
    /// By the id of their objects.
    pub(super) all: BTreeMap<Id, Lawn>,
    /// The `layout` of the objects for which all know what is round them.
    surveyed: Option<u64>,
    /// Those that were moving then, in order.
    moving: Vec<Id>,
    clippings: Vec<Clipping>,
    /// How many of them were there at the end of the last tick.
    reported: usize,
    benders: Benders,
}

impl World {
    /// The grass on an object, if it has any. It gives way to new ground at the next tick or cut.
    pub fn lawn(&self, object: Handle) -> Result<Option<&Lawn>> {
        Ok(self.lawns.all.get(&self.id(object)?))
    }

    /// Each lawn with the handle of its object, from the oldest on.
    pub fn lawns(&self) -> impl Iterator<Item = (Handle, &Lawn)> {
        self.lawns.all.iter().filter_map(|(&id, lawn)| Some((self.handle(id)?, lawn)))
    }

    /// Cuts every lawn now, and says how much fell and where.
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        self.journal.note(|| Edit::Cut(cut));
        self.lawns.cut(&self.objects, cut)
    }

    /// Starts a gust or a blast over every lawn. It only bends blades, so no snapshot holds it.
    pub fn blow(&mut self, gust: Gust) {
        if gust.is_finite() {
            self.journal.note(|| Edit::Blow(gust));
            self.lawns.blow(gust);
        }
    }

    /// The tops of the blades that were cut in and before the last tick, and since, to be drawn as
    /// they fly. There are at most 4,096 for each tick.
    pub fn clippings(&self) -> &[Clipping] {
        &self.lawns.clippings
    }

    /// The lawn of `object` at `pose`, if it has grass. Slopes are judged against the gravity now.
    pub(super) fn sow(&self, object: &Object, pose: Pose) -> Result<Option<Lawn>> {
        let (Some(shape), Some(config)) = (&object.shape, &object.grass) else { return Ok(None) };
        let seedbed = Seedbed::new(shape, pose).with_gravity(&self.objects.fields);
        Ok(Some(seedbed.with_paint(&object.paint).sow(config)?))
    }

    /// Gives the object `id` a new `lawn`, or none. Cuts that fit it are kept from the old one.
    pub(super) fn replace_lawn(&mut self, id: Id, lawn: Option<Lawn>) {
        let old = self.lawns.all.remove(&id);
        if let Some(mut lawn) = lawn {
            old.into_iter().for_each(|old| _ = lawn.restore(&old.cuts()));
            survey(&self.objects, id, &mut lawn);
            self.lawns.all.insert(id, lawn);
        }
    }

    /// Has the lawn of `id` bend and regrow as its object now says.
    pub(super) fn retune_lawn(&mut self, id: Id) {
        let config = self.objects.placed.get(&id).and_then(|it| it.plan.object.grass);
        if let Some((lawn, config)) = self.lawns.all.get_mut(&id).zip(config) {
            // The object was validated.
            _ = lawn.set_config(&config);
        }
    }

    /// Fits the lawns to a world that has been restored. Those that were `sown` for it are sown
    /// again, now that its fields are there.
    pub(super) fn settle_lawns(&mut self, sown: &[Id]) {
        for &id in sown {
            let placed = &self.objects.placed[&id];
            if let Ok(lawn) = self.sow(&placed.plan.object, placed.placement.motion.now) {
                self.replace_lawn(id, lawn);
            }
        }
        let ids: Vec<Id> = self.lawns.all.keys().copied().collect();
        ids.into_iter().for_each(|id| self.retune_lawn(id));
        (self.lawns.reported, self.lawns.clippings) = Default::default();
        self.lawns.surveyed = None;
        self.lawns.survey(&self.objects);
    }

    pub(super) fn bend_grass(&mut self) {
        let (lawns, objects, dt) = (&mut self.lawns, &self.objects, self.clock.dt());
        lawns.clippings.drain(..std::mem::take(&mut lawns.reported));
        if lawns.all.is_empty() {
            return;
        }
        lawns.survey(objects);
        let awake = || self.actors.all.iter().filter(|actor| !actor.paused);
        lawns.benders.set(
            awake().filter_map(|it| with_unit!(&it.role, it => it.running.bender(&it.config, dt))),
        );
        for (id, lawn) in &mut lawns.all {
            let motion = match lawns.moving.binary_search(id) {
                Ok(_) => objects.placed[id].placement.motion,
                Err(_) => Motion::still(lawn.pose()),
            };
            grass_stage(objects).step(lawn, motion, &mut lawns.benders, dt);
        }
        for actor in awake() {
            for cut in actor.actions.iter().filter_map(|action| action.cut(actor.pose())) {
                let harvest = lawns.cut(objects, cut);
                let mover = self.handles.recent(actor.id).filter(|_| harvest.blades > 0);
                self.events.extend(mover.map(|mover| Event::Harvest { mover, harvest }));
            }
        }
        lawns.reported = lawns.clippings.len();
    }
}

impl Lawns {
    pub(super) fn set(&mut self, id: Id, lawn: Option<Lawn>) {
        match lawn {
            Some(lawn) => _ = self.all.insert(id, lawn),
            None => _ = self.all.remove(&id),
        }
    }

    pub(super) fn cut(&mut self, objects: &Objects, cut: Cut) -> Harvest {
        self.survey(objects);
        let (clippings, most) = (&mut self.clippings, self.reported + MOST_CLIPPINGS);
        let mut keep = |clipping| clippings.extend((clippings.len() < most).then_some(clipping));
        self.all.values_mut().map(|lawn| grass_stage(objects).cut(lawn, cut, &mut keep)).sum()
    }

    pub(super) fn blow(&mut self, gust: Gust) {
        self.all.values_mut().for_each(|lawn| lawn.blow(gust));
    }

    fn survey(&mut self, objects: &Objects) {
        if self.surveyed.replace(objects.layout) != Some(objects.layout) {
            self.all.iter_mut().for_each(|(&id, lawn)| survey(objects, id, lawn));
            let moves = |id: &Id| !objects.placed[id].placement.motion.is_still();
            self.moving.clear();
            self.moving.extend(self.all.keys().copied().filter(moves));
        }
    }
}

fn grass_stage(objects: &Objects) -> GrassStage<'_> {
    GrassStage { bodies: &objects.bodies, is_loose: &|_| false }
}

/// Tells the `lawn` of the object `id` where it is, and what is round it.
fn survey(objects: &Objects, id: Id, lawn: &mut Lawn) {
    let Some(own) = objects.placed.get(&id).map(|placed| placed.placement) else { return };
    lawn.set_pose(own.motion.now);
    grass_stage(objects).survey(lawn, |other, body| {
        if other == id {
            return LawnRelation::Own;
        }
        let planned = TRIAL_TIMES.into_iter().map(|at| [id, other].map(|it| plan(objects, it, at)));
        let moved = [[own.motion.before, body.motion.before], [own.motion.now, body.motion.now]];
        let has_grass = objects.placed.get(&other).is_some_and(|it| it.plan.object.grass.is_some());
        match body.owner == own.carrier {
            true => LawnRelation::from_poses(planned.chain(moved)).with_grass(has_grass),
            false => LawnRelation::Moving,
        }
    });
}

/// Where an object is to be at the time `seconds`, in the frame of its carrier if it has one.
fn plan(objects: &Objects, id: Id, seconds: f64) -> Pose {
    let (mut placed, mut pose) = (objects.placed.get(&id), None);
    while let Some(it) = placed {
        let own = it.placement.phase.pose(&it.plan.object.trajectory, seconds);
        pose = Some(pose.map_or(own, |below| own.pose(below)));
        placed = it.placement.parent.and_then(|parent| objects.placed.get(&parent));
    }
    pose.unwrap_or_default()
}
