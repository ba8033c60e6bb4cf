//! Crossing to a body that moves otherwise than the ground: a lift, a turntable, an orbiting moon.
//!
//! No link between two islands would stay true, so the crossing is tried when it is wanted.

use glam::Vec3;

use super::forecast::{Forecast, Prediction};
use super::{Agent, Aim, Situation};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Ray};
use crate::nav::Status;
use crate::nav::leap::{Leap, Leaping, is_another_field, jump_reach};
use crate::nav::level::IslandId;
use crate::nav::trial::{TICK, brake, is_avoided};
use crate::surface::{BodyId, Hit, Surface};
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use crate::{Context, Scratch};

/// How far ahead a crossing is aimed, in radii of the walker.
const REACHES: [f32; 3] = [5.0, 7.5, 10.0];

/// How often it thinks while what it waits for is near, in seconds. A ferry may only touch its bank.
const WATCHFUL: f32 = 0.05;

/// A step or a jump to a point of a body, wherever that goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub(super) onto: BodyId,
    /// In that body's frame.
    pub(super) aim: Vec3,
    pub(super) jumps: bool,
}

/// How a crossing ends.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Arrives,
    /// The walker stands safely, but not on the body that it aimed for.
    StopsShort,
    /// It falls, is crushed, or never comes to rest.
    Falls,
}

impl Crossing {
    /// The input for its next tick, or `None` once it is over, for better or worse.
    pub(super) fn input(
        &self,
        leaping: &mut Leaping,
        walker: &Walker,
        config: &WalkerConfig,
        context: &Context,
    ) -> Option<WalkerInput> {
        let aim = context
            .surface
            .motion(self.onto)
            .filter(|_| !self.is_made(walker))?
            .before
            .point(self.aim);
        let leap =
            if self.jumps { Leap::jump(walker.position(), Some(aim)) } else { Leap::drop(aim) };
        let input = leaping.input(leap, walker, config, context.dt)?;
        // The ground may be carrying it away, so it does not slow down there.
        let run = flatten(aim - walker.position(), walker.up()).normalize_or_zero();
        Some(if walker.is_grounded() { input.with_toward(run) } else { input })
    }

    fn is_made(&self, walker: &Walker) -> bool {
        walker.ground().is_some_and(|ground| ground.body == self.onto)
    }

    /// Whether it gets there, and is safe whether the bodies go on or turn back at once.
    fn works(&self, scratch: &mut Scratch, now: Situation) -> bool {
        let onward = self.outcome(Prediction::GoesOn, scratch, now);
        if onward == Outcome::Falls {
            return false;
        }
        let back = self.outcome(Prediction::TurnsBack, scratch, now);
        if back == Outcome::Falls {
            return false;
        }
        // A body that comes this way has to turn back at its bank, and cannot go on through it.
        let motion = now.context.surface.motion(self.onto).unwrap_or_default();
        let away = |pose: Pose| pose.point(self.aim).distance(now.walker.position());
        onward == Outcome::Arrives
            || (back == Outcome::Arrives && away(motion.now) < away(motion.before))
    }

    /// What comes of it in one forecast.
    fn outcome(&self, prediction: Prediction, scratch: &mut Scratch, now: Situation) -> Outcome {
        /// The longest that it is followed, in seconds.
        const LONGEST: f32 = 4.0;
        let (config, dt, mut walker) = (now.config, now.context.dt, *now.walker);
        let mut forecast = Forecast::new(3.0 * REACHES[2] * config.radius, prediction, now);
        let (mut leaping, mut is_over) = (Leaping::default(), false);
        for _ in 0..(LONGEST / dt) as u32 {
            let context = Context::new(&forecast, now.context.gravity, dt);
            let input = self.input(&mut leaping, &walker, config, &context).filter(|_| !is_over);
            is_over = input.is_none();
            let Some(motion) = forecast.motion(self.onto) else { return Outcome::Falls };
            let ends = [now.walker.position(), motion.before.point(self.aim)];
            let is_under = |end: Vec3| (end - walker.position()).dot(walker.up()) > config.height;
            if ends.into_iter().all(is_under) {
                return Outcome::Falls;
            }
            let is_still = walker.relative_velocity().length() < 0.05 * config.speed;
            if is_over && is_still && walker.is_grounded() {
                return if self.is_made(&walker) { Outcome::Arrives } else { Outcome::StopsShort };
            }
            let braking = WalkerInput::default().with_toward(brake(&walker, config, dt));
            if walker.step(config, input.unwrap_or(braking), &context, scratch).crushed {
                return Outcome::Falls;
            }
            forecast.advance();
        }
        Outcome::Falls
    }
}

impl Agent {
    /// Crosses to another island if that helps toward `goal`, which is on the `wanted` one.
    pub(super) fn cross_toward(
        &mut self,
        goal: Vec3,
        wanted: IslandId,
        scratch: &mut Scratch,
        now: Situation,
    ) -> bool {
        if !now.navigator.level.any_moves() {
            return false;
        }
        let (own, here) = (self.island, now.walker.position());
        let gains = |point: Vec3| point.distance(goal) < here.distance(goal) - now.config.radius;
        let helps = |hit: &Hit| now.island_of(hit.piece.body) != own && gains(hit.point);
        let lands_well = |walker: &Walker| {
            let island = walker.ground().map_or(own, |ground| now.island_of(ground.body));
            island != own && (island == wanted || gains(walker.position()))
        };
        let mut ways = [goal].into_iter().chain(stepping_stone(goal, wanted, now));
        ways.any(|way| {
            self.cross(way, helps, scratch, now) || self.hop(way, lands_well, scratch, now)
        })
    }

