use bevy::prelude::*;
use bevy_anyup::anyup::frame::Pose;
use bevy_anyup::anyup::track::{Track, TrackConfig, TrackPoint};
use bevy_anyup::prelude::*;

fn spawn(mut commands: Commands) -> Result {
    let points = [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].map(|way| TrackPoint::at(way * 99.0));
    let track = Track::new(&TrackConfig::default(), &points)?;
    commands.spawn(Ground::compound(track.bodies(Pose::IDENTITY).map(|body| body.shape)));
    let rules = RaceConfig::default().with_laps(3).with_grid(true).with_countdown(3.0);
    commands.insert_resource(Race::new(track.route().clone(), rules));
    commands.spawn(Contestant);
    commands.spawn_batch([AiDriver::default(); 3]);
    Ok(())
}
