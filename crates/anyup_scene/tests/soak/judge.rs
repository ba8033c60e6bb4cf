//! Plain triangle tests in `f64`, over a tree that is split at the median.

use anyup::glam::{DVec3, Vec3};
use fastrand::Rng;

type Triangle = [DVec3; 3];

/// The triangles of a level, in its own axes.
pub(crate) struct Judge {
    min: Vec3,
    max: Vec3,
    below: Below,
}

enum Below {
    Leaf(Triangle),
    Halves(Box<[Judge; 2]>),
}

impl Judge {
    pub(crate) fn new(mut triangles: Vec<[Vec3; 3]>) -> Self {
        let corners = triangles.iter().flatten().copied();
        let (min, max) =
            (corners.clone().fold(Vec3::MAX, Vec3::min), corners.fold(Vec3::MIN, Vec3::max));
        if let [only] = triangles[..] {
            return Self { min, max, below: Below::Leaf(only.map(|corner| corner.as_dvec3())) };
        }
        let middles = triangles.iter().map(|[a, b, c]| *a + *b + *c);
        let spread =
            middles.clone().fold(Vec3::MIN, Vec3::max) - middles.fold(Vec3::MAX, Vec3::min);
        let along = |[a, b, c]: &[Vec3; 3]| (*a + *b + *c)[spread.max_position()];
        triangles.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let upper = triangles.split_off(triangles.len() / 2);
        Self { min, max, below: Below::Halves(Box::new([Self::new(triangles), Self::new(upper)])) }
    }

    fn any(&self, min: Vec3, max: Vec3, test: &impl Fn(&Triangle) -> bool) -> bool {
        self.min.cmple(max).all()
            && min.cmple(self.max).all()
            && match &self.below {
                Below::Leaf(triangle) => test(triangle),
                Below::Halves(halves) => halves.iter().any(|half| half.any(min, max, test)),
            }
    }

    /// Whether a face is nearer to `point` than `reach`.
    pub(crate) fn is_within(&self, point: Vec3, reach: f32) -> bool {
        let is_near = |triangle: &Triangle| distance(triangle, point.as_dvec3()) < reach.into();
        self.any(point - reach, point + reach, &is_near)
    }

    fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let crosses = |triangle: &Triangle| crosses(triangle, from.as_dvec3(), to.as_dvec3());
        self.any(from.min(to), from.max(to), &crosses)
    }

    /// Whether a path no longer than `length` joins two points and crosses no face. A fast mover
    /// may go over a crest or round a corner within one tick.
    pub(crate) fn has_way(&self, from: Vec3, to: Vec3, length: f32) -> bool {
        !self.is_blocked(from, to)
            || [8, 64, 512, 2048].into_iter().any(|stops| self.has_detour(from, to, length, stops))
    }

    /// Searches the shortest paths by way of random `stops`.
    fn has_detour(&self, from: Vec3, to: Vec3, length: f32, stops: u64) -> bool {
        let mut rng = Rng::with_seed(stops);
        let mut stop = || {
            let offset = Vec3::from([(); 3].map(|()| rng.f32() - 0.5)) * length * rng.f32();
            (from.lerp(to, rng.f32()) + offset, f32::INFINITY)
        };
        let mut open: Vec<(Vec3, f32)> = (0..stops).map(|_| stop()).collect();
        let (mut here, mut gone) = (from, 0.0);
        while self.is_blocked(here, to) {
            for (stop, best) in &mut open {
                let way = gone + here.distance(*stop);
                if way < *best && way + stop.distance(to) <= length && !self.is_blocked(here, *stop)
                {
                    *best = way;
                }
            }
            let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1));
            match nearest.map(|index| open.swap_remove(index)) {
                Some(next) if next.1.is_finite() => (here, gone) = next,
                _ => return false,
            }
        }
        true
    }
}

fn edges(&[a, b, c]: &Triangle) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

fn crosses(triangle: &Triangle, from: DVec3, to: DVec3) -> bool {
    let [a, b, c] = *triangle;
    let normal = (b - a).cross(c - a);
    (from - a).dot(normal) * (to - a).dot(normal) < 0.0 && {
        let turns = edges(triangle).map(|(p, q)| (p - from).cross(q - from).dot(to - from));
        turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
    }
}

fn distance(triangle: &Triangle, point: DVec3) -> f64 {
    let [a, b, c] = *triangle;
    let normal = (b - a).cross(c - a);
    if edges(triangle).iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs() / normal.length();
    }
    let to_edge = |(p, q): (DVec3, DVec3)| {
        point.distance(p.lerp(q, ((point - p).dot(q - p) / p.distance_squared(q)).clamp(0.0, 1.0)))
    };
    edges(triangle).map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
}
