//! bevy-tnua's floating character on Avian. It is a dynamic body, so Avian's step is part of its cost.

use anyup::walker::WalkerConfig;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_tnua::TnuaGravity;
use bevy_tnua::builtins::{TnuaBuiltinJump, TnuaBuiltinWalk, TnuaBuiltinWalkConfig};
use bevy_tnua::prelude::*;
use bevy_tnua_avian3d::prelude::*;

use super::app;
use crate::walkers::character::{Character, GRAVITY, capsule_length};
use crate::walkers::course::{Course, Down, Sticks};
use crate::walkers::{Sighting, Troupe};

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
#[expect(dead_code, reason = "a scheme needs an action, but nobody jumps here")]
enum Moves {
    Jump(TnuaBuiltinJump),
}

/// How a character looks for the ground.
#[derive(Clone, Copy)]
pub(super) enum Sensor {
    /// A disc as wide as the body, as in bevy-tnua's own example.
    Shape,
    /// One ray, which is cheaper but misses a ledge that the body stands on.
    Ray,
}

pub(super) struct Tnua {
    app: App,
    down: Down,
    sticks: Sticks,
    entities: Vec<Entity>,
    characters: Vec<Character>,
}

impl Tnua {
    pub(super) fn new(course: &Course, sensor: Sensor) -> Self {
        let mut app = app::with_avian(course);
        app.add_plugins((
            TnuaControllerPlugin::<Moves>::new(FixedUpdate),
            TnuaAvian3dPlugin::new(FixedUpdate),
        ));
        let walker = WalkerConfig::default();
        let basis = TnuaBuiltinWalkConfig {
            speed: walker.speed,
            float_height: 0.5 * walker.height + walker.step_height,
            max_slope: walker.max_slope.to_radians(),
            ..default()
        };
        let config = app.world_mut().add_asset(MovesConfig { basis, jump: default() });
        let characters: Vec<_> = course.starts.iter().copied().map(Character::new).collect();
        let spawn = |character: &Character| {
            let body = (
                Transform::from_translation(character.center)
                    .with_rotation(character.frame.rotation()),
                RigidBody::Dynamic,
                Collider::capsule(walker.radius, capsule_length()),
                // Like the others, they meet the ground but not each other.
                CollisionLayers::new(0b10, 0b01),
            );
            let gravity = TnuaGravity(character.frame.up() * -GRAVITY);
            app.world_mut()
                .spawn((
                    body,
                    TnuaController::<Moves>::default(),
                    TnuaConfig::<Moves>(config.clone()),
                    gravity,
                ))
                .id()
        };
        let entities: Vec<Entity> = characters.iter().map(spawn).collect();
        if let Sensor::Shape = sensor {
            let disc = || TnuaAvian3dSensorShape(Collider::cylinder(walker.radius - 0.01, 0.0));
            app.world_mut().insert_batch(entities.iter().map(|&entity| (entity, disc())));
        }
        app::start(&mut app);
        Self { app, down: course.down, sticks: Sticks::new(characters.len()), entities, characters }
    }
}

impl Troupe for Tnua {
    fn tick(&mut self) {
        let world = self.app.world_mut();
        let mut bodies = world.query::<(&Position, &mut TnuaController<Moves>, &mut TnuaGravity)>();
        for ((&entity, character), &stick) in
            self.entities.iter().zip(&mut self.characters).zip(self.sticks.next())
        {
            let (position, mut controller, mut gravity) =
                bodies.get_mut(world, entity).expect("it was spawned");
            character.center = position.0;
            character.is_grounded = controller.is_airborne().is_ok_and(|is_airborne| !is_airborne);
            controller.basis =
                TnuaBuiltinWalk { desired_motion: character.steer(self.down, stick), ..default() };
            gravity.0 = character.frame.up() * -GRAVITY;
        }
        self.app.update();
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.characters.iter().map(Character::sighting).collect()
    }
}
