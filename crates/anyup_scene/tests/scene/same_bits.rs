//! The same scene gives the same bits: on any threads, and after a restore.

use anyup::glam::Vec3;
use anyup::walker::WalkerInput;
use anyup_scene::{Action, Input, Simulation, Snapshot};

use crate::stage::*;

/// Enough movers for several threads, that bump, chase, race, ride and cut.
fn busy_scene() -> String {
    format!(
        "{PLANET}grass = 3\nspin = [0, 5, 5]
        [[walker]]\nname = 'fox'\nposition = [0, 10, 0]
        input = [{{ stick = [0.3, 1], cut = 2 }}, {{ at = 1.2, jump = true, cut = 3 }}]
        [[walker]]\ncount = 30\nposition = [-7, 9, 4]\nspacing = [0.5, 0, 0]\nchase = 'fox'
        [[walker]]\ncount = 10\nposition = [-4, -10, 0]\nspacing = [0.9, 0, 0]\nwander = 6
        [[pickup]]\nposition = [0, 7, -7]\nradius = 3
        [[track]]\npoints = [[90, 0, 0], [0, 9, 90], [-90, 0, 0], [0, 0, -90]]
        [[racer]]\ncount = 10\ndriver = 'ai'"
    )
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let hash = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&busy_scene(), 3.0).hash())
    };
    assert_eq!([hash(2), hash(7)], [hash(1); 2]);
}

#[test]
fn watching_through_the_cameras_changes_nothing() {
    let mut unwatched = Simulation::new(scene(&busy_scene())).unwrap();
    unwatched.run(1.0);
    assert_eq!(unwatched.hash(), run(&busy_scene(), 1.0).hash());
}

#[test]
fn a_snapshot_restored_anywhere_runs_on_to_the_same_bits() {
    let mut first = run(&busy_scene(), 1.0);
    let saved = serde_json::to_string(&first.snapshot()).unwrap();
    first.run(2.0);
    let text = |simulation: &Simulation| serde_json::to_string(&simulation.snapshot()).unwrap();
    let expected = text(&first);
    for mut simulation in [first, run(&busy_scene(), 0.0)] {
        simulation.restore(&serde_json::from_str::<Snapshot>(&saved).unwrap()).unwrap();
        simulation.run(2.0);
        assert!(text(&simulation) == expected);
    }
}

#[test]
fn a_snapshot_of_another_scene_is_refused_and_changes_nothing() {
    let lawn = |name: &str| {
        format!(
            "{PLANET}grass = 1\n[[walker]]\nname = {name:?}\nposition = [0, 10, 0]
                input = [{{ cut = 3 }}]"
        )
    };
    let mut simulation = run(&lawn("fox"), 0.5);
    let before = simulation.hash();
    for other in [run(&lawn("yak"), 0.0), run("[[racer]]", 0.0)] {
        assert!(simulation.restore(&other.snapshot()).is_err());
        assert_eq!(simulation.hash(), before);
    }
}

#[test]
fn a_snapshot_keeps_its_cuts_in_a_scene_with_another_density() {
    let lawn = |density: u32, input: &str| {
        format!("{PLANET}grass = {density}\n[[walker]]\nposition = [0, 10, 0]\ninput = [{input}]")
    };
    let cut_blades = |simulation: &Simulation| {
        let (_, lawn) = simulation.world().lawns().next().unwrap();
        lawn.blades().filter(|blade| blade.height < blade.full_height).count()
    };
    let (mown, mut sparse) = (run(&lawn(8, "{ cut = 3 }"), 0.5), run(&lawn(4, ""), 0.0));
    let saved = serde_json::to_string(&mown.snapshot()).unwrap();
    sparse.restore(&serde_json::from_str(&saved).unwrap()).unwrap();
    let expected = cut_blades(&run(&lawn(4, "{ cut = 3 }"), 0.5));
    assert!(expected > 20);
    assert_eq!(cut_blades(&sparse), expected, "a save leaves the density to the level");
    sparse.restore(&mown.snapshot()).unwrap();
    assert_eq!(cut_blades(&sparse), cut_blades(&mown), "a rollback undoes a change of density");
}

#[test]
fn a_save_says_which_scripts_the_game_has_stopped() {
    let text = format!("{PLANET}[[walker]]\nposition = [0, 10, 0]\ninput = [{{ forward = 1 }}]");
    let (mut played, mut loaded) = (run(&text, 0.0), run(&text, 0.0));
    played.stop_script(played.handles().movers[0].mover);
    let saved = serde_json::to_string(&played.snapshot()).unwrap();
    loaded.restore(&serde_json::from_str(&saved).unwrap()).unwrap();
    loaded.run(1.0);
    assert!(loaded.actors()[0].position().distance([0.0, 10.0, 0.0].into()) < 0.02);
}

#[test]
fn a_restore_drops_the_controls_and_the_actions_that_were_given_since() {
    let text = format!("{FLOOR}[[walker]]\ninput = [{{ forward = 1 }}]");
    let (mut untouched, mut restored) = (run(&text, 0.5), run(&text, 0.5));
    let saved = restored.snapshot();
    restored.control(0, Some(Input::Walker(WalkerInput::default().with_right(1.0))));
    restored.run(0.25);
    restored.act(0, Action::Launch(Vec3::Y * 9.0));
    restored.restore(&saved).unwrap();
    untouched.run(0.5);
    restored.run(0.5);
    assert_eq!(restored.actors()[0].pose(), untouched.actors()[0].pose());
    assert_eq!(restored.hash(), untouched.hash());
}
