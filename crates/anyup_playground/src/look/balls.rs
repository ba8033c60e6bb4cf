//! Draws each prop as a striped ball.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::assets::{Drawn, ModelAssets};
use super::builder::ModelBuilder;
use crate::palette::{CREAM, ROSE};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw);
}

fn draw(
    mut commands: Commands,
    balls: Query<(Entity, &Prop), Added<Prop>>,
    mut assets: ModelAssets,
    mut made: Local<Option<Drawn>>,
) {
    for (ball, prop) in &balls {
        let drawn = made.get_or_insert_with(|| {
            let plain = ModelBuilder::default().ball([0.0; 3], [0.98; 3], ROSE);
            let striped = plain.ball([0.0; 3], [1.04, 0.7, 1.04], CREAM);
            assets.with_shared_material(striped, |shared| &shared.glossy)
        });
        let size = Transform::from_scale(Vec3::splat(prop.radius));
        commands.spawn((drawn.clone(), size, ChildOf(ball)));
    }
}
