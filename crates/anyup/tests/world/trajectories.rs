//! Objects whose trajectories have parents, and where objects are drawn.

use anyup::frame::{Movement, Pose, Trajectory};
use anyup::glam::Vec3;

use crate::{Yard, assert_near, slab};

/// Turns about the yard's up at 90° a second, which takes +X to -Z.
fn turntable(yard: &Yard) -> Trajectory {
    Trajectory::new(yard.frame, Movement::default().with_spin(yard.vector([0.0, 90.0, 0.0])))
}

#[test]
fn an_object_that_is_given_a_start_or_a_movement_stays_on_its_turntable() {
    for mut yard in Yard::each_empty() {
        let mut rider = slab(1.0);
        rider.trajectory = turntable(&yard).child(yard.frame, Movement::default());
        let spinning = rider.clone().with_movement(Movement::default().with_spin(Vec3::X * 50.0));
        let (moved, spinning) =
            (yard.add(rider, [5.0, 0.0, 0.0]), yard.add(spinning, [3.0, 0.0, 0.0]));
        yard.run(1.0);
        assert_near(yard.place(moved), [0.0, 0.0, -5.0], 1e-3);
        assert_near(yard.place(spinning), [0.0, 0.0, -3.0], 1e-3);
    }
}

#[test]
fn a_riders_spin_is_its_own_and_setting_it_keeps_the_turntables_phase() {
    for mut yard in Yard::each_empty() {
        let mut rider = slab(1.0);
        rider.trajectory = turntable(&yard).child(yard.pose([2.0, 0.0, 0.0]), Movement::default());
        let rider = yard.world.add_object(rider).unwrap();
        assert_eq!(yard.world.get(rider, "spin").unwrap(), Vec3::ZERO.into());
        yard.run(1.0);
        yard.world.set(rider, "spin", Vec3::X * 50.0).unwrap();
        yard.run(1.0);
        assert_near(yard.place(rider), [-2.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn an_object_is_drawn_within_its_last_tick_whatever_the_share() {
    let mut yard = Yard::each_empty().next().unwrap();
    let lift = yard.add(slab(1.0), [0.0; 3]);
    yard.world.move_to(lift, Pose::at(Vec3::Y)).unwrap();
    yard.world.step(yard.dt);
    for (share, height) in [(-1.0, 0.0), (f32::NAN, 0.0), (0.25, 0.25), (1.2, 1.0)] {
        assert_near(yard.world.drawn_pose(lift, share).unwrap().position, [0.0, height, 0.0], 1e-6);
    }
}
