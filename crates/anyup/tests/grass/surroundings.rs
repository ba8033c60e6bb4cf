//! Grass among floors, rocks, walls, decks and banks, whichever way is up.

use anyup::frame::{Motion, Pose};
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::grass::{Bender, Blade, Cut, GrassConfig, Gust, Lawn, Seedbed};
use anyup::surface::{Bodies, Body, Shape, TriMesh};
use anyup::walker::{Walker, WalkerConfig};

use crate::stage::*;

/// A lawn on `ground`, among `things` at these places of its own frame.
fn garden(ground: &Shape, pose: Pose, config: GrassConfig, things: &[(Shape, Vec3)]) -> Lawn {
    let mut lawn = Lawn::sow(ground, pose, &config).unwrap();
    lawn.set_obstacles(&bodies(pose, things));
    lawn
}

fn bodies(pose: Pose, things: &[(Shape, Vec3)]) -> Vec<Body> {
    things.iter().map(|(shape, at)| Body::new(shape.clone(), pose.pose(Pose::at(*at)))).collect()
}

fn mesh(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Shape {
    let corners: Vec<Vec3> = triangles.into_iter().flatten().collect();
    let indices: Vec<_> =
        (0..corners.len() as u32 / 3).map(|at| [0, 1, 2].map(|it| 3 * at + it)).collect();
    Shape::mesh(TriMesh::new(&corners, &indices).unwrap())
}

fn triangles(shape: &Shape, at: Vec3) -> impl Iterator<Item = [Vec3; 3]> {
    shape.as_mesh().unwrap().triangles().map(move |corners| corners.map(|corner| corner + at))
}

fn standing(pose: Pose, feet: Vec3) -> Bender {
    Bender::upright(pose.point(feet), pose.vector(Vec3::Y), 1.8)
}

#[test]
fn no_blade_grows_inside_or_through_a_floor_a_road_or_a_rock() {
    let rock = Shape::mesh(TriMesh::icosphere(2.0, 3));
    let bottomless = mesh(triangles(&rock, Vec3::ZERO).filter(|it| it.iter().any(|at| at.y > 0.0)));
    let square: fn(Vec3) -> f32 = |root| root.abs().max_element();
    let cases = [
        (Shape::cuboid(Vec3::new(4.0, 0.2, 4.0)), 0.0, square),
        (Shape::cuboid(Vec3::new(4.0, 3.0, 4.0)), 1.5, square),
        (field(4.0), 0.01, square),
        (Shape::sphere(2.0), 0.0, Vec3::length),
        (rock, 0.0, Vec3::length),
        (bottomless, 0.0, Vec3::length),
    ];
    for (pose, (shape, rise, out)) in
        orientations(3).flat_map(|it| cases.clone().map(|case| (it, case)))
    {
        let lawn = garden(&field(10.0), pose, GrassConfig::default(), &[(shape, Vec3::Y * rise)]);
        let out = |blade: &Blade| out(pose.local_point(blade.root));
        assert!(lawn.blades().all(|blade| out(&blade) > 1.97));
        let bare = garden(&field(10.0), pose, GrassConfig::default(), &[]);
        assert!(
            lawn.blades().filter(|it| out(it) > 2.01).eq(bare.blades().filter(|it| out(it) > 2.01))
        );
        assert_eq!(lawn.len(), lawn.blades().count());
    }
}

#[test]
fn grass_is_shorter_under_a_low_deck_and_whole_under_a_roof_or_a_sky() {
    for pose in orientations(3) {
        let sky = (Shape::mesh(TriMesh::icosphere(30.0, 2)), Vec3::ZERO);
        let soil = (Shape::cuboid(Vec3::new(20.0, 1.0, 20.0)), Vec3::NEG_Y * 0.5);
        let things = [(field(2.0), Vec3::Y * 0.3), (field(8.0), Vec3::Y * 3.0), sky, soil];
        let lawn = garden(&field(10.0), pose, GrassConfig::default(), &things);
        assert_eq!(lawn.len(), 4000);
        for blade in lawn.blades() {
            match pose.local_point(blade.root).abs().max_element() {
                ..0.99 => assert!((0.2..0.3).contains(&blade.height)),
                1.01.. => assert!((blade.height - 0.5).abs() < 1e-4),
                _ => {}
            }
        }
    }
}

#[test]
fn a_wall_shields_the_grass_behind_it_from_cuts_benders_and_blasts() {
    let (wall, at) = (Shape::cuboid(Vec3::new(0.1, 3.0, 10.0)), Vec3::new(0.5, 1.5, 0.0));
    let (things, config) = ([(wall.clone(), at)], GrassConfig::default());
    let one_mesh = mesh(triangles(&field(10.0), Vec3::ZERO).chain(triangles(&wall, at)));
    for pose in orientations(3) {
        let level = Seedbed::new(&one_mesh, pose);
        let level = level.with_gravity(&pose.vector(Vec3::NEG_Y)).sow(&config.with_max_slope(30.0));
        for mut lawn in [garden(&field(10.0), pose, config, &things), level.unwrap()] {
            let up = pose.vector(Vec3::Y);
            lawn.blow(Gust::blast(pose.position, 4.0));
            tick(&mut lawn, &[standing(pose, Vec3::ZERO).with_landing(6.0)]);
            lawn.cut(Cut::arc(pose.position, up, pose.vector(Vec3::Z), 2.0, 360.0));
            lawn.cut(Cut::sphere(pose.position, 2.5));
            wait(&mut lawn, 0.2);
            for blade in lawn.blades() {
                let root = pose.local_point(blade.root);
                let is_whole = blade.height == blade.full_height;
                assert!(root.x < 0.55 || (is_whole && tilt(blade) == 0.0), "{root}");
                assert!(root.x > 0.44 || root.length() > 2.49 || !is_whole, "{root}");
            }
            assert!(largest_tilt(&lawn) > 30.0);
        }
    }
}

#[test]
fn a_trunk_casts_a_shadow_of_standing_grass() {
    let trunk = Shape::capsule(Capsule::new(Vec3::NEG_Y, Vec3::Y * 3.0, 0.5));
    for pose in orientations(2) {
        let mut lawn =
            garden(&field(10.0), pose, GrassConfig::default(), &[(trunk.clone(), Vec3::X)]);
        lawn.cut(Cut::sphere(pose.position, 4.0));
        for blade in blades_near(&lawn, pose.position, 3.9) {
            let root = pose.local_point(blade.root);
            match degrees(root, Vec3::X) {
                ..29.5 if root.length() > 1.0 => assert_eq!(blade.height, blade.full_height),
                30.5.. => assert!(blade.height < 0.1),
                _ => {}
            }
        }
    }
}

#[test]
fn building_or_razing_a_wall_changes_no_cut() {
    let wall = [(Shape::cuboid(Vec3::new(0.1, 3.0, 10.0)), Vec3::new(0.5, 1.5, 0.0))];
    for (before, after, height) in [(&wall[..], &[][..], 0.5), (&[], &wall, 0.075)] {
        let mut lawn = garden(&field(10.0), Pose::IDENTITY, GrassConfig::default(), before);
        lawn.cut(Cut::sphere(Vec3::ZERO, 3.0));
        lawn.set_obstacles(&bodies(Pose::IDENTITY, after));
        assert!((lawn.height_at(Vec3::X * 1.5, 0.5) - height).abs() < 1e-4);
    }
}

#[test]
fn a_deck_shields_the_grass_under_it_from_a_landing_and_a_sword() {
    let config = GrassConfig::default().with_height(0.2);
    let decks = [(Shape::cuboid(Vec3::new(12.0, 0.04, 12.0)), 0.28), (field(12.0), 0.3)];
    for (pose, (deck, rise)) in orientations(3).flat_map(|it| decks.clone().map(|deck| (it, deck)))
    {
        let mut lawn = garden(&field(12.0), pose, config, &[(deck, Vec3::Y * rise)]);
        tick(&mut lawn, &[standing(pose, Vec3::Y * 0.3).with_landing(6.0)]);
        for _ in 0..5 {
            wait(&mut lawn, 0.1);
            assert_eq!(lawn.bent_blades().count(), 0);
        }
        assert_eq!(lawn.cut(Cut::sphere(pose.point(Vec3::Y * 0.3), 2.0)).blades, 0);
    }
}

#[test]
fn the_ground_does_not_shield_its_own_grass() {
    let shape = Shape::mesh(TriMesh::icosphere(RADIUS, 3));
    for (center, radius) in [(POLE, 6.0), (POLE * 0.9, 6.0), (POLE * 1.01, 6.0), (Vec3::ZERO, 11.0)]
    {
        let mut lawn =
            Lawn::sow(&shape, Pose::IDENTITY, &GrassConfig::default().with_density(5.0)).unwrap();
        lawn.cut(Cut::sphere(center, radius));
        assert!(blades_near(&lawn, center, radius).iter().all(|it| it.height < 0.1), "{center}");
    }
}

#[test]
fn a_planets_own_spike_or_second_skin_shields_its_grass() {
    let ball = |radius| Shape::mesh(TriMesh::icosphere(radius, 3));
    let (inner, outer) = (ball(RADIUS), ball(RADIUS + 0.7));
    let skins = mesh(triangles(&inner, Vec3::ZERO).chain(triangles(&outer, Vec3::ZERO)));
    let mut lawn = Lawn::sow(&skins, Pose::IDENTITY, &GrassConfig::default()).unwrap();
    assert!(lawn.cut(Cut::sphere(POLE * 1.1, 2.0)).blades > 100);
    assert!(lawn.height_at(POLE, 0.3) > 0.499);

    let foot = triangles(&inner, Vec3::ZERO).next().unwrap()[0];
    let raised = |corner: Vec3| if corner == foot { corner * 1.5 } else { corner };
    let spiked = mesh(triangles(&inner, Vec3::ZERO).map(|corners| corners.map(raised)));
    let mut lawn = Lawn::sow(&spiked, Pose::IDENTITY, &GrassConfig::default()).unwrap();
    let side = foot.normalize().any_orthonormal_vector() * 2.0;
    let [near, far] = [side, -side].map(|side| (foot + side).normalize() * RADIUS);
    lawn.cut(Cut::sphere(near * 1.03, 6.0));
    assert!(lawn.height_at(near, 0.3) < 0.1 && lawn.height_at(far, 0.3) > 0.499);
}

#[test]
fn on_a_slope_the_grass_parts_downhill_as_well_as_uphill() {
    let cases = [(35.0, 0.3, 0.0), (35.0, 0.3, 1.0), (50.0, 0.15, 0.0), (15.0, 0.1, 0.5)];
    for (world, (slope, height, upright)) in
        orientations(3).flat_map(|it| cases.map(|case| (it, case)))
    {
        let pose = world.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_x(f32::to_radians(slope))));
        let config =
            GrassConfig::default().with_density(200.0).with_height(height).with_upright(upright);
        let (hill, gravity) = (field(6.0), world.vector(Vec3::NEG_Y));
        let mut lawn = Seedbed::new(&hill, pose).with_gravity(&gravity).sow(&config).unwrap();
        tick(&mut lawn, &[standing(world, Vec3::Y * 0.2 * height)]);
        let mean_lean = |side: f32| {
            let is_here = |root: Vec3| {
                (0.3..0.6).contains(&root.with_y(0.0).length()) && root.z * side > root.x.abs()
            };
            let blades = lawn.blades().filter(|blade| is_here(world.local_point(blade.root)));
            let tilts: Vec<f32> = blades.map(tilt).collect();
            tilts.iter().sum::<f32>() / tilts.len() as f32
        };
        let (downhill, uphill) = (mean_lean(1.0), mean_lean(-1.0));
        assert!(uphill > 15.0 && downhill > 0.8 * uphill, "{downhill} and {uphill} at {slope}°");
    }
}

