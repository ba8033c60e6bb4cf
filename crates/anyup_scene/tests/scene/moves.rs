//! Surfaces, moves and sizes, as keys of a scene.

use anyup::glam::Vec3;
use anyup_scene::Actor;

use crate::stage::*;

fn end(text: &str, seconds: f64) -> Vec3 {
    run(text, seconds).actors()[0].position()
}

#[test]
fn lengths_that_are_not_given_follow_the_height() {
    let config =
        |keys: &str| scene(&format!("[[walker]]\n{keys}")).movers[0].walker().unwrap().config;
    let half = config("height = 0.9\nsnap_distance = 0.45");
    assert_eq!([half.step_height, half.crouch_height, half.snap_distance], [0.2, 0.5, 0.45]);
    let wall = "[[object]]\nbox = [4, 0.1, 4]\nposition = [0, 0, -3]\n";
    let mouse =
        format!("{FLOOR}{wall}[[walker]]\nheight = 0.1\nspeed = 2\ninput = [{{ forward = 1 }}]");
    assert_near(end(&mouse, 1.0), Vec3::NEG_Z * 0.95, 1e-3);
}

#[test]
fn a_conveyor_a_ladder_and_a_sea_are_keys_of_an_object() {
    assert_near(end(&format!("{FLOOR}conveyor = [2, 0, 0]\n[[walker]]"), 1.0), Vec3::X * 2.0, 0.01);
    let tower = "[[object]]\nbox = [4, 6, 40]\nposition = [0, 0, -21]\nclimb = true\n";
    let climber = format!("{FLOOR}{tower}[[walker]]\nclimb_speed = 2\ninput = [{{ forward = 1 }}]");
    assert_about(end(&climber, 3.0).y, 3.0, 0.01);
    let sea = "[[object]]\nsphere = 14\nwater = true\n";
    let swimmer = format!("{PLANET}{sea}[[walker]]\nposition = [0, 16, 0]\nswim_speed = 3");
    assert_near(end(&swimmer, 5.0), Vec3::Y * (14.0 - 0.7 * 1.8), 0.01);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_clinging_walker_climbs_a_wall_of_the_corpus_without_a_flip() {
    let level = corpus("levels/zdm2.glb");
    let text = format!(
        "object = [{{ model = {level:?}, scale = 1 }}]
        [[walker]]\nup = 'surface'\nposition = [10.7, -1.9, 14.1]\nfacing = [-0.87, 0, -0.36]
        input = [{{ forward = 1 }}]"
    );
    let run = follow(&text, 2.0);
    let step = |two: &[Actor]| two[0].position().distance(two[1].position());
    assert!(run.windows(2).all(|two| step(two) < 0.5 && up(&two[0]).dot(up(&two[1])) > 0.7));
    assert!(run.last().unwrap().position().y > 5.0);
}

#[test]
fn a_script_drifts_bounces_accelerates_and_shoves() {
    let script = "[[walker]]\ninput = [
        { drift = [1, 0, 0] },
        { at = 0.5, face = [1, 0, 0] },
        { at = 1, drift = [0, 0, 0], bounce = [0, 5, 0] },
        { at = 3, accelerate = [0, 11.81, 0] },
        { at = 4, accelerate = [0, 9.81, 0], shove = [0, -2, 0] },
    ]";
    for hz in [30, 144] {
        let run = follow(&format!("hz = {hz}\n{FLOOR}{script}"), 5.0);
        assert_about(most(&run[..3 * hz], |now| now.position().y), 25.0 / (2.0 * 9.81), 0.01);
        assert_near(run.last().unwrap().position(), Vec3::new(1.0, 1.0, 0.0), 0.01);
    }
}
