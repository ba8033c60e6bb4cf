//! Balls that fall, bounce, roll, ride and hug.

use std::f32::consts::TAU;

use anyup::Context;
use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::prop::{Prop, PropConfig};
use anyup::surface::{Bodies, Shape, Terrain, TriMesh};
use anyup::walker::WalkerInput;
use anyup::world::{Event, Handle, Object, Start};

use crate::{Yard, assert_near, random_vector, slab};

impl Yard {
    fn throw(&mut self, at: [f32; 3], velocity: [f32; 3], config: PropConfig) -> Handle {
        self.world.add_prop(self.start(at).with_velocity(self.vector(velocity)), config).unwrap()
    }

    fn is_at_rest(&self, prop: Handle) -> bool {
        self.world.actor(prop).unwrap().prop().unwrap().is_at_rest()
    }
}

#[test]
fn each_bounce_keeps_its_share_of_the_speed_until_it_rests() {
    for mut yard in Yard::each() {
        let ball = yard.throw([0.0, 5.25, 0.0], [0.0; 3], PropConfig::default());
        let events = yard.run(5.0);
        let all = events
            .iter()
            .filter_map(|it| if let Event::Prop { events, .. } = it { Some(events) } else { None });
        let speeds: Vec<f32> = all.clone().filter_map(|it| Some(it.hit?.speed)).collect();
        let first = (2.0f32 * 9.81 * 5.0).sqrt();
        for (bounce, right) in [first, first / 2.0, first / 4.0].into_iter().enumerate() {
            assert!((speeds[bounce] - right).abs() < 0.03, "{speeds:?}");
        }
        assert_eq!(all.filter(|it| it.came_to_rest).count(), 1);
        let rested = yard.place(ball);
        assert_near(rested, [0.0, 0.25, 0.0], 2e-3);
        yard.run(2.0);
        assert_eq!(yard.place(ball), rested);
    }
}

#[test]
fn a_slide_becomes_a_roll_at_five_sevenths_of_its_speed() {
    for mut yard in Yard::each() {
        let ball = yard.throw(
            [0.0, 0.251, 0.0],
            [7.0, 0.0, 0.0],
            PropConfig::default().with_rolling_resistance(0.0),
        );
        yard.run(1.0);
        assert_near(yard.velocity(ball), [5.0, 0.0, 0.0], 0.02);
        yard.world.set(ball, "rolling_resistance", 0.2).unwrap();
        let from = yard.place(ball);
        yard.run(4.0);
        assert!(yard.is_at_rest(ball));
        assert_near(yard.place(ball) - from, [25.0 / (2.0 * 0.2 * 9.81), 0.0, 0.0], 0.06);
    }
}

#[test]
fn it_rolls_down_a_slope_as_a_solid_ball_does() {
    for mut yard in Yard::each_empty() {
        let tilt = yard.frame.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_z(0.4)));
        yard.world.add_object(slab(100.0).with_pose(tilt)).unwrap();
        let config = PropConfig::default().with_rolling_resistance(0.0);
        let ball = yard.world.add_prop(tilt.point(Vec3::Y * 0.751), config).unwrap();
        yard.run(2.0);
        let place = tilt.local_point(yard.world.pose(ball).unwrap().position);
        assert_near(place, [-0.5 * 5.0 / 7.0 * 9.81 * 0.4f32.sin() * 4.0, 0.75, 0.0], 0.06);
    }
}

#[test]
fn it_rests_on_a_turntable_and_on_a_fast_lift() {
    for mut yard in Yard::each_empty() {
        let table = yard.add(slab(20.0), [0.0, -0.5, 0.0]);
        let ball = yard.throw([5.0, 0.3, 0.0], [0.0; 3], PropConfig::default());
        yard.run(1.0);
        let movement = Movement::default()
            .with_spin(yard.vector([0.0, 22.5, 0.0]))
            .with_shuttle(yard.vector([0.0, 120.0, 0.0]));
        yard.world.set_config(table, movement).unwrap();
        yard.run(4.0);
        assert!(yard.is_at_rest(ball));
        assert_near(yard.place(ball), [0.0, 120.25, -5.0], 0.01);
    }
}

#[test]
fn it_never_leaves_a_closed_room_at_any_speed() {
    let mut rng = fastrand::Rng::with_seed(3);
    for mut yard in Yard::each_empty() {
        let spin = Movement::default().with_spin(random_vector(&mut rng, 40.0));
        yard.add(
            Object::ground(Shape::mesh(TriMesh::icosphere(6.0, 1))).with_movement(spin),
            [0.0; 3],
        );
        for _ in 0..12 {
            let config =
                PropConfig::default().with_radius(0.02 + 0.5 * rng.f32()).with_bounce(rng.f32());
            let (velocity, hug) =
                (random_vector(&mut rng, 1.0) * 3000f32.powf(rng.f32()), rng.u8(..4) == 0);
            yard.throw(
                random_vector(&mut rng, 2.5).into(),
                velocity.into(),
                config.with_hug(hug.then_some(1.0)),
            );
        }
        for _ in 0..(4.0 / yard.dt) as u32 {
            yard.world.step(yard.dt);
            assert!(
                yard.world
                    .actors()
                    .iter()
                    .all(|it| yard.frame.local_point(it.position()).length() < 6.0)
            );
        }
    }
}

