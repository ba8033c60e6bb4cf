//! Walkers and racers as cameras see them. It is here because none of the three uses another.

use crate::camera::{ChaseTarget, FollowTarget};
use crate::racer::Racer;
use crate::walker::{Walker, WalkerConfig};

impl Walker {
    /// What a [`FollowRig`](crate::camera::FollowRig) needs to know of it after a tick.
    ///
    /// `id` is any number that tells it from other targets. Say whether it was `teleported` in that
    /// tick; [`shift`](Self::shift) and [`face`](Self::face) do not count.
    pub fn follow_target(&self, config: &WalkerConfig, id: u64, teleported: bool) -> FollowTarget {
        let held = self.motor().hold().map(|hold| hold.body);
        FollowTarget {
            id,
            teleported,
            pose: self.eased_pose(),
            height: self.height(config),
            velocity: self.velocity(),
            course: self.course(),
            rolled_course: self.motor().camera_course(),
            ground: self.ground().map(|ground| ground.body).or(held),
            ground_velocity: self.velocity() - self.relative_velocity(),
            ring: config.ring,
        }
    }
}

impl Racer {
    /// What a [`ChaseRig`](crate::camera::ChaseRig) needs to know of it after a tick.
    ///
    /// `id` is any number that tells it from other targets. Say whether it was `teleported` or
    /// respawned in that tick; [`shift`](Self::shift) and [`face`](Self::face) do not count.
    pub fn chase_target(&self, id: u64, teleported: bool) -> ChaseTarget {
        ChaseTarget {
            id,
            teleported,
            pose: self.pose(),
            hull: self.hull(),
            velocity: self.velocity(),
            ground: self.ground().map(|ground| ground.body),
        }
    }
}
