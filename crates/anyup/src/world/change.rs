//! The calls by which a game changes a world. Each is one [`Edit`].

use glam::{Quat, Vec3};

use super::actor::Role;
use super::{Action, Edit, Event, Handle, Id, Input, Object, Result, Start, Thing, World};
use crate::frame::Pose;
use crate::motor::Motor;
use crate::prop::PropConfig;
use crate::racer::{Racer, RacerConfig};
use crate::walker::{Walker, WalkerConfig, WalkerEvents};
use crate::{Context, Scratch};

impl World {
    /// Adds ground, a field, a lawn, a trigger, or any mix of them.
    pub fn add_object(&mut self, object: Object) -> Result<Handle> {
        self.add(Thing::Object { object: object.into(), parent: None })
    }

    /// Adds an object that hangs from another, or from a mover: a ship's deck, or the trigger of a
    /// thrown coin. It moves with its `parent`, never pushes that, and is removed with it.
    pub fn attach(&mut self, parent: Handle, object: Object) -> Result<Handle> {
        self.add(Thing::Object { object: object.into(), parent: Some(self.id(parent)?) })
    }

    /// Adds a walker, upright in the gravity at its `start`. Add its ground and fields first.
    pub fn add_walker(&mut self, start: impl Into<Start>, config: WalkerConfig) -> Result<Handle> {
        self.add(Thing::Walker { start: start.into(), config })
    }

    /// Adds a racer. If there is a race, it enters that.
    pub fn add_racer(&mut self, start: impl Into<Start>, config: RacerConfig) -> Result<Handle> {
        self.add(Thing::Racer { start: start.into(), config })
    }

    /// Adds a prop: a rock, a shell, a coin or a missile.
    pub fn add_prop(&mut self, start: impl Into<Start>, config: PropConfig) -> Result<Handle> {
        self.add(Thing::Prop { start: start.into(), config })
    }

    /// Removes anything, with the objects that hang from it. Its riders fall.
    pub fn remove(&mut self, thing: Handle) -> Result<()> {
        self.edit(thing, Edit::Remove)
    }

    /// Changes an object's shape, field, grass or any other part. With another trajectory, it
    /// begins that now.
    pub fn change(&mut self, object: Handle, change: impl FnOnce(&mut Object)) -> Result<()> {
        let mut changed = Box::new(self.object(object)?.clone());
        change(&mut changed);
        self.edit(object, |id| Edit::Change(id, changed))
    }

    /// Stops anything, or lets it go on as it was.
    ///
    /// | paused | then |
    /// |---|---|
    /// | a mover | keeps its velocity, and is hidden from triggers, queries and other movers |
    /// | an object | stops on its trajectory, and its trigger sees nobody. It is still solid |
    /// | a camera | holds its view |
    /// | the race | stops its clock, and neither holds, drives nor follows its ships |
    pub fn set_paused(&mut self, thing: Handle, paused: bool) -> Result<()> {
        self.edit(thing, |id| Edit::Paused(id, paused))
    }

    /// Puts a mover or an object at `pose` now. It touches nothing on the way.
    ///
    /// A mover arrives at rest, and its camera cuts. An object leaves its riders behind, and goes
    /// on with its movement from there. If it is attached, `pose` is in its parent's frame.
    pub fn teleport(&mut self, thing: Handle, pose: Pose) -> Result<()> {
        self.edit(thing, |id| Edit::Teleport(id, pose))
    }

    /// Moves an object to `pose` during the next tick, so that it carries its riders and pushes
    /// what is in its way. If it is attached, `pose` is in its parent's frame.
    pub fn move_to(&mut self, object: Handle, pose: Pose) -> Result<()> {
        self.edit(object, |id| Edit::MoveTo(id, pose))
    }

    /// Turns a mover to `rotation` at once, with the velocity that it has.
    pub fn face(&mut self, mover: Handle, rotation: Quat) -> Result<()> {
        self.edit(mover, |id| Edit::Face(id, rotation))
    }

    /// Moves a mover by `offset` and changes nothing else. The move is not swept.
    pub fn shift(&mut self, mover: Handle, offset: Vec3) -> Result<()> {
        self.edit(mover, |id| Edit::Shift(id, offset))
    }

    /// Puts a mover where a recording or a server says that it is. It reports exactly that pose
    /// and velocity until its next step, and its camera does not cut.
    pub fn pin(&mut self, mover: Handle, pose: Pose, velocity: Vec3) -> Result<()> {
        self.edit(mover, |mover| Edit::Pin { mover, pose, velocity })
    }

    /// Sets the sticks and buttons of a walker or a racer. They hold until they are changed, and
    /// a button that is down only between two ticks still counts.
    pub fn control(&mut self, mover: Handle, input: impl Into<Input>) -> Result<()> {
        // Games call this for every mover in every tick, so it takes no detour through `apply`.
        let (id, input) = (self.id(mover)?, input.into());
        self.set_input(id, input)?;
        self.journal.note(|| Edit::Control(id, input));
        Ok(())
    }

