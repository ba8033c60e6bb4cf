use bevy::prelude::*;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::sphere(10.0), GravityField::point()));
    commands.spawn((Ground::sphere(15.0), GroundTerrain(Terrain::default().with_water(true))));
    let otter = WalkerConfig::default().with_swim_speed(Some(3.0)).with_ledge_grab(true);
    commands.spawn((Walker(otter), Transform::from_xyz(0.0, 17.0, 0.0)));
}
