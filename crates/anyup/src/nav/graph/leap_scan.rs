//! Casting rays for leaps that are worth a trial.

use glam::Vec3;

use super::{Graph, Node};
use crate::frame::Frame;
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, Ray};
use crate::gravity::Gravity;
use crate::nav::ground_point::{GroundPoint, SKIN};
use crate::nav::leap::{Leap, is_another_pull, jump_reach};
use crate::nav::trial::is_avoided;
use crate::surface::{Hit, PieceId, Surface};
use crate::walker::swim::WADING;

/// The furthest that a jump is looked for, in spacings.
pub(super) const LONGEST_JUMP: f32 = 24.0;

/// The same for a swim, a glide or a climb.
const LONGEST_CROSSING: f32 = 80.0;

/// How far below the takeoff a jump may be aimed, in spacings.
const DEEPEST_AIM: f32 = 8.0;

/// What lies one way from a node.
#[derive(Default)]
pub(super) struct Scan {
    /// A point to step off toward, if the ground falls away.
    pub(super) drop: Option<Vec3>,
    /// Ground to jump to, or another field to jump into.
    pub(super) aim: Option<Vec3>,
}

/// Whether ground that goes on at the same level is something to leap to.
#[derive(Clone, Copy, PartialEq)]
enum LevelGround {
    Counts,
    Skipped,
}

impl Graph {
    /// Jumps onto a platform that is no wall to the walker: up through it, and round its edge.
    pub(super) fn leaps_overhead(&mut self, node: &Node, barred: &[Vec3]) -> [Option<Leap>; 2] {
        let (config, jump) = (self.profile.config, |aim| Leap::jump(node.position, Some(aim)));
        let rise = jump_reach(&config) - config.step_height;
        if rise <= 0.0 {
            return [None; 2];
        }
        let above = Ray::new(node.position + node.up * jump_reach(&config), -node.up, rise);
        let through = self.cast(above).filter(|hit| self.surface.terrain(hit.piece.body).one_way);
        let edge =
            self.edge_overhead(node).filter(|way| barred.iter().all(|it| it.dot(*way) < 0.9));
        let round = edge.and_then(|way| self.look(node, way).aim);
        [through.map(|hit| jump(hit.point)), round.map(jump)]
    }

    /// The unit direction to the nearest thing above the head and within a jump, if it is clear of
    /// the way straight up.
    fn edge_overhead(&mut self, node: &Node) -> Option<Vec3> {
        /// How far to the side it looks, in spacings.
        const SIDE: f32 = 3.5;
        let config = self.profile.config;
        if jump_reach(&config) <= config.height {
            return None;
        }
        let [head, apex] =
            [config.height, jump_reach(&config)].map(|it| node.position + node.up * it);
        let region = Capsule::new(head, apex, SIDE * self.spacing());
        self.tally.look_at(region.bounds());
        let mut nearest: Option<((f32, PieceId), Vec3)> = None;
        self.surface.pieces_near(region, config.layers, &mut |piece| {
            let contact = piece.approach(region);
            let is_above = (contact.point - head).dot(node.up) > -0.5 * config.radius;
            let rank = (contact.gap, piece.id());
            if contact.gap < 0.0 && is_above && nearest.is_none_or(|(least, _)| rank < least) {
                nearest = Some((rank, flatten(contact.point - head, node.up)));
            }
        });
        let (_, aside) = nearest.filter(|(_, aside)| aside.length() > config.radius)?;
        Some(self.profile.turned_in(aside.normalize()))
    }

    /// The ground at the top of a wall along `way`, if the walker can climb that.
    pub(super) fn top_of_climb(&mut self, node: &Node, way: Vec3) -> Option<Vec3> {
        let (config, spacing) = (self.profile.config, self.spacing());
        config.climb_speed?;
        let ahead = |rise: f32| Ray::new(node.position + node.up * rise, way, 2.0 * spacing);
        let wall = self.cast(ahead(0.5 * config.height))?;
        if !self.surface.terrain(wall.piece.body).climb {
            return None;
        }
        let mut rises =
            (1..=LONGEST_CROSSING as u32).map(|step| 0.5 * config.height + step as f32 * spacing);
        let over = rises.find(|&rise| self.cast(ahead(rise)).is_none())?;
        self.ground_under(ahead(over).at(wall.distance + 2.0 * spacing), node.up, config.height)
    }

