//! Whole simulations.

use anyup::nav::Status;
use anyup::world::Handle;
use anyup_scene::{Simulation, Snapshot};

use crate::{assert_mown, assert_near, in_each_format, played};

/// The index of the mover that first came to `trigger`.
fn first_at(trigger: Handle, simulation: &Simulation) -> Option<usize> {
    let touch = simulation.world().reached_by(trigger).unwrap()?;
    Some(simulation.actors().iter().position(|actor| actor.id() == touch.mover).unwrap())
}

#[test]
fn a_snapshot_of_the_yard_plays_on() {
    for snapshot in in_each_format::<Snapshot>("yard_snapshot") {
        let mut yard = played("yard.toml", 0.0);
        yard.restore(&snapshot).unwrap();
        assert_eq!(yard.ticks(), 120);
        assert_near(yard.actors()[0].position(), [0.0, 0.774_743, -5.910_005], 1e-5);
        assert_near(yard.actors()[3].position(), [0.0, 0.0, 16.180_086], 1e-3);
        assert_eq!(first_at(yard.handles().pickups[0], &yard), Some(0));
        assert!(
            first_at(yard.handles().pickups[1], &yard).is_none()
                && first_at(yard.handles().goals[0], &yard).is_none()
        );
        assert_mown(yard.lawns().next().unwrap());

        yard.run(4.0);
        // Half a stick is 3 m/s, and the lift has been to the top and is half way down.
        assert_near(yard.actors()[0].position(), [0.0, 0.0, -5.91 - 4.0 * 3.0], 0.05);
        assert_near(yard.actors()[1].position(), [10.0, 4.5, 0.0], 2e-3);
        assert_eq!(yard.actors()[3].errand(), Some(Status::Arrived));
        assert_eq!(first_at(yard.handles().pickups[1], &yard), Some(0));
        assert_eq!(first_at(yard.handles().goals[0], &yard), Some(1));
    }
}

#[test]
fn a_snapshot_of_a_race_plays_on() {
    for snapshot in in_each_format::<Snapshot>("oval_snapshot") {
        let mut oval = played("oval.toml", 0.0);
        oval.restore(&snapshot).unwrap();
        assert_near(oval.actors()[1].position(), [95.9848, 1.0, 15.562_466], 1e-4);
        assert!(!oval.actors()[2].is_grounded());
        assert_eq!(oval.race().unwrap().standing(1).best_lap, Some(12.684_529));
        oval.run(30.0);
        let race = oval.race().unwrap();
        assert!(race.is_over());
        assert_eq!(race.standings().map(|(index, _)| index).collect::<Vec<_>>(), [0, 1, 2]);
    }
}
