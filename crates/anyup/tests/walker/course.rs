//! Turn and move the whole world, and the same walk happens, turned.

use anyup::frame::Pose;
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

/// Seams, stairs, a ramp down, a ramp up, a ledge and a wall, along -Z.
fn obstacle_course(pose: Pose) -> Play {
    let mut stage = Stage::new(pose).with_gravity();
    for z in (-40..2).map(|z| z as f32) {
        stage.block([-20.0, -1.0, z], [20.0, 0.0, z + 1.0]);
    }
    for stair in (0..5).map(|stair| stair as f32) {
        stage.block([-20.0, 0.0, -10.0], [20.0, 0.25 * (stair + 1.0), -6.0 - 0.5 * stair]);
    }
    stage.quad([
        [-20.0, 1.25, -10.0],
        [20.0, 1.25, -10.0],
        [20.0, 0.0, -13.0],
        [-20.0, 0.0, -13.0],
    ]);
    let top = stage.ramp(-15.0, 35.0, 2.0);
    stage.block([-20.0, 0.0, -21.0], [20.0, 2.0, top]);
    stage.block([-20.0, 0.0, -33.0], [20.0, 0.6, -32.0]);
    stage.play([0.0, 0.0, 0.33], usual())
}

/// The heights at which it stayed for a while, in centimetres.
fn levels(moments: &[Moment]) -> Vec<i32> {
    let centimetres: Vec<i32> =
        moments.iter().map(|now| (now.feet.y * 100.0).round() as i32).collect();
    centimetres.chunk_by(i32::eq).filter(|stay| stay.len() > 8).map(|stay| stay[0]).collect()
}

#[test]
fn makes_the_same_steps_and_stops_on_a_turned_obstacle_course() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let input = forward().with_right(0.6 * rng.f32() - 0.3);
        let plain = obstacle_course(Pose::IDENTITY).hold(input, 7.0);
        let turned = obstacle_course(random_pose(&mut rng, 100.0)).hold(input, 7.0);
        assert_eq!(levels(&turned), [0, 125, 0, 200, 0]);
        assert_near!(turned.last().unwrap().feet.z, -31.6, 2e-3);
        for run in [&plain, &turned] {
            let count =
                |happened: fn(&Moment) -> bool| run.iter().filter(|now| happened(now)).count();
            assert_eq!(count(|now| now.events.left_ground), 1);
            assert_eq!(count(|now| now.events.landed.is_some()), 1);
            assert_eq!(count(|now| now.events.hit_wall.is_some()), 1);
        }
        let apart = plain.iter().zip(&turned).map(|(a, b)| a.feet.distance(b.feet));
        assert_near!(apart.fold(0.0, f32::max), 0.0, 0.2);
    }
}

#[test]
fn ends_within_a_centimetre_on_turned_smooth_ground() {
    let mut rng = fastrand::Rng::with_seed(8);
    let shapes = [Shape::sphere(20.0), Shape::mesh(TriMesh::icosphere(20.0, 4)), bumpy_planet(5)];
    for shape in shapes.iter().cycle().take(30) {
        let script: Vec<_> = (0..10)
            .map(|_| {
                idle().with_forward(rng.f32()).with_right(rng.f32() - 0.5).with_jump(rng.bool())
            })
            .collect();
        let [plain, turned] = [Pose::IDENTITY, random_pose(&mut rng, 100.0)].map(|pose| {
            let mut stage = Stage::new(pose);
            stage.add(shape.clone(), Pose::IDENTITY);
            stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default());
            let mut play = stage.play([0.3, 21.0, 0.2], usual());
            script.iter().map(|&input| play.after(input, 1.2)).last().unwrap()
        });
        assert_near!(turned.feet, plain.feet, 0.01);
        assert_near!(turned.facing, plain.facing, 1e-3);
    }
}
