//! Exploring a deck with rays, as a ship of some size would find it.

mod flight;
mod walk;

pub(crate) use flight::Landing;
pub(crate) use walk::{Foot, Stop, Walk};

use glam::Vec3;

use crate::Context;
use crate::config::settings;
use crate::frame::Pose;
use crate::geometry::{Capsule, Ray};
use crate::surface::{BodyId, Hit, Layers, Terrain};

/// The lowest step that a probe tells from a level deck, in hover heights.
pub(crate) const LOWEST_KERB: f32 = 0.02;
/// The cosine of the least bend at a road's shoulder (14°).
pub(crate) const SHOULDER: f32 = 0.97;
/// A face that leans from the expected up by more than this cosine (45°) is not the deck.
pub(crate) const DECK: f32 = 0.707;

settings! {
    /// The ship that a route is found or fitted for. `RouteConfig::from(&racer_config)` gives it.
    pub struct RouteConfig {
        /// The height of its centre over the track, in metres.
        hover_height: f32 = 1.0 => 0.01..=1e3,
        /// How near its centre comes to a wall, in metres.
        radius: f32 = 0.8 => 0.01..=1e3,
        /// The steepest rise or fall from one face to the next that it rides, in degrees.
        crease_angle: f32 = 40.0 => 0.0..=90.0,
        /// A short face that is steeper than this, in degrees, is a rail and not a ramp.
        rail_angle: f32 = 30.0 => 0.0..=90.0,
        /// The highest lip that it floats over, in metres.
        step_height: f32 = 0.2 => 0.0..=1e3,
        /// The most speed at which it can take a jump, in m/s.
        jump_speed: f32 = 135.0 => 0.0..=1e6,
        /// The most speed that gravity gives it in a fall, in m/s.
        terminal_speed: f32 = 80.0 => 0.0..=1e4,
        /// The layers that it rides on and collides with.
        layers: Layers = Layers::ALL,
    }
}

/// What lies along a short path over a deck.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patches {
    /// Whether it starts on a boost pad.
    pub(crate) has_pad: bool,
    /// Whether it comes near to ground that slows or damages.
    pub(crate) is_harmful: bool,
}

/// Whether a wall hides the deck behind it from [`Probe::beside`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Walls {
    Block,
    Ignore,
}

/// What counts as the edge of a deck.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EdgeRule {
    /// What would stop a ship, or drop it.
    Walls,
    /// Those, a step either way of this many hover heights, and harmful ground.
    Kerbs(f32),
    /// Those of `Walls`, and a bend such as that from a road to its embankment.
    Shoulders,
    /// Those of `Walls`, and a row of posts or a beam, which a ray may miss but a ship would not.
    Fences,
    /// Those of `Walls`, and any other body than this one.
    Body(BodyId),
}

