//! The character controllers that a studio would pick: PhysX's and Jolt's.

mod jolt;
mod physx;

pub(super) use jolt::bytes_of_mesh as bytes_in_jolt;

use super::Peer;
use super::course::Course;

pub(super) fn all(course: &Course) -> Vec<Peer> {
    vec![
        Peer { name: super::PHYSX, troupe: Box::new(physx::PhysX::new(course)) },
        Peer { name: super::JOLT, troupe: Box::new(jolt::Jolt::new(course)) },
    ]
}
