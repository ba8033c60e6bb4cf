//! The deck under a route, from end to end.

use anyup::frame::Frame;
use anyup::geometry::Ray;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::racer::RacerConfig;
use anyup::surface::{BodyId, Hit, Surface};
use anyup::track::Route;

use crate::{Scene, Scenery};

/// However long the route and however small the ship, there are no more stations than this.
const MOST_STATIONS: f32 = 20_000.0;

/// How far from a route its deck may be, in hover heights.
const FURTHEST: f32 = 20.0;

/// Over a longer gap than this, in hover heights, the deck may come back at any height and angle.
const LONGEST_HOLE: f32 = 60.0;

/// A face whose normal has a lower cosine with the expected up is not the deck.
const LEVEL: f32 = 0.7;

/// A place along the route.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// On the deck, or where that would be.
    pub(super) point: Vec3,
    /// Its up is the deck's normal.
    pub(super) frame: Frame,
    /// What is under the route, if anything.
    pub(super) deck: Option<BodyId>,
}

/// A route, and a build of ship to look at it with.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) world: &'a Scenery,
    pub(super) route: &'a Route,
    pub(super) config: RacerConfig,
    /// The distance between stations, and between lanes, in metres.
    pub(super) pitch: f32,
}

impl<'a> Line<'a> {
    pub(super) fn new(world: &'a Scenery, route: &'a Route, config: RacerConfig) -> Self {
        let count = (route.length() / config.radius).ceil().clamp(1.0, MOST_STATIONS);
        Self { world, route, config, pitch: route.length() / count }
    }

    pub(super) fn cast(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let hit = self
            .world
            .bodies()
            .cast_ray(Ray::new(origin, direction, length), self.config.layers)?;
        Some(facing(hit, -direction))
    }

    /// Follows the deck. A route may lie on a sheet, so which side is up is carried from the start.
    pub(super) fn stations(&self, scene: &Scene) -> Vec<Station> {
        let placed = scene.movers.iter().filter(|_| !scene.race.grid).find_map(|it| it.racer());
        let up = placed.map(|setup| setup.up).or(self.gravity_up(self.route.point(0.0)));
        let mut frame = Frame::new(up.unwrap_or_default(), self.route.direction(0.0));
        let (mut height, mut gap) = (0.0, f32::INFINITY);
        let count = (self.route.length() / self.pitch).round() as u32;
        let station = |step: u32| {
            let distance = step as f32 * self.pitch;
            let (point, span) = (self.route.point(distance), 5.0 * self.pitch);
            let chord = self.route.point(distance + span) - self.route.point(distance - span);
            let forward = chord.normalize_or(self.route.direction(distance));
            let carried = frame.up().reject_from_normalized(forward).normalize_or(frame.up());
            let up = self.route.up(distance).unwrap_or(carried);
            let deck = self.deck_at(point, forward, up, height, gap);
            frame = Frame::new(deck.map_or(up, |deck| deck.face_normal), forward);
            (height, gap) = match deck {
                Some(deck) => ((point - deck.point).dot(frame.up()), 0.0),
                None => (height, gap + self.pitch),
            };
            let deck = deck.map(|deck| deck.piece.body);
            Station { point: point - frame.up() * height, frame, deck }
        };
        (0..count).map(station).collect()
    }

    /// The deck for a `point` of the route, which was `height` over it `gap` metres ago.
    fn deck_at(&self, point: Vec3, forward: Vec3, up: Vec3, height: f32, gap: f32) -> Option<Hit> {
        let hover = self.config.hover_height;
        let under = |up: Vec3, from: f32, to: f32| {
            let hit = self.cast(point + up * from, -up, from - to);
            hit.filter(|hit| hit.face_normal.dot(up) > LEVEL)
        };
        let expected = || under(up, 1.5 * hover - height, -1.5 * hover - height);
        // The deck comes before any ground further down that was taken for it over a gap.
        let close = || under(up, 1.5 * hover, -1.5 * hover);
        let usual = if height > 3.0 * hover {
            close().or_else(expected)
        } else {
            expected().or_else(close)
        };
        usual.or_else(|| {
            let is_lost = gap > LONGEST_HOLE * hover;
            let far = |up| {
                under(up, hover, -FURTHEST * hover)
                    .or_else(|| under(up, 0.5 * FURTHEST * hover, 0.0))
            };
            let beside = || self.any_face(point, forward, up);
            is_lost.then(|| far(up).or_else(beside).or_else(|| far(self.gravity_up(point)?)))?
        })
    }

    /// A face at any angle that the route runs right along.
    fn any_face(&self, point: Vec3, forward: Vec3, up: Vec3) -> Option<Hit> {
        let hover = self.config.hover_height;
        let hit = self.world.bodies().nearest(point, 2.0 * hover, self.config.layers)?;
        let is_on_it = hit.distance < 0.05 * hover;
        let is_over_it = is_on_it || hit.normal.dot(hit.face_normal).abs() > 0.99;
        let side = if is_on_it { up } else { point - hit.point };
        (is_over_it && hit.face_normal.dot(forward).abs() < 0.3).then(|| facing(hit, side))
    }

    fn gravity_up(&self, point: Vec3) -> Option<Vec3> {
        self.world.fields().pull(point, None).up()
    }
}

/// `hit`, with its face's normal on the side of `toward`.
fn facing(mut hit: Hit, toward: Vec3) -> Hit {
    hit.face_normal *= hit.face_normal.dot(toward).signum();
    hit
}
