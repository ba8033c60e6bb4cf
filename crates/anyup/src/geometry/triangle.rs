//! Two-sided triangles.
//!
//! Every test goes through the edges and a normal worked out in `f64`. The textbook barycentric
//! forms cancel in `f32` on the long slivers of real tracks.

use glam::{Vec3, Vec4};

use super::{Aabb, ClosestPoint, Ray, Segment, Vec3x4};

/// A triangle with an area. Edge `i` runs from corner `i` to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    pub(crate) corners: [Vec3; 3],
    /// Of unit length, on the side from which the corners run anticlockwise.
    pub(crate) normal: Vec3,
}

impl Triangle {
    /// The triangle on these corners, unless they are in a line or not finite.
    pub(crate) fn new(corners: [Vec3; 3]) -> Option<Self> {
        /// A triangle thinner than this share of its length is a line, to the precision of `f32`.
        const THINNEST: f64 = 1e-7;
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        let across = (b - a).cross(c - a);
        let area = across.length();
        (area > THINNEST * longest && area.is_finite())
            .then(|| Self { corners, normal: (across / area).as_vec3() })
    }

    #[inline]
    pub(crate) fn edges(&self) -> [Segment; 3] {
        let [a, b, c] = self.corners;
        [Segment::new(a, b), Segment::new(b, c), Segment::new(c, a)]
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::of(self.corners)
    }

    pub(crate) fn area(&self) -> f32 {
        let [a, b, c] = self.corners;
        0.5 * (b - a).cross(c - a).length()
    }

    /// The height of `point` over its plane.
    #[inline]
    pub(crate) fn height(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// For each edge, how far inside it `point` is, times that edge's length.
    #[inline]
    fn insets(&self, point: Vec3) -> [f32; 3] {
        self.edges().map(|edge| self.normal.cross(edge.span()).dot(point - edge.start))
    }

    /// The weight of each corner in the point of its plane under `point`. They add up to one.
    #[inline]
    pub(crate) fn weights(&self, point: Vec3) -> Vec3 {
        let [ab, bc, ca] = self.insets(point);
        match ab + bc + ca {
            sum if sum > 0.0 => Vec3::new(bc, ca, ab) / sum,
            _ => Vec3::splat(1.0 / 3.0),
        }
    }

    /// Where the line through `point` along `way`, both in its plane, leaves it.
    pub(crate) fn exit(&self, point: Vec3, way: Vec3) -> Option<Vec3> {
        let paces = self.edges().map(|edge| -self.normal.cross(edge.span()).dot(way));
        let ahead = self.insets(point).into_iter().zip(paces).filter(|&(_, pace)| pace > 0.0);
        ahead.map(|(inset, pace)| inset / pace).reduce(f32::min).map(|far| point + way * far)
    }

    /// Where it comes nearest to `point`. The three edges are measured at once, one to a lane.
    #[inline(always)]
    pub(crate) fn approach_point(&self, point: Vec3) -> ClosestPoint {
        let height = self.height(point);
        let facing = self.normal * 1f32.copysign(height);
        let [a, b, c] = self.corners;
        let starts = Vec3x4::new([a, b, c, a]);
        let (spans, offsets) = (Vec3x4::new([b, c, a, b]) - starts, Vec3x4::splat(point) - starts);
        if Vec3x4::splat(self.normal).cross(spans).dot(offsets).cmpge(Vec4::ZERO).all() {
            let point = point - self.normal * height;
            return ClosestPoint { point, normal: facing, gap: height.abs() };
        }
        let shares = offsets.dot(spans) / spans.dot(spans).max(Vec4::splat(f32::MIN_POSITIVE));
        let aways = offsets - spans * shares.max(Vec4::ZERO).min(Vec4::ONE);
        let distances = aways.dot(aways);
        let nearest = distances.cmpeq(Vec4::splat(distances.min_element())).bitmask();
        ClosestPoint::from_offset(point, aways.lane(nearest.trailing_zeros() as usize), || facing)
    }

    /// Where it comes nearest to `segment`. One that passes through is sent out by its shorter end.
    #[inline(always)]
    pub(crate) fn approach(&self, segment: Segment) -> ClosestPoint {
        // Distance is convex along the segment, so an end from which it grows is the nearest point.
        let from_start = self.approach_point(segment.start);
        if from_start.normal.dot(segment.span()) >= 0.0 {
            return from_start;
        }
        self.approach_past_start(segment)
    }

    #[inline(never)]
    fn approach_past_start(&self, segment: Segment) -> ClosestPoint {
        let from_end = self.approach_point(segment.end);
        if from_end.normal.dot(segment.span()) <= 0.0 {
            return from_end;
        }
        self.pierced_by(segment).unwrap_or_else(|| self.approach_rim(segment))
    }

    fn pierced_by(&self, segment: Segment) -> Option<ClosestPoint> {
        let (start, end) = (self.height(segment.start), self.height(segment.end));
        if start * end > 0.0 || start == end {
            return None;
        }
        let point = segment.at(start / (start - end));
        self.insets(point).iter().all(|&inset| inset >= 0.0).then(|| ClosestPoint {
            point,
            normal: self.normal * 1f32.copysign(start + end),
            gap: -start.abs().min(end.abs()),
        })
    }

    fn approach_rim(&self, segment: Segment) -> ClosestPoint {
        let [first, rest @ ..] = self.edges().map(|edge| edge.shortest_to(segment));
        let shortest = rest.into_iter().fold(first, |best, next| {
            if next.span().length_squared() < best.span().length_squared() { next } else { best }
        });
        ClosestPoint::between(shortest.start, shortest.end, || {
            self.normal * 1f32.copysign(self.height(segment.at(0.5)))
        })
    }

    /// How far along `ray` it is met, from either side.
    #[inline]
    pub(crate) fn cast(&self, ray: Ray) -> Option<f32> {
        /// Edges are widened by this many roundings, so that no ray slips between two triangles.
        const SEAM: f32 = 4.0 * f32::EPSILON;
        let distance = -self.height(ray.origin) / ray.direction.dot(self.normal);
        if !(0.0..=ray.length).contains(&distance) || !distance.is_finite() {
            return None;
        }
        let point = ray.at(distance);
        let slack =
            SEAM * (point.abs().max_element() + self.corners[0].abs().max_element() + distance);
        let mut edges = self.edges().into_iter().zip(self.insets(point));
        let inside =
            edges.all(|(edge, inset)| inset >= 0.0 || -inset <= slack * edge.span().length());
        inside.then_some(distance)
    }
}
