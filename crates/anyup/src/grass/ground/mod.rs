//! Where each blade is, as a pure function of the surface, the density and the seed.
//!
//! The surface is halved again and again, down to cells of at most 64 blades. The halves of a cell
//! follow from the cell alone, so any part of the tree can be worked out without the rest.

mod chart;
mod group;
mod relief;
mod scatter;

pub(super) use relief::Relief;
pub(super) use scatter::Places;

use std::f64::consts::TAU;

use glam::Vec3;

use super::Sprout;
use super::ball::Ball;
use super::batch::{BLADES, STRIDE};
use crate::geometry::{Aabb, Triangle};
use crate::random::hash;
use crate::surface::{Facet, Shape};
use chart::{Chart, FlatChart, Patch, RoundChart};
use group::{Groups, Part, PendingPart};

/// The area of `shape`, in m².
pub(super) fn area(shape: &Shape) -> f64 {
    if let Some(capsule) = shape.as_capsule() {
        let radius = f64::from(capsule.radius.abs());
        return TAU * radius * (2.0 * radius + f64::from(capsule.axis().span().length()));
    }
    let facets = shape.as_mesh().into_iter().flat_map(|mesh| mesh.facets());
    facets.map(|facet| f64::from(facet.triangle.area())).sum()
}

/// A compact piece of the ground, with a run of the lawn's blades.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The number of its first blade.
    pub(super) first: u64,
    /// How many blades it has, before any are thinned out.
    pub(super) count: u64,
    pub(super) ball: Ball,
    group: u32,
    /// Which part of its group's chart it is, if the group is one triangle or capsule.
    patch: Patch,
}

impl Cell {
    /// Whether it is one chunk, and has no halves.
    #[inline]
    pub(super) fn is_leaf(&self) -> bool {
        self.count <= BLADES as u64
    }

    /// The number after that of its last blade.
    pub(super) fn end(&self) -> u64 {
        self.first + self.count
    }
}

/// The nearest point of the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundHit {
    pub(super) position: Vec3,
    /// The smooth normal, on the side that grows grass.
    pub(super) normal: Vec3,
    part: Part,
}

/// What a lawn grows on: shapes, or else a list of sprouts.
#[derive(Debug)]
pub(super) struct Ground {
    pub(super) shapes: Vec<Shape>,
    pub(super) sprouts: Vec<Sprout>,
    /// Holds every root.
    pub(super) bounds: Aabb,
    pub(super) relief: Relief,
    seed: u32,
    tree: Groups,
}

impl Ground {
    pub(super) fn sown(shapes: &[Shape], density: f32, seed: u32) -> Self {
        let (mut pending, density) = (Vec::new(), f64::from(density));
        for (shape, whole) in (0..).zip(shapes) {
            let Some(mesh) = whole.as_mesh() else {
                let center = whole.bounds().center();
                pending.push(PendingPart::new(
                    Part { shape, index: 0 },
                    center,
                    area(whole) * density,
                ));
                continue;
            };
            pending.extend((0..).zip(mesh.facets()).map(|(index, Facet { triangle, .. })| {
                let blades = f64::from(triangle.area()) * density;
                PendingPart::new(Part { shape, index }, triangle.bounds().center(), blades)
            }));
        }
        let bounds_of = |shape: &Shape| Aabb::of([shape.bounds().min, shape.bounds().max]);
        let tree = Groups::new(pending, &|part| match triangle(shapes, part) {
            Some(triangle) => triangle.bounds(),
            None => bounds_of(&shapes[part.shape as usize]),
        });
        let bounds = shapes.iter().map(Shape::bounds).fold(Aabb::EMPTY, Aabb::union);
        let relief = Relief::of(shapes);
        Self { shapes: shapes.to_vec(), sprouts: Vec::new(), bounds, relief, seed, tree }
    }

    pub(super) fn planted(sprouts: Vec<Sprout>) -> Self {
        let item =
            |(index, it): (u32, &Sprout)| PendingPart::new(Part { shape: 0, index }, it.root, 1.0);
        let pending = (0..).zip(&sprouts).map(item).collect();
        let tree = Groups::new(pending, &|it| Aabb::around(sprouts[it.index as usize].root, 0.0));
        let bounds = Aabb::of(sprouts.iter().map(|sprout| sprout.root));
        Self { shapes: Vec::new(), sprouts, bounds, relief: Relief::Folded, seed: 0, tree }
    }

