//! A walker's moves, errands and cameras, reached from a scene file.

use anyup::glam::{Quat, Vec3};
use anyup::gravity::Gravity;
use anyup::surface::{Layers, Surface};
use anyup_scene::{Actor, Simulation};

use crate::stage::*;

/// Runs a walker with these `keys` on a floor among `blocks` (centre and size), in each of the
/// [`turns`], and gives `check` its feet after each tick, turned back.
fn on_floor(keys: &str, blocks: &[([f32; 3], [f32; 3])], seconds: f64, check: impl Fn(&[Vec3])) {
    for turn in turns() {
        let block = |&(center, size): &([f32; 3], [f32; 3])| {
            format!(
                "[[object]]\nrotation = {turn}\nposition = {}\nbox = {size:?}\n",
                turn * Vec3::from(center)
            )
        };
        let blocks: String =
            [([0.0, -1.0, 0.0], [200.0, 2.0, 200.0])].iter().chain(blocks).map(block).collect();
        let walker = format!("[[walker]]\nfacing = {}\n{keys}", turn * Vec3::NEG_Z);
        let walk = follow(
            &format!("{blocks}[[object]]\nrotation = {turn}\ngravity = 'directional'\n{walker}"),
            seconds,
        );
        check(&walk.iter().map(|actor| turn.inverse() * actor.position()).collect::<Vec<_>>());
    }
}

fn highest(feet: &[Vec3]) -> f32 {
    feet.iter().map(|feet| feet.y).fold(0.0, f32::max)
}

fn end(feet: &[Vec3]) -> Vec3 {
    feet[feet.len() - 1]
}

#[test]
fn a_jump_is_as_high_as_asked_lower_if_let_go_and_higher_if_doubled() {
    on_floor("jump_height = 2\ninput = [{ jump = true }]", &[], 2.0, |feet| {
        assert_about(highest(feet), 2.0, 0.04)
    });
    on_floor("input = [{ jump = true }, { at = 0.05, jump = false }]", &[], 1.0, |feet| {
        assert!(highest(feet) < 0.8)
    });
    let twice = "air_jumps = 1
        input = [{ jump = true }, { at = 0.48, jump = false }, { at = 0.5, jump = true }]";
    on_floor(twice, &[], 2.0, |feet| assert_about(highest(feet), 2.4, 0.06));
}

#[test]
fn a_walker_climbs_a_step_up_to_its_step_height() {
    let step = [([0.0, 0.3, -55.0], [20.0, 0.6, 100.0])];
    on_floor("input = [{ forward = 1 }]", &step, 2.0, |feet| assert!(end(feet).z > -5.0));
    on_floor("step_height = 0.7\ninput = [{ forward = 1 }]", &step, 2.0, |feet| {
        assert_about(end(feet).y, 0.6, 0.02)
    });
}

#[test]
fn a_walker_passes_under_a_low_roof_only_crouching() {
    let roof = [([0.0, 1.7, -3.0], [20.0, 1.0, 2.0])];
    on_floor("input = [{ forward = 1 }]", &roof, 2.0, |feet| assert!(end(feet).z > -2.0));
    on_floor("input = [{ forward = 1, crouch = true }]", &roof, 2.0, |feet| {
        assert!(end(feet).z < -5.0)
    });
}

#[test]
fn a_dash_covers_its_speed_times_its_time() {
    let keys = "dash_speed = 20\ndash_seconds = 0.5\ninput = [{ dash = true }]";
    on_floor(keys, &[], 0.5, |feet| assert_near(end(feet), Vec3::NEG_Z * 10.0, 0.4));
}

#[test]
fn a_wall_jump_goes_higher_than_a_jump_and_away_from_the_wall() {
    let script = "[{ forward = 1, jump = true }, { at = 0.45, jump = false },
        { at = 0.5, jump = true }, { at = 0.52, forward = 0 }]";
    let keys = format!("wall_jump_speed = 5\nwall_slide_speed = 1\ninput = {script}");
    on_floor(&keys, &[([0.0, 9.0, -1.0], [20.0, 18.0, 1.0])], 1.5, |feet| {
        assert!(highest(feet) > 2.0 && end(feet).z > 2.0, "{}", end(feet))
    });
}