    /// Steps or jumps toward `point`, if there is ground that `suits` within reach that way.
    pub(super) fn cross(
        &mut self,
        point: Vec3,
        suits: impl Fn(&Hit) -> bool,
        scratch: &mut Scratch,
        now: Situation,
    ) -> bool {
        let (surface, config, feet) = (now.context.surface, now.config, now.feet());
        let way = flatten(point - feet.point, feet.up);
        let way = config.ring.map_or(way, |ring| flatten(way, ring.normalize_or_zero()));
        let lift = jump_reach(config).max(config.step_height);
        let (mut last, steepest) = (None, config.motor().min_ground_cosine());
        let mut aims = REACHES.into_iter().filter_map(|reach| {
            let over = feet.point + way.clamp_length_max(reach * config.radius) + feet.up * lift;
            let down = Ray::new(over, -feet.up, lift + config.height);
            let hit = surface
                .cast_ray(down, config.layers)
                .filter(|_| last.replace(over) != Some(over))?;
            let is_top =
                hit.face_normal.dot(feet.up) >= steepest && !surface.contains(over, config.layers);
            (is_top && suits(&hit) && !is_avoided(surface, hit.point, config)).then_some(hit)
        });
        let crossing = aims.find_map(|hit| {
            let onto = hit.piece.body;
            let aim = surface.motion(onto)?.now.local_point(hit.point);
            let crossings = [false, true].map(|jumps| Crossing { onto, aim, jumps });
            crossings.into_iter().find(|crossing| crossing.works(scratch, now))
        });
        match crossing {
            Some(crossing) => self.set_out(Aim::Cross(crossing, Leaping::default())),
            None if is_another_island_near(now) => self.wait = self.wait.min(WATCHFUL),
            None => {}
        }
        crossing.is_some()
    }

    /// Jumps into another field, straight up or toward `point`, if a trial `lands_well`. Ground
    /// with a field of its own catches what misses it, so the trial holds the bodies still. Such
    /// trials cannot be spread over ticks, so each thought makes one, picked by chance.
    fn hop(
        &mut self,
        point: Vec3,
        lands_well: impl Fn(&Walker) -> bool,
        scratch: &mut Scratch,
        now: Situation,
    ) -> bool {
        let (here, up, config) = (now.walker.position(), now.walker.up(), now.config);
        let heading = flatten(point - here, up).normalize_or_zero();
        let runs = REACHES.map(|reach| Some(here + heading * (reach * config.radius)));
        let leaps = [None].into_iter().chain(runs).filter(|aim| {
            let apex = aim.unwrap_or(here) + up * (jump_reach(config) + config.radius);
            let is_weightless = now.context.gravity.at(apex) == Vec3::ZERO;
            is_another_field(now.context.gravity, apex, up)
                && (is_weightless || now.island_under(apex) != now.island_frame.island)
        });
        let ranked = leaps.map(|aim| (self.dice.next_f32(), Leap::jump(here, aim)));
        let leap =
            ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, leap)| leap).filter(|&leap| {
                let down = now.trial(scratch, |trial, walker| {
                    trial.tick = trial.tick.max(TICK);
                    trial.leap(walker, leap)
                });
                down.is_some_and(|down| {
                    lands_well(&down.walker) && down.walker.field() != now.walker.field()
                })
            });
        if let Some(leap) = leap {
            self.set_out(Aim::Leap(
                leap.placed(now.island_frame.pose.inverse()),
                Leaping::default(),
            ));
        }
        leap.is_some()
    }

    fn set_out(&mut self, aim: Aim) {
        let trip = self.trip;
        self.rest(Status::Moving);
        (self.aim, self.trip) = (aim, trip);
    }
}

fn is_another_island_near(now: Situation) -> bool {
    let near = Aabb::around(now.walker.position(), 1.5 * REACHES[2] * now.config.radius);
    let mut found = now.island_frame.island != IslandId::STILL;
    now.context.surface.moving(near, now.config.layers, &mut |_| found = true);
    found
}

/// For a walker on one moving body, the origin of the nearest other one that is nearer to `goal`.
pub(super) fn stepping_stone(goal: Vec3, wanted: IslandId, now: Situation) -> Option<Vec3> {
    /// How far it looks, in radii of the walker.
    const SIGHT: f32 = 100.0;
    let (here, surface) = (now.walker.position(), now.context.surface);
    let origin = |body| surface.motion(body).unwrap_or_default().now.position;
    let own = origin(now.island_frame.island.0.filter(|_| wanted != now.island_frame.island)?);
    let mut nearest: Option<(f32, BodyId)> = None;
    surface.moving(Aabb::around(here, SIGHT * now.config.radius), now.config.layers, &mut |body| {
        let rank = (origin(body).distance(own), body);
        if ![now.island_frame.island, IslandId::STILL].contains(&now.island_of(body))
            && origin(body).distance(goal) < own.distance(goal)
            && nearest.is_none_or(|other| rank < other)
        {
            nearest = Some(rank);
        }
    });
    nearest.map(|(_, body)| origin(body))
}
