//! Swings the joints of any creature, from its walker's [`Gait`].

use std::f32::consts::TAU;

use anyup::frame::ease;
use anyup::walker::Mode;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::builder::ModelBuilder;
use crate::game::Spin;

/// Metres covered by one pair of steps at a run, in heights of the creature.
const STRIDE: f32 = 1.7;
/// Per second: how fast one pose gives way to the next.
const BLEND_RATE: f32 = 14.0;
/// The landing speed, in m/s, that squashes a body the most.
const HARD_LANDING: f32 = 14.0;

/// How a part moves.
#[derive(Component, Clone, Copy)]
pub(super) enum Joint {
    Trunk,
    Head,
    Tail,
    Scarf,
    /// `beat` scales the swing; legs of opposite signs alternate.
    Leg {
        beat: f32,
    },
    /// `side` is -1 on the left and 1 on the right.
    Arm {
        side: f32,
    },
}

/// A piece of a creature, modelled round its joint.
pub(super) struct Part {
    pub(super) joint: Joint,
    pub(super) pivot: Vec3,
    pub(super) builder: ModelBuilder,
}

impl Part {
    pub(super) fn new(joint: Joint, pivot: [f32; 3], builder: ModelBuilder) -> Self {
        Self { joint, pivot: pivot.into(), builder }
    }
}

/// The pose of a creature: a child of its walker, and the parent of its parts.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub(super) struct CreaturePose {
    /// Seconds lived, for the motions of standing still.
    age: f32,
    /// Where it is in its pair of steps, in radians.
    phase: f32,
    /// From 0, standing, to 1, at a run.
    pace: f32,
    /// From 0, on the ground, to 1, in the air.
    flight: f32,
    /// The share of its height that the body has lost; negative when stretched.
    squash: f32,
    /// From 0, upright, to 1, stretched out as a swimmer or a glider is.
    prone: f32,
    /// From 0 to 1, with its hands on a wall or a ledge.
    reach: f32,
}

impl CreaturePose {
    fn advance(&mut self, walker: &Walker, gait: &Gait, dt: f32) {
        let blend = ease(BLEND_RATE, dt);
        let Gait { mode, rise, .. } = *gait;
        let holds_on = matches!(mode, Mode::Climb | Mode::Hang | Mode::PullUp);
        let is_supported = gait.is_grounded || holds_on || mode == Mode::Swim;
        let speed = if is_supported { gait.stride.extend(rise).length() } else { 0.0 };
        for landing in gait.events.iter().filter_map(|events| events.landed) {
            self.squash = 0.45 * (landing.speed / HARD_LANDING).min(1.0);
        }
        let squash = match (gait.is_crouching, is_supported) {
            (true, _) => 0.4,
            (false, true) => 0.0,
            (false, false) => -0.12 * (rise / 6.0).clamp(0.0, 1.0),
        };
        self.age += dt;
        self.phase = (self.phase + TAU * speed * dt / (STRIDE * walker.height)) % TAU;
        self.pace = self.pace.lerp((speed / 4.0).min(1.0), blend);
        self.flight = self.flight.lerp(f32::from(!is_supported), blend);
        let prone = match mode {
            Mode::Swim => 0.3 + 0.7 * self.pace,
            Mode::Glide => 0.7,
            _ => 0.0,
        };
        self.prone = self.prone.lerp(prone, blend / 2.0);
        self.reach = self.reach.lerp(f32::from(holds_on), blend);
        self.squash = self.squash.lerp(squash, blend);
    }

    fn body(&self, height: f32, spin: f32) -> Transform {
        let bounce = 0.05 * self.pace * self.phase.cos().abs();
        let breath = 0.012 * (self.age * 2.4).sin();
        let girth = 1.0 + 0.5 * self.squash;
        // It lies down about its chest, which a swimmer keeps at the surface.
        let (lying, chest) = (Quat::from_rotation_x(-1.1 * self.prone), Vec3::Y * 0.6);
        Transform {
            translation: (Vec3::Y * bounce + chest - lying * chest) * height,
            rotation: Quat::from_rotation_y(spin * TAU)
                * lying
                * Quat::from_rotation_x(-0.1 * self.pace)
                * Quat::from_rotation_z(0.04 * self.pace * self.phase.sin()),
            scale: Vec3::new(girth, 1.0 - self.squash + breath, girth) * height,
        }
    }

    fn joint(&self, joint: Joint) -> Quat {
        let Self { age, phase, pace, flight, prone, reach, .. } = *self;
        let (swing, idle) = (pace * phase.sin(), (1.0 - pace) * (1.0 - flight));
        let [pitch, yaw, roll] = match joint {
            Joint::Trunk => [0.0; 3],
            Joint::Head => {
                [0.1 * pace + 0.2 * flight + 0.8 * prone, 0.35 * idle * (age * 0.7).sin(), 0.0]
            }
            Joint::Tail => {
                [0.2 * pace - 0.5 * flight, 0.3 * swing + 0.45 * idle * (age * 2.6).sin(), 0.0]
            }
            Joint::Scarf => [1.1 * idle - 0.1 + 0.2 * (1.0 - idle) * (age * 17.0).sin(), 0.3, 0.0],
            Joint::Leg { beat } => [beat * (swing + 0.6 * flight), 0.0, 0.0],
            Joint::Arm { side } => [2.4 * reach - side * swing, 0.0, side * (0.35 + 1.5 * flight)],
        };
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, animate);
}

fn animate(
    time: Res<Time>,
    walkers: Query<(&Walker, &Gait, Option<&Spin>)>,
    mut creatures: Query<(&mut CreaturePose, &mut Transform, &ChildOf, &Children)>,
    mut parts: Query<(&Joint, &mut Transform), Without<CreaturePose>>,
) {
    for (mut pose, mut body, child_of, children) in &mut creatures {
        let Ok((walker, gait, spin)) = walkers.get(child_of.parent()) else { continue };
        pose.advance(walker, gait, time.delta_secs());
        *body = pose.body(walker.height, spin.map_or(0.0, Spin::progress));
        let mut parts = parts.iter_many_mut(children);
        while let Some((&joint, mut part)) = parts.fetch_next() {
            part.rotation = pose.joint(joint);
        }
    }
}
