//! An even sample of all the surface of a level: the measure of what was covered.

use std::f32::consts::{PI, TAU};

use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::surface::Body;
use anyup::walker::WalkerConfig;
use fastrand::Rng;

use super::GroundCovered;
use super::level::TestLevel;
use super::reach::Reach;
use super::sampling::{compass, spread};
use super::spot::Spot;
use super::tracer::GroundTracer;

/// How many samples to take.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Rough = 1000,
    Fine = 12_000,
}

pub(super) struct Ground {
    samples: Vec<Sample>,
    /// What each stands for, in m².
    area_each: f32,
}

struct Sample {
    point: Vec3,
    /// A walker's up on the front of the surface and on its back, if it could stand there.
    ups: [Option<Vec3>; 2],
    /// Whether its front is ground with open air above, and not inside something else.
    is_walkable: bool,
    is_covered: bool,
}

impl Ground {
    pub(super) fn sample(level: &TestLevel, config: &WalkerConfig, detail: Detail) -> Self {
        let bodies = || {
            level
                .world
                .bodies()
                .iter()
                .map(|(_, body)| body)
                .filter(|body| body.layers.meets(config.layers))
        };
        let total: f64 = bodies().flat_map(parts).map(|part| f64::from(part.area())).sum();
        let area_each = total / f64::from(detail as u32);
        let (mut rng, mut owed, mut samples) = (Rng::with_seed(0), 0.5, Vec::new());
        for body in bodies() {
            for part in parts(body) {
                owed += f64::from(part.area()) / area_each;
                while owed >= 1.0 {
                    owed -= 1.0;
                    let (point, normal) = part.pick(&mut rng);
                    let pose = body.motion.now;
                    samples.push(Sample::new(
                        pose.point(point),
                        pose.vector(normal),
                        level,
                        config,
                    ));
                }
            }
        }
        Self { samples, area_each: area_each as f32 }
    }

    /// Takes note of the samples that a walker has got to.
    pub(super) fn cover(&mut self, reach: &Reach, level: &TestLevel, config: &WalkerConfig) {
        for sample in &mut self.samples {
            let near = reach.near(sample.point, 2.5 * reach.spacing());
            let stands_for = |spot: Spot, up: Vec3| {
                let is_near =
                    spot.is_open || spot.position.distance(sample.point) < 1.5 * reach.spacing();
                let eye = spot.position + spot.up * config.radius;
                let way = sample.point + up * config.radius - eye;
                is_near
                    && spot.up.dot(up) > 0.0
                    && level.cast(eye, way, way.length(), config.layers).is_none()
            };
            sample.is_covered |= sample.ups.iter().flatten().any(|&up| {
                near.iter().any(|&spot| stands_for(reach.spot(spot), up))
                    || reach.is_on_coarse_graph(sample.point, up)
            });
        }
    }

    pub(super) fn covered(&self) -> GroundCovered {
        let area = |counts: fn(&&Sample) -> bool| {
            self.samples.iter().filter(counts).count() as f32 * self.area_each.abs()
        };
        GroundCovered {
            covered: area(|sample| sample.is_covered),
            walkable: area(|sample| sample.is_covered || sample.is_walkable),
        }
    }

    /// Feet just over the walkable ground nearest to `point` that has room round it.
    pub(super) fn nearest(
        &self,
        point: Vec3,
        level: &TestLevel,
        config: &WalkerConfig,
    ) -> Option<Vec3> {
        let walkable = self.samples.iter().filter(|sample| sample.is_walkable);
        let mut places: Vec<_> = walkable.filter_map(|it| Some((it.point, it.ups[0]?))).collect();
        places.sort_by_cached_key(|(place, _)| place.distance(point).to_bits());
        let roomy = places.into_iter().find(|&(at, up)| room_around(at, up, level, config) >= 4);
        roomy.map(|(at, up)| at + up * (0.5 * config.radius))
    }

