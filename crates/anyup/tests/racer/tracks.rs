//! Tracks built from a few points.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::geometry::Ray;
use anyup::glam::Vec3;
use anyup::surface::{Bodies, Hit, Layers, Surface};
use anyup::track::{Part, Route, Section, Track, TrackConfig, TrackPoint};

use crate::course::{points, ring};
use crate::world::{assert_near, degrees};

fn open() -> TrackConfig {
    TrackConfig::default().with_closed(false)
}

fn straight() -> Vec<TrackPoint> {
    points(&[[0.0, 0.0, 0.0], [0.0, 0.0, -100.0], [0.0, 0.0, -200.0], [0.0, 0.0, -300.0]])
}

fn look(track: &Track, from: Vec3, direction: Vec3) -> Option<Hit> {
    let mut bodies = Bodies::default();
    track.bodies(Pose::IDENTITY).for_each(|body| _ = bodies.add(body));
    bodies.cast_ray(Ray::new(from, direction, 50.0), Layers::ALL)
}

/// The direction and the deck's normal at each metre.
fn frames(route: &Route) -> impl Iterator<Item = (Vec3, Vec3)> {
    (0..route.length() as u16).map(f32::from).map(|at| (route.direction(at), route.up(at).unwrap()))
}

#[test]
fn a_helix_does_not_bank_by_itself() {
    for count in [4u8, 8, 16] {
        let point = |index: u8| {
            let share = f32::from(index) / f32::from(count);
            let (sin, cos) = (TAU * share).sin_cos();
            TrackPoint::at(Vec3::new(cos, share, sin) * 20.0)
        };
        let helix: Vec<_> = (0..=count).map(point).collect();
        let track = Track::new(&open().with_width(8.0), &helix).unwrap();
        for (forward, up) in frames(track.route()) {
            assert!(up.y > 0.9);
            assert_near(degrees(forward.cross(up), Vec3::Y), 90.0, 0.5);
        }
    }
}

#[test]
fn a_closed_track_has_no_seam() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..10 {
        let mut points = ring(300.0);
        for point in &mut points {
            point.position += Vec3::new(random.f32(), random.f32(), random.f32()) * 80.0;
            point.bank = random.bool().then(|| 200.0 * random.f32());
        }
        let track =
            Track::new(&TrackConfig::default().with_section(Section::Pipe), &points).unwrap();
        let body = track.bodies(Pose::IDENTITY).next().unwrap();
        assert_eq!(body.shape.as_mesh().unwrap().report().open_edges, 0);
        let up = |at: f32| track.route().up(at).unwrap();
        assert!((-20..20).map(|at| at as f32).all(|at| degrees(up(at), up(at + 1.0)) < 1.5));
    }
}

#[test]
fn passes_through_its_points_and_keeps_a_circle_round_and_a_row_straight() {
    let track = Track::new(&TrackConfig::default(), &ring(100.0)).unwrap();
    for point in track.route().points() {
        assert_near(point.distance(Vec3::X * 100.0), 100.0, 0.01);
    }
    let mut row = straight();
    row.extend(points(&[[30.0, 0.0, -340.0], [80.0, 0.0, -340.0]]));
    let track = Track::new(&open(), &row).unwrap();
    assert!((0..200u8).all(|at| track.route().point(at.into()).x.abs() < 0.01));
    let route = track.route();
    assert!(
        row.iter().all(|at| route.point(route.nearest(at.position)).distance(at.position) < 0.01)
    );
}

#[test]
fn a_loop_turns_the_deck_over_and_back() {
    let on_loop = |index: u8| {
        let (sin, cos) = (TAU * f32::from(index) / 8.0).sin_cos();
        [4.0 * f32::from(index), 50.0 - 50.0 * cos, -50.0 * sin]
    };
    let path: Vec<_> = [[0.0, 0.0, 100.0]]
        .into_iter()
        .chain((0..=8).map(on_loop))
        .chain([[32.0, 0.0, -100.0]])
        .collect();
    let track = Track::new(&open(), &points(&path)).unwrap();
    let route = track.route();
    assert!(route.up(0.5 * route.length()).unwrap().y < -0.99);
    assert!(route.up(route.length()).unwrap().y > 0.99);
    assert!(frames(route).all(|(forward, up)| forward.cross(up).x > 0.95));
}