    /// Leaps by way of a spring that lies along `way`, to ground that a jump does not reach.
    pub(super) fn bounces(&mut self, node: &Node, way: Vec3) -> Vec<Leap> {
        /// How far ahead the spring is looked for, in spacings, and in how many directions from it.
        const AHEAD: f32 = 2.0;
        const TURNS: [f32; 4] = [0.0, 0.5, 1.0, 1.5];
        let (config, mut leaps) = (self.profile.config, Vec::new());
        let lift = jump_reach(&config).max(config.step_height) + 0.5 * config.radius;
        let over = node.position + way * (AHEAD * self.spacing()) + node.up * lift;
        let Some(pad) = self.cast(Ray::new(over, -node.up, lift + config.height)) else {
            return leaps;
        };
        let speed = self.surface.terrain(pad.piece.body).spring * pad.face_normal.dot(node.up);
        let pull = self.surface.at(over).length();
        if speed <= 0.0 || pull <= 0.0 {
            return leaps;
        }
        let is_step = (pad.point - node.position).dot(node.up) <= config.step_height;
        let (takeoff, via) = ((!is_step).then_some(node.position), Some(pad.point));
        let (lift, length) = (speed * speed / (2.0 * pull), config.speed * 2.0 * speed / pull);
        for turn in TURNS {
            let frame = Frame::new(node.up, way).turned(turn * std::f32::consts::PI);
            let way = self.profile.turned_in(frame.forward());
            let aim = self
                .scan(
                    GroundPoint { point: pad.point, up: node.up },
                    way,
                    lift,
                    length,
                    LevelGround::Skipped,
                )
                .aim;
            leaps.extend(aim.map(|aim| Leap { takeoff, via, aim: Some(aim) }));
        }
        leaps
    }

    pub(super) fn look(&mut self, node: &Node, way: Vec3) -> Scan {
        let (config, reach) = (self.profile.config, jump_reach(&self.profile.config));
        let lift = reach.max(config.step_height) + 0.5 * config.radius;
        let offshore =
            node.position + way * (2.0 * self.spacing()) - node.up * reach.min(config.height);
        let swims = config.swim_speed.is_some()
            && [offshore, node.position + node.up * config.radius]
                .into_iter()
                .any(|point| self.surface.water(point, node.up, config.layers).is_some());
        let length = match swims || (config.glide_speed.is_some() && reach > 0.0) {
            true => LONGEST_CROSSING * self.spacing(),
            false => self.jump_length(node).min(LONGEST_JUMP * self.spacing()),
        };
        let scan = self.scan(node.ground_point(), way, lift, length, LevelGround::Counts);
        Scan { aim: scan.aim.filter(|_| reach > 0.0 || swims), ..scan }
    }

    /// Follows `way` for `length` metres at a height of `lift`, bending with gravity, and looks
    /// down at each spacing.
    fn scan(
        &mut self,
        from: GroundPoint,
        way: Vec3,
        lift: f32,
        length: f32,
        level_ground: LevelGround,
    ) -> Scan {
        let aims_at_level = level_ground == LevelGround::Counts;
        let (spacing, step_height) = (self.spacing(), self.profile.config.step_height);
        let mut eye = from.point + from.up * lift;
        let mut frame = Frame::new(from.up, way);
        let mut scan = Scan::default();
        let (mut last_rise, mut just_found) = (0.0, false);
        for step in 1..=(length / spacing).clamp(3.0, LONGEST_CROSSING) as u32 {
            let ahead = Ray::new(eye, frame.forward(), spacing);
            if way == Vec3::ZERO || self.cast(ahead).is_some() {
                break;
            }
            eye = ahead.at(spacing);
            let pull = self.surface.pull(eye, None);
            if is_another_pull(pull, frame.up()) {
                scan.aim = scan.aim.or(Some(eye + frame.forward() * (2.0 * spacing)));
                break;
            }
            frame = frame.stood_up(self.profile.turned_in(-pull.acceleration));
            let ground = self.ground_under(eye, frame.up(), lift + DEEPEST_AIM * spacing);
            let rise = ground.map_or(f32::NEG_INFINITY, |ground| lift - ground.distance(eye));
            let is_level = rise > -step_height;
            // A spacing further in is a safer place to come down. The top of a fence is a last resort.
            if just_found && (rise - last_rise).abs() < step_height {
                scan.aim = ground;
                break;
            }
            if step <= 3 && !is_level {
                scan.drop.get_or_insert(from.point + way * ((step + 1) as f32 * spacing));
            }
            let is_beyond = step > 2 || just_found || rise > step_height;
            just_found =
                is_beyond && ((is_level && aims_at_level) || rise > last_rise + step_height);
            if just_found {
                scan.aim = ground;
            }
            last_rise = rise;
        }
        scan
    }

    /// The ground within `depth` metres under `eye`, if the walker may stand on it.
    pub(super) fn ground_under(&mut self, eye: Vec3, up: Vec3, depth: f32) -> Option<Vec3> {
        let Hit { point, face_normal, piece, .. } = self.cast(Ray::new(eye, -up, depth))?;
        let config = &self.profile.config;
        let water = config
            .swim_speed
            .and_then(|_| self.surface.water(point + up * SKIN, up, config.layers));
        let is_shunned = self.surface.terrain(piece.body).spring > 0.0
            || water.is_some_and(|water| water.depth > WADING * config.height)
            || (self.profile.is_wary && is_avoided(&self.surface, point, config));
        (self.is_gentle(face_normal, up) && !is_shunned).then_some(point)
    }

    /// About the furthest that the walker can jump from `node` to somewhat lower ground, in metres.
    fn jump_length(&self, node: &Node) -> f32 {
        let config = &self.profile.config;
        let pull = self.surface.at(node.position + node.up * config.radius).length();
        let rising = (2.0 * config.jump_height / pull).sqrt();
        config.speed * rising * (2.5 + 2.0 * config.air_jumps as f32)
    }
}