#[test]
fn a_thin_fast_bat_hits_it_and_does_not_pass() {
    for mut yard in Yard::each() {
        let swing = Movement::default().with_shuttle(yard.vector([400.0, 0.0, 0.0]));
        let bat = yard.add(
            Object::ground(Shape::cuboid(Vec3::new(0.02, 4.0, 4.0))).with_movement(swing),
            [-9.0, 1.0, 0.0],
        );
        let ball =
            yard.throw([0.0, 0.251, 0.0], [0.0; 3], PropConfig::default().with_friction(0.0));
        for _ in 0..(0.3 / yard.dt) as u32 {
            yard.world.step(yard.dt);
            assert!(yard.place(ball).x > yard.place(bat).x);
        }
        // The bat's 100 m/s, and half as much again.
        assert_near(yard.velocity(ball), [150.0, 0.0, 0.0], 1.0);
    }
}

#[test]
fn a_missile_hugs_a_loop_inside_and_out_at_a_steady_speed() {
    const SIDES: u32 = 48;
    let rim = |side: u32| (TAU * side as f32 / SIDES as f32).sin_cos();
    let positions: Vec<_> = (0..SIDES)
        .map(rim)
        .flat_map(|(x, y)| [-5.0, 5.0].map(|z| Vec3::new(20.0 * x, 20.0 * y, z)))
        .collect();
    let triangles: Vec<_> =
        (0..2 * SIDES).map(|first| [0, 1, 2].map(|step| (first + step) % (2 * SIDES))).collect();
    let ring = Shape::mesh(TriMesh::new(&positions, &triangles).unwrap());
    for (side, speed) in [(-1.0, 5.0), (-1.0, 200.0), (1.0, 200.0)] {
        for mut yard in Yard::each_empty() {
            yard.add(Object::ground(ring.clone()), [0.0; 3]);
            let start: Start =
                yard.start([0.0, 20.0 + side, 0.0]).with_velocity(yard.vector([speed, 0.0, 0.0]));
            let missile =
                yard.world.add_prop(start, PropConfig::default().with_hug(Some(1.5))).unwrap();
            yard.run(0.1);
            let mut turned = 0.0;
            for _ in 0..(2.0 / yard.dt).round() as u32 {
                let before = yard.place(missile);
                assert!(yard.run(yard.dt).is_empty());
                turned += before.angle_between(yard.place(missile));
                assert!((yard.place(missile).length() - (20.0 + 0.25 * side)).abs() < 0.06);
                assert!((yard.velocity(missile).length() / speed - 1.0).abs() < 0.01);
            }
            assert!((turned * (20.0 + 0.25 * side) / (2.0 * speed) - 1.0).abs() < 0.02, "{turned}");
        }
    }
}

#[test]
fn a_prop_that_is_given_no_rotation_still_falls() {
    let (nothing, gravity) = (Bodies::default(), Vec3::NEG_Y * 10.0);
    let mut prop = Prop::new(Pose::new(Vec3::X, Quat::NAN));
    prop.face(Quat::NAN);
    for _ in 0..100 {
        prop.step(&PropConfig::default(), &Context::new(&nothing, &gravity, 0.01));
    }
    assert_near(prop.position(), [1.0, -5.0, 0.0], 0.3);
}

/// One-way shelves with their tops at height zero: a box, a sheet and a closed mesh.
fn shelves() -> [Object; 3] {
    let corners = [[-2.0, 0.0, -2.0], [-2.0, 0.0, 2.0], [2.0, 0.0, 2.0], [2.0, 0.0, -2.0]];
    let points = [&corners[..], &[[0.0, -1.0, 0.0]]].concat().into_iter().map(Vec3::from);
    let points: Vec<Vec3> = points.collect();
    let faces = [[0, 1, 2], [0, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]];
    let mesh = |count: usize| Shape::mesh(TriMesh::new(&points, &faces[..count]).unwrap());
    [Shape::cuboid(Vec3::new(4.0, 1e-3, 4.0)), mesh(2), mesh(6)]
        .map(|shape| Object::ground(shape).with_terrain(Terrain::default().with_one_way(true)))
}

#[test]
fn it_flies_up_through_a_one_way_shelf_and_lands_on_it_only_if_it_cleared_it() {
    let config = PropConfig::default().with_bounce(0.0);
    for shelf in shelves() {
        for mut yard in Yard::each() {
            yard.add(shelf.clone(), [0.0, 3.0, 0.0]);
            // The lower one turns back with its centre just over the shelf.
            let [high, low] = [(1.0, 5.0f32), (-1.0, 3.1)].map(|(x, apex)| {
                let speed = (2.0 * 9.81 * (apex - 0.26)).sqrt();
                yard.throw([x, 0.26, 0.3], [0.0, speed, 0.0], config)
            });
            yard.run(3.0);
            assert_near(yard.place(high), [1.0, 3.25, 0.3], 5e-3);
            assert_near(yard.place(low), [-1.0, 0.25, 0.3], 5e-3);
        }
    }
}