    /// Holds an input that takes the place of the game's and of its AI's, as a replay does.
    /// The AI still thinks. `None` hands the mover back.
    pub fn overrule(&mut self, mover: Handle, input: Option<Input>) -> Result<()> {
        self.edit(mover, |id| Edit::Overrule(id, input))
    }

    /// Marks a mover as the game's own, so that a scene's script leaves it alone from now on.
    pub fn take_over(&mut self, mover: Handle) -> Result<()> {
        self.edit(mover, Edit::TakeOver)
    }

    /// Does `action` to a mover just before its next step.
    pub fn act(&mut self, mover: Handle, action: Action) -> Result<()> {
        self.edit(mover, |id| Edit::Act(id, action))
    }

    /// Sets the acceleration, in m/s², wherever no field reaches. With none, nothing falls there,
    /// unless the world has no field at all.
    pub fn set_default_gravity(&mut self, acceleration: Option<Vec3>) -> Result<()> {
        self.apply(Edit::DefaultGravity(acceleration)).map(drop)
    }

    /// Lends a walker to the game now, with all that its methods need.
    pub fn with_walker<T>(
        &mut self,
        walker: Handle,
        work: impl FnOnce(&mut Walker, &WalkerConfig, &Context, &mut Scratch) -> T,
    ) -> Result<T> {
        let id = self.id(walker)?;
        let (result, state) = self.lend_walker(id, |walker, config, context, scratch| {
            (work(walker, config, context, scratch), *walker)
        })?;
        self.journal.note(|| Edit::Walker(id, state.into()));
        Ok(result)
    }

    /// Lends a walker's motor to the game now, for a move of its own; see [`motor`](crate::motor).
    /// Put the walker in a [`Mode::Own`](crate::walker::Mode::Own) first, through
    /// [`with_walker`](Self::with_walker), and then drive it once a tick, in as many calls as suit.
    ///
    /// A landing or a bump is added to the [`events`](Self::events) of the last step.
    pub fn with_motor<T>(
        &mut self,
        walker: Handle,
        work: impl FnOnce(&mut Motor) -> T,
    ) -> Result<T> {
        let (result, met) = self.with_walker(walker, |walker, config, context, scratch| {
            walker.drive(config, context, scratch, |motor| (work(motor), motor.events()))
        })?;
        let events = WalkerEvents::default().with_motor(met);
        if events != WalkerEvents::default() {
            self.events.push(Event::Walker { walker, events });
        }
        Ok(result)
    }

    /// Lends a racer to the game now, to stun, mend or refill it.
    pub fn with_racer<T>(
        &mut self,
        racer: Handle,
        work: impl FnOnce(&mut Racer) -> T,
    ) -> Result<T> {
        let id = self.id(racer)?;
        let (result, state) = self.lend_racer(id, |racer| (work(racer), *racer))?;
        self.journal.note(|| Edit::Racer(id, state.into()));
        Ok(result)
    }

    /// Keeps each edit from now on, for [`edits`](Self::edits), or stops doing so.
    pub fn keep_edits(&mut self, keep: bool) {
        self.journal.is_kept = keep;
    }

    /// The edits that were accepted before and during the last tick, if they are kept. To play
    /// that tick again in a like world, [`apply`](Self::apply) each, and then [`step`](Self::step).
    pub fn edits(&self) -> &[Edit] {
        &self.journal.last
    }

    pub(super) fn lend_walker<T>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Walker, &WalkerConfig, &Context, &mut Scratch) -> T,
    ) -> Result<T> {
        let lent = self.lend(id, |role, context, scratch| {
            let Role::Walker(unit, _) = role else { return None };
            Some(work(&mut unit.running.now, &unit.config, context, scratch))
        });
        lent.ok_or_else(|| self.handles.is_not(id, "a walker"))
    }

    pub(super) fn lend_racer<T>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Racer) -> T,
    ) -> Result<T> {
        let lent = self.lend(id, |role, _, _| {
            let Role::Racer(unit, _) = role else { return None };
            Some(work(&mut unit.running.now))
        });
        lent.ok_or_else(|| self.handles.is_not(id, "a racer"))
    }

    pub(super) fn lend<T>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Role, &Context, &mut Scratch) -> Option<T>,
    ) -> Option<T> {
        let (context, scratch) = (self.objects.context(self.clock.dt()), &mut self.work.scratch);
        self.work.mover_bodies.take();
        self.actors.get_mut(id)?.apart_from_own(context, |actor, context| {
            let result =
                scratch.with_cache(&mut actor.cache, |it| work(&mut actor.role, context, it))?;
            actor.pinned = None;
            Some(result)
        })
    }

    pub(super) fn add(&mut self, thing: Thing) -> Result<Handle> {
        let id = self.handles.next();
        self.apply(Edit::Add(thing.into()))?;
        Ok(self.handles.identity(id)?.handle)
    }

    pub(super) fn edit(&mut self, thing: Handle, edit: impl FnOnce(Id) -> Edit) -> Result<()> {
        self.apply(edit(self.id(thing)?)).map(drop)
    }
}
