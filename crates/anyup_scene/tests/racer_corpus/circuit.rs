//! The built-in race.

use anyup_scene::{Events, builtin};

use crate::{race_cleanly, racers, start};

#[test]
fn every_ship_loops_rolls_jumps_and_finishes() {
    let mut simulation = start(builtin::find("circuit").unwrap().text);
    let (mut looped, mut rolled, mut boosted, mut landings) = (false, false, false, 0);
    race_cleanly(&mut simulation, 120.0, |now| {
        for racer in racers(now).filter(|racer| racer.is_grounded()) {
            looped |= racer.frame().forward().y > 0.95;
            rolled |= racer.frame().up().y < -0.95 && racer.position().x > 300.0;
        }
        for actor in now.actors() {
            if let Events::Racer(events, _) = actor.events() {
                boosted |= events.on_pad;
                landings += usize::from(events.landed.is_some());
            }
        }
    });
    assert!(looped && rolled && boosted);
    assert!(landings >= 3 * simulation.actors().len());
}
