//! Thinning with distance, and which cells are drawn at which thinning.

use glam::Vec3;

use super::LawnView;
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::grass::ground::{Cell, Ground};

/// Blades are drawn to this many times the detail distance.
pub(super) const RANGE: f32 = 8.0;
/// A tile leaves out half of its blades at most this many times, down to one of each chunk.
const MOST_HALVINGS: u32 = 6;

/// A camera, as far as detail goes. Points seem to be `nearest` metres away within `radius` of
/// the line through `position` along `direction`, and further as they lie outside that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Where it is.
    pub position: Vec3,
    /// The unit direction of an orthographic camera, and zero for a perspective one.
    pub direction: Vec3,
    /// In metres. It is zero for a perspective camera.
    pub radius: f32,
    /// In metres. It is zero for a perspective camera.
    pub nearest: f32,
}

impl Eye {
    /// A perspective camera at `position`.
    pub fn perspective(position: Vec3) -> Self {
        Self { position, direction: Vec3::ZERO, radius: 0.0, nearest: 0.0 }
    }

    /// An orthographic camera, whose view is `width` by `height` metres.
    pub fn orthographic(position: Vec3, direction: Vec3, width: f32, height: f32) -> Self {
        let (direction, radius) =
            (direction.normalize_or_zero(), 0.5 * libm::hypotf(width, height));
        Self { position, direction, radius, nearest: height.abs() }
    }

    /// The same eye in the frame of a body at `pose`.
    #[must_use]
    pub fn local_to(self, pose: Pose) -> Self {
        let direction = pose.local_vector(self.direction);
        Self { position: pose.local_point(self.position), direction, ..self }
    }

    /// How far away the nearest point within `radius` of `point` seems to be, in metres.
    pub fn distance(&self, point: Vec3, radius: f32) -> f32 {
        let across = flatten(point - self.position, self.direction).length();
        self.nearest + (across - self.radius - radius).max(0.0)
    }

    /// The most by which the distance of a point within `extent` of the origin differs for `other`.
    pub(super) fn difference(&self, other: &Self, extent: f32) -> f32 {
        let turn = self.direction.distance(other.direction) * (extent + self.position.length());
        let zoom = (self.radius - other.radius).abs() + (self.nearest - other.nearest).abs();
        self.position.distance(other.position) + 2.0 * turn + zoom
    }
}

/// A cell that is to be one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plot {
    pub(super) cell: Cell,
    /// It has one in 2 to this power of the cell's blades.
    pub(super) halvings: u32,
    pub(super) distance: f32,
}

impl LawnView {
    /// The share of the blades that are drawn at `distance`. It is over 1 up close, and falls with
    /// the square of the distance, and to nothing at eight times the `detail_distance`.
    pub fn share_drawn(distance: f32, detail_distance: f32) -> f32 {
        let far = (distance / detail_distance).max(1.0);
        1.25 / (far * far) * (2.0 - 2.0 * far / RANGE).clamp(0.0, 1.0)
    }
}

/// What is drawn for some eyes, each of which may yet move by `slack` metres.
pub(super) struct Survey<'a> {
    pub(super) ground: &'a Ground,
    pub(super) eyes: &'a [Eye],
    pub(super) detail_distance: f32,
    pub(super) slack: f32,
}

impl Survey<'_> {
    /// Adds the plots of `cell`, in the lawn's order.
    pub(super) fn plot(&self, cell: &Cell, plots: &mut Vec<Plot>) {
        let distance = |eye: &Eye| eye.distance(cell.ball.center, cell.ball.radius) - self.slack;
        let distance = self.eyes.iter().map(distance).fold(f32::INFINITY, f32::min);
        let share = LawnView::share_drawn(distance, self.detail_distance);
        if cell.count == 0 || share == 0.0 {
            return;
        }
        let halvings = cell.count.div_ceil(LawnView::TILE as u64).next_power_of_two().ilog2();
        if halvings == 0 || (halvings <= MOST_HALVINGS && share * (1 << halvings) as f32 <= 1.0) {
            plots.push(Plot { cell: *cell, halvings, distance });
        } else {
            self.ground.halves(cell).iter().for_each(|half| self.plot(half, plots));
        }
    }
}
