//! What each edit does.

use glam::Vec3;

use super::actor::Role;
use super::error::finite;
use super::objects::Placed;
use super::{Actor, Edit, Handle, Id, Kind, Result, World};
use crate::gravity::Ambient;

impl World {
    /// Makes an edit. If that adds something, this gives its handle.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<Handle>> {
        self.admit(edit.subsystem())?;
        let kept =
            (self.journal.is_kept && !matches!(edit, Edit::StepTo { .. })).then(|| edit.clone());
        let (mut added, is_input) = (None, edit.is_input());
        match edit {
            Edit::Add(thing) => added = Some(self.create(*thing)?),
            Edit::Remove(id) => self.destroy(id)?,
            Edit::Change(id, object) => self.replace_object(id, object.prepare()?)?,
            Edit::Set(id, values) => self.assign_settings(id, &values)?,
            Edit::Paused(id, paused) => self.pause(id, paused)?,
            Edit::Teleport(id, pose) => self.apply_teleport(id, pose.checked()?)?,
            Edit::MoveTo(id, pose) => self.apply_move_to(id, pose.checked()?)?,
            Edit::Face(id, rotation) => self.apply_face(id, rotation)?,
            Edit::Shift(id, offset) => self.apply_shift(id, finite("offset", offset)?)?,
            Edit::Pin { mover, pose, velocity } => self.apply_pin(mover, pose, velocity)?,
            Edit::Walker(id, state) => self.lend_walker(id, |walker, _, _, _| *walker = *state)?,
            Edit::Racer(id, state) => self.lend_racer(id, |racer| *racer = *state)?,
            Edit::Control(id, input) => self.set_input(id, input)?,
            Edit::Overrule(id, input) => self.set_overruling(id, input)?,
            Edit::TakeOver(id) => self.actor_mut(id)?.taken_over = true,
            Edit::Act(id, action) => {
                action.check()?;
                self.actor_mut(id)?.queued.push(action);
            }
            Edit::Errand(id, errand) => self.assign(id, errand)?,
            Edit::Driver(id, config) => self.apply_driver(id, config)?,
            Edit::Racing(id, racing) => {
                self.entrant_mut(id)?.withdrawn = !racing;
                self.actors.place(id).into_iter().for_each(|place| self.update_entry(place));
            }
            Edit::Respawn(id) => {
                self.entrant_mut(id)?;
                self.race.iter_mut().for_each(|race| race.contest.respawn(id));
            }
            Edit::Laps(id, laps) => self.count_laps(id, laps)?,
            Edit::Progress(id, progress) => {
                self.put_on_route(id, progress)?;
                self.teleport_descendants(id);
            }
            Edit::Target { camera, target } => self.retarget(camera, target)?,
            Edit::Look(id, angles) => self.turn_camera(id, angles)?,
            Edit::Stick(id, stick) => _ = self.push_stick(id, stick)?,
            Edit::Cut(cut) => _ = self.lawns.cut(&self.objects, cut),
            Edit::Blow(gust) => self.lawns.blow(gust),
            Edit::DefaultGravity(acceleration) => {
                acceleration.map(|it| finite("default gravity", it)).transpose()?;
                self.set_ambient_gravity(acceleration);
            }
            Edit::StepTo { stage, dt } => self.step_to(stage, dt),
        }
        // A game may query and then steer for each of its movers in turn, which moves none of them.
        if !is_input {
            self.work.mover_bodies.take();
            self.actors.census = None;
        }
        self.journal.pending.extend(kept);
        Ok(added)
    }

    fn pause(&mut self, id: Id, paused: bool) -> Result<()> {
        match self.handles.identity(id)?.kind {
            Kind::Object => {
                let seconds = self.clock.seconds();
                self.placed_mut(id)?.placement.phase.set_paused(paused, seconds);
                self.objects.show_trigger(id);
                self.objects.mark_active(id);
            }
            Kind::Camera => self.camera_mut(id)?.paused = paused,
            Kind::Race => self.race.iter_mut().for_each(|race| race.paused = paused),
            Kind::Walker | Kind::Racer | Kind::Prop => self.actor_mut(id)?.paused = paused,
        }
        Ok(())
    }

    pub(super) fn set_ambient_gravity(&mut self, acceleration: Option<Vec3>) {
        self.default_gravity = acceleration;
        self.objects
            .fields
            .set_ambient(acceleration.map_or(Ambient::UntilFirstField, Ambient::Everywhere));
    }

    pub(super) fn actor_mut(&mut self, id: Id) -> Result<&mut Actor> {
        self.actors.get_mut(id).ok_or_else(|| self.handles.is_not(id, "a mover"))
    }

    pub(super) fn role_mut(&mut self, id: Id) -> Result<&mut Role> {
        self.actor_mut(id).map(|actor| &mut actor.role)
    }

    pub(super) fn placed_mut(&mut self, id: Id) -> Result<&mut Placed> {
        self.objects.placed.get_mut(&id).ok_or_else(|| self.handles.is_not(id, "an object"))
    }
}
