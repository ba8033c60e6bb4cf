//! Avian's move-and-slide, with one cast to find the ground and snap to it. It has no steps.
//!
//! Only the queries are timed: Avian's own schedule is not run.

use std::time::Duration;

use anyup::walker::WalkerConfig;
use avian3d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;

use super::app;
use crate::walkers::character::{Character, capsule_length};
use crate::walkers::course::{Course, DT, Down, Sticks};
use crate::walkers::{Sighting, Troupe};

pub(super) struct Avian {
    app: App,
    queries: SystemState<MoveAndSlide<'static, 'static>>,
    down: Down,
    sticks: Sticks,
    characters: Vec<Character>,
}

impl Avian {
    pub(super) fn new(course: &Course) -> Self {
        let mut app = app::with_avian(course);
        app::start(&mut app);
        let queries = SystemState::new(app.world_mut());
        let characters: Vec<_> = course.starts.iter().copied().map(Character::new).collect();
        Self { app, queries, down: course.down, sticks: Sticks::new(characters.len()), characters }
    }
}

impl Troupe for Avian {
    fn tick(&mut self) {
        let walker = WalkerConfig::default();
        let capsule = Collider::capsule(walker.radius, capsule_length());
        let (config, filter) = (MoveAndSlideConfig::default(), SpatialQueryFilter::default());
        let least_level = walker.max_slope.to_radians().cos();
        let queries =
            self.queries.get_mut(self.app.world_mut()).expect("Avian's resources are there");
        for (character, &stick) in self.characters.iter_mut().zip(self.sticks.next()) {
            let velocity = character.velocity(self.down, stick);
            let (up, rotation, dt) =
                (character.frame.up(), character.frame.rotation(), Duration::from_secs_f32(DT));
            let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
            let moved = queries.move_and_slide(
                &capsule,
                character.center,
                rotation,
                velocity,
                dt,
                &config,
                &filter,
                accept,
            );
            let snap = -up * walker.snap_distance;
            let ground = queries.cast_move(
                &capsule,
                moved.position,
                rotation,
                snap,
                config.skin_width,
                &filter,
            );
            let ground = ground.filter(|hit| hit.normal1.dot(up) >= least_level);
            character.is_grounded = ground.is_some();
            character.center = moved.position - up * ground.map_or(0.0, |hit| hit.distance);
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.characters.iter().map(Character::sighting).collect()
    }
}
