use anyup::config::Config;
use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::{Falloff, Field, FieldConfig, FieldId, Fields, Gravity, shapes};
use fastrand::Rng;

use crate::{G, alone, assert_near, random_point};

fn planet(center: Vec3, config: FieldConfig) -> Field {
    Field::new(shapes::Point, Pose::at(center), config)
}

/// One field at the origin, and another 20 m along X.
fn pair(first: FieldConfig, second: FieldConfig) -> Fields {
    let mut fields = Fields::default();
    fields.add(planet(Vec3::ZERO, first));
    fields.add(planet(Vec3::X * 20.0, second));
    fields
}

#[test]
fn the_higher_priority_wins_within_its_range_and_otherwise_the_nearer() {
    let plain = FieldConfig::default();
    assert_near(pair(plain, plain).at(Vec3::X * 9.9), Vec3::NEG_X * G, 1e-5);
    assert_near(pair(plain, plain).at(Vec3::X * 10.1), Vec3::X * G, 1e-5);
    let ranked = pair(plain, plain.with_priority(1).with_range(Some(15.0)));
    assert_near(ranked.at(Vec3::X * 5.1), Vec3::X * G, 1e-5);
    assert_near(ranked.at(Vec3::X * 4.9), Vec3::NEG_X * G, 1e-5);
}

#[test]
fn something_that_wavers_on_a_border_keeps_its_field() {
    let plain = FieldConfig::default();
    for fields in [pair(plain, plain), pair(plain, plain.with_priority(1).with_range(Some(10.0)))] {
        let mut held = None;
        let mut changes = 0;
        for tick in 0..100 {
            let field = fields.pull(Vec3::X * (10.0 + 0.2 * (tick as f32).sin()), held).field;
            changes += usize::from(held.is_some() && field != held);
            held = field;
        }
        assert!(changes <= 1, "{changes} changes");
        assert_eq!(fields.pull(Vec3::X * 9.0, Some(FieldId(1))).field, Some(FieldId(0)));
    }
}

#[test]
fn strength_falls_off_as_asked() {
    let strength = |config: FieldConfig, distance: f32| {
        alone(shapes::Point, Pose::IDENTITY, config.with_strength(12.0))
            .at(Vec3::NEG_Y * distance)
            .y
    };
    let linear = FieldConfig::default().with_falloff(Falloff::Linear).with_range(Some(30.0));
    let square =
        FieldConfig::default().with_falloff(Falloff::InverseSquare).with_falloff_distance(10.0);
    assert_eq!(strength(FieldConfig::default(), 1e4), 12.0);
    assert_eq!(strength(linear, 15.0), 6.0);
    assert_eq!(strength(linear.with_falloff_distance(10.0), 25.0), 3.0);
    assert_eq!([5.0, 10.0, 20.0].map(|distance| strength(square, distance)), [12.0, 12.0, 3.0]);
}

#[test]
fn a_falloff_with_nothing_to_go_by_is_refused() {
    let fault = |config: FieldConfig| config.validate().unwrap_err().setting;
    assert_eq!(fault(FieldConfig::default().with_falloff(Falloff::Linear)), "range");
    assert_eq!(
        fault(FieldConfig::default().with_falloff(Falloff::InverseSquare)),
        "falloff_distance"
    );
    assert_eq!(fault(FieldConfig::default().with_strength(f32::NAN)), "strength");
}

#[test]
fn blending_fields_hand_over_with_no_step() {
    let blending = FieldConfig::default().with_blend(true).with_range(Some(16.0));
    let fields = pair(blending, blending);
    let at = |x: f32| fields.at(Vec3::new(x, 5.0, 0.0));
    assert_near(at(0.0), Vec3::NEG_Y * G, 1e-4);
    assert_near(at(10.0), Vec3::NEG_Y * G * 5.0 / 125f32.sqrt(), 1e-4);
    for step in 0..2000 {
        assert_near(at(step as f32 * 0.01), at((step + 1) as f32 * 0.01), 0.1);
    }
}

#[test]
fn among_many_fields_that_come_go_and_move_the_nearest_in_range_wins() {
    let mut rng = Rng::with_seed(5);
    let mut fields = Fields::default();
    for round in 0..2000 {
        let id = FieldId(rng.u64(0..60));
        let range = Some(rng.f32() * 40.0).filter(|_| rng.u8(..30) > 0);
        match round % 20 {
            0 => _ = fields.remove(id),
            1..4 => fields.insert(
                id,
                planet(random_point(&mut rng, 50.0), FieldConfig::default().with_range(range)),
            ),
            _ => fields.set_pose(id, Pose::at(random_point(&mut rng, 50.0))),
        }
        let point = random_point(&mut rng, 50.0);
        let distance = |field: &Field| field.pose.position.distance(point);
        let nearest = fields
            .iter()
            .filter(|(_, field)| field.config.range.is_none_or(|range| distance(field) <= range))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        assert_eq!(fields.pull(point, None).field, nearest.map(|(id, _)| id));
    }
}
