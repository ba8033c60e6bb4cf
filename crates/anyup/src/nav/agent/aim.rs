//! What an agent heads for between thoughts.

use glam::Vec3;

use super::{Agent, Situation, ring};
use crate::nav::leap::{Leap, Leaping};
use crate::nav::mark::Mark;
use crate::walker::WalkerInput;

/// Points and directions are in the space of the agent's graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Aim {
    /// Nothing: it stands still.
    #[default]
    Hold,
    /// The task's own point, wherever that is now, with the up of the ground there.
    Goal { up: Vec3 },
    /// A point to run through.
    Past(Mark),
    /// A point to stop on.
    Onto(Mark),
    /// A point to stroll to.
    Stroll(Vec3),
    /// Along a ring: 1 is to the right, and -1 to the left.
    Round(f32),
    /// Through the air, until it comes down.
    Leap(Leap, Leaping),
    /// Nothing, behind a crowd round a goal that is this many metres away.
    Queue(f32),
    /// Out of a jam, until its next thought.
    Dodge { toward: Vec3, jump: bool },
}

impl Agent {
    /// The input for a move that is seen through, whatever becomes of the task.
    pub(super) fn carry_on(&mut self, now: Situation) -> Option<WalkerInput> {
        let pose = now.berth.pose;
        let input = match &mut self.aim {
            Aim::Leap(leap, leaping) => {
                leaping.input(leap.placed(pose), now.walker, now.config, now.context.dt)
            }
            &mut Aim::Dodge { toward, jump } => {
                let is_rising = now.walker.relative_velocity().dot(now.walker.up()) > 0.0;
                let goes_on = self.wait > 0.0 || (jump && is_rising && !now.walker.is_grounded());
                goes_on.then(|| toward_input(pose.vector(toward)).with_jump(jump))
            }
            _ => return None,
        };
        if input.is_none() {
            self.wait = 0.0;
            self.aim = match self.aim {
                Aim::Dodge { .. } if !now.walker.is_grounded() => Aim::Past(Mark::loose(
                    now.position() + pose.local_vector(now.walker.relative_velocity()),
                )),
                _ => Aim::Hold,
            };
        }
        input
    }

    /// The input that heads for its aim, and slows in time to stop `distance` short of `goal`.
    pub(super) fn head(&mut self, goal: Vec3, distance: f32, now: Situation) -> WalkerInput {
        /// The share of its speed at which it strolls.
        const STROLL: f32 = 0.4;
        let (here, pose, radius) = (Mark::of(now.walker), now.berth.pose, now.config.radius);
        let heading = |mark: Mark| {
            here.way_to(mark, radius)
                .try_normalize()
                .unwrap_or_else(|| now.walker.frame().forward())
        };
        toward_input(match self.aim {
            Aim::Goal { up } => {
                let left = goal.distance(now.walker.position());
                // Only a close arrival is worth slowing for: a chaser that slowed would never catch up.
                let pace = if distance < 1.0 { slowed(left, now) } else { 1.0 };
                heading(Mark { point: goal, up: pose.vector(up) }) * pace
            }
            Aim::Past(mark) => heading(mark.placed(pose)),
            Aim::Onto(mark) => {
                let mark = mark.placed(pose);
                here.way_to(mark, radius).normalize_or_zero()
                    * slowed(here.gap_to(mark, radius), now)
            }
            Aim::Stroll(point) => heading(Mark::loose(pose.point(point))) * STROLL,
            Aim::Round(sign) => {
                now.config.ring.map_or(Vec3::ZERO, |normal| ring::right(now.walker, normal) * sign)
            }
            Aim::Hold | Aim::Queue(_) => Vec3::ZERO,
            Aim::Leap(..) | Aim::Dodge { .. } => return self.carry_on(now).unwrap_or_default(),
        })
    }
}

/// The share of full speed from which the walker can stop in `distance` metres.
fn slowed(distance: f32, now: Situation) -> f32 {
    /// It brakes at this share of what it could, to allow for the tick and for slopes.
    const CAUTION: f32 = 0.5;
    let slowest =
        now.config.acceleration_seconds.max(now.config.braking_seconds).max(now.context.dt);
    let by_braking = (2.0 * CAUTION * distance * now.config.speed / slowest).sqrt();
    (by_braking.min(0.5 * distance / now.context.dt) / now.config.speed).min(1.0)
}

pub(super) fn toward_input(toward: Vec3) -> WalkerInput {
    WalkerInput::default().with_toward(toward)
}
