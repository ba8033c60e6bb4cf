//! The arrays that a renderer draws from.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::grass::{BladeBend, BladeInstance, Cut, Eye, GrassConfig, GroundColors, Lawn, LawnView};
use anyup::surface::{Body, Shape};

use crate::stage::*;

/// A renderer that copies only the tiles that it is told of.
#[derive(Default)]
struct Renderer {
    view: LawnView,
    instances: Vec<BladeInstance>,
    bends: Vec<BladeBend>,
}

impl Renderer {
    fn frame(&mut self, lawn: &Lawn, eye: Vec3) {
        self.view.update(lawn, &[Eye::perspective(eye)], 0.0);
        self.instances.resize(self.view.instances().len(), Default::default());
        self.bends.resize(self.view.bends().len(), Default::default());
        for places in self.view.replaced().iter().copied().map(LawnView::places) {
            self.instances[places.clone()].copy_from_slice(&self.view.instances()[places]);
        }
        for places in self.view.bent().iter().copied().map(LawnView::places) {
            self.bends[places.clone()].copy_from_slice(&self.view.bends()[places]);
        }
    }

    fn settle(&mut self, lawn: &Lawn, eye: Vec3) {
        self.frame(lawn, eye);
        while !self.view.is_complete() {
            self.frame(lawn, eye);
        }
    }

    /// The root and the tip of each blade that a shader would draw for `eye`.
    fn drawn(&self, eye: Vec3) -> Vec<[Vec3; 2]> {
        let blade = |([root, up, _], bend): (&BladeInstance, &BladeBend)| {
            let ([height, rank], [root, up, tilt]) =
                ([root[3], up[3]], [root, up, bend].map(|row| Vec3::from_slice(row)));
            let share = LawnView::share_drawn(root.distance(eye), self.view.detail_distance());
            let direction = up * (1.0 - tilt.length_squared()).sqrt() + tilt;
            (height > 0.0 && rank < share).then(|| [root, root + direction * height * bend[3]])
        };
        self.instances.iter().zip(&self.bends).filter_map(blade).collect()
    }
}

fn sorted(mut blades: Vec<[Vec3; 2]>) -> Vec<[Vec3; 2]> {
    blades.sort_by_key(|[root, _]| root.to_array().map(f32::to_bits));
    blades
}

#[test]
fn a_renderer_that_copies_what_changed_draws_what_the_lawn_has() {
    let mut lawn = planet(GrassConfig::meadow().with_density(12.0).with_regrow_seconds(2.0));
    let (mut renderer, uncut) = (Renderer::default(), lawn.cuts());
    renderer.view.set_detail_distance(30.0);
    let rock = Body::new(Shape::sphere(1.0), Pose::at(ground(2.0, 2.0)));
    let changes: [&dyn Fn(&mut Lawn); 8] = [
        &|lawn| tick(lawn, &[someone(POLE)]),
        &|lawn| _ = lawn.cut(Cut::sphere(ground(1.0, 0.0), 1.0)),
        &|lawn| wait(lawn, 0.5),
        &|lawn| lawn.set_obstacles([&rock]),
        &|lawn| lawn.restore(&uncut).unwrap(),
        &|lawn| _ = lawn.cut(Cut::sphere(ground(1.0, 0.0), 2.0)),
        &|lawn| wait(lawn, 4.0),
        &|lawn| *lawn = planet(GrassConfig::default().with_density(3.0)),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        change(&mut lawn);
        renderer.settle(&lawn, POLE);
        let drawn = sorted(renderer.drawn(POLE));
        let real = sorted(lawn.blades().map(|blade| [blade.root, blade.tip()]).collect());
        assert_eq!(drawn.len(), real.len());
        for (drawn, real) in drawn.into_iter().zip(real) {
            assert!(drawn[0] == real[0] && drawn[1].distance(real[1]) < 3e-3, "in {number}");
        }
    }
}

#[test]
fn only_the_tiles_near_a_change_are_listed() {
    let (mut lawn, mut renderer) = (planet(GrassConfig::default()), Renderer::default());
    renderer.settle(&lawn, POLE);
    let mut listed = |lawn: &Lawn| {
        renderer.frame(lawn, POLE + Vec3::X * 0.1);
        (renderer.view.replaced().len(), renderer.view.bent().len())
    };
    assert_eq!(listed(&lawn), (0, 0));
    tick(&mut lawn, &[someone(ground(2.0, 1.0))]);
    assert!(matches!(listed(&lawn), (0, 1..=4)));
    assert_eq!(listed(&lawn), (0, 0));
    wait(&mut lawn, 4.0);
    assert!(matches!(listed(&lawn), (0, 1..=4)));
    wait(&mut lawn, 1.0);
    assert_eq!(listed(&lawn), (0, 0));
}

