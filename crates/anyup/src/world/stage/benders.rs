//! Finds the benders that are near each lawn.

use crate::geometry::Aabb;
use crate::grass::Bender;
use crate::sort::Sort;

/// The benders of one tick, sorted by place so that each lawn finds its own quickly.
#[derive(Clone, Debug, Default)]
pub struct Benders {
    all: Vec<Bender>,
    /// Each one's box and number, in the order in which the boxes begin along `axis`.
    boxes: Vec<(Aabb, usize)>,
    /// Holds all the boxes.
    bounds: Option<Aabb>,
    axis: usize,
    /// The length of the longest box along `axis`, in metres.
    longest: f32,
    found: Vec<usize>,
}

impl Benders {
    /// Replaces them. Their order here gives the numbers in a [`Rustle`](crate::grass::Rustle).
    pub fn set(&mut self, benders: impl IntoIterator<Item = Bender>) {
        self.all.clear();
        self.all.extend(benders);
        self.found.reserve(self.all.len());
        let boxes = self.all.iter().map(Bender::bounds).zip(0..);
        self.boxes.clear();
        self.boxes.extend(boxes.filter(|(bounds, _)| bounds.size().is_finite()));
        let bounds = self.boxes.iter().fold(Aabb::EMPTY, |all, &(bounds, _)| all.union(bounds));
        let axis = bounds.size().max_position();
        self.boxes
            .sort_distinct_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]).then(a.1.cmp(&b.1)));
        self.longest = self.boxes.iter().map(|(bounds, _)| bounds.size()[axis]).fold(0.0, f32::max);
        (self.bounds, self.axis) = (Some(bounds), axis);
    }

    /// Those that may touch `bounds`, in their order and with their numbers.
    pub(super) fn near(&mut self, bounds: Aabb) -> impl Iterator<Item = (usize, &Bender)> {
        let (axis, earliest) = (self.axis, bounds.min[self.axis] - self.longest);
        let is_before = |(it, _): &(Aabb, usize)| it.min[axis] < earliest;
        let is_near_any = self.bounds.is_some_and(|all| all.overlaps(bounds));
        let first =
            if is_near_any { self.boxes.partition_point(is_before) } else { self.boxes.len() };
        let boxes = self.boxes[first..].iter().take_while(|it| it.0.min[axis] <= bounds.max[axis]);
        self.found.clear();
        for &(own, number) in boxes {
            if own.overlaps(bounds) {
                self.found.push(number);
            }
        }
        self.found.sort_distinct();
        self.found.iter().map(|&number| (number, &self.all[number]))
    }
}
