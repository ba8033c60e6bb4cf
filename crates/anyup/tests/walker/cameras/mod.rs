//! Following cameras, and steering by the screen.

mod blends;
mod hops;
mod looks;
mod modes;
mod obstacles;
mod riding;
mod saves;

use anyup::camera::{FollowConfig, FollowMode, FollowRig, Shot, View};
use anyup::frame::Pose;
use anyup::glam::{Vec2, Vec3};
use anyup::walker::WalkerInput;

use crate::stage::*;

/// [`every_way`] at 30 and 144 Hz.
fn slow_and_fast() -> impl Iterator<Item = Stage> {
    [30.0, 144.0].into_iter().flat_map(|hz| {
        every_way().map(move |mut stage| {
            stage.hz = hz;
            stage
        })
    })
}

fn mode(mode: FollowMode) -> FollowConfig {
    FollowConfig::default().with_mode(mode)
}

/// The way that a camera at `pose` looks.
fn ahead(pose: Pose) -> Vec3 {
    pose.vector(Vec3::NEG_Z)
}

/// A walker with a rig. Poses are given in the stage's own axes.
struct Film {
    play: Play,
    rig: FollowRig,
    config: FollowConfig,
    id: u64,
    /// The tilt at which the stick is held.
    stick: Vec2,
}

impl Film {
    fn new(play: Play, config: FollowConfig) -> Self {
        let mut film = Self { play, rig: FollowRig::default(), config, id: 0, stick: Vec2::ZERO };
        assert!(film.shoot(false).cut);
        film
    }

    fn on_floor(stage: Stage, config: FollowConfig) -> Self {
        Self::new(stage.with_floor().play([0.0; 3], usual()), config)
    }

    /// Steps the rig alone.
    fn shoot(&mut self, teleported: bool) -> Shot {
        let target = self.play.walker.follow_target(&self.play.config, self.id, teleported);
        self.rig.step(&self.config, target, &self.play.stage.context())
    }

    fn on_stage(&self, view: Option<View>) -> Pose {
        self.play.stage.pose.inverse().pose(view.unwrap().pose)
    }

    fn now(&self) -> Pose {
        self.on_stage(self.rig.view())
    }

    fn frame(&self, share: f32) -> Pose {
        self.on_stage(self.rig.frame(&self.config, share, &self.play.stage.bodies))
    }

    /// One tick, which is no cut.
    fn tick(&mut self, input: WalkerInput) -> Pose {
        let toward = self.play.stage.pose.local_vector(self.rig.steer(self.stick));
        self.play.tick(input.with_toward(toward));
        assert!(!self.shoot(false).cut);
        self.now()
    }

    /// The pose now, and after each tick of holding `input`.
    fn hold(&mut self, input: WalkerInput, seconds: f32) -> Vec<Pose> {
        let (first, ticks) = (self.now(), (seconds * self.play.stage.hz).round() as u32);
        [first].into_iter().chain((0..ticks).map(|_| self.tick(input))).collect()
    }

    fn after(&mut self, input: WalkerInput, seconds: f32) -> Pose {
        *self.hold(input, seconds).last().unwrap()
    }

    /// The greatest speed, in m/s, from one of `poses` to the next.
    fn top_speed(&self, poses: &[Pose]) -> f32 {
        let moves = poses.windows(2).map(|two| two[0].position.distance(two[1].position));
        moves.fold(0.0, f32::max) * self.play.stage.hz
    }

    /// The fastest turn, in degrees per second, from one of `poses` to the next.
    fn top_turn(&self, poses: &[Pose]) -> f32 {
        let turns = poses.windows(2).map(|two| two[0].rotation.angle_between(two[1].rotation));
        turns.fold(0.0, f32::max).to_degrees() * self.play.stage.hz
    }
}
