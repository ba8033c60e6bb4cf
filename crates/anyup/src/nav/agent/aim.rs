//! What an agent heads for between thoughts.

use glam::Vec3;

use super::board::Crossing;
use super::{Agent, Situation};
use crate::nav::ground_point::GroundPoint;
use crate::nav::leap::{Leap, Leaping};
use crate::walker::WalkerInput;

/// Points and directions are in the space of the agent's graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Aim {
    /// Nothing: it stands still.
    #[default]
    Hold,
    /// The task's own point, wherever that is now, with the up of the ground there if it is known.
    Goal(Vec3),
    /// A point to run through.
    Past(GroundPoint),
    /// A point to stop on.
    Onto(GroundPoint),
    /// The nearest that it can get to its goal.
    DeadEnd(GroundPoint),
    /// A point to stroll to.
    Stroll(Vec3),
    /// Through the air, until it comes down.
    Leap(Leap, Leaping),
    /// The same, to a body that moves otherwise than its ground.
    Cross(Crossing, Leaping),
    /// Nothing, behind a crowd round a goal that is this many metres away.
    Queue(f32),
    /// A stick position that gets it out of a jam, until its next thought.
    Dodge(Vec3),
}

impl Aim {
    pub(super) fn is_leap(&self) -> bool {
        matches!(self, Self::Leap(..) | Self::Cross(..))
    }
}

impl Agent {
    /// The input for a leap, which is seen through whatever becomes of the task.
    pub(super) fn carry_on(&mut self, now: Situation) -> Option<WalkerInput> {
        let Situation { walker, config, context, .. } = now;
        let input = match &mut self.aim {
            Aim::Leap(leap, leaping) => {
                leaping.input(leap.placed(now.island_frame.pose), walker, config, context.dt)
            }
            Aim::Cross(crossing, leaping) => crossing.input(leaping, walker, config, context),
            _ => return None,
        };
        (self.lane, self.waited, self.bump) = (None, None, Default::default());
        if input.is_none() {
            (self.aim, self.wait) = (Aim::Hold, 0.0);
        }
        input
    }

    /// The input that heads for its aim, and slows in time to `stop` so far from `goal`.
    pub(super) fn head(&mut self, goal: Vec3, stop: Option<f32>, now: Situation) -> WalkerInput {
        /// The share of its speed at which it strolls.
        const STROLL: f32 = 0.4;
        let (here, pose, radius) =
            (GroundPoint::of(now.walker), now.island_frame.pose, now.config.radius);
        let heading = |spot: GroundPoint| {
            here.way_to(spot, radius)
                .try_normalize()
                .unwrap_or_else(|| now.walker.frame().forward())
        };
        let onto = |spot: GroundPoint, short: f32| {
            let pace = slowed(here.gap_to(spot, radius) - short, now);
            here.way_to(spot, radius).normalize_or_zero() * pace
        };
        WalkerInput::default().with_toward(match self.aim {
            Aim::Goal(up) => {
                let pace = stop.map_or(1.0, |stop| slowed(goal.distance(here.point) - stop, now));
                // It may be behind a wall, and then it has to come nearer than it meant to.
                let least = if stop > Some(0.0) { STROLL } else { 0.0 };
                heading(GroundPoint { point: goal, up: pose.vector(up) }) * pace.max(least)
            }
            Aim::Past(spot) => heading(spot.placed(pose)),
            Aim::Onto(spot) => onto(spot.placed(pose), 0.0),
            Aim::DeadEnd(spot) => onto(spot.placed(pose), 0.25 * radius),
            Aim::Stroll(point) => heading(GroundPoint::loose(pose.point(point))) * STROLL,
            Aim::Dodge(toward) => pose.vector(toward),
            Aim::Hold | Aim::Queue(_) => Vec3::ZERO,
            Aim::Leap(..) | Aim::Cross(..) => return self.carry_on(now).unwrap_or_default(),
        })
    }

    /// The point that it heads for, in the world, unless that is the task's own.
    pub(super) fn waypoint(&self, now: Situation) -> Option<Vec3> {
        let point = match self.aim {
            Aim::Past(spot) | Aim::Onto(spot) | Aim::DeadEnd(spot) => spot.point,
            Aim::Stroll(point) => point,
            _ => return None,
        };
        Some(now.island_frame.pose.point(point))
    }
}

/// The share of full speed from which the walker can stop in `distance` metres.
fn slowed(distance: f32, now: Situation) -> f32 {
    /// It brakes at this share of what it could, to allow for the tick and for slopes.
    const CAUTION: f32 = 0.5;
    let (config, dt, distance) = (now.config, now.context.dt, distance.max(0.0));
    let slowest =
        (config.acceleration_seconds.max(config.braking_seconds) / now.traction()).max(dt);
    let by_braking = (2.0 * CAUTION * distance * config.speed / slowest).sqrt();
    (by_braking.min(0.5 * distance / dt) / config.speed).min(1.0)
}
