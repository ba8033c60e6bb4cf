//! The stages in which movers step and are parted.

use super::actor::{Role, with_unit};
use super::racing::RaceEntity;
use super::stage::{Contest, Mover};
use super::{Actor, Event, Events, Id, World};
use crate::frame::Motion;
use crate::geometry::prefetch_all;
use crate::surface::Except;
use crate::{Context, Scratch};

impl World {
    /// Those that carry ground go first, so that their riders find it moved.
    pub(super) fn move_actors(&mut self) {
        let dt = self.clock.dt();
        for place in 0..self.actors.all.len() {
            let actor = &mut self.actors.all[place];
            if actor.carries {
                let (contest, scratch) =
                    (RaceEntity::running(&self.race), &mut self.work.scratches[0]);
                actor.apart_from_own(self.objects.context(dt), |it, context| {
                    it.step(contest, context, scratch)
                });
                let (id, teleported) = (actor.id, actor.teleported());
                self.move_descendants(id, teleported);
            }
        }
        let (context, contest) = (self.objects.context(dt), RaceEntity::running(&self.race));
        for_each_actor(&mut self.actors.all, &mut self.work.scratches, |actor, scratch| {
            if !actor.carries {
                actor.step(contest, &context, scratch);
            }
        });
        self.report_steps();
    }

    /// Moves what hangs from a mover or an object to where that is. After a teleport, it arrives
    /// at rest.
    pub(super) fn move_descendants(&mut self, root: Id, teleported: bool) {
        let mut family = std::mem::take(&mut self.work.family);
        self.objects.descendants(root, &mut family);
        let carrier = self.actors.get(root).map(Actor::pose);
        for &id in &family {
            let now = self.objects.pose_at(id, self.clock.seconds(), carrier);
            let before =
                if teleported { now } else { self.objects.placed[&id].placement.motion.now };
            self.objects.set_motion(id, Motion::new(before, now));
        }
        self.work.family = family;
    }

    fn report_steps(&mut self) {
        for actor in self.actors.all.iter().filter(|actor| actor.has_events) {
            let handle = || self.handles.recent(actor.id);
            self.events.extend(match actor.events() {
                Events::Walker(events) if events != Default::default() => {
                    handle().map(|walker| Event::Walker { walker, events })
                }
                Events::Racer(events, _) if events != Default::default() => {
                    handle().map(|racer| Event::Racer { racer, events })
                }
                Events::Prop(events) if events != Default::default() => {
                    handle().map(|prop| Event::Prop { prop, events })
                }
                _ => None,
            });
        }
    }

    pub(super) fn part_solids(&mut self) {
        let Self { objects, actors, handles, work, events, clock, .. } = self;
        let (context, scratch) = (objects.context(clock.dt()), &mut work.scratches[0]);
        let awake = actors.all.iter().filter(|actor| !actor.paused);
        let solids = awake
            .filter_map(|it| with_unit!(&it.role, unit => unit.running.solid(it.id, &unit.config)));
        work.parting.part(solids, &context, scratch);
        for (id, solid) in work.parting.pushed() {
            let Some(actor) = actors.get_mut(id) else { continue };
            actor.apart_from_own(context, |actor, context| {
                with_unit!(&mut actor.role, it => Mover::parted(&mut it.running.now, &it.config, solid, context, scratch));
            });
        }
        let contacts = work.parting.contacts().filter_map(|it| it.map(|id| handles.recent(id)));
        events.extend(contacts.map(Event::Contact));
        self.find_slipstreams();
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
        if self.paused {
            self.has_events = false;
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
            Role::Walker(it, _) => {
                it.running.now.keep_ids();
                it.running.step(&it.config, it.controls.take(), context, scratch)
            }
            Role::Racer(it, _) => {
                let asked = it.controls.take();
                let allowed = contest.map_or(asked, |contest| contest.allow(self.id, asked));
                it.running.step(&it.config, allowed, context, scratch);
            }
            Role::Prop(it) => it.running.step(&it.config, (), context, scratch),
        }
        self.has_events = with_unit!(&self.role, it => it.running.has_events());
    }

    /// Asks for what its step reads first. With many movers, that has left the cache since its last.
    #[inline]
    fn prefetch(&self) {
        with_unit!(&self.role, it => {
            prefetch_all(&it.controls);
            prefetch_all(&it.config);
            prefetch_all(&it.running.now);
        });
    }
}

/// Does `work` to each mover, in parallel where there are many.
pub(super) fn for_each_actor(
    actors: &mut [Actor],
    scratches: &mut Vec<Scratch>,
    work: impl Fn(&mut Actor, &mut Scratch) + Sync,
) {
    /// Fewer movers than this step sooner than another thread wakes.
    const LEAST_BATCH: usize = 16;
    let batch = |(actors, scratch): (&mut [Actor], &mut Scratch)| {
        for place in 0..actors.len() {
            if let Some(next) = actors.get(place + 1) {
                next.prefetch();
            }
            work(&mut actors[place], scratch);
        }
    };
    // A few batches to a thread even out movers that cost more than others.
    let batches = actors.len().div_ceil(LEAST_BATCH).clamp(1, most_batches());
    scratches.resize_with(scratches.len().max(batches), Scratch::default);
    #[cfg(feature = "rayon")]
    if batches > 1 {
        use rayon::prelude::*;
        let size = actors.len().div_ceil(batches);
        return actors.par_chunks_mut(size).zip(scratches).for_each(batch);
    }
    batch((actors, &mut scratches[0]));
}

fn most_batches() -> usize {
    #[cfg(feature = "rayon")]
    if rayon::current_num_threads() > 1 {
        return 4 * rayon::current_num_threads();
    }
    1
}
