//! The tops of cut blades, as they fly.

use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::grass::Clipping;
use anyup::world::World;
use godot::prelude::*;

use super::batch::{Batch, Blade, Look};

/// No more fly at once.
const MOST: usize = 1024;
/// No more of one tick's are drawn, so that a wide cut leaves room for the next.
const MOST_PER_TICK: usize = 256;

#[derive(Default)]
pub(crate) struct Clippings {
    /// Each with the time at which it was cut.
    flying: Vec<(Clipping, f64)>,
    batch: Option<Batch>,
}

impl Clippings {
    /// Takes in those of the tick that has just run.
    pub(crate) fn gather(&mut self, world: &World) {
        let (now, new) = (world.seconds(), world.clippings());
        self.flying.retain(|(_, cut_at)| now - cut_at < Clipping::SECONDS.into());
        let some = new.iter().step_by(new.len().div_ceil(MOST_PER_TICK).max(1));
        self.flying.extend(some.map(|&it| (it, now)).take(MOST - self.flying.len()));
    }

    /// Draws them as they are at the time `seconds`, in the `look` of a lawn.
    pub(crate) fn draw(&mut self, seconds: f64, look: Option<&Look>) {
        let Some(look) = look.filter(|_| !self.flying.is_empty()) else {
            self.batch = None;
            return;
        };
        let blade = |(clipping, cut_at): &(Clipping, f64)| {
            let Clipping { position, up, length, .. } =
                clipping.after((seconds - cut_at) as f32)?;
            let random = (clipping.position.element_sum() * 97.0).rem_euclid(1.0);
            Some(Blade {
                root: position,
                up,
                length,
                rank: 0.0,
                random,
                tilt: Vec3::ZERO,
                grown: 1.0,
            })
        };
        let blades: Vec<Blade> = self.flying.iter().filter_map(blade).collect();
        let around = |blade: &Blade| Aabb::around(blade.root, blade.length);
        let bounds = blades.iter().map(around).fold(Aabb::EMPTY, Aabb::union);
        let batch = self.batch.get_or_insert_with(|| Batch::new(MOST));
        batch.fill(blades.into_iter(), bounds, look.detail_distance);
        batch.show(look, Transform3D::IDENTITY);
    }
}