    /// The roomy place that has the most ground at its own level.
    pub(super) fn pick_start(&self, level: &TestLevel, config: &WalkerConfig) -> Option<Vec3> {
        const CANDIDATES: usize = 200;
        let places = |wanted: fn(&Sample) -> Option<Vec3>| -> Vec<(Vec3, Vec3)> {
            self.samples.iter().filter_map(|sample| Some((sample.point, wanted(sample)?))).collect()
        };
        let mut ground = places(|sample| sample.ups[0].filter(|_| sample.is_walkable));
        if ground.is_empty() {
            // Its faces are all wound the other way.
            ground = places(|sample| sample.ups[1]);
        }
        let merit = |&&(point, up): &&(Vec3, Vec3)| {
            let is_level = |&&(other, its_up): &&(Vec3, Vec3)| {
                (other - point).dot((up + its_up).normalize_or_zero()).abs() < config.height
            };
            (
                room_around(point, up, level, config),
                spread(&ground, 5 * CANDIDATES).filter(is_level).count(),
            )
        };
        spread(&ground, CANDIDATES)
            .max_by_key(merit)
            .map(|&(point, up)| point + up * (0.5 * config.radius))
    }
}

/// In how many of eight directions there is ground and no wall, a few steps from `point`.
fn room_around(point: Vec3, up: Vec3, level: &TestLevel, config: &WalkerConfig) -> usize {
    let (eye, reach) = (point + up * config.height, config.height);
    let has_room = |&way: &Vec3| {
        level.cast(eye, way, reach, config.layers).is_none()
            && level.cast(eye + way * reach, -up, 2.0 * reach, config.layers).is_some()
    };
    compass(up, 8).filter(has_room).count()
}

impl Sample {
    fn new(point: Vec3, normal: Vec3, level: &TestLevel, config: &WalkerConfig) -> Self {
        let tracer = GroundTracer { level, config: *config };
        let ups = [normal, -normal].map(|side| tracer.up_on(point, side));
        let is_walkable = ups[0].is_some_and(|up| {
            let above =
                level.cast(point + normal * (0.05 * config.radius), up, f32::MAX, config.layers);
            above.is_none_or(|hit| hit.distance > config.height && !hit.from_behind)
        });
        Self { point, ups, is_walkable, is_covered: false }
    }
}

/// A part of a body's surface, in its own frame.
enum SurfacePart {
    Triangle([Vec3; 3]),
    Round(Capsule),
}

fn parts(body: &Body) -> impl Iterator<Item = SurfacePart> {
    let triangles = body.shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles());
    triangles.map(SurfacePart::Triangle).chain(body.shape.as_capsule().map(SurfacePart::Round))
}

impl SurfacePart {
    fn area(&self) -> f32 {
        match *self {
            Self::Triangle([a, b, c]) => 0.5 * (b - a).cross(c - a).length(),
            Self::Round(Capsule { start, end, radius }) => {
                radius * (4.0 * PI * radius + TAU * start.distance(end))
            }
        }
    }

    /// Any of its points, and the normal there.
    fn pick(&self, rng: &mut Rng) -> (Vec3, Vec3) {
        let (u, v) = (rng.f32(), rng.f32());
        match *self {
            Self::Triangle([a, b, c]) => {
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                (a + (b - a) * u + (c - a) * v, (b - a).cross(c - a).normalize_or_zero())
            }
            // Slices of equal thickness have equal area, on the ends as on the side.
            Self::Round(Capsule { start, end, radius }) => {
                let (axis, length) = (end - start).normalize_and_length();
                let along = u * (length + 2.0 * radius) - radius;
                let core = along.clamp(0.0, length);
                let (rise, (east, north)) = ((along - core) / radius, axis.any_orthonormal_pair());
                let round = east * (TAU * v).cos() + north * (TAU * v).sin();
                let normal = axis * rise + round * (1.0 - rise * rise).max(0.0).sqrt();
                (start + axis * core + normal * radius, normal)
            }
        }
    }
}