/// Asks a world about its decks. Questions and answers are in the space of a route's points,
/// which is the world's unless the route rides a body.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub(crate) ship: RouteConfig,
    context: &'a Context<'a>,
    /// Takes the route's space to the world's.
    pose: Option<Pose>,
    edge_rule: EdgeRule,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(ship: RouteConfig, context: &'a Context<'a>, pose: Option<Pose>) -> Self {
        Self { ship, context, pose, edge_rule: EdgeRule::Walls }
    }

    pub(crate) fn with_edge_rule(self, edge_rule: EdgeRule) -> Self {
        Self { edge_rule, ..self }
    }

    /// The step, in metres, in which a deck is followed.
    pub(crate) fn stride(&self) -> f32 {
        5.0 * self.ship.hover_height.max(self.ship.radius)
    }

    pub(crate) fn world_point(&self, point: Vec3) -> Vec3 {
        self.pose.map_or(point, |pose| pose.point(point))
    }

    pub(crate) fn world_vector(&self, vector: Vec3) -> Vec3 {
        self.pose.map_or(vector, |pose| pose.vector(vector))
    }

    pub(crate) fn local_point(&self, point: Vec3) -> Vec3 {
        self.pose.map_or(point, |pose| pose.local_point(point))
    }

    pub(crate) fn local_vector(&self, vector: Vec3) -> Vec3 {
        self.pose.map_or(vector, |pose| pose.local_vector(vector))
    }

    fn local_hit(&self, hit: Hit) -> Hit {
        let [normal, face_normal, smooth_normal] =
            [hit.normal, hit.face_normal, hit.smooth_normal].map(|it| self.local_vector(it));
        Hit { point: self.local_point(hit.point), normal, face_normal, smooth_normal, ..hit }
    }

    /// The first thing within `length` metres of `origin`, in `direction`.
    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let ray = Ray::new(self.world_point(origin), self.world_vector(direction), length);
        self.context.surface.cast_ray(ray, self.ship.layers).map(|hit| self.local_hit(hit))
    }

    /// The deck within `reach` above `point`, or twice that below it.
    pub(crate) fn deck(&self, point: Vec3, up: Vec3, reach: f32) -> Option<Hit> {
        self.cast(point + up * reach, -up, 3.0 * reach).filter(|hit| !is_wall(*hit, up))
    }

    /// The deck that belongs to a `point` of a route. A coarse route cuts under a crest, so a miss
    /// is tried again from higher up.
    pub(crate) fn deck_near(&self, point: Vec3, up: Vec3) -> Option<Hit> {
        [0.4, 2.0].into_iter().find_map(|lift| self.deck(point, up, lift * self.stride()))
    }

    /// Whether a ship with this `center` and `up` could move by `travel`, and meet no wall.
    pub(crate) fn is_clear(&self, center: Vec3, up: Vec3, travel: Vec3) -> bool {
        let RouteConfig { hover_height, radius, layers, .. } = self.ship;
        let ball = Capsule::sphere(self.world_point(center), radius.min(0.8 * hover_height));
        let hit = self.context.surface.sweep(ball, self.world_vector(travel), layers);
        !hit.is_some_and(|hit| is_wall(hit, self.world_vector(up)))
    }

    /// Whether there is anything as near to `point` as the edge of a wide deck would be.
    pub(crate) fn is_near_ground(&self, point: Vec3) -> bool {
        let point = self.world_point(point);
        self.context.surface.nearest(point, self.widest(), self.ship.layers).is_some()
    }

    /// Whether `point` is inside a solid.
    pub(crate) fn is_buried(&self, point: Vec3) -> bool {
        self.context.surface.contains(self.world_point(point), self.ship.layers)
    }

    /// The deck `width` metres to the right of `deck`, for a ship that faces `onward`.
    pub(crate) fn beside(&self, deck: Hit, onward: Vec3, width: f32, walls: Walls) -> Option<Hit> {
        let up = deck.smooth_normal;
        let right = onward.cross(up).normalize_or_zero();
        let wall = || self.cast(deck.point + up * 0.5 * self.ship.hover_height, right, width);
        if walls == Walls::Block && wall().is_some_and(|hit| is_wall(hit, up)) {
            return None;
        }
        self.deck(deck.point + right * width, up, 0.5 * width)
    }

    /// What lies on the deck from `point` on, for `travel`.
    pub(crate) fn patches(&self, point: Vec3, travel: Vec3) -> Patches {
        let (surface, start) = (self.context.surface, self.world_point(point));
        let path = Capsule::new(start, start + self.world_vector(travel), 0.5 * self.ship.radius);
        let mut found = Patches::default();
        surface.pieces(path.bounds(), self.ship.layers, &mut |piece| {
            let terrain = surface.terrain(piece.id.body);
            let is_under = || Terrain::marked(surface, &piece, start).is_some();
            found.has_pad |= terrain.boost > 0.0 && is_under();
            found.is_harmful |= terrain.is_harmful() && piece.approach(path).gap <= 0.0;
        });
        found
    }

    /// Gravity at `point`, in m/s².
    fn gravity(&self, point: Vec3) -> Vec3 {
        self.local_vector(self.context.gravity.at(self.world_point(point)))
    }

    /// The unit direction against gravity at `point`, if there is any.
    pub(crate) fn gravity_up(&self, point: Vec3) -> Option<Vec3> {
        (-self.gravity(point)).try_normalize()
    }
}

fn is_wall(hit: Hit, up: Vec3) -> bool {
    hit.face_normal.dot(up) < DECK
}