#[test]
fn a_walker_whose_up_is_the_surface_walks_up_a_wall() {
    let wall = [([0.0, 20.0, -4.0], [20.0, 40.0, 2.0])];
    on_floor("up = 'surface'\ninput = [{ forward = 1 }]", &wall, 3.0, |feet| {
        assert!(end(feet).y > 12.0, "{}", end(feet))
    });
}

#[test]
fn a_walker_falls_through_a_layer_that_it_ignores() {
    on_floor("layers = 0b10", &[], 1.0, |feet| assert_about(end(feet).y, -9.81 / 2.0, 0.1));
}

#[test]
fn a_script_can_launch_knock_back_and_teleport_a_walker() {
    let after = |entry: &str| {
        run(&format!("{FLOOR}[[walker]]\ninput = [{{ {entry} }}]"), 1.0).actors()[0].position()
    };
    assert_near(after("launch = [0, 9.81, 0]"), Vec3::Y * 9.81 / 2.0, 0.05);
    assert_near(after("velocity = [0, 9.81, 0]"), Vec3::Y * 9.81 / 2.0, 0.05);
    assert_near(after("at = 0.5, teleport = [7, 0, 7]"), Vec3::new(7.0, 0.0, 7.0), 0.02);
    assert_near(
        after("forward = 1, knock_back = [0, 9.81, 3], stun_seconds = 2"),
        Vec3::new(0.0, 4.905, 3.0),
        0.05,
    );
}

#[test]
fn held_forward_a_walker_closes_a_great_circle_over_both_poles() {
    let walk = follow(
        &format!(
            "{PLANET}[[walker]]\nposition = [0, 10, 0]\nfacing = [1, 0, 1]
                input = [{{ forward = 1 }}]"
        ),
        11.0,
    );
    assert!(walk.iter().all(Actor::is_grounded));
    assert!(most(&walk, |walker| walker.position().dot(Vec3::new(1.0, 0.0, -1.0)).abs()) < 0.02);
    assert!(
        most(&walk, |walker| -walker.position().y) > 9.99
            && most(&walk[600..], |walker| walker.position().y) > 9.99
    );
}

#[test]
fn a_yak_catches_a_fox_in_a_ring_by_the_shorter_way() {
    for (turn, side) in turns().into_iter().zip([1.0, -1.0, 1.0]) {
        let walker = |degrees: f32| {
            let position =
                turn * Quat::from_rotation_z(-side * degrees.to_radians()) * Vec3::Y * 10.0;
            format!("[[walker]]\nposition = {position}\nring = {}\n", turn * Vec3::Z)
        };
        let fox =
            format!("{}name = 'fox'\nspeed = 1\ninput = [{{ right = {side} }}]", walker(100.0));
        let text = format!("{PLANET}{}speed = 3\nturn_rate = 2\nchase = 'fox'\n{fox}", walker(0.0));
        // It must close 15.5 m at 2 m/s. The long way round would take it 11 s, even head on.
        let simulation = run(&text, 9.0);
        let [yak, fox] = [0, 1].map(|index| turn.inverse() * simulation.actors()[index].position());
        assert!(yak.distance(fox) < 2.1 && yak.z.abs() < 1e-3, "{yak} and {fox}");
    }
}

#[test]
fn walkers_go_to_flee_patrol_and_wander() {
    let walk = |errand: &str| {
        follow(
            &format!(
                "{PLANET}[[walker]]\nposition = [0, 10, 0]\n{errand}\n[[walker]]\nname = 'yak'
                    position = [0, 9.8, 2]"
            ),
            10.0,
        )
    };
    let nearest =
        |walk: &[Actor], point: Vec3| -most(walk, |walker| -walker.position().distance(point));
    assert!(nearest(&walk("go_to = [0, -10, 0]")[599..], Vec3::NEG_Y * 10.0) < 0.6);
    assert!(nearest(&walk("flee = 'yak'")[599..], Vec3::new(0.0, 9.8, 2.0)) > 11.0);
    let patrol = walk("patrol = [[10, 0, 0], [0, 0, -10]]");
    assert!(nearest(&patrol, Vec3::X * 10.0) < 1.1 && nearest(&patrol, Vec3::NEG_Z * 10.0) < 1.1);
    assert!(
        (1.0..5.6).contains(&most(&walk("wander = 5"), |walker| walker
            .position()
            .distance(Vec3::Y * 10.0)))
    );
}

