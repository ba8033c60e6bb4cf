//! Strips that are one face wide.

use std::f32::consts::TAU;

use anyup::glam::{Vec2, Vec3};

use crate::decks::sheet;
use crate::world::{World, degrees, full_throttle, ship, turns};

#[test]
fn an_unsteered_ship_holds_a_twisted_ribbon_for_whole_turns() {
    // Its width, the length of a turn, the rungs in a turn, and the ship's offset from the middle.
    let ribbons = [
        (16.0, 192.0, 64.0, 0.0),
        (10.0, 300.0, 48.0, 2.0),
        (20.0, 150.0, 64.0, 0.0),
        (8.0, 100.0, 200.0, -1.0),
    ];
    for (case, (width, pitch, rungs, offset)) in ribbons.into_iter().enumerate() {
        let ribbon = sheet(4 * rungs as usize + 24, 1, |row, side| {
            let along = (row as f32 - 12.0) / rungs;
            let across =
                Vec2::from_angle(TAU * along.clamp(0.0, 4.0)) * (side as f32 - 0.5) * width;
            across.extend(-along * pitch)
        });
        for (hz, speed) in [(240.0, 60.0), (60.0, 200.0), (30.0, 833.0)] {
            let world = World::new(hz, turns()[case % 3]).with(ribbon.clone(), Vec3::ZERO);
            let config = ship(speed);
            let racer =
                world.spawn(&config, Vec3::new(offset, 1.0, 5.0), Vec3::Y, Vec3::NEG_Z * speed);
            let run = world.run(racer, &config, full_throttle(), 3.95 * pitch / speed);
            let (mut aside, mut height) = (0f32, 0f32);
            for now in &run {
                assert!(now.grounded && now.events.pushed.is_none(), "{case}, {speed}: {now:?}");
                let foot = now.at - now.up;
                let across = Vec2::from_angle(TAU * (-foot.z / pitch).max(0.0));
                aside = aside.max(foot.truncate().dot(across).abs());
                // Where the twist starts, the ribbon itself has a kink.
                if foot.z.abs() > 2.0 * pitch / rungs {
                    height = height.max(foot.truncate().perp_dot(across).abs());
                }
            }
            println!("{width} m wide at {speed} m/s: {aside} m aside, height within {height} m");
            assert!(aside < f32::abs(offset) + 1.5 && height < 0.1, "{case}: {aside}, {height}");
        }
    }
}

#[test]
fn an_unsteered_ship_holds_a_loop_that_is_cut_askew() {
    // How many facets the right rim's vertices are ahead of the left's, on even and on odd rungs.
    for (case, skews) in [[0.5, 0.5], [-0.3, -0.3], [1.4, 1.4], [0.3, -0.3]].into_iter().enumerate()
    {
        let strip = sheet(48, 1, |row, side| {
            let share = ((row % 48) as f32 + skews[row % 2] * side as f32) / 48.0;
            let round = Vec2::from_angle(TAU * share) * -40.0;
            Vec3::new((side as f32 - 0.5) * 12.0, round.x, round.y)
        });
        let (world, config) =
            (World::new(60.0, turns()[case % 3]).with(strip, Vec3::ZERO), ship(200.0));
        let racer = world.spawn(&config, Vec3::new(2.0, -39.0, 0.0), Vec3::Y, Vec3::NEG_Z * 200.0);
        for now in world.run(racer, &config, full_throttle(), 6.0) {
            let inward = -now.at.with_x(0.0);
            let is_true = (inward.length() - 39.0).abs() < 0.02 && degrees(now.up, inward) < 0.3;
            assert!(now.grounded && is_true && (now.at.x - 2.0).abs() < 1.0, "{skews:?}: {now:?}");
        }
    }
}