#[test]
fn no_tip_is_pressed_into_a_bank_a_wall_or_the_ground() {
    let config = GrassConfig::meadow().with_density(200.0);
    let wall = [(Shape::cuboid(Vec3::new(9.0, 9.0, 1.0)), Vec3::Z)];
    for (pose, steepness) in orientations(3).flat_map(|it| [0.0, 1.0, 2.0].map(|rise| (it, rise))) {
        let corner = |x: f32, z| Vec3::new(x, steepness * x.abs(), z);
        let side = |x| {
            let [a, b, c, d] =
                [corner(x, 2.0), corner(x + 2.0, 2.0), corner(x + 2.0, -2.0), corner(x, -2.0)];
            [[a, b, c], [a, c, d]]
        };
        let mut lawn = garden(&mesh([side(-2.0), side(0.0)].concat()), pose, config, &wall);
        tick(&mut lawn, &[standing(pose, corner(-0.6, 0.0))]);
        assert!(lawn.blades().filter(|&blade| tilt(blade) > 30.0).count() > 60);
        for _ in 0..3 {
            for tip in lawn.blades().map(|blade| pose.local_point(blade.tip())) {
                let is_past_the_rim = tip.x.abs() > 2.0 || tip.z.abs() > 2.0;
                assert!(is_past_the_rim || tip.y > steepness * tip.x.abs() - 0.003, "{tip}");
                assert!(tip.z < 0.503 || tip.z > 1.497, "{tip}");
            }
            wait(&mut lawn, 0.12);
        }
    }
}