#[test]
fn a_cut_and_its_undoing_list_just_the_tiles_that_differ() {
    let (mut lawn, mut renderer) = (planet(GrassConfig::default()), Renderer::default());
    renderer.settle(&lawn, POLE);
    let uncut = lawn.cuts();
    let changes: [&dyn Fn(&mut Lawn); 2] =
        [&|lawn| _ = lawn.cut(Cut::sphere(ground(2.0, 1.0), 1.5)), &|lawn| {
            lawn.restore(&uncut).unwrap()
        }];
    for change in changes {
        let before = renderer.view.bends().to_vec();
        change(&mut lawn);
        renderer.frame(&lawn, POLE);
        let view = &renderer.view;
        let differs =
            |&tile: &usize| before[LawnView::places(tile)] != view.bends()[LawnView::places(tile)];
        let differing: Vec<usize> = (0..view.tiles().len()).filter(differs).collect();
        assert!(!differing.is_empty() && view.bent() == differing && view.replaced().is_empty());
    }
}

#[test]
fn the_blades_of_low_rank_are_an_even_sample() {
    let (mut rng, mut renderer) = (fastrand::Rng::with_seed(8), Renderer::default());
    renderer.settle(&planet(GrassConfig::default()), Vec3::ZERO);
    let kept = renderer.instances.iter().filter(|[root, up, _]| root[3] > 0.0 && up[3] < 0.25);
    let kept: Vec<Vec3> = kept.map(|[root, ..]| Vec3::from_slice(root)).collect();
    // At 10 to the m², chance leaves a gap of 0.55 m at one place in 13,000; stripes leave many.
    for _ in 0..300 {
        let point = any_direction(&mut rng) * RADIUS;
        assert!(kept.iter().any(|root| root.distance(point) < 0.55));
    }
}

#[test]
fn a_recovering_trail_changes_no_chunk_and_replaces_no_tile() {
    let (mut lawn, mut renderer) = (planet(GrassConfig::default()), Renderer::default());
    tick(&mut lawn, &[someone(POLE)]);
    renderer.settle(&lawn, POLE);
    let has_trail = |tile: &usize| {
        renderer.bends[LawnView::places(*tile)].iter().any(|bend| bend[..3] != [0.0; 3])
    };
    let trail: Vec<usize> = (0..renderer.view.tiles().len()).filter(has_trail).collect();
    let (mut at_once, awake) = (lawn.clone(), lawn.blades_in_memory());
    for _ in 0..32 {
        lawn.step(Motion::still(Pose::IDENTITY), &[], 1.0 / 64.0);
        renderer.frame(&lawn, POLE);
        assert!(renderer.view.replaced().is_empty() && renderer.view.bent() == trail);
    }
    // Had those ticks done anything to the blades, one long tick would not give the same bits.
    at_once.step(Motion::still(Pose::IDENTITY), &[], 0.5);
    assert!(lawn.blades().eq(at_once.blades()));
    assert!(largest_tilt(&lawn) > 5.0 && lawn.blades_in_memory() == awake);
}

#[test]
fn each_frame_of_a_fast_ship_grows_no_more_than_its_budget_and_leaves_no_bald_patch() {
    let mut lawn =
        Lawn::sow(&Shape::sphere(1000.0), Pose::IDENTITY, &GrassConfig::meadow()).unwrap();
    let ship =
        |frame: i32| Quat::from_rotation_y(frame as f32 * 0.004) * Vec3::new(0.0, 0.0, 1000.0);
    let mut renderer = Renderer::default();
    renderer.settle(&lawn, ship(0) * 1.002);
    for frame in 1..=40 {
        let awake = lawn.blades_in_memory();
        tick(&mut lawn, &[someone(ship(frame)).swept_from(&someone(ship(frame - 1)))]);
        // It goes 4 m in a tick and is 2 m wide, and chunks are about 0.6 m across.
        assert!(lawn.blades_in_memory() - awake < 160 * 8 * 4);
        let eye = ship(frame) * 1.002;
        renderer.frame(&lawn, eye);
        let tiles = renderer.view.replaced().iter().flat_map(|&it| &renderer.view.tiles()[it]);
        assert!(tiles.map(|tile| tile.blades()).sum::<usize>() <= 50_000 + LawnView::TILE);
        if frame % 10 == 0 {
            let is_near = |[root, _]: &&[Vec3; 2]| root.distance(ship(frame)) < 10.0;
            let near = renderer.drawn(eye).iter().filter(is_near).count() as f32;
            assert!((near / (160.0 * 100.0 * std::f32::consts::PI) - 1.0).abs() < 0.02, "{near}");
        }
    }
}