    pub(super) fn is_planted(&self) -> bool {
        self.shapes.is_empty()
    }

    /// A number that tells it from most other ground, whatever the seed and the density.
    pub(super) fn fingerprint(&self) -> u32 {
        let corners = [self.bounds.min, self.bounds.max].into_iter().flat_map(|it| it.to_array());
        let bits = corners.map(|part| u64::from((part + 0.0).to_bits()));
        hash(bits.chain([self.tree.parts.len() as u64])) as u32
    }

    /// The cell that is all of it.
    pub(super) fn whole(&self) -> Cell {
        self.cell_of(0)
    }

    /// How many blades it has, before any are thinned out.
    pub(super) fn count(&self) -> u64 {
        self.tree.groups[0].blades.end
    }

    /// The two halves of a cell that is not a leaf. One of them may have no blades.
    pub(super) fn halves(&self, cell: &Cell) -> [Cell; 2] {
        let group = &self.tree.groups[cell.group as usize];
        if group.halves != 0 {
            return [self.cell_of(group.halves), self.cell_of(group.halves + 1)];
        }
        let chart = self.chart(self.tree.parts[group.parts.start as usize]);
        // Every chunk is nearly full, so none is a sliver.
        let chunks = u128::from(cell.count.div_ceil(BLADES as u64));
        let strides = u128::from(cell.count.div_ceil(STRIDE as u64));
        let count = (strides * (chunks / 2) / chunks) as u64 * STRIDE as u64;
        let share = count as f64 / cell.count as f64;
        let [low, high] = chart.split(cell.patch, share);
        let half = |first, count, (patch, ball)| Cell { first, count, ball, patch, ..*cell };
        [half(cell.first, count, low), half(cell.first + count, cell.count - count, high)]
    }

    /// One of the halves of `cell`, by a fair lot, to stand for both in an estimate.
    pub(super) fn sample_half(&self, cell: &Cell) -> Cell {
        let [low, high] = self.halves(cell);
        if hash([cell.first, cell.count]) % cell.count < low.count { low } else { high }
    }

    /// Its nearest point to `point`, if that is within `reach`. A list of sprouts has none.
    pub(super) fn nearest(&self, point: Vec3, reach: f32) -> Option<GroundHit> {
        let hits =
            (0..).zip(&self.shapes).filter_map(|(at, it)| Some((at, it.nearest(point, reach)?)));
        let (shape, hit) =
            hits.min_by(|(_, a), (_, b)| a.distance.abs().total_cmp(&b.distance.abs()))?;
        let normal = if hit.from_behind { -hit.smooth_normal } else { hit.smooth_normal };
        let part = Part { shape, index: hit.piece.index };
        (hit.distance.abs() <= reach).then_some(GroundHit { position: hit.point, normal, part })
    }

    /// The normal of a triangle of `cell`, or zero if it is not on a mesh.
    pub(super) fn facing(&self, cell: &Cell) -> Vec3 {
        let part = self.parts_of(cell.group).first();
        part.and_then(|&part| triangle(&self.shapes, part)).map_or(Vec3::ZERO, |it| it.normal)
    }

    fn cell_of(&self, index: u32) -> Cell {
        let group = &self.tree.groups[index as usize];
        let (first, count) = (group.blades.start, group.blades.end - group.blades.start);
        let ball = match self.parts_of(index) {
            [part] if count > 0 && !self.is_planted() => self.chart(*part).ball(Patch::WHOLE),
            _ => group.ball,
        };
        Cell { first, count, ball, group: index, patch: Patch::WHOLE }
    }

    fn parts_of(&self, group: u32) -> &[Part] {
        let parts = &self.tree.groups[group as usize].parts;
        &self.tree.parts[parts.start as usize..parts.end as usize]
    }

    fn chart(&self, part: Part) -> Chart {
        let shape = &self.shapes[part.shape as usize];
        match (shape.as_capsule(), triangle(&self.shapes, part)) {
            (Some(capsule), _) => Chart::Round(RoundChart::new(capsule)),
            (_, Some(triangle)) => Chart::Flat(FlatChart::new(&triangle)),
            _ => unreachable!("a shape is a capsule or a mesh"),
        }
    }
}

fn triangle(shapes: &[Shape], part: Part) -> Option<Triangle> {
    Some(shapes[part.shape as usize].as_mesh()?.triangle(part.index as usize))
}
