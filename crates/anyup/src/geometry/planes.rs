//! Sliding along planes.

use glam::Vec3;

use crate::frame::direction::flatten;

/// The unit normals of what one move has met so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planes {
    normals: [Vec3; Self::MOST],
    count: usize,
}

impl Planes {
    /// A move that has met this many things goes no further.
    pub(crate) const MOST: usize = 6;

    pub(crate) fn add(&mut self, normal: Vec3) {
        self.normals[self.count % Self::MOST] = normal;
        self.count += 1;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// What is left of `vector` when it may go into none of them.
    #[inline]
    pub(crate) fn slide(&self, vector: Vec3) -> Vec3 {
        slide_along(vector, self.normals())
    }

    #[inline]
    pub(crate) fn normals(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.normals.iter().take(self.count).copied()
    }
}

/// The nearest vector to `vector` that goes against none of the unit `normals`: itself, its slide
/// along one plane, its slide along the crease of two, or zero.
#[inline]
pub(crate) fn slide_along(vector: Vec3, normals: impl Iterator<Item = Vec3> + Clone) -> Vec3 {
    /// A slide may go into a plane by this share of the vector's length, which is rounding.
    const LEEWAY: f32 = 1e-5;
    /// Planes whose normals' cross product is shorter than this are parallel, and have no crease.
    const PARALLEL: f32 = 1e-3;
    let opposing = normals.clone().filter(|normal| normal.dot(vector) < 0.0);
    if opposing.clone().next().is_none() {
        return vector;
    }
    let leeway = LEEWAY * vector.length();
    let is_free = |slide: &Vec3| normals.clone().all(|normal| normal.dot(*slide) >= -leeway);
    opposing.clone().map(|normal| flatten(vector, normal)).find(is_free).unwrap_or_else(|| {
        opposing
            .flat_map(|first| normals.clone().map(move |second| first.cross(second)))
            .filter(|crease| crease.length() > PARALLEL)
            .map(|crease| vector.project_onto(crease))
            .filter(is_free)
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(Vec3::ZERO)
    })
}