#[test]
fn it_rolls_through_the_side_of_a_one_way_block() {
    for mut yard in Yard::each() {
        yard.add(slab(2.0).with_terrain(Terrain::default().with_one_way(true)), [3.0, 0.5, 0.0]);
        let config = PropConfig::default().with_rolling_resistance(0.0).with_friction(0.0);
        let ball = yard.throw([0.0, 0.251, 0.0], [3.0, 0.0, 0.0], config);
        yard.run(2.0);
        assert_near(yard.place(ball), [6.0, 0.25, 0.0], 0.01);
    }
}

#[test]
fn a_walker_pushes_it_into_a_one_way_block() {
    for mut yard in Yard::each() {
        let block = Object::ground(Shape::cuboid(Vec3::new(4.0, 3.0, 4.0)));
        yard.add(block.with_terrain(Terrain::default().with_one_way(true)), [0.0, 1.5, -4.0]);
        let config = PropConfig::default().with_radius(0.9).with_rolling_resistance(10.0);
        let ball = yard.throw([0.0, 0.901, -1.0], [0.0; 3], config.with_bounce(0.0));
        let fox = yard.walker([0.0, 0.0, 0.5]);
        yard.world.control(fox, WalkerInput::default().with_forward(1.0)).unwrap();
        yard.run(1.0);
        assert!(yard.place(fox).z < -2.0 && yard.place(ball).z < -2.0, "{}", yard.place(ball));
    }
}

fn belt(shape: Shape, speed: f32) -> Object {
    Object::ground(shape).with_terrain(Terrain::default().with_conveyor(Vec3::X * speed))
}

#[test]
fn a_conveyor_carries_it_and_throws_it_off_the_end() {
    for speed in [2.0, 4.0] {
        for mut yard in Yard::each_empty() {
            yard.add(belt(Shape::cuboid(Vec3::new(20.0, 1.0, 20.0)), speed), [0.0, -0.5, 0.0]);
            let ball =
                yard.throw([10.0 - 4.0 * speed, 0.251, 0.0], [0.0; 3], PropConfig::default());
            yard.run(2.0);
            let from = yard.place(ball);
            yard.run(1.0);
            assert_near(yard.place(ball) - from, [speed, 0.0, 0.0], 0.01);
            assert_near(yard.velocity(ball), [speed, 0.0, 0.0], 0.01);
            yard.run(4.0);
            let (place, velocity) = (yard.place(ball), yard.velocity(ball));
            assert!(place.x > 10.25 && place.y < -1.0, "{place}");
            // Near 1.6 m/s, which is the root of gravity times its radius, it rolls round the edge.
            assert!(speed < 3.0 || (velocity.x - speed).abs() < 0.1, "{velocity}");
        }
    }
}

#[test]
fn a_fast_conveyor_holds_a_coin_against_an_end_wall_of_its_own_mesh() {
    let profile = [[-9.0, 0.0], [3.0, 0.0], [3.0, 5.0]];
    let points = profile.map(|[x, y]| [Vec3::new(x, y, -9.0), Vec3::new(x, y, 9.0)]);
    let faces = [[0, 1, 3], [0, 3, 2], [2, 3, 5], [2, 5, 4]];
    let trough = Shape::mesh(TriMesh::new(points.as_flattened(), &faces).unwrap());
    for mut yard in Yard::each_empty() {
        yard.add(belt(trough.clone(), 8.0), [0.0; 3]);
        let config = PropConfig::default().with_radius(0.02).with_bounce(0.0);
        let coin = yard.throw([-8.0, 0.021, 1.0], [0.0; 3], config.with_rolling_resistance(1.0));
        yard.run(6.0);
        assert_near(yard.place(coin), [2.98, 0.02, 1.0], 0.02);
    }
}

#[test]
fn a_conveyor_slides_it_along_a_slanted_rail() {
    for mut yard in Yard::each_empty() {
        yard.add(belt(Shape::cuboid(Vec3::new(60.0, 1.0, 60.0)), 2.0), [0.0, -0.5, 0.0]);
        // The rail runs along x = z.
        let turned = yard.frame.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_y(-TAU / 8.0)));
        let rail = Object::ground(Shape::cuboid(Vec3::new(40.0, 2.0, 0.2)));
        yard.world.add_object(rail.with_pose(turned)).unwrap();
        let ball = yard.throw([-2.0, 0.251, 0.0], [0.0; 3], PropConfig::default().with_bounce(0.0));
        yard.run(8.0);
        let place = yard.place(ball);
        // Along the rail, the belt moves at 1.4 m/s.
        assert!(place.z > 2.0 && place.x < place.z, "{place}");
    }
}
