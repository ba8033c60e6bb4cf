use bevy::prelude::*;
use bevy_anyup::anyup::nav::Status;
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) {
    commands.spawn((Ground::sphere(10.0), GravityField::point()));
    let fox = commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0))).id();
    commands.spawn((Agent::chase(fox), Transform::from_xyz(10.0, 0.0, 0.0)));
}

fn play(mut yak: Single<&mut Agent>) {
    if let (Errand::Chase(fox), Status::Arrived) = (&yak.errand, yak.status()) {
        yak.errand = Errand::Flee(*fox);
    }
}
