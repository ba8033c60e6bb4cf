//! Many solid walkers with one goal.

use anyup::walker::WalkerConfig;

use crate::levels::two_rooms;
use crate::world::poses;

#[test]
fn forty_chasers_all_get_through_a_narrow_door() {
    for (pose, door) in poses(2).zip([1.2, 2.0, 1.0, 1.7]) {
        let mut world = two_rooms(pose, door).start(60.0);
        world.add([0.0, 0.0, -14.0], WalkerConfig::default());
        for index in 0..40 {
            world.add(
                [(index % 8) as f32 * 1.5, 0.0, 4.0 + (index / 8) as f32 * 1.5],
                WalkerConfig::default(),
            );
        }
        while (1..=40).any(|chaser| world.position(chaser).z > -0.5) {
            assert!(world.seconds() < 25.0, "jammed in a door of {door} m");
            world.chase();
        }
        println!("{} s for a door of {door} m", world.seconds());
        (1..=40).map(|chaser| world.position(chaser)).for_each(|at| assert!(at.y > -0.1, "{at}"));
    }
}

#[test]
fn two_crowds_pass_each_other_in_a_door() {
    let mut world = two_rooms(Default::default(), 2.0).start(60.0);
    let side = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    for index in 0..16 {
        world.add([6.0 + (index / 2) as f32, 0.0, 6.0 * side(index)], WalkerConfig::default());
    }
    while (0..16).any(|index| world.position(index).z * side(index) > -0.5) {
        assert!(world.seconds() < 30.0);
        world.step(|index, _| {
            Some(anyup::nav::Task::chase([10.0, 0.0, -12.0 * side(index)].into()))
        });
    }
}
