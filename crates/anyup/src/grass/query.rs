//! What the game can ask of a lawn. Points are in world space.

use glam::Vec3;

use super::batch::{BladeBatch, Points};
use super::blade::tilted;
use super::chunk::Chunk;
use super::ground::Cell;
use super::lanes::Scalar;
use super::push_tilts::PushTilts;
use super::recovery::{recovery, trail_beats};
use super::{Blade, Lawn};

/// A bender that moves over the lawn more slowly than this many m/s is keeping still.
const STILL: f32 = 0.05;
/// A blade that is cut to less than this share of its length does not rustle.
const MOWN: f32 = 0.5;

/// Someone who moved through standing grass in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rustle {
    /// Its place among the benders that the step was given.
    pub bender: usize,
    /// Its feet, or the start of its capsule.
    pub position: Vec3,
    /// Its speed over the lawn, in m/s.
    pub speed: f32,
}

impl Lawn {
    /// Every blade, in an order that never changes. Each is grown on the way, so on a large lawn
    /// use [`blades_near`](Self::blades_near).
    pub fn blades(&self) -> impl Iterator<Item = Blade> {
        let leaves = self.leaves().all_where(|_| true);
        leaves.flat_map(|leaf| self.read(&self.chunk_of(&leaf))).map(|it| it.placed(self.pose))
    }

    /// Every blade that is not at rest. This visits no other part of the lawn.
    pub fn bent_blades(&self) -> impl Iterator<Item = Blade> {
        let mut chunks = Vec::new();
        self.cache.pressed_since(self.faded(), &|_| true, &mut |it| chunks.push(it));
        let blades = chunks.into_iter().flat_map(|chunk| self.read(chunk));
        blades.filter(|blade| blade.direction != blade.up).map(|blade| blade.placed(self.pose))
    }

    /// Visits each blade whose root is within `radius` metres of `point`.
    pub fn blades_near(&self, point: Vec3, radius: f32, mut visit: impl FnMut(Blade)) {
        let point = self.pose.local_point(point);
        for leaf in self.leaves().all_where(|ball| ball.is_within(radius, point)) {
            let blades = self.read(&self.chunk_of(&leaf));
            let near = blades.filter(|blade| blade.root.distance(point) <= radius);
            near.for_each(|blade| visit(blade.placed(self.pose)));
        }
    }

