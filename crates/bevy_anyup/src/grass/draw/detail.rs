//! Thinning with distance.
//!
//! The shader narrows each blade to nothing at a distance of its own. A patch moves to a template
//! with fewer blades only when those that it drops have all gone, so nothing pops. Behind a
//! planet it has the fewest, which still cast shadows.

use bevy::prelude::*;

use super::GrassLook;
use super::patches::{Drawn, Patch, frame_of};
use super::template::LEVELS;
use crate::Placement;

/// The most by which the blades that are kept are widened, to stand in for the rest.
pub(super) const WIDEST: f32 = 8.0;
/// The cameras that get full detail: enough for a split screen.
pub(super) const MOST_EYES: usize = 4;
/// An orthographic camera sees round a planet like one that is this many metres back.
const FAR_OFF: f32 = 1e6;

/// A camera, as far as detail goes.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub(super) position: Vec3,
    /// For an orthographic camera, the distance at which everything seems to be.
    pub(super) fixed_distance: Option<f32>,
}

#[derive(Resource, Default)]
pub(super) struct Eyes(pub(super) Vec<Eye>);

pub(super) fn find_eyes(
    mut eyes: ResMut<Eyes>,
    transforms: TransformHelper,
    cameras: Query<(Entity, &Camera, &Projection), With<Camera3d>>,
) {
    let eye = |(entity, camera, projection): (Entity, &Camera, &Projection)| {
        let transform = transforms.compute_global_transform(entity).ok()?;
        camera.is_active.then(|| match projection {
            Projection::Orthographic(projection) => Eye {
                position: transform.translation() + transform.back() * FAR_OFF,
                fixed_distance: Some(projection.area.height().abs()),
            },
            _ => Eye { position: transform.translation(), fixed_distance: None },
        })
    };
    eyes.0.clear();
    eyes.0.extend(cameras.iter().filter_map(eye).take(MOST_EYES));
}

pub(super) fn choose(
    eyes: Res<Eyes>,
    transforms: TransformHelper,
    mut lawns: Query<(Entity, &mut Drawn, &Placement, Option<&GrassLook>)>,
    mut patches: Query<(&Patch, &mut Mesh3d)>,
) {
    let meadow = GrassLook::meadow();
    for (entity, mut drawn, placement, look) in &mut lawns {
        let transform = transforms.compute_global_transform(entity).unwrap_or_default();
        drawn.from_world = frame_of(&transform, placement).inverse();
        let mut patches = patches.iter_many_mut(&drawn.patches);
        while let Some((patch, mut mesh)) = patches.fetch_next() {
            let distance = |eye: &Eye| {
                let position = drawn.from_world.transform_point3(eye.position);
                let nearest = position.max(patch.roots.min).min(patch.roots.max);
                let hidden = patch.horizon.is_some_and(|horizon| horizon.hides_from(position));
                (!hidden).then(|| eye.fixed_distance.unwrap_or(nearest.distance(position)))
            };
            let distance = eyes.0.iter().filter_map(distance).fold(f32::INFINITY, f32::min);
            let level = level(distance / look.unwrap_or(&meadow).detail_distance);
            if mesh.0 != drawn.templates.levels[level] {
                mesh.0 = drawn.templates.levels[level].clone();
            }
        }
    }
}

/// The coarsest level that has every blade which `kept` in `shape.wgsl` leaves at this many times
/// the detail distance.
fn level(remoteness: f32) -> usize {
    let kept = 1.25 / (remoteness * remoteness.sqrt());
    (-kept.log2() as usize).min(LEVELS - 1)
}