#[test]
fn blades_thin_evenly_with_distance_and_none_is_lost_as_the_camera_moves() {
    let lawn = Lawn::sow(&Shape::sphere(1000.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
    let [mut moving, mut fresh] = [(); 2].map(|()| Renderer::default());
    let eye = |x| Vec3::new(x, 0.0, -1001.0);
    for renderer in [&mut moving, &mut fresh] {
        renderer.view.set_detail_distance(6.0);
    }
    moving.settle(&lawn, eye(0.0));
    (1..=40).for_each(|step| moving.frame(&lawn, eye(step as f32 * 0.27)));
    fresh.settle(&lawn, eye(10.8));
    let drawn = sorted(fresh.drawn(eye(10.8)));
    assert!(sorted(moving.drawn(eye(10.8))) == drawn);
    for distance in [3.0, 10.0, 20.0, 35.0] {
        let in_ring = |[root, _]: &&[Vec3; 2]| (root.distance(eye(10.8)) - distance).abs() < 1.0;
        let due = 40.0
            * 4.0
            * std::f32::consts::PI
            * distance
            * LawnView::share_drawn(distance, 6.0).min(1.0);
        let count = drawn.iter().filter(in_ring).count() as f32;
        assert!((count / due - 1.0).abs() < 0.12, "{count} of {due} at {distance} m");
    }
    assert!(fresh.instances.len() < 6 * drawn.len() && lawn.blades_in_memory() == 0);
    moving.frame(&lawn, eye(0.0) * 3.0);
    assert!(moving.instances.iter().all(|blade| blade[0][3] == 0.0), "none is drawn from orbit");
}

#[test]
fn an_update_grows_about_its_budget_and_the_nearest_first() {
    let lawn = Lawn::sow(&field(5000.0), Pose::IDENTITY, &GrassConfig::meadow()).unwrap();
    let mut renderer = Renderer::default();
    renderer.view.set_budget(20_000);
    // At first, a part of the budget goes to making the arrays longer.
    for due in [6_000..11_000, 12_000..21_000] {
        renderer.frame(&lawn, Vec3::Y);
        let drawn = renderer.drawn(Vec3::Y);
        assert!(due.contains(&drawn.len()) && !renderer.view.is_complete(), "{}", drawn.len());
        assert!(drawn.iter().all(|[root, _]| root.length() < 12.0));
        (0..3).for_each(|_| renderer.frame(&lawn, Vec3::Y));
        renderer.frame(&lawn, Vec3::Y * 1000.0);
    }
}

#[test]
fn an_orthographic_camera_sees_its_whole_view_alike_however_far_back_it_is() {
    let eye = Eye::orthographic(Vec3::Y * 500.0, Vec3::NEG_Y, 16.0, 12.0);
    assert_eq!([0.0, 10.0, 13.0].map(|x| eye.distance(Vec3::X * x, 0.0)), [12.0, 12.0, 15.0]);
}

#[test]
fn blades_take_the_colour_of_the_grounds_paint_and_texture() {
    let lawn = Lawn::sow(&field(4.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
    let corners = [(-2.0, -2.0), (-2.0, 2.0), (2.0, 2.0), (2.0, -2.0)].map(Vec2::from);
    let positions = corners.map(|it| Vec3::new(it.x, -0.01, it.y));
    let colors = GroundColors::new(&positions, &[[0, 1, 3], [1, 2, 3]]).unwrap();
    let colors = colors.with_paint(corners.map(|it| Vec3::new(0.5 + it.x / 4.0, 1.0, 1.0)));
    let mut renderer = Renderer::default();
    renderer.settle(&lawn, Vec3::Y);
    let texture = |at: Vec2| Vec3::new(1.0, at.y * at.y, 0.25);
    renderer.view.set_ground_colors(Some(colors.with_texture(corners, texture)));
    renderer.settle(&lawn, Vec3::Y);
    for [[x, _, z, _], _, color] in renderer.instances.iter().take(640) {
        assert!(Vec3::from_slice(color).distance(Vec3::new(0.5 + x / 4.0, z * z, 0.25)) < 1e-4);
    }
}
