//! Reads a `Path3D`, and notices when it is edited.

use anyup::glam::Vec3;
use godot::prelude::*;

use crate::by_name::ByName;
use crate::convert::vec3;
use crate::problem::{Problem, Result};
use crate::watch::Watch;

/// The curve of a `Path3D`.
#[derive(Default)]
pub(crate) struct PathCurve {
    curve: Option<Gd<Resource>>,
    watch: Watch,
    /// How often the path has been given another curve.
    swaps: u64,
}

/// A curve as straight pieces, in its path's frame.
pub(crate) struct Line {
    pub(crate) points: Vec<Vec3>,
    pub(crate) closed: bool,
}

impl PathCurve {
    /// Follows the curve that `path` has now, and gives a number that grows with each change.
    pub(crate) fn follow(&mut self, path: &Gd<Node3D>) -> Result<u64> {
        let curve: Option<Gd<Resource>> = path.read("curve")?;
        if curve != self.curve {
            self.watch.clear();
            curve.iter().for_each(|curve| self.watch.add(curve));
            self.swaps += 1;
            self.curve = curve;
        }
        Ok(self.swaps + self.watch.edits())
    }

    pub(crate) fn line(&self) -> Result<Line> {
        /// A piece is halved at most this often, and not once it bends by less than these degrees.
        const DETAIL: (i32, f32) = (6, 1.0);
        let curve = self.curve()?;
        let points: PackedVector3Array = curve.ask("tessellate", vslice![DETAIL.0, DETAIL.1])?;
        let mut points: Vec<Vec3> = points.as_slice().iter().copied().map(vec3).collect();
        let comes_back = points.len() > 2 && points.first() == points.last();
        points.truncate(points.len() - usize::from(comes_back));
        Ok(Line { points, closed: comes_back || curve.read("closed")? })
    }

    /// The points that it was drawn through.
    pub(crate) fn corners(&self) -> Result<Vec<Vec3>> {
        let curve = self.curve()?;
        let corner = |index: i32| curve.ask("get_point_position", vslice![index]).map(vec3);
        (0..curve.read("point_count")?).map(corner).collect()
    }

    fn curve(&self) -> Result<&Gd<Resource>> {
        let has_points = |curve: &&Gd<Resource>| curve.read::<i32>("point_count") != Ok(0);
        let curve = self.curve.as_ref().filter(has_points);
        curve.ok_or_else(|| Problem::new("its `path` has no curve, or one with no points"))
    }
}
