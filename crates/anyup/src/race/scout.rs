//! What a race or a driver can find out about the track, and about a ship on it.
//!
//! All of it is in the space of the route's points, which is the world's unless the route rides a
//! body.

use glam::Vec3;

use crate::Context;
use crate::frame::direction::{carry, flatten};
use crate::frame::{Frame, Motion, Pose};
use crate::racer::{Racer, RacerConfig};
use crate::surface::Hit;
use crate::track::{Probe, Route, RouteConfig, Way};

impl From<&RacerConfig> for RouteConfig {
    fn from(ship: &RacerConfig) -> Self {
        Self {
            hover_height: ship.hover_height,
            radius: ship.radius,
            crease_angle: ship.crease_angle,
            jump_speed: ship.top_speed * ship.boost_factor,
            terminal_speed: ship.terminal_speed,
            layers: ship.layers,
            rail_angle: ship.rail_angle,
            step_height: ship.kerb(),
        }
    }
}

/// A place on the route, with the way that is up there as far as it is known.
///
/// A route may lie exactly on a deck with no thickness, so nothing at one place tells which side
/// is ridden. That is carried along from a place where it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spot {
    pub(super) distance: f32,
    pub(super) up: Vec3,
}

/// A ship as it is seen from the route.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) position: Vec3,
    pub(super) frame: Frame,
    pub(super) velocity: Vec3,
    pub(super) is_grounded: bool,
}

/// Looks along one way round a route, for one build of ship.
#[derive(Clone, Copy)]
pub(super) struct Scout<'a> {
    pub(super) way: Way<'a>,
    /// The line of that way.
    pub(super) route: &'a Route,
    pub(super) config: &'a RacerConfig,
    pub(super) context: &'a Context<'a>,
    pub(super) probe: Probe<'a>,
    /// How the route moved in this tick, if it rides a body.
    motion: Option<Motion>,
}

impl<'a> Scout<'a> {
    /// On the main line of `route`.
    pub(super) fn new(route: &'a Route, config: &'a RacerConfig, context: &'a Context<'a>) -> Self {
        let motion = route.motion(context.surface);
        let probe = Probe::new(config.into(), context, motion.map(|motion| motion.now));
        Self { way: route.way(None), route, config, context, probe, motion }
    }

    /// By way of `branch`, or on the main line.
    pub(super) fn on(self, branch: Option<u32>) -> Self {
        let way = self.way.main().way(branch);
        Self { way, route: way.line(), ..self }
    }

    pub(super) fn stride(&self) -> f32 {
        self.probe.stride()
    }

    /// How far apart lanes are, in metres: a ship's width and some room.
    pub(super) fn lane_width(&self) -> f32 {
        2.75 * self.config.radius
    }

    /// A ship that has taken this tick's step.
    pub(super) fn observe(&self, racer: &Racer) -> Ship {
        self.observe_from(racer, |motion| motion.now)
    }

    /// A ship that is yet to step, and so to move with the route's carrier.
    pub(super) fn observe_before_step(&self, racer: &Racer) -> Ship {
        self.observe_from(racer, |motion| motion.before)
    }

    fn observe_from(&self, racer: &Racer, pose: fn(Motion) -> Pose) -> Ship {
        let (position, frame, velocity) = (racer.position(), racer.frame(), racer.velocity());
        let ship = Ship { position, frame, velocity, is_grounded: racer.is_grounded() };
        let Some(motion) = self.motion else { return ship };
        let carried = match racer.ground() {
            Some(ground) => ground.velocity,
            None if self.context.advances() => motion.velocity_at(position, self.context.dt),
            None => Vec3::ZERO,
        };
        let pose = pose(motion);
        Ship {
            position: pose.local_point(position),
            frame: frame.rotated(pose.rotation.conjugate()),
            velocity: pose.local_vector(velocity - carried),
            ..ship
        }
    }

    /// How far to the right of the route at `distance` a `point` is, for someone with this `up`.
    pub(super) fn offset(&self, point: Vec3, up: Vec3, distance: f32) -> f32 {
        let right = self.route.direction(distance).cross(up).normalize_or_zero();
        (point - self.route.point(distance)).dot(right)
    }

    /// Moves `spot` a short way to `distance`, and returns the deck there if there is one.
    pub(super) fn step(&self, spot: &mut Spot, distance: f32) -> Option<Hit> {
        let [from, to] = [spot.distance, distance].map(|distance| self.route.direction(distance));
        let guess = self.route.up(distance).unwrap_or_else(|| carry(spot.up, from, to));
        let (up, point) = (guess.normalize_or(spot.up), self.route.point(distance));
        let deck = self.probe.deck_near(point, up);
        *spot = Spot { distance, up: deck.map_or(up, |deck| deck.smooth_normal) };
        deck
    }

    /// Like [`step`](Self::step), but follows the deck for any distance.
    pub(super) fn walk(&self, spot: &mut Spot, distance: f32) -> Option<Hit> {
        self.strides(spot.distance, distance).fold(None, |_, at| self.step(spot, at))
    }

    /// The distances at which to look at the deck, after `from` and up to `to`.
    pub(super) fn strides(&self, from: f32, to: f32) -> impl Iterator<Item = f32> + use<> {
        const MOST_STEPS: f32 = 256.0;
        let steps = libm::ceilf((to - from).abs() / self.stride()).min(MOST_STEPS) as u16;
        let between = move |step| from + (to - from) * f32::from(step) / f32::from(steps);
        (1..steps).map(between).chain([to])
    }

    /// The centre of a ship that hovers over `deck`.
    pub(super) fn center(&self, deck: Hit) -> Vec3 {
        deck.point + deck.smooth_normal * self.config.hover_height
    }

    /// Whether a ship could drive `length` metres `onward` from `deck`, and meet no wall.
    pub(super) fn is_clear(&self, deck: Hit, onward: Vec3, length: f32) -> bool {
        let up = deck.smooth_normal;
        self.probe.is_clear(self.center(deck), up, flatten(onward, up) * length)
    }

    /// The centre and frame of a ship that hovers over `point`, and faces along the route.
    pub(super) fn hover_pose(&self, point: Vec3, spot: Spot) -> (Vec3, Frame) {
        let frame = Frame::new(spot.up, self.route.direction(spot.distance));
        (point + frame.up() * self.config.hover_height, frame)
    }

    /// Puts `racer` at rest with its centre at `position`.
    pub(super) fn put(&self, racer: &mut Racer, position: Vec3, frame: Frame) {
        let frame = self.motion.map_or(frame, |motion| frame.rotated(motion.now.rotation));
        racer.teleport(self.probe.world_point(position), frame, self.config, self.context);
    }
}