#[test]
fn width_bank_rails_and_gaps_are_where_they_were_asked_for() {
    let mut points = straight();
    points[0].width = Some(10.0);
    points[1].gap = true;
    points[2].rails = Some(false);
    points[3].bank = Some(30.0);
    let track = Track::new(&open(), &points).unwrap();
    assert_near(look(&track, Vec3::new(0.0, 1.0, -0.1), Vec3::X).unwrap().distance, 5.0, 0.05);
    assert_near(
        look(&track, Vec3::new(0.0, 1.0, -99.9), Vec3::NEG_X).unwrap().distance,
        12.0,
        0.05,
    );
    assert!(look(&track, Vec3::new(0.0, 1.0, -150.0), Vec3::NEG_Y).is_none());
    assert!(look(&track, Vec3::new(0.0, 1.0, -201.0), Vec3::X).is_none());
    let banked = look(&track, Vec3::new(0.0, 1.0, -299.9), Vec3::NEG_Y).unwrap();
    assert_near(degrees(banked.face_normal, Vec3::X), 60.0, 1.0);
}

#[test]
fn pipes_are_as_wide_as_the_track() {
    for (section, axis, sky) in [
        (Section::HalfPipe, 12.0, false),
        (Section::Pipe, 12.0, true),
        (Section::PipeOutside, -12.0, true),
    ] {
        let track = Track::new(&open().with_section(section), &straight()).unwrap();
        let reach =
            |way: Vec3| look(&track, Vec3::new(0.0, axis, -50.0), way).map(|hit| hit.distance);
        assert_near(reach(Vec3::NEG_Y).unwrap(), 12.0, 0.11);
        assert_near(reach(Vec3::new(1.0, -0.2, 0.0)).unwrap(), 12.0, 0.11);
        assert_eq!(reach(Vec3::Y).is_some(), sky);
    }
}

#[test]
fn strips_face_the_racers_and_a_pad_is_a_part_of_its_own() {
    let mut points = straight();
    points[1] = points[1].with_boost(100.0).with_patch_length(Some(30.0)).with_patch_left(0.0);
    let track = Track::new(&open(), &points).unwrap();
    for strip in track.strips() {
        let mut area = 0.0;
        for triangle in &strip.triangles {
            let [a, b, c] = triangle.map(|index| strip.positions[index as usize]);
            area += 0.5 * (b - a).cross(c - a).dot(strip.normals[triangle[0] as usize]);
        }
        match strip.part {
            Part::Deck => assert_near(area, 300.0 * 24.0 - 360.0, 100.0),
            Part::Rail => assert_near(area, 2.0 * 300.0 * 1.5, 0.1),
            _ => assert_near(area, 360.0, 100.0),
        }
    }
    let boosts: Vec<f32> = track.bodies(Pose::IDENTITY).map(|body| body.terrain.boost).collect();
    assert_eq!(boosts, [0.0, 100.0]);
}

#[test]
fn bad_points_get_an_error_that_names_them() {
    let error = |points: &[TrackPoint]| Track::new(&open(), points).unwrap_err().to_string();
    let good = straight();
    assert!(error(&good[..1]).contains("at least 2"));
    assert!(error(&[good[0], good[1], good[1]]).contains("points 1 and 2"));
    assert!(error(&[good[0], good[1].with_width(Some(-1.0))]).starts_with("point 1: `width`"));
    assert!(error(&[TrackPoint::at(Vec3::NAN), good[1]]).starts_with("point 0: `position`"));
    assert!(Route::closed(&[]).is_err() && Route::closed(&[Vec3::X, Vec3::X]).is_err());
    assert!(Route::open(&[Vec3::X, Vec3::NAN]).is_err());
}
