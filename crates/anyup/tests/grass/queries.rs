//! What the game can ask.

use anyup::glam::Vec3;
use anyup::grass::{Bender, Cut, GrassConfig, Lawn};
use anyup::surface::Shape;

use crate::stage::*;

#[test]
fn searches_agree_with_looking_at_every_blade() {
    let mut rng = fastrand::Rng::with_seed(6);
    let pose = any_pose(&mut rng);
    let lawn =
        Lawn::sow(&Shape::sphere(4.0), pose, &GrassConfig::meadow().with_density(30.0)).unwrap();
    for _ in 0..40 {
        let point = pose.point(any_direction(&mut rng) * 4.2);
        let distance = |root: Vec3| root.distance(point);
        let nearest = lawn.blades().min_by(|a, b| distance(a.root).total_cmp(&distance(b.root)));
        assert_eq!(lawn.nearest(point, 1.0), nearest);
        assert_eq!(lawn.nearest(point, 0.19), None);

        let near: Vec<_> = lawn.blades().filter(|blade| distance(blade.root) <= 0.7).collect();
        let mut visited = 0;
        lawn.blades_near(point, 0.7, |blade| visited += usize::from(near.contains(&blade)));
        assert_eq!(visited, near.len());
        let mean = near.iter().map(|blade| blade.height).sum::<f32>() / near.len() as f32;
        assert!((lawn.height_at(point, 0.7) - mean).abs() < 1e-5);
    }
}

#[test]
fn the_grass_is_as_tall_as_it_was_sown_or_cut_and_nothing_off_the_ground() {
    let mut lawn = planet(GrassConfig::default().with_height(0.8));
    lawn.cut(Cut::sphere(POLE, 1.0));
    assert!((lawn.height_at(POLE, 0.5) - 0.8 * 0.15).abs() < 1e-4);
    assert!((lawn.height_at(ground(3.0, 0.0), 0.5) - 0.8).abs() < 1e-6);
    assert_eq!(lawn.height_at(POLE * 1.3, 0.5), 0.0);
}

#[test]
fn only_someone_who_moves_through_standing_grass_rustles() {
    let mut lawn = planet(GrassConfig::default());
    lawn.cut(Cut::sphere(ground(0.0, 6.0), 2.0));
    let running = |z: f32, height: f32| -> Bender {
        let at = |x| someone(ground(x, z) * (1.0 + height / RADIUS));
        at(0.1).swept_from(&at(0.0))
    };
    let (still, flying, on_stubble) =
        (someone(ground(3.0, 0.0)), running(3.0, 1.0), running(6.0, 0.0));
    tick(&mut lawn, &[still, flying, on_stubble, running(0.0, 0.0)]);
    let heard: Vec<_> = lawn.rustles(POLE, 20.0).collect();
    assert_eq!(heard.iter().map(|rustle| rustle.bender).collect::<Vec<_>>(), [3]);
    assert!((heard[0].speed - 6.0).abs() < 0.01 && heard[0].position.distance(POLE) < 0.11);
    assert_eq!(lawn.rustles(ground(-5.0, 0.0), 2.0).count(), 0, "it is out of earshot");
    tick(&mut lawn, &[]);
    assert_eq!(lawn.rustles(POLE, 20.0).count(), 0);
}

#[test]
fn a_flower_can_take_the_tilt_of_a_blade() {
    let mut lawn = lone_blade(POLE, GrassConfig::default());
    tick(&mut lawn, &[someone(ground(-0.1, 0.0))]);
    let stem = first(&lawn).tilt() * Vec3::NEG_Y;
    assert!(degrees(stem, Vec3::new(1.0, -1.0, 0.0)) < 0.1);
}
