//! The game of `hosts/c/tests/axes.c` in Rust. It prints where each thing ends and which way it
//! faces, as right, up and forward, for the tests of the other hosts to compare with.

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::grass::GrassConfig;
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::{Action, Object, Start, World};

fn point(right: f32, up: f32, forward: f32) -> Vec3 {
    Vec3::new(right, up, -forward)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::default();
    let corners = [point(-60.0, 0.0, -60.0), point(60.0, 0.0, -60.0), point(0.0, 0.0, 90.0)];
    let sheet = Shape::mesh(TriMesh::new(&corners, &[[0, 1, 2]])?);
    world.add_object(Object::ground(sheet).with_grass(GrassConfig::default().with_density(4.0)))?;
    let moves = Movement::default().with_spin(Vec3::Y * -30.0).with_shuttle(point(0.0, 2.0, 4.0));
    let slab = Object::ground(Shape::cuboid(Vec3::new(8.0, 1.0, 4.0))).at(point(-20.0, 1.0, 0.0));
    let table = world.add_object(slab.with_movement(moves))?;
    let rider = world.add_walker(point(-17.0, 1.5, 0.0), WalkerConfig::default())?;

    let turned_right = |position| Start::from(Pose::new(position, Quat::from_rotation_y(-0.5)));
    let fox =
        world.add_walker(turned_right(Vec3::ZERO), WalkerConfig::platformer().with_speed(4.0))?;
    let stride = WalkerInput::default().with_right(0.5).with_toward(point(0.0, 0.0, 0.5));
    world.control(fox, stride.with_jump(true))?;

    let start = turned_right(point(10.0, 1.0, -30.0)).with_speed(5.0);
    let ship = world.add_racer(start, RacerConfig::default().with_top_speed(12.0))?;
    world.control(ship, RacerInput::default().with_throttle(1.0).with_steer(0.3))?;

    let rock = world.add_prop(point(5.0, 3.0, 20.0), Default::default())?;
    world.act(rock, Action::Launch(point(1.0, 8.0, 2.0)))?;
    let camera = world.add_follow_camera(fox, Default::default())?;
    world.look(camera, 40.0, -10.0)?;
    (0..90).for_each(|_| world.step(1.0 / 60.0));

    for thing in [table, rider, fox, ship, rock, camera] {
        let pose = world.drawn_pose(thing, 1.0)?;
        for Vec3 { x, y, z } in [pose.position, pose.vector(Vec3::NEG_Z)] {
            println!("{x} {y} {}", -z);
        }
    }
    Ok(())
}
