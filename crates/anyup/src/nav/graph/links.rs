//! Drops and jumps. Rays suggest where one may lead, and the real walker then has to make it.

use std::ops::Range;

use glam::Vec3;

use super::{Graph, Node, NodeId, TILE};
use crate::frame::Frame;
use crate::frame::direction::flatten;
use crate::geometry::Ray;
use crate::nav::leap::Leap;
use crate::nav::mark::Mark;
use crate::surface::Surface;

/// The run-up to a long jump, in spacings.
const RUN_UP: f32 = 3.0;

/// The furthest that a jump is looked for, in spacings.
const LONGEST_JUMP: f32 = 24.0;

/// How far below the takeoff a jump may be aimed, in spacings.
const DEEPEST_AIM: f32 = 8.0;

/// Links from a node that end nearer to each other than this, in spacings, are the same link.
const SAME_END: f32 = 2.0;

/// Ups with a lower cosine belong to different fields.
const SAME_FIELD: f32 = 0.7;

/// A way through the air that the walker has made in a trial.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct Link {
    pub(in crate::nav) from: NodeId,
    pub(in crate::nav) to: NodeId,
    /// Where it began, at rest: at `from`, or a run-up behind it.
    pub(in crate::nav) start: Vec3,
    pub(in crate::nav) leap: Leap,
    /// The metres that could be walked in the same time, and a little for the trouble.
    pub(in crate::nav) cost: f32,
}

/// What lies one way from a node.
#[derive(Default)]
struct Prospect {
    /// A point to step off toward, if the ground falls away.
    drop: Option<Vec3>,
    /// Ground to jump to, or another field to jump into.
    aim: Option<Vec3>,
}

impl Graph {
    /// The links that leave `id`, as places for [`link`](Self::link).
    #[inline]
    pub(in crate::nav) fn links_from(&mut self, id: NodeId) -> Range<u32> {
        self.node(id).links.clone().unwrap_or_else(|| self.try_links(id))
    }

    #[inline]
    pub(in crate::nav) fn link(&self, place: u32) -> Link {
        self.links[place as usize]
    }

    /// Lists the links that end at `id` and begin within about two tiles of it. Longer ones can
    /// only be found from where they begin.
    pub(in crate::nav) fn links_to(&mut self, id: NodeId, found: &mut Vec<u32>) {
        let tile = self.tile_at(self.node(id).position);
        if !self.arrivals.contains_key(&tile) {
            let mut places = Vec::new();
            let middle = self.tile_bounds(tile).center();
            for near in self.tiles_near(middle, 2.0 * TILE * self.spacing) {
                for from in self.tile(near) {
                    let links = self.links_from(NodeId(from));
                    let end = |place| self.node(self.link(place).to).position;
                    places.extend(links.filter(|&place| self.tile_at(end(place)) == tile));
                }
            }
            self.arrivals.insert(tile, places);
        }
        found.clear();
        found.extend(self.arrivals[&tile].iter().filter(|&&place| self.link(place).to == id));
    }

    pub(in crate::nav) fn take_strays(&mut self) -> Vec<Vec3> {
        std::mem::take(&mut self.strays)
    }

    fn try_links(&mut self, id: NodeId) -> Range<u32> {
        let node = self.node(id).clone();
        let mut found = Vec::new();
        self.strays.clear();
        let apex = node.position + node.up * (self.jump_height() + self.config.radius);
        if self.is_another_field(apex, node.up) {
            // Straight up, or else with a run toward where the other field pulls.
            let pull = flatten(self.level.gravity.at(apex), node.up).try_normalize();
            let run = pull.map(|pull| Some(node.position + pull * (LONGEST_JUMP * self.spacing)));
            for aim in [None].into_iter().chain(run) {
                if found.is_empty() {
                    self.prove(
                        id,
                        node.position,
                        Leap { takeoff: Some(node.position), aim },
                        &mut found,
                    );
                }
            }
        }
        for way in self.barred(id) {
            let prospect = self.look(&node, way);
            if let aim @ Some(_) = prospect.drop {
                self.prove(id, node.position, Leap { takeoff: None, aim }, &mut found);
            }
            let leap = Leap { takeoff: Some(node.position), aim: prospect.aim };
            if let Some(aim) = prospect.aim {
                let is_far = aim.distance(node.position) > (RUN_UP + 1.0) * self.spacing;
                let start = is_far.then(|| self.back_away(&node, way)).flatten();
                self.prove(id, start.unwrap_or(node.position), leap, &mut found);
            }
        }
        let first = self.links.len() as u32;
        self.links.extend(found);
        let places = first..self.links.len() as u32;
        self.nodes[id.0 as usize].links = Some(places.clone());
        places
    }

