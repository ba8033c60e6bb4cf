//! Other people's levels, from the folder that `ANYUP_CORPUS` names.

use std::path::Path;

use anyup_scene::Scene;
use anyup_scene::check::{Report, check};

use crate::draft::brief;

pub(crate) fn in_corpus(text: &str) -> Scene {
    let folder = std::env::var_os("ANYUP_CORPUS").expect("ANYUP_CORPUS is set");
    Scene::from_text(text, Path::new(&folder).join("scene.toml")).unwrap()
}

fn check_in_corpus(text: &str) -> Report {
    check(&in_corpus(text), |_| {}).unwrap()
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn itokawa_is_covered_and_sound() {
    let text = "object = [{ model = 'bodies/itokawa.glb', scale = 0.1, gravity = 'surface' }]";
    let report = check_in_corpus(text);
    assert_eq!(brief(&report), [""; 0]);
    assert!(report.ground.unwrap().share() > 0.95);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_released_circuit_is_sound() {
    let text = "
        object = [{ model = 'tracks/hexgl_cityscape.glb', scale = 0.25 }]
        route = { file = 'tracks/hexgl_cityscape_route.csv', scale = 0.25 }";
    let report = check_in_corpus(text);
    assert_eq!(brief(&report), [""; 0]);
    assert!(report.track.is_some_and(|track| track.driven == track.length));
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_released_arena_is_sound_from_its_floor_and_from_a_picked_start() {
    for walker in ["walker = [{ position = [0, -3.6, 0] }]", ""] {
        let text = format!("object = [{{ model = 'levels/zdm2.glb' }}]\n{walker}");
        let report = check_in_corpus(&text);
        assert_eq!(brief(&report), [""; 0]);
        assert!(report.ground.unwrap().covered > 1000.0);
    }
}
