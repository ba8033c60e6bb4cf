//! An engine's collider for large ground is made in a task.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_anyup::anyup::surface::{Shape, TriMesh};
use bevy_anyup::engine::{StopsBodies, TwinOf};
use bevy_anyup::prelude::*;

use crate::level::*;

const BALL: Form = Form::Sphere(0.5);

fn planet(radius: f32) -> Ground {
    Ground::shape(Shape::mesh(TriMesh::icosphere(radius, 4)))
}

fn twins(level: &mut Level) -> Vec<Entity> {
    level.world_mut().query_filtered::<Entity, With<TwinOf>>().iter(level.world()).collect()
}

/// Runs until the engine has other colliders than `old`, and calls `check` before each tick.
fn wait_for_twins(level: &mut Level, old: &[Entity], check: impl Fn(&Level)) {
    let begun = Instant::now();
    while twins(level) == old {
        assert!(begun.elapsed() < Duration::from_secs(120), "it is still waiting");
        check(level);
        std::thread::sleep(Duration::from_millis(1));
        level.run(1);
    }
}

#[test]
fn bodies_near_large_ground_wait_for_its_collider_and_then_go_on_as_they_were() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let ground =
            level.world_mut().spawn((planet(20.0), StopsBodies, GravityField::point())).id();
        level.run(1);
        let starts = [Vec3::X * 20.6, Vec3::NEG_Y * 21.5, Vec3::Z * 200.0];
        let [dropped, thrown, far] =
            starts.map(|it| level.add(BALL, Kind::Dynamic { mass: 3.0 }, at(it)));
        backend.throw(&mut level.entity(thrown), Vec3::Y * 8.0);
        level.run(1);
        wait_for_twins(&mut level, &[], |level| {
            level.assert_at(dropped, starts[0], 1e-5);
            level.assert_at(thrown, starts[1], 1e-5);
            assert!(level.position(far).z < 200.0, "{backend:?}: a far body does not wait");
        });
        level.run(4);
        level.assert_at(thrown, starts[1] + Vec3::Y * 8.0 * 4.0 / HZ as f32, 0.05);
        level.run(HZ / 2);
        let lie_at = |level: &Level, radius: f32| {
            for body in [dropped, thrown] {
                let height = level.position(body).length() - radius;
                assert!((height - 0.5).abs() < 0.1, "{backend:?}: {height}");
            }
        };
        lie_at(&level, 20.0);

        let old = twins(&mut level);
        level.entity(ground).insert(planet(20.05));
        wait_for_twins(&mut level, &old, |level| lie_at(level, 20.0));
        level.run(HZ / 2);
        lie_at(&level, 20.05);
        assert_eq!(twins(&mut level).len(), 1);
    }
}

#[test]
fn ground_that_stops_being_solid_while_its_collider_is_made_gets_none_and_holds_nobody() {
    let ways: [fn(EntityWorldMut); 3] = [
        |ground| ground.despawn(),
        |mut ground| _ = ground.remove::<StopsBodies>(),
        |mut ground| ground.get_mut::<Ground>().unwrap().layers = Layers::NONE,
    ];
    for backend in ENGINES {
        let mut level = Level::on(backend);
        for take_away in ways {
            let ground = level.world_mut().spawn((planet(20.0), StopsBodies)).id();
            level.run(1);
            take_away(level.entity(ground));
            level.run(1);
            let ball = level.add(BALL, Kind::Dynamic { mass: 3.0 }, at(Vec3::Y * 20.6));
            level.run(HZ / 2);
            level.assert_at(ball, Vec3::Y * (20.6 - 9.81 / 8.0), 0.06);
            assert_eq!(twins(&mut level), []);
            level.entity(ball).despawn();
        }
    }
}
