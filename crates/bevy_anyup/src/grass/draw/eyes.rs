//! The cameras that grass is drawn for.

use anyup::grass::Eye;
use bevy::prelude::*;

/// The cameras that see blades: enough for a split screen.
pub(super) const MOST_EYES: usize = 4;

#[derive(Resource, Default)]
pub(super) struct Eyes(pub(super) Vec<Eye>);

pub(super) fn find(
    mut eyes: ResMut<Eyes>,
    transforms: TransformHelper,
    cameras: Query<(Entity, &Camera, &Projection), With<Camera3d>>,
) {
    let eye = |(entity, camera, projection): (Entity, &Camera, &Projection)| {
        let transform = transforms.compute_global_transform(entity).ok()?;
        camera.is_active.then(|| match projection {
            Projection::Orthographic(OrthographicProjection { area, .. }) => {
                let (position, direction) = (transform.translation(), *transform.forward());
                Eye::orthographic(position, direction, area.width(), area.height())
            }
            _ => Eye::perspective(transform.translation()),
        })
    };
    eyes.0.clear();
    eyes.0.extend(cameras.iter().filter_map(eye).take(MOST_EYES));
}
