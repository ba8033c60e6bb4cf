//! The stages in which movers step and are parted.

use super::actor::{Role, Unit, with_unit};
use super::batches::for_each_actor;
use super::handle::Handles;
use super::racing::RaceEntity;
use super::stage::{Contest, Mover};
use super::{Actor, Event, Id, World};
use crate::frame::{Motion, Pose};
use crate::geometry::prefetch_all;
use crate::surface::Except;
use crate::walker::{Walker, WalkerInput};
use crate::{Context, Scratch};

impl World {
    /// Those that carry ground go first, so that their riders find it moved.
    pub(super) fn move_actors(&mut self) {
        if self.actors.census().has_carriers {
            self.move_carriers();
        }
        let Self { objects, actors, handles, race, work, events, clock, .. } = self;
        let (context, contest) = (objects.context(clock.dt()), RaceEntity::running(race));
        for_each_actor(&mut actors.all, &mut work.batches, |actor, batch| {
            if actor.sleeps(&context) {
                return;
            }
            if !actor.carries {
                actor.step(contest, &context, &mut batch.scratch);
            }
            actor.report_step(handles, &mut batch.events);
        });
        for batch in work.batches.iter_mut().filter(|batch| !batch.events.is_empty()) {
            events.append(&mut batch.events);
        }
    }

    fn move_carriers(&mut self) {
        for place in 0..self.actors.all.len() {
            let actor = &mut self.actors.all[place];
            if actor.carries {
                let (contest, scratch) = (RaceEntity::running(&self.race), &mut self.work.scratch);
                actor.apart_from_own(self.objects.context(self.clock.dt()), |it, context| {
                    it.step(contest, context, scratch)
                });
                let id = actor.id;
                match actor.teleported() {
                    true => self.teleport_descendants(id),
                    false => self.move_descendants(id, Motion::new),
                }
            }
        }
    }

    /// Puts what hangs from a mover or an object where that is, at rest.
    pub(super) fn teleport_descendants(&mut self, root: Id) {
        self.move_descendants(root, |_, now| Motion::still(now));
    }

    /// Moves what hangs from `root` to where that is. `motion` takes each one's old and new pose.
    fn move_descendants(&mut self, root: Id, motion: fn(Pose, Pose) -> Motion) {
        let mut family = std::mem::take(&mut self.work.family);
        self.objects.descendants(root, &mut family);
        let carrier = self.actors.get(root).map(Actor::pose);
        for &id in &family {
            let now = self.objects.pose_at(id, self.clock.seconds(), carrier);
            let before = self.objects.placed[&id].placement.motion.now;
            self.objects.set_motion(id, motion(before, now));
        }
        self.work.family = family;
    }

    pub(super) fn part_solids(&mut self) {
        if !self.actors.census().has_solids {
            return;
        }
        let Self { objects, actors, handles, work, events, clock, .. } = self;
        let (context, scratch) = (objects.context(clock.dt()), &mut work.scratch);
        let solids = actors.all.iter().enumerate().filter_map(|(place, actor)| {
            if let Some(next) = actors.all.get(place + 1) {
                with_unit!(&next.role, it => prefetch_all(&it.running.now));
            }
            let solid = || with_unit!(&actor.role, it => it.running.solid(actor.id, &it.config));
            if actor.paused { None } else { solid() }
        });
        work.parting.part(solids, &context, scratch);
        for (id, solid) in work.parting.pushed() {
            let Some(actor) = actors.get_mut(id) else { continue };
            actor.apart_from_own(context, |actor, context| {
                scratch.with_cache(&mut actor.cache, |scratch| {
                    with_unit!(&mut actor.role, it => Mover::parted(&mut it.running.now, &it.config, solid, context, scratch));
                });
            });
        }
        let contacts = work.parting.contacts().filter_map(|it| it.map(|id| handles.recent(id)));
        events.extend(contacts.map(Event::Contact));
        if self.actors.census().has_racers {
            self.find_slipstreams();
        }
    }
}

impl Actor {
    /// Runs `work` in a context without the ground that hangs from this mover.
    pub(super) fn apart_from_own<T>(
        &mut self,
        context: Context,
        work: impl FnOnce(&mut Self, &Context) -> T,
    ) -> T {
        let others = Except::new(context.surface, self.id);
        let context = if self.carries { Context { surface: &others, ..context } } else { context };
        work(self, &context)
    }

    /// A paused mover keeps its actions for later, and loses its presses.
    fn step(&mut self, contest: Option<&Contest>, context: &Context, scratch: &mut Scratch) {
        self.actions.clear();
        self.is_idle = false;
        if self.paused {
            return with_unit!(&mut self.role, it => {
                it.running.rest();
                it.controls.forget_presses();
            });
        }
        self.pinned = None;
        // A mover that is left alone pays nothing for its queue.
        if !self.queued.is_empty() {
            self.actions.append(&mut self.queued);
        }
        for &action in &self.actions {
            with_unit!(&mut self.role, it => it.running.act(action, &it.config, context));
        }
        match &mut self.role {
            Role::Walker(it, assignment) => {
                it.running.now.keep_ids();
                scratch.with_cache(&mut self.cache, |scratch| {
                    it.running.step(&it.config, it.controls.take(), context, scratch);
                });
                self.is_idle = it.is_idle()
                    && assignment.is_none()
                    && self.actions.is_empty()
                    && !self.carries;
            }
            Role::Racer(it, _) => {
                let asked = it.controls.take();
                let allowed = contest.map_or(asked, |contest| contest.allow(self.id, asked));
                it.running.step(&it.config, allowed, context, scratch);
            }
            Role::Prop(it) => it.running.step(&it.config, (), context, scratch),
        }
    }

    /// Whether its step would change nothing at all.
    #[inline]
    fn sleeps(&self, context: &Context) -> bool {
        self.is_idle
            && matches!(&self.role, Role::Walker(it, _) if it.running.now.is_at_rest(&it.config, context))
    }

    /// Adds what happened in its step, if anything did, to `list`.
    #[inline]
    fn report_step(&self, handles: &Handles, list: &mut Vec<Event>) {
        let handle = || handles.recent(self.id);
        list.extend(match &self.role {
            Role::Walker(it, _) if !it.running.events().is_empty() => {
                handle().map(|walker| Event::Walker { walker, events: it.running.events() })
            }
            Role::Racer(it, _) if it.running.events() != Default::default() => {
                handle().map(|racer| Event::Racer { racer, events: it.running.events() })
            }
            Role::Prop(it) if it.running.events() != Default::default() => {
                handle().map(|prop| Event::Prop { prop, events: it.running.events() })
            }
            _ => return,
        });
    }
}

impl Unit<Walker> {
    /// Whether its last step changed nothing, and its controls will go on asking for nothing.
    #[inline]
    fn is_idle(&self) -> bool {
        self.running.now.motor().has_rested() && !self.running.teleported() && {
            let mut next = self.controls;
            next.take() == WalkerInput::default() && next == self.controls
        }
    }
}