#[test]
fn solid_walkers_stop_each_other_and_others_pass_through() {
    let gap = |solid: bool| {
        let walker = |z: f32| {
            format!(
                "[[walker]]\nposition = [0, 0, {z}]\nsolid = {solid}
                    input = [{{ forward = {} }}]\n",
                z.signum()
            )
        };
        let simulation = run(&format!("{FLOOR}{}{}", walker(3.0), walker(-3.0)), 0.7);
        simulation.actors()[0].position().z - simulation.actors()[1].position().z
    };
    assert!(gap(true) > 0.78 && gap(false) < -1.0, "{} and {}", gap(true), gap(false));
}

#[test]
fn each_camera_takes_its_place_on_a_planets_underside() {
    let view = |keys: &str| {
        let simulation = run(&format!("{PLANET}[[walker]]\nposition = [0, -10, 0]\n{keys}"), 2.0);
        simulation.actors()[0].view()
    };
    assert_near(view("").pose.position, Vec3::new(0.0, -12.0, 5.0), 0.02);
    assert_near(view("camera_offset = [0, 3, 9]").pose.position, Vec3::new(0.0, -13.0, 9.0), 0.02);
    assert_near(view("camera = 'first_person'").pose.position, Vec3::NEG_Y * 11.6, 0.2);
    assert!(view("camera = 'side_on'\nring = [0, 0, 1]").pose.vector(Vec3::Z).z > 0.99);
    assert_about(
        view("camera = 'isometric'").pose.vector(Vec3::Z).y,
        -(1.0_f32 / 3.0).sqrt(),
        0.04,
    );
    let turned = view("input = [{ camera_yaw = 180 }, { at = 1, camera_yaw = 0 }]");
    assert_near(turned.pose.position, Vec3::new(0.0, -12.0, -5.0), 0.05);
}

#[test]
fn a_stick_pushed_right_goes_right_on_the_screen_of_an_upside_down_walker() {
    let text =
        format!("{PLANET}[[walker]]\nposition = [0, -10, 0]\ninput = [{{ stick = [1, 0] }}]");
    let mut unwatched = Simulation::new(scene(&text)).unwrap();
    unwatched.run(0.5);
    assert!(unwatched.actors()[0].position().x < -2.0);
    assert_eq!(unwatched.hash(), run(&text, 0.5).hash());
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn ten_walkers_roam_an_asteroid_of_the_corpus_for_a_minute_on_the_ground() {
    let model = corpus("bodies/itokawa.glb");
    let mut text = format!("[[object]]\nmodel = {model:?}\nscale = 0.1\ngravity = 'surface'\n");
    let (empty, mut random) = (run(&text, 0.0), fastrand::Rng::with_seed(2));
    for _ in 0..10 {
        let far = Vec3::from([(); 3].map(|()| random.f32() - 0.5)).normalize() * 30.0;
        let feet = empty.world().bodies().nearest(far, 99.0, Layers::ALL).unwrap().point;
        let turn = |at| {
            let (right, forward) = (random.f32() * 6.3).sin_cos();
            format!("{{ at = {at}, forward = {forward}, right = {right} }},")
        };
        text += &format!(
            "[[walker]]\nposition = {feet}\ninput = [{}]\n",
            (0..60).step_by(3).map(turn).collect::<String>()
        );
    }
    let (mut simulation, mut grounded) = (run(&text, 0.0), 0);
    for _ in 0..20 {
        let mut travelled = [0.0; 10];
        for _ in 0..180 {
            simulation.step();
            for (walker, travelled) in simulation.actors().iter().zip(&mut travelled) {
                grounded += u32::from(walker.is_grounded());
                *travelled += walker.velocity().length() / 60.0;
                let (world, knees) = (simulation.world(), walker.position() + up(walker) * 0.4);
                let ground = world.bodies().nearest(knees, 9.0, Layers::ALL).unwrap().point;
                assert!(
                    knees.distance(ground) > 0.38
                        && (knees - ground).dot(world.fields().at(knees)) < 0.0
                );
            }
        }
        assert!(travelled.iter().all(|&metres| metres > 9.0), "{travelled:?}");
    }
    assert!(grounded >= 36_000 * 99 / 100, "{grounded}");
}