    /// Has the walker make `leap` from `start`, and keeps it if it leads somewhere new.
    fn prove(&mut self, from: NodeId, start: Vec3, leap: Leap, found: &mut Vec<Link>) {
        /// What a leap costs beyond its time, in metres, so that a short way round is preferred.
        const TROUBLE: f32 = 1.5;
        let up = self.node(from).up;
        let mut trial = self.trial();
        let Some(down) =
            trial.stand(Mark { point: start, up }).and_then(|walker| trial.leap(walker, leap))
        else {
            return;
        };
        let Some(to) = self.locate(Mark::of(&down.walker)) else {
            return self.strays.push(down.walker.position());
        };
        let end = self.node(to).position;
        let is_known =
            |link: &Link| self.node(link.to).position.distance(end) < SAME_END * self.spacing;
        if to != from && !found.iter().any(is_known) && !self.can_walk(from, to) {
            let length = self.node(from).position.distance(end);
            let cost = length.max(down.seconds * self.config.speed) + TROUBLE;
            found.push(Link { from, to, start, leap, cost });
        }
    }

    fn back_away(&mut self, node: &Node, way: Vec3) -> Option<Vec3> {
        let ground = self.ground_beside(node, way * -(RUN_UP * self.spacing))?;
        let mut trial = self.trial();
        let walker = trial.stand(node.mark())?;
        trial.walk(walker, ground).map(|walker| walker.position())
    }

    /// Follows `way` at the height of a jump, bending with gravity, and looks down at each spacing.
    fn look(&self, node: &Node, way: Vec3) -> Prospect {
        let lift = self.jump_height().max(self.config.step_height) + 0.5 * self.config.radius;
        let mut eye = node.position + node.up * lift;
        let mut frame = Frame::new(node.up, way);
        let mut prospect = Prospect::default();
        let (mut last_rise, mut just_found) = (0.0, false);
        for step in 1..=(self.jump_length(node) / self.spacing).clamp(3.0, LONGEST_JUMP) as u32 {
            let ahead = Ray::new(eye, frame.forward(), self.spacing);
            if self.bodies().cast_ray(ahead, self.config.layers).is_some() {
                break;
            }
            eye = ahead.at(self.spacing);
            if self.is_another_field(eye, frame.up()) {
                prospect.aim = prospect.aim.or(Some(eye + frame.forward() * (2.0 * self.spacing)));
                break;
            }
            frame = frame.stood_up(-self.level.gravity.at(eye));
            let ground = self.ground_under(eye, frame.up(), lift + DEEPEST_AIM * self.spacing);
            let rise = ground.map_or(f32::NEG_INFINITY, |ground| lift - ground.distance(eye));
            let is_level = rise > -self.config.step_height;
            // A spacing further in is a safer place to come down. The top of a fence is a last resort.
            if just_found && (rise - last_rise).abs() < self.config.step_height {
                prospect.aim = ground;
                break;
            }
            if step <= 3 && !is_level {
                prospect
                    .drop
                    .get_or_insert(node.position + way * ((step + 1) as f32 * self.spacing));
            }
            let is_beyond = step > 2 || just_found || rise > self.config.step_height;
            just_found = is_beyond && (is_level || rise > last_rise + self.config.step_height);
            if just_found {
                prospect.aim = ground;
            }
            last_rise = rise;
        }
        prospect.aim = prospect.aim.filter(|_| self.jump_height() > 0.0);
        prospect
    }

    pub(super) fn ground_under(&self, eye: Vec3, up: Vec3, depth: f32) -> Option<Vec3> {
        let hit = self.bodies().cast_ray(Ray::new(eye, -up, depth), self.config.layers)?;
        self.is_gentle(hit.face_normal, up).then_some(hit.point)
    }

    fn is_another_field(&self, point: Vec3, up: Vec3) -> bool {
        self.level.gravity.pull(point, None).up().is_none_or(|other| other.dot(up) < SAME_FIELD)
    }

    fn jump_height(&self) -> f32 {
        self.config.jump_height * (1 + self.config.air_jumps) as f32
    }

    /// About the furthest that the walker can jump from `node` to somewhat lower ground, in metres.
    fn jump_length(&self, node: &Node) -> f32 {
        let pull = self.level.gravity.at(node.position + node.up * self.config.radius).length();
        let rising = (2.0 * self.config.jump_height / pull).sqrt();
        self.config.speed * rising * (2.5 + 2.0 * self.config.air_jumps as f32)
    }
}