    /// The blade whose root is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Blade> {
        let point = self.pose.local_point(point);
        let (mut best, mut least) = (None, (reach.min(self.widest_search(point)), u64::MAX));
        let mut leaves = self.leaves().toward(point);
        while let Some(leaf) = leaves.next_where(|ball| ball.is_within(least.0, point)) {
            let chunk = self.chunk_of(&leaf);
            let (batch, before) = (chunk.unpack(), least);
            for (place, lane) in (0..).zip(batch.lanes()) {
                let found = (batch.roots.get(lane).distance(point), chunk.first + place);
                least = if found < least { found } else { least };
            }
            best = if least < before { Some(chunk) } else { best };
        }
        let chunk = best.filter(|_| !reach.is_nan())?;
        Some(self.read(&chunk).nth((least.1 - chunk.first) as usize)?.placed(self.pose))
    }

    /// Whether some blade within `radius` metres of `point` may be bent. It is far quicker than a
    /// search for blades.
    pub fn is_stirred(&self, point: Vec3, radius: f32) -> bool {
        let (point, mut stirred) = (self.pose.local_point(point), false);
        let near = |cell: &Cell| cell.ball.is_within(radius, point);
        if near(&self.bed.ground().whole()) {
            self.cache.pressed_since(self.faded(), &near, &mut |_| stirred = true);
        }
        stirred
    }

    /// How tall the grass is at `point`, in metres: the mean length of the blades that grow within
    /// `radius` metres of it, cut or not. It is 0 where none does.
    pub fn height_at(&self, point: Vec3, radius: f32) -> f32 {
        let (point, growth) = (self.pose.local_point(point), self.clock.growth());
        let (mut sum, mut count) = (0.0, 0.0);
        let leaves = self.leaves().sampled_within(radius);
        for leaf in leaves.all_where(|ball| ball.is_within(radius, point)) {
            let chunk = self.chunk_of(&leaf);
            let batch = chunk.unpack();
            let stubble = self.history.stubble_of(&chunk, &batch);
            for lane in batch.lanes().filter(|&it| batch.roots.get(it).distance(point) <= radius) {
                sum += leaf.weight * f64::from(batch.heights[lane] * stubble.grown(lane, growth));
                count += leaf.weight;
            }
        }
        if count > 0.0 { (sum / count) as f32 } else { 0.0 }
    }

    /// Whether it is sown alike all over its ground, with no paint, function or limit of slope.
    pub fn is_even(&self) -> bool {
        !(self.bed.recipe.thins() || self.bed.ground().is_planted())
    }

    /// The share of the blades that paint, slope and your function leave on the ground nearest to
    /// a `point` of the body's frame. It is for painting grass that is too far off to draw.
    pub fn cover_at(&self, point: Vec3) -> f32 {
        let recipe = &self.bed.recipe;
        recipe.ground.nearest(point, f32::MAX).map_or(0.0, |foot| {
            let paint = recipe.ground.paint_at(&foot, &recipe.soil.paint);
            let gravity_up = recipe.gravity_up(foot.position, foot.normal);
            let growth = paint.times(recipe.growth_at(foot.position, foot.normal, gravity_up));
            if growth.density > 0.0 && growth.height > 0.0 { growth.density.min(1.0) } else { 0.0 }
        })
    }

    /// Whoever moved through standing grass in the last tick, within `radius` metres of `point`.
    /// Nobody is heard who keeps still, has jumped clear, or walks where the grass is mown.
    pub fn rustles(&self, point: Vec3, radius: f32) -> impl Iterator<Item = Rustle> {
        let point = self.pose.local_point(point);
        self.tick.pushes.iter().enumerate().filter_map(move |(source, push)| {
            let speed = push.back.length() / self.tick.dt;
            let near = push.path().nearest(point).distance(point) <= radius;
            let position = self.pose.point(push.origin);
            let rustle = Rustle { bender: push.bender, position, speed };
            (near && speed > STILL && self.bends_standing_grass(source)).then_some(rustle)
        })
    }

    fn bends_standing_grass(&self, source: usize) -> bool {
        /// A push below this share of the largest tilt only brushes a blade.
        const BRUSHED: f32 = 0.25;
        let (push, growth) = (&self.tick.pushes[source], self.clock.growth());
        let (zone, occluder_set) = (&self.tick.zones[source], &self.tick.occluder_sets[source]);
        self.leaves().toward(push.origin).all_where(|ball| zone.meets(ball)).any(|leaf| {
            let chunk = self.chunk_of(&leaf);
            let (batch, mut tilts) = (chunk.unpack(), PushTilts::NONE);
            if !tilts.find(Scalar, push, &chunk, &chunk) {
                return false;
            }
            let visibility = occluder_set.visibility_of(&batch);
            let stubble = self.history.stubble_of(&chunk, &batch);
            batch.lanes().any(|lane| {
                visibility.as_ref().is_none_or(|visibility| visibility[lane] > 0.0)
                    && stubble.grown(lane, growth) > MOWN
                    && tilts.tilt(Scalar, lane, 1.0).length_squared() > BRUSHED * BRUSHED
            })
        })
    }

    /// How far from `point` a search may go, so that it ends soon on a large lawn that is bare.
    fn widest_search(&self, point: Vec3) -> f32 {
        let ground = self.is_large().then(|| self.bed.ground().nearest(point, f32::MAX)).flatten();
        let gap = ground.map_or(0.0, |foot| foot.position.distance(point));
        (gap * gap + self.most_area() / std::f32::consts::PI).sqrt()
    }

    /// The blades of `chunk` as they are now, in the lawn's frame.
    fn read(&self, chunk: &Chunk) -> impl Iterator<Item = Blade> + use<> {
        let (batch, growth) = (chunk.unpack(), self.clock.growth());
        let stubble = self.history.stubble_of(chunk, &batch);
        let tilts = self.tilts(chunk, &batch, |beats| recovery(&self.config, beats));
        let blade = |lane| Blade {
            root: batch.roots.get(lane),
            up: batch.ups.get(lane),
            direction: tilted(batch.ups.get(lane), tilts.get(lane)),
            height: batch.heights[lane] * stubble.grown(lane, growth),
            full_height: batch.heights[lane],
        };
        batch.lanes().map(blade).collect::<Vec<_>>().into_iter()
    }

    /// The tilt of each blade of `chunk` that is in its `batch`. `recovery` gives the share of a
    /// push that is left after so many beats.
    pub(super) fn tilts(
        &self,
        chunk: &Chunk,
        batch: &BladeBatch,
        recovery: impl Fn(i64) -> f32,
    ) -> Points {
        if chunk.pressed < self.faded() {
            return Points::ZERO;
        }
        let max_tilt = libm::sinf(self.config.max_tilt.to_radians());
        let mut tilts = chunk.tilts(batch, self.clock.beat(), max_tilt, recovery);
        self.bed.keep_clear(batch, &mut tilts);
        tilts
    }

    /// What was pressed before this beat is at rest.
    pub(super) fn faded(&self) -> i64 {
        self.clock.beat() - trail_beats(&self.config)
    }
}
