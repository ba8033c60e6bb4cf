use bevy::prelude::*;
use bevy_anyup::anyup::gravity::shapes::Torus;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::cuboid(Vec3::splat(8.0)), GravityField::surface()));
    let ring = GravityField::new(Torus::new(20.0, 3.0)).with_strength(4.0).with_range(5.0);
    commands.spawn((ring.with_priority(1), Transform::from_xyz(0.0, 30.0, 0.0)));
}
