//! Gravity along a line through many points.

use glam::Vec3;

use crate::geometry::{Aabb, Bvh, Segment};
use crate::gravity::{Bearing, FieldForm, FieldRecipe, FieldShape};

/// Pulls toward the nearest point of a line: a vine, or a winding pipe. The line is straight
/// between its points, so give a smooth curve many.
#[derive(Clone, Debug)]
pub struct Curve {
    segments: Vec<Segment>,
    tree: Bvh,
}

impl Curve {
    /// The line through `points`, from the first to the last. With no point it pulls nothing.
    pub fn open(points: &[Vec3]) -> Self {
        Self::joining(points, points.iter().skip(1).chain(points.last()))
    }

    /// The line through `points` and back to the first.
    pub fn closed(points: &[Vec3]) -> Self {
        Self::joining(points, points.iter().cycle().skip(1))
    }

    fn joining<'a>(starts: &[Vec3], ends: impl Iterator<Item = &'a Vec3>) -> Self {
        let segments: Vec<Segment> =
            starts.iter().zip(ends).map(|(&start, &end)| Segment::new(start, end)).collect();
        let tree = Bvh::new(segments.iter().map(|segment| Aabb::of([segment.start, segment.end])));
        Self { segments, tree }
    }
}

impl FieldShape for Curve {
    fn bearing(&self, point: Vec3) -> Bearing {
        let mut best = Bearing::new(Vec3::ZERO, f32::INFINITY);
        let mut best_index = usize::MAX;
        self.tree.nearest(point, f32::INFINITY, |index| {
            let bearing = Bearing::toward(self.segments[index].nearest(point), point);
            if (bearing.distance, index) < (best.distance, best_index) {
                (best, best_index) = (bearing, index);
            }
            best.distance
        });
        best
    }

    fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        let points = self.segments.iter().map(|segment| segment.start).collect();
        let closed = self.segments.last().is_some_and(|last| last.end != last.start);
        Some(FieldForm::Curve { points, closed }.into())
    }
}
