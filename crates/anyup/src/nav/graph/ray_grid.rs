//! Where a tile is sampled.
//!
//! Lines of a lattice are run through the tile along each axis, and where they pierce the surface
//! is a sample. So neither the size of the triangles nor how they are joined matters.

use glam::Vec3;

use super::Graph;
use super::lattice::TILE;
use crate::geometry::{Aabb, Ray};
use crate::surface::{Form, Hit, Piece, Surface};

/// A line that meets a face at a lower sine is left to the other axes, one of which is always
/// steeper than this.
const GRAZING: f32 = 0.5;

impl Graph {
    /// Where the lattice's lines meet the surface within `bounds`, line by line.
    pub(super) fn pierce(&self, bounds: Aabb) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.surface.pieces(bounds, self.profile.config.layers, &mut |piece| {
            let cross = |line, ray| hits.extend(crossings(&piece, ray).map(|hit| (line, hit)));
            match self.profile.config.ring {
                _ if !piece.bounds().overlaps(bounds) => {}
                Some(normal) => self.lines_in_plane(bounds, normal, cross),
                None => self.lines_in_space(bounds, piece.bounds(), cross),
            }
        });
        hits.sort_by_key(|&(line, hit)| (line, hit.piece));
        let hits = hits.into_iter().map(|(_, hit)| hit);
        let is_inside = |hit: &Hit| bounds.contains(hit.point);
        hits.filter(|hit| self.profile.config.ring.is_none() || is_inside(hit)).collect()
    }

    /// Visits the lines of the tile with these `bounds` that pass through `near`.
    fn lines_in_space(&self, bounds: Aabb, near: Aabb, mut visit: impl FnMut([i32; 3], Ray)) {
        let spacing = self.spacing();
        let line = |point: Vec3| (point - bounds.min) / spacing - 0.5;
        let low = line(near.min).ceil().max(Vec3::ZERO).as_ivec3();
        let high = line(near.max).floor().min(Vec3::splat(TILE - 1.0)).as_ivec3();
        for axis in 0..3 {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            for (i, j) in (low[u]..=high[u]).flat_map(|i| (low[v]..=high[v]).map(move |j| (i, j))) {
                let across = Vec3::AXES[u] * (i as f32 + 0.5) + Vec3::AXES[v] * (j as f32 + 0.5);
                let ray = Ray::new(bounds.min + across * spacing, Vec3::AXES[axis], TILE * spacing);
                visit([axis as i32, i, j], ray);
            }
        }
    }

    /// Visits the lines of a ring's plane that may pass through `bounds`.
    fn lines_in_plane(&self, bounds: Aabb, normal: Vec3, mut visit: impl FnMut([i32; 3], Ray)) {
        let (middle, reach) =
            (self.profile.confined(bounds.center()), 0.5 * bounds.size().length());
        let (one, other) = normal.any_orthonormal_pair();
        for (axis, along, across) in [(0, one, other), (1, other, one)] {
            let line = |offset: f32| (middle.dot(across) + offset) / self.spacing() - 0.5;
            for index in line(-reach).ceil() as i32..=line(reach).floor() as i32 {
                let offset = (index as f32 + 0.5) * self.spacing() - middle.dot(across);
                let origin = middle + across * offset - along * reach;
                visit([axis, index, 0], Ray::new(origin, along, 2.0 * reach));
            }
        }
    }
}

/// Where `ray` goes into `piece` and, if that is round, comes out again.
fn crossings(piece: &Piece, ray: Ray) -> impl Iterator<Item = Hit> {
    let back = Ray::new(ray.at(ray.length), -ray.direction, ray.length);
    let exit = matches!(piece.form, Form::Round(_)).then(|| piece.cast(back)).flatten();
    let counts =
        move |hit: &Hit| hit.distance > 0.0 && hit.face_normal.dot(ray.direction).abs() >= GRAZING;
    piece.cast(ray).into_iter().chain(exit).filter(counts)
}
