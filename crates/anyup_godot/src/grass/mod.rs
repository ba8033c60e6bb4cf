//! Draws grass by instancing. `addons/anyup/grass/blade.gdshaderinc` reads what is written here.

mod batch;
mod clippings;

pub(crate) use batch::Look;
pub(crate) use clippings::Clippings;

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::grass::{Eye, Lawn, LawnView};
use godot::prelude::*;

use batch::{Batch, Blade};

/// The blades of one lawn that are near the cameras, with a batch for each tile.
#[derive(Default)]
pub(crate) struct Blades {
    view: LawnView,
    batches: Vec<Batch>,
    detail_distance: f32,
}

impl Blades {
    /// Brings the blades up to date, and has them drawn at `transform`.
    pub(crate) fn draw(&mut self, lawn: &Lawn, eyes: &[Eye], transform: Transform3D, look: &Look) {
        self.view.set_detail_distance(look.detail_distance);
        self.view.update(lawn, eyes, 0.0);
        self.batches.resize_with(self.view.tiles().len(), || Batch::new(LawnView::TILE));
        let before = std::mem::replace(&mut self.detail_distance, self.view.detail_distance());
        let changed = match before == self.detail_distance {
            true => self.view.bent().to_vec(),
            false => (0..self.batches.len()).collect(),
        };
        changed.into_iter().for_each(|tile| self.upload(tile));
        self.batches.iter_mut().for_each(|batch| batch.show(look, transform));
    }

    fn upload(&mut self, index: usize) {
        let (view, places) = (&self.view, LawnView::places(index));
        let Some(tile) = &view.tiles()[index] else {
            return self.batches[index].fill(std::iter::empty(), Aabb::EMPTY, 0.0);
        };
        let both = view.instances()[places.clone()].iter().zip(&view.bends()[places]);
        let blades = both.take(tile.blades()).map(|([root, stance, tint], bend)| Blade {
            root: Vec3::from_slice(root),
            up: Vec3::from_slice(stance),
            length: root[3],
            rank: stance[3],
            random: tint[3],
            tilt: Vec3::from_slice(bend),
            grown: bend[3],
        });
        self.batches[index].fill(blades, tile.roots().grown(tile.tallest()), self.detail_distance);
    }
}
