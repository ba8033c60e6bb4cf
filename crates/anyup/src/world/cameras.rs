//! The cameras that follow walkers and racers.

use glam::{Vec2, Vec3};

use super::actor::Role;
use super::error::finite;
use super::{Actor, Edit, Handle, Id, Result, Thing, World};
use crate::Context;
use crate::camera::{ChaseConfig, ChaseRig, FollowConfig, FollowRig, View};
use crate::surface::Except;

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub(super) target: Id,
    pub(super) paused: bool,
    pub(super) rig: Rig,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "a world has few cameras, and a copy is a snapshot")]
pub(super) enum Rig {
    Follow(FollowConfig, FollowRig),
    Chase(ChaseConfig, ChaseRig),
}

impl World {
    /// Adds a camera that follows a walker.
    pub fn add_follow_camera(&mut self, walker: Handle, config: FollowConfig) -> Result<Handle> {
        self.add(Thing::FollowCamera { target: self.id(walker)?, config })
    }

    /// Adds a camera that chases a racer.
    pub fn add_chase_camera(&mut self, racer: Handle, config: ChaseConfig) -> Result<Handle> {
        self.add(Thing::ChaseCamera { target: self.id(racer)?, config })
    }

    /// Every camera, in the order in which they were added.
    pub fn cameras(&self) -> impl Iterator<Item = Handle> {
        self.cameras.keys().filter_map(|&id| self.handle(id))
    }

    /// Whether any camera is not [paused](Self::set_paused). A server need run none.
    pub fn has_running_camera(&self) -> bool {
        self.cameras.values().any(|camera| !camera.paused)
    }

    /// The mover that a camera follows, unless that has been removed.
    pub fn camera_target(&self, camera: Handle) -> Result<Option<Handle>> {
        let id = self.id(camera)?;
        let camera = self.cameras.get(&id).ok_or_else(|| self.handles.is_not(id, "a camera"))?;
        Ok(self.handle(camera.target))
    }

    /// Has a camera blend over to another mover of the same kind.
    pub fn set_target(&mut self, camera: Handle, target: Handle) -> Result<()> {
        let target = self.id(target)?;
        self.edit(camera, |camera| Edit::Target { camera, target })
    }

    /// Turns a follow camera by these angles, in degrees. They add up until the next tick.
    pub fn look(&mut self, camera: Handle, yaw: f32, pitch: f32) -> Result<()> {
        self.edit(camera, |id| Edit::Look(id, Vec2::new(yaw, pitch)))
    }

    /// The way on the ground that a `stick` points on a follow camera's screen, where +Y is up the
    /// screen, for [`WalkerInput::toward`](field@crate::walker::WalkerInput::toward). It stays steady
    /// while the stick is held, also through a hop between planets. Call it before every tick.
    pub fn stick(&mut self, camera: Handle, stick: Vec2) -> Result<Vec3> {
        let id = self.id(camera)?;
        let toward = self.push_stick(id, stick)?;
        self.journal.note(|| Edit::Stick(id, stick));
        Ok(toward)
    }

    /// What a camera shows, a `share` (0 to 1) of the way through the last tick. At 1 it is the
    /// view at that tick's end, with any look that was given since.
    pub fn view(&self, camera: Handle, share: f32) -> Result<View> {
        let id = self.id(camera)?;
        let camera = self.cameras.get(&id).ok_or_else(|| self.handles.is_not(id, "a camera"))?;
        let view = match &camera.rig {
            Rig::Follow(config, rig) => {
                rig.frame(config, share, &Except::new(&self.objects.bodies, camera.target))
            }
            Rig::Chase(_, rig) => rig.frame(share),
        };
        Ok(view.unwrap_or_default())
    }

    pub(super) fn mount(&mut self, target: Id, rig: Rig) -> Result<()> {
        self.check_target(&rig, target)?;
        let mut camera = Camera { target, paused: false, rig };
        if let Some(actor) = self.actors.get_mut(target) {
            camera.follow(actor, self.objects.context(0.0));
        }
        self.cameras.insert(self.handles.next(), camera);
        Ok(())
    }

    pub(super) fn retarget(&mut self, id: Id, target: Id) -> Result<()> {
        let rig = self.camera_mut(id)?.rig;
        self.check_target(&rig, target)?;
        self.camera_mut(id)?.target = target;
        Ok(())
    }

    pub(super) fn turn_camera(&mut self, id: Id, angles: Vec2) -> Result<()> {
        finite("look", angles.extend(0.0))?;
        self.follow_rig_mut(id)?.look(angles.x, angles.y);
        Ok(())
    }

    pub(super) fn push_stick(&mut self, id: Id, stick: Vec2) -> Result<Vec3> {
        finite("stick", stick.extend(0.0))?;
        Ok(self.follow_rig_mut(id)?.steer(stick))
    }

    pub(super) fn camera_mut(&mut self, id: Id) -> Result<&mut Camera> {
        self.cameras.get_mut(&id).ok_or_else(|| self.handles.is_not(id, "a camera"))
    }

    pub(super) fn step_cameras(&mut self) {
        let context = self.objects.context(self.clock.dt());
        for camera in self.cameras.values_mut() {
            match (&mut camera.rig, camera.paused) {
                (Rig::Follow(_, rig), true) => rig.forget_look(),
                (Rig::Chase(..), true) => {}
                (_, false) => {
                    self.actors.get_mut(camera.target).map_or((), |it| camera.follow(it, context))
                }
            }
        }
    }

    fn follow_rig_mut(&mut self, id: Id) -> Result<&mut FollowRig> {
        match self.cameras.get_mut(&id) {
            Some(Camera { rig: Rig::Follow(_, rig), .. }) => Ok(rig),
            _ => Err(self.handles.is_not(id, "a follow camera")),
        }
    }

    fn check_target(&self, rig: &Rig, target: Id) -> Result<()> {
        match (rig, self.actors.get(target).map(|actor| &actor.role)) {
            (Rig::Follow(..), Some(Role::Walker(..))) | (Rig::Chase(..), Some(Role::Racer(..))) => {
                Ok(())
            }
            (Rig::Follow(..), _) => Err(self.handles.is_not(target, "a walker")),
            (Rig::Chase(..), _) => Err(self.handles.is_not(target, "a racer")),
        }
    }
}

impl Camera {
    fn follow(&mut self, actor: &mut Actor, context: Context) {
        let (id, teleported) = (actor.id.0, actor.teleported());
        actor.apart_from_own(context, |actor, context| {
            let shot = match (&mut self.rig, &actor.role) {
                (Rig::Follow(config, rig), Role::Walker(it, _)) => rig.step(
                    config,
                    it.running.now.follow_target(&it.config, id, teleported),
                    context,
                ),
                (Rig::Chase(config, rig), Role::Racer(it, _)) => {
                    rig.step(config, it.running.now.chase_target(id, teleported), context)
                }
                _ => return,
            };
            actor.view = shot.view;
        });
    }
}
