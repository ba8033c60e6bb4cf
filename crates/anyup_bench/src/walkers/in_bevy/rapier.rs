//! Rapier's `KinematicCharacterController`, given the local up.

use anyup::walker::WalkerConfig;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};

use crate::walkers::character::{Character, capsule_length};
use crate::walkers::course::{Course, DT, Down, Sticks};
use crate::walkers::{Sighting, Troupe};

pub(super) struct Rapier {
    world: PhysicsWorld,
    down: Down,
    sticks: Sticks,
    characters: Vec<Character>,
}

impl Rapier {
    pub(super) fn new(course: &Course) -> Self {
        let mut world = PhysicsWorld::new();
        let (positions, triangles) = course.welded();
        let ground = ColliderBuilder::trimesh(positions, triangles);
        world.insert_collider(ground.expect("the course has triangles"), None);
        world.step();
        let characters: Vec<_> = course.starts.iter().copied().map(Character::new).collect();
        Self { world, down: course.down, sticks: Sticks::new(characters.len()), characters }
    }
}

impl Troupe for Rapier {
    fn tick(&mut self) {
        let config = WalkerConfig::default();
        let capsule = Capsule::new_y(0.5 * capsule_length(), config.radius);
        let mut controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(config.step_height),
                ..CharacterAutostep::default()
            }),
            snap_to_ground: Some(CharacterLength::Absolute(config.snap_distance)),
            max_slope_climb_angle: config.max_slope.to_radians(),
            min_slope_slide_angle: config.max_slope.to_radians(),
            ..KinematicCharacterController::default()
        };
        let queries = self.world.query_pipeline();
        for (character, &stick) in self.characters.iter_mut().zip(self.sticks.next()) {
            let travel = character.velocity(self.down, stick) * DT;
            controller.up = character.frame.up();
            let pose = Pose::from_parts(character.center, character.frame.rotation());
            let moved = controller.move_shape(DT, &queries, &capsule, &pose, travel, |_| {});
            character.center += moved.translation;
            character.is_grounded = moved.grounded;
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.characters.iter().map(Character::sighting).collect()
    }
}
