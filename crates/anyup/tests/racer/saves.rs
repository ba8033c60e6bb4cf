//! Ships that are loaded into a world that is not quite the one that they were saved in.

use anyup::frame::{Motion, Pose};
use anyup::glam::Vec3;
use anyup::racer::RacerInput;
use anyup::surface::{Shape, Terrain};

use crate::world::{World, ship};

#[test]
fn a_resumed_ship_stays_where_it_is_and_finds_its_real_deck() {
    let (saved_in, config) = (World::upright().with_floor(), ship(100.0));
    let saved = saved_in.start(&config, 0.0);
    let mut same = saved;
    same.resume(&config, &saved_in.context());
    assert_eq!(same, saved);

    // The floor's id now names a lift somewhere else.
    let mut world = World::upright();
    let [low, high] = [0.0, 1.0].map(|height| Pose::at(Vec3::new(50.0, height, 0.0)));
    let lift = world.add(Shape::cuboid(Vec3::ONE), high, Terrain::default());
    world.bodies.set_motion(lift, Motion::new(low, high));
    let mut racer = saved;
    racer.resume(&config, &world.context());
    assert!(!racer.is_grounded() && racer.position() == saved.position());

    let (world, mut racer) = (world.with_floor(), saved);
    racer.resume(&config, &world.context());
    assert!(racer.ground().is_some_and(|ground| ground.body != lift));
    assert_eq!(world.after(racer, &config, RacerInput::default(), 1.0).at, saved.position());
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let racer = World::upright().with_floor().start(&ship(100.0), 50.0);
    let damage =
        [("/health", 2.0, "health"), ("/frame/up/1", 0.0, "up"), ("/velocity/0", 1e30, "motion")];
    for (field, value, cause) in damage {
        let mut saved = serde_json::to_value(racer).unwrap();
        *saved["state"].pointer_mut(field).unwrap() = value.into();
        let error = serde_json::from_value::<anyup::racer::Racer>(saved).unwrap_err().to_string();
        assert!(error.contains("damaged") && error.contains(cause), "{error}");
    }
}
