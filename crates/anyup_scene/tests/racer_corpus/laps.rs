//! Small races that each hold one rule.

use crate::start;

#[test]
fn a_driver_backs_out_of_a_bay_and_finishes() {
    crate::race_cleanly(&mut start(include_str!("scenes/driver_in_pocket.toml")), 15.0, |_| {});
}

#[test]
fn the_front_ship_of_a_grid_far_from_the_first_point_wins_after_one_lap() {
    let mut simulation = start(include_str!("scenes/grid_far_from_line.toml"));
    simulation.run(15.0);
    let [pole, second] = [0, 1].map(|index| simulation.race().unwrap().standing(index));
    assert_eq!((pole.rank, second.rank), (1, 2));
    // 628 m at 100 m/s, and 1.4 s that the start costs.
    assert!([pole, second].iter().all(|it| (it.finish_time.unwrap() - 7.7).abs() < 0.3));
}

#[test]
fn circling_the_infield_is_no_lap() {
    let mut simulation = start(include_str!("scenes/infield_lap.toml"));
    simulation.run(20.0);
    assert_eq!(simulation.race().unwrap().standing(0).laps_done, 0);
}