#[test]
fn no_blade_at_the_bottom_of_a_ditch_grows_through_its_other_side() {
    let config = GrassConfig::meadow().with_density(4000.0);
    for (pose, steepness) in orientations(2).zip([1.0, 2.0, 4.0]) {
        let corner = |x: f32, z| Vec3::new(x, steepness * x.abs(), z);
        let side = |x| {
            let [a, b, c, d] =
                [corner(x, 1.0), corner(x + 0.1, 1.0), corner(x + 0.1, -1.0), corner(x, -1.0)];
            [[a, b, c], [a, c, d]]
        };
        let lawn = garden(&mesh([side(-0.1), side(0.0)].concat()), pose, config, &[]);
        for blade in lawn.blades() {
            let point = pose.local_point(blade.root + blade.up * blade.height.min(0.03));
            let is_past_the_rim = point.x.abs() > 0.1 || point.z.abs() > 0.98;
            assert!(is_past_the_rim || point.y > steepness * point.x.abs() - 0.001, "{point}");
        }
    }
}

#[test]
fn upright_turns_blades_from_the_normal_to_stand_against_gravity() {
    for (world, upright) in orientations(3).flat_map(|it| [0.0, 0.4, 1.0].map(|share| (it, share)))
    {
        let (sky, config) = (world.vector(Vec3::Y), GrassConfig::default().with_upright(upright));
        let pose = world.pose(Pose::new(Vec3::ZERO, Quat::from_rotation_x(35_f32.to_radians())));
        let lawn = Seedbed::new(&field(3.0), pose).with_gravity(&-sky).sow(&config).unwrap();
        assert!(
            lawn.blades().all(|it| (degrees(it.up, sky) - 35.0 * (1.0 - upright)).abs() < 0.02)
        );

        let meadow = GrassConfig::meadow().with_upright(upright);
        let ball =
            Seedbed::new(&Shape::sphere(1.0), world).with_gravity(&-sky).sow(&meadow).unwrap();
        assert!(ball.blades().all(|blade| degrees(blade.up, blade.root - world.position) < 90.0));
    }
}

#[test]
fn no_blade_stands_inside_a_large_walker() {
    let mut bodies = Bodies::default();
    bodies.add(Body::new(field(30.0), Pose::IDENTITY));
    let context = anyup::Context::new(&bodies, &Vec3::NEG_Y, DT);
    let giant = WalkerConfig::default().with_size(2.0, 6.0);
    assert_eq!(anyup::config::Config::validate(&giant), Ok(()));
    for (config, reach) in [(giant, 5.0), (giant.with_grass_reach(1.0), 1.0)] {
        let walker = Walker::new(Vec3::ZERO, Vec3::X, &config, &context);
        let mut lawn = garden(&field(30.0), Pose::IDENTITY, GrassConfig::default(), &[]);
        lawn.step(Motion::still(Pose::IDENTITY), &[walker.bender(&config, &walker, DT)], DT);
        let inside = blades_near(&lawn, Vec3::ZERO, 0.4 * reach);
        assert!(inside.into_iter().all(|it| it.root.length() < 0.1 || tilt(it) > 25.0));
        assert!(lawn.bent_blades().all(|blade| blade.root.length() < reach));
    }
}
