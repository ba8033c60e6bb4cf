//! The shorter way round a ring. There are only two, so a scout is sent along each.

use glam::Vec3;

use super::aim::toward_input;
use super::{Agent, Aim, Situation};
use crate::frame::direction::flatten;
use crate::nav::Status;
use crate::nav::leap::{Leap, Leaping};
use crate::nav::trial::Trial;
use crate::walker::Walker;

/// How many strides a scout takes: 170 m for a usual walker. Past that, nearer is taken as shorter.
const MOST_STRIDES: usize = 800;

/// A scout that is held up or in the air for longer, in seconds, has come to the end of its way.
const PATIENCE: f32 = 2.5;

/// The unit direction along a ring that is clockwise, seen from the side that `normal` points to.
pub(super) fn right(walker: &Walker, normal: Vec3) -> Vec3 {
    walker.up().cross(normal).normalize_or_zero()
}

struct Scout {
    sign: f32,
    walker: Walker,
    /// Seconds since it last got further on foot.
    held_up: f32,
    jumping: bool,
    /// The nearest that it has stood to the goal, in metres.
    nearest: f32,
    /// How far it has gone on foot, in metres, and how far it had when it got nearest.
    gone: f32,
    gone_to_nearest: f32,
    /// As it last was on the ground.
    standing: Walker,
    /// The first gap that it came to.
    gap: Option<Gap>,
}

#[derive(Clone, Copy)]
struct Gap {
    /// How far away its brink is, in metres.
    ahead: f32,
    leap: Leap,
}

impl Scout {
    fn stride(&mut self, goal: Vec3, normal: Vec3, trial: &mut Trial) {
        if self.held_up > PATIENCE {
            return;
        }
        let (before, way) = (self.walker.position(), right(&self.walker, normal) * self.sign);
        trial.stride(&mut self.walker, toward_input(way).with_jump(self.jumping));
        let seconds = trial.stride_seconds();
        let is_moving =
            (self.walker.position() - before).dot(way) > 0.1 * trial.config.speed * seconds;
        let is_grounded = self.walker.is_grounded();
        self.held_up = if is_moving && is_grounded { 0.0 } else { self.held_up + seconds };
        if is_grounded {
            self.jumping = !is_moving && !self.jumping;
            self.gone += self.walker.position().distance(self.standing.position());
            self.standing = self.walker;
            let away = self.walker.position().distance(goal);
            if away < self.nearest - 0.1 * trial.config.radius {
                self.gone_to_nearest = self.gone;
            }
            self.nearest = self.nearest.min(away);
        } else if !self.jumping {
            self.fall(normal, trial);
        }
    }

    /// Takes note of the brink that it fell from. If it does not land, goes back and jumps instead.
    fn fall(&mut self, normal: Vec3, trial: &mut Trial) {
        /// How far it aims, in seconds of running.
        const FAR: f32 = 1.5;
        let (brink, way) = (self.standing.position(), right(&self.standing, normal) * self.sign);
        let leap =
            Leap { takeoff: Some(brink), aim: Some(brink + way * (FAR * trial.config.speed)) };
        self.gap.get_or_insert(Gap { ahead: self.gone, leap });
        if self.held_up > PATIENCE
            && let Some(down) = trial.leap(self.standing, leap)
        {
            (self.walker, self.held_up) = (down.walker, 0.0);
        }
    }
}

impl Agent {
    pub(super) fn choose_way_round(
        &mut self,
        goal: Vec3,
        distance: f32,
        normal: Vec3,
        now: Situation,
    ) {
        let here = now.walker.position();
        let goal = here + flatten(goal - here, normal.normalize_or_zero());
        // Ties go to the first scout, which keeps on the way that the walker is going.
        let first = match self.aim {
            Aim::Round(sign) => sign,
            _ => 1f32.copysign(now.walker.frame().forward().dot(right(now.walker, normal))),
        };
        let away = here.distance(goal);
        let near = distance.min(0.5 * away).max(now.config.radius);
        let mut scouts = [first, -first].map(|sign| Scout {
            sign,
            walker: *now.walker,
            held_up: 0.0,
            jumping: false,
            nearest: away,
            gone: 0.0,
            gone_to_nearest: 0.0,
            standing: *now.walker,
            gap: None,
        });
        now.with_router(|_, scratch| {
            let mut trial = now.trial(scratch);
            for _ in 0..MOST_STRIDES {
                scouts.iter_mut().for_each(|scout| scout.stride(goal, normal, &mut trial));
                if scouts.iter().any(|scout| scout.nearest < near) {
                    break;
                }
            }
        });
        let [first, second] = &scouts;
        let is_tie = first.nearest.min(second.nearest) >= near
            && (first.nearest - second.nearest).abs() < now.config.radius;
        let is_first = match is_tie {
            true => first.gone_to_nearest <= second.gone_to_nearest,
            false => first.nearest < near || first.nearest <= second.nearest,
        };
        let best = if is_first { first } else { second };
        let gains = best.nearest < away - 0.1 * now.config.radius;
        self.aim = if gains { Aim::Round(best.sign) } else { Aim::Hold };
        if best.nearest >= near && scouts.iter().all(|scout| scout.held_up > PATIENCE) || !gains {
            self.status = Status::Unreachable;
        }
        self.wait = self.wait.min(0.5 * (away - best.nearest).max(1.0) / now.config.speed);
        if let Some(gap) = best.gap.filter(|_| gains) {
            self.mind_gap(gap, now);
        }
    }

    /// Thinks again before a gap. At it, drops or jumps as a trial shows to be safe, or stops.
    fn mind_gap(&mut self, gap: Gap, now: Situation) {
        let config = now.config;
        let room = gap.ahead
            - 2.0 * config.radius
            - now.pace() * (config.braking_seconds + now.context.dt);
        if room > 0.0 {
            self.wait = self.wait.min(0.5 * room / config.speed);
            return;
        }
        let mut leaps = [Leap { takeoff: None, ..gap.leap }, gap.leap].into_iter();
        let safe = now.with_router(|_, scratch| {
            leaps.find(|&leap| now.trial(scratch).leap(*now.walker, leap).is_some())
        });
        if let Some(leap) = safe {
            self.aim = Aim::Leap(leap.placed(now.berth.pose.inverse()), Leaping::default());
        } else {
            (self.aim, self.status) = (Aim::Hold, Status::Unreachable);
        }
    }
}
