//! Going back, or forward, to a snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Content, Entry, Restored, SavedPlan, SavedThing, Snapshot, Whole};
use crate::grass::{Cuts, Lawn};
use crate::world::actor::Role;
use crate::world::actors::Actors;
use crate::world::handle::Reinstated;
use crate::world::objects::Placed;
use crate::world::{Id, Kind, Result, World, WorldError};

/// An object of a snapshot, ready to be put in.
struct Arrival<'a> {
    id: Id,
    placed: Placed,
    cuts: Option<&'a Cuts>,
    lawn: Option<LawnSource>,
}

/// Where an arriving object's lawn comes from.
enum LawnSource {
    /// The lawn of this object of the world, which is the same.
    Taken(Id),
    Sown(Box<Lawn>),
}

impl World {
    /// Becomes what a snapshot holds: things that were added since are removed, and things that
    /// were removed come back.
    ///
    /// After a rollback, each handle names what it named when the snapshot was taken. After a save
    /// is loaded, each handle of this world names the saved thing that is most like its own, by name
    /// and by how it was added; [`find`](Self::find) the others. Edits that are
    /// [kept](Self::keep_edits) do not include this.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Restored> {
        match &snapshot.0 {
            Content::Whole(whole) => self.restore_whole(whole),
            #[cfg(feature = "serde")]
            Content::States(states) => self.restore_whole(&states.over(self.whole())?),
        }
    }

    fn restore_whole(&mut self, saved: &Whole) -> Result<Restored> {
        let twins = self.twins(saved);
        self.check_level(saved, &twins)?;
        saved.things.iter().try_for_each(|entry| self.admit(entry.subsystem()))?;
        let mut restored = Restored::default();
        let mut arrivals = self.arrivals(saved, &twins, &mut restored)?;
        self.restore_cuts(&mut arrivals)?;
        // Nothing fails from here on.
        self.restore_handles(saved, &twins, &arrivals);
        let is_sown = |arrival: &&Arrival| matches!(arrival.lawn, Some(LawnSource::Sown(_)));
        let sown: Vec<Id> = arrivals.iter().filter(is_sown).map(|arrival| arrival.id).collect();
        self.restore_objects(arrivals);
        self.restore_movers(saved);
        (self.clock, self.stage) = (saved.clock, saved.stage);
        self.visits.clone_from(&saved.visits);
        self.set_ambient_gravity(saved.default_gravity);
        self.settle_lawns(&sown);
        self.navigator.restore(&saved.navigation);
        self.events.clear();
        self.journal.pending.clear();
        self.journal.last.clear();
        self.work.mover_bodies.take();
        Ok(restored)
    }

    /// A save is of another level if that has another number, or no object in common with this.
    fn check_level(&self, saved: &Whole, twins: &[Option<Id>]) -> Result<()> {
        let mut objects = saved
            .things
            .iter()
            .zip(twins)
            .filter(|(it, _)| it.identity.kind == Kind::Object)
            .peekable();
        let is_foreign = !self.objects.placed.is_empty()
            && objects.peek().is_some()
            && objects.all(|(_, twin)| twin.is_none());
        let is_other = self.level != 0 && saved.level != 0 && self.level != saved.level;
        match !self.is_source_of(saved) && (is_other || is_foreign) {
            true => Err(WorldError::OtherLevel),
            false => Ok(()),
        }
    }

    fn arrivals<'a>(
        &self,
        saved: &'a Whole,
        twins: &[Option<Id>],
        restored: &mut Restored,
    ) -> Result<Vec<Arrival<'a>>> {
        #[cfg(feature = "serde")]
        let meshes = super::stored_shape::Meshes::of(self);
        let (mut arrivals, mut left_out) = (Vec::new(), BTreeSet::new());
        for (entry, twin) in saved.things.iter().zip(twins) {
            let Entry { id, thing: SavedThing::Object { plan, placement, cuts }, .. } = entry
            else {
                continue;
            };
            let own = twin.and_then(|twin| self.objects.placed.get(&twin)).map(|it| &it.plan);
            let plan = match plan {
                SavedPlan::Shared(plan) => Some(plan.clone()),
                #[cfg(feature = "serde")]
                SavedPlan::Read(stored) => stored.plan(own, &meshes)?,
            };
            let Some(plan) =
                plan.filter(|_| placement.parent.is_none_or(|it| !left_out.contains(&it)))
            else {
                left_out.insert(*id);
                restored.missing.push(entry.thing.name().into());
                continue;
            };
            let lawn = match twin.zip(own) {
                Some((twin, own)) if own.object.grows_as(&plan.object) => {
                    Some(LawnSource::Taken(twin))
                }
                _ => self
                    .sow(&plan.object, placement.motion.now)?
                    .map(|lawn| LawnSource::Sown(lawn.into())),
            };
            let placed = Placed { plan, placement: *placement };
            arrivals.push(Arrival { id: *id, placed, cuts: cuts.as_deref(), lawn });
        }
        Ok(arrivals)
    }

    /// Gives each lawn its cuts, or else leaves every lawn as it was.
    fn restore_cuts(&mut self, arrivals: &mut [Arrival]) -> Result<()> {
        let mut undo = Vec::new();
        let result =
            arrivals.iter_mut().try_for_each(|arrival| match (&mut arrival.lawn, arrival.cuts) {
                (Some(LawnSource::Sown(lawn)), Some(cuts)) => lawn.restore(cuts),
                (Some(LawnSource::Taken(id)), Some(cuts)) => {
                    self.lawns.all.get_mut(id).map_or(Ok(()), |lawn| {
                        undo.push((*id, lawn.cuts()));
                        lawn.restore(cuts)
                    })
                }
                _ => Ok(()),
            });
        for (id, cuts) in undo.iter().filter(|_| result.is_err()) {
            self.lawns.all.entry(*id).and_modify(|lawn| _ = lawn.restore(cuts));
        }
        Ok(result?)
    }

    fn restore_handles(&mut self, saved: &Whole, twins: &[Option<Id>], arrivals: &[Arrival]) {
        let is_own = self.is_source_of(saved);
        let arrives = |entry: &Entry| {
            entry.identity.kind != Kind::Object
                || arrivals.binary_search_by_key(&entry.id, |it| it.id).is_ok()
        };
        let things = saved.things.iter().zip(twins).filter(|(entry, _)| arrives(entry)).map(
            |(entry, twin)| {
                let old_handle = if is_own {
                    Some(entry.identity.handle)
                } else {
                    twin.and_then(|it| self.handle(it))
                };
                Reinstated { id: entry.id, old_handle, identity: entry.identity }
            },
        );
        let things = things.collect();
        self.handles.replace(things);
        self.handles.next_id = saved.next_id;
    }

    /// An object that is as it was costs little, so that a rollback in a large level is quick.
    fn restore_objects(&mut self, arrivals: Vec<Arrival>) {
        let stays = |id: &Id, own: &Placed| {
            let arrival =
                arrivals.binary_search_by_key(id, |it| it.id).map(|at| &arrivals[at].placed);
            arrival.is_ok_and(|it| {
                Arc::ptr_eq(&it.plan, &own.plan) && it.placement.parent == own.placement.parent
            })
        };
        let gone: Vec<Id> = self
            .objects
            .placed
            .iter()
            .filter(|(id, own)| !stays(id, own))
            .map(|(id, _)| *id)
            .collect();
        gone.into_iter().for_each(|id| self.objects.uninstall(id));
        let mut old_lawns: BTreeMap<Id, Lawn> = std::mem::take(&mut self.lawns.all);
        for Arrival { id, placed, lawn, .. } in arrivals {
            let mut lawn = lawn.and_then(|source| match source {
                LawnSource::Taken(twin) => old_lawns.remove(&twin),
                LawnSource::Sown(lawn) => Some(*lawn),
            });
            lawn.iter_mut().for_each(|lawn| lawn.set_pose(placed.placement.motion.now));
            self.lawns.set(id, lawn);
            match self.objects.placed.get(&id) {
                Some(own) if own.placement == placed.placement => {}
                _ => self.objects.install(id, placed),
            }
        }
    }

    fn restore_movers(&mut self, saved: &Whole) {
        let mut actors = Vec::new();
        (self.race, self.cameras) = Default::default();
        for Entry { id, thing, .. } in &saved.things {
            match thing {
                SavedThing::Actor(actor) => actors.push(actor.clone()),
                SavedThing::Camera(camera) => _ = self.cameras.insert(*id, **camera),
                SavedThing::Race(race) => self.race = Some((**race).clone()),
                SavedThing::Object { .. } => {}
            }
        }
        for actor in &mut actors {
            actor.carries = self.objects.children(actor.id).next().is_some();
            if let Role::Racer(_, entrant) = &mut actor.role {
                entrant.index = self.race.as_ref().and_then(|race| race.contest.index(actor.id));
            }
        }
        self.actors = Actors::of(actors);
    }
}
