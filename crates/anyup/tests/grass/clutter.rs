//! Grass among many things at once, against a look at each line of sight.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::grass::{Bender, Blade, Cut, GrassConfig, Gust, Lawn, Sprout};
use anyup::surface::{Body, Shape, TriMesh};

use crate::stage::*;

/// A box in the lawn's frame.
struct Post {
    pose: Pose,
    size: Vec3,
}

impl Post {
    fn any(rng: &mut fastrand::Rng, scale: f32) -> Self {
        let mut turn = || Quat::from_rotation_y(rng.f32() * 6.3);
        let (round, spin) = (turn(), turn());
        let size = Vec3::new(0.05 + 0.4 * rng.f32(), 0.2 + 2.0 * rng.f32(), 0.05);
        let at = round * Vec3::X * (0.6 + 3.0 * rng.f32());
        Self { pose: Pose::new(at * scale, spin), size: size * scale }
    }

    /// Whether the line passes through it, if it is larger by `margin` on each side.
    fn blocks(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let [from, to] = [from, to].map(|point| self.pose.local_point(point));
        let half = 0.5 * self.size + margin;
        let [a, b] = [-half, half].map(|side| (side - from) / (to - from));
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
    }
}

/// A level square of 2 × `cells`² triangles.
fn grid(size: f32, cells: u32) -> Shape {
    let places = |count| (0..count).flat_map(move |x| (0..count).map(move |z| (x, z)));
    let corner = |(x, z)| (Vec3::new(x as f32, 0.0, z as f32) / cells as f32 - 0.5).with_y(0.0);
    let corners: Vec<Vec3> = places(cells + 1).map(|it| corner(it) * size).collect();
    let quad = |(x, z): (u32, u32)| {
        let (near, far) = (x * (cells + 1) + z, (x + 1) * (cells + 1) + z);
        [[near, near + 1, far + 1], [near, far + 1, far]]
    };
    Shape::mesh(TriMesh::new(&corners, &Vec::from_iter(places(cells).flat_map(quad))).unwrap())
}

#[test]
fn a_cut_a_bender_and_a_gust_touch_just_the_blades_that_they_can_see() {
    let mut rng = fastrand::Rng::with_seed(2);
    let cases = [(1.0, 1, 3), (1.0, 40, 30), (0.3, 9, 30), (20.0, 9, 30)];
    for (pose, (scale, cells, posts)) in orientations(3).zip(cases) {
        let config = GrassConfig::default().with_height_spread(0.5);
        let config = config.with_density(40.0 / (scale * scale)).with_height(0.5 * scale);
        let mut garden = Lawn::sow(&grid(8.0 * scale, cells), pose, &config).unwrap();
        let posts: Vec<Post> = (0..posts).map(|_| Post::any(&mut rng, scale)).collect();
        let body = |it: &Post| Body::new(Shape::cuboid(it.size), pose.pose(it.pose));
        garden.set_obstacles(&Vec::from_iter(posts.iter().map(body)));

        let (eye, reach) = (Vec3::Y * 0.4 * scale, 5.0 * scale);
        let giant = Bender::upright(pose.position, pose.vector(Vec3::Y), 2.0 * eye.y);
        let [mut cut, mut pressed, mut blown] = [(); 3].map(|()| garden.clone());
        cut.cut(Cut::sphere(pose.point(eye), reach));
        tick(&mut pressed, &[giant.with_reach(reach)]);
        blown.blow(Gust::along(pose.point(eye), pose.vector(Vec3::X), reach, 1.0));
        blown.step(Motion::still(pose), &[], 0.5);

        for lawn in [cut, pressed, blown] {
            let mut hidden = 0;
            for blade in blades_near(&lawn, pose.position, 0.8 * reach) {
                let middle = pose.local_point(blade.root + blade.up * 0.5 * blade.full_height);
                let is_hidden = |margin| posts.iter().any(|it| it.blocks(eye, middle, margin));
                let is_touched = blade.height < blade.full_height || blade.direction != blade.up;
                assert!(is_touched || is_hidden(0.003 * scale + 0.003), "{middle} is in sight");
                assert!(!is_touched || !is_hidden(-0.003 * scale - 0.003), "{middle} is hidden");
                hidden += usize::from(!is_touched);
            }
            assert!(hidden > 10);
        }
    }
}

#[test]
fn a_bush_that_is_sunk_in_a_floor_bends_and_one_by_a_wall_is_not_pressed_into_it() {
    for pose in orientations(3) {
        let things =
            [(Vec3::new(9.0, 1.0, 9.0), Vec3::NEG_Y * 0.5), (Vec3::splat(2.0), Vec3::X * 1.5)];
        let things =
            things.map(|(size, at)| Body::new(Shape::cuboid(size), pose.pose(Pose::at(at))));
        let bushes =
            [Vec3::new(-0.3, -0.05, 0.0), Vec3::X * 0.3].map(|it| Sprout::new(it, Vec3::Y, 1.0));
        let mut lawn = Lawn::plant(&bushes, pose, &GrassConfig::default()).unwrap();
        lawn.set_obstacles(&things);
        tick(&mut lawn, &[Bender::upright(pose.position, pose.vector(Vec3::Y), 1.8)]);
        let tip = |bush: Sprout| {
            let blade: Blade = lawn.nearest(pose.point(bush.root), 0.1).unwrap();
            pose.local_point(blade.tip()).x
        };
        assert!(tip(bushes[0]) < -0.8 && (0.49..0.501).contains(&tip(bushes[1])));
    }
}
