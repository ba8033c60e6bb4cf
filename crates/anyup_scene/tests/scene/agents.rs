//! The keys that give a walker an errand, and errands on real levels.

use anyup::geometry::Ray;
use anyup::glam::Vec3;
use anyup::nav::{Navigator, Status};
use anyup::surface::{Layers, Surface};
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::{Errand, Input};

use crate::stage::*;

#[test]
fn a_chaser_stops_as_far_off_as_the_sizes_or_its_key_say() {
    for (keys, nearest, furthest) in
        [("", 1.0, 2.0), ("radius = 3\nheight = 12", 3.0, 3.8), ("errand_distance = 6", 5.0, 6.0)]
    {
        let yak = format!("[[walker]]\nposition = [0, 0, 15]\nchase = 'fox'\n{keys}");
        let simulation = run(&format!("{FLOOR}[[walker]]\nname = 'fox'\n{yak}"), 4.0);
        let [fox, yak] = simulation.actors() else { panic!() };
        assert_eq!(yak.errand(), Some(Status::Arrived));
        assert_near(fox.position(), Vec3::ZERO, 0.01);
        assert!((nearest..furthest).contains(&yak.position().length()), "{}", yak.position());
    }
}

#[test]
fn a_walker_can_chase_an_object() {
    let cart = "[[object]]\nname = 'cart'\nbox = [4, 2, 4]\nposition = [0, 1, -12]\n";
    let simulation = run(&format!("{FLOOR}{cart}[[walker]]\nchase = 'cart'"), 4.0);
    assert_eq!(simulation.actors()[0].errand(), Some(Status::Arrived));
    assert_near(simulation.actors()[0].position(), Vec3::Z * -9.5, 1.0);
}

#[test]
fn a_game_can_add_a_jump_to_the_steering_and_read_what_was_chosen() {
    let mut simulation = run(&format!("{FLOOR}[[walker]]\ngo_to = [30, 0, 0]"), 1.0);
    let yak = simulation.handles().movers[0].mover;
    simulation.world_mut().control(yak, WalkerInput::default().with_jump(true)).unwrap();
    simulation.run(0.4);
    let yak = &simulation.actors()[0];
    let Input::Walker(input) = yak.input() else { panic!() };
    assert!(input.jump && yak.position().y > 1.0, "{input:?} at {}", yak.position());
    assert_near(input.toward, Vec3::X, 0.01);
}

#[test]
fn a_guard_rides_round_with_its_planet() {
    let guard = "position = [0, 10, 0]\npatrol = [[2, 9.8, 0], [-2, 9.8, 0]]\nerrand_on = 'moon'";
    let simulation =
        run(&format!("{PLANET}name = 'moon'\nspin = [0, 0, 6]\n[[walker]]\n{guard}"), 15.0);
    assert_near(simulation.actors()[0].position(), Vec3::X * -10.0, 2.5);
}

#[test]
fn an_errand_key_that_cannot_apply_is_refused() {
    for (keys, cause) in [
        ("errand_distance = 3", "no errand"),
        ("wander = 3\nerrand_on = 'mon'", "\"moon\""),
        ("chase = 'moon'\nerrand_on = 'moon'", "needs `go_to`"),
        ("chase = 'moon'\nerrand_distance = -1", "errand_distance"),
    ] {
        let error = refusal(&format!("{PLANET}name = 'moon'\n[[walker]]\n{keys}")).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Sends walkers between points of a level's ground that are picked by chance.
#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn on_the_corpus_levels_nobody_falls_and_those_with_a_path_arrive() {
    let corpus = std::env::var("ANYUP_CORPUS").expect("ANYUP_CORPUS names the corpus's folder");
    for level in ["ahoy_playground", "avian_character_controller_demo", "zdm2"] {
        let mut simulation =
            run(&format!("[[object]]\nmodel = '{corpus}/levels/{level}.glb'"), 0.0);
        let (world, mut rng) = (simulation.world_mut(), fastrand::Rng::with_seed(1));
        let (bodies, config) = (world.bodies().clone(), WalkerConfig::default().with_solid(false));
        let (navigator, bounds) =
            (Navigator::new(&bodies, world.fields().clone()), bodies.bounds());
        let mut spots = std::iter::repeat_with(|| {
            let from = bounds.min + bounds.size() * Vec3::new(rng.f32(), rng.f32(), rng.f32());
            let hit = bodies.cast_ray(Ray::new(from + Vec3::Y, Vec3::NEG_Y, 1e3), Layers::ALL)?;
            let has_room = bodies.nearest(hit.point + Vec3::Y, 0.8, Layers::ALL).is_none();
            (!hit.from_behind && hit.face_normal.y > 0.9 && has_room).then_some(hit.point)
        })
        .flatten();
        let errands = [(); 6].map(|()| {
            let (from, to) = (spots.next().unwrap(), spots.next().unwrap());
            let walker = world.add_walker(from, config).unwrap();
            world.set_errand(walker, Some(Errand::GoTo(to))).unwrap();
            navigator.path(&config, from, to, &world.context()).reaches_goal()
        });
        simulation.run(90.0);
        for (actor, has_path) in simulation.actors().iter().zip(errands) {
            let (at, status) = (actor.position(), actor.errand().unwrap());
            assert!(at.y > bounds.min.y - 1.0, "one fell out of {level}");
            assert!(!has_path || status == Status::Arrived, "{status:?} at {at} in {level}");
        }
    }
}
