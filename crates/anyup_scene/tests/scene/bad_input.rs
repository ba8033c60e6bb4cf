//! Each mistake gets one message, with the place, the cause and the cure.

use std::fs;

use anyup::glam::Vec3;
use anyup_scene::ErrorKind::{self, *};
use anyup_scene::{Errand, Scene, Setup, Simulation};
use serde_json::json;

use crate::stage::*;

/// Each text's mistake is on its last line.
#[track_caller]
fn assert_refused(kind: ErrorKind, cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let (error, line) = (refusal(text), text.lines().count());
        let message = error.to_string();
        assert!(message.starts_with(&format!("bad.toml, line {line}: ")), "{message}\nfor\n{text}");
        assert!(message.contains(words) && !message.contains('\n'), "{message}\nlacks {words}");
        assert_eq!(error.kind(), kind, "{message}");
    }
}

#[test]
fn a_misspelt_key_names_the_nearest_right_one() {
    assert_refused(
        UnknownKey,
        &[
            ("secnods = 3", "did you mean `seconds`?"),
            ("[[walkers]]", "did you mean `walker`?"),
            ("[[object]]\ngravity = 'surface'\nmodle = 'a.glb'", "did you mean `model`?"),
            ("[[object]]\ngravity_strenght = 3", "did you mean `gravity_strength`?"),
            ("[[object]]\ngrass-height = 3", "did you mean `grass_height`?"),
            ("[[walker]]\nsped = 3", "did you mean `speed`?"),
            (
                "[[walker]]\ninput = [{ at = 0 },\n{ at = 1, foward = 1 }]",
                "did you mean `forward`?",
            ),
            ("[[racer]]\ncamera_rat = 3", "did you mean `camera_rate`?"),
            ("[[racer]]\ninput = [{ jump = true }]", "`jump` in `input`"),
            ("[[track]]\npoints = [{ bnak = 3 }]", "did you mean `bank`?"),
            ("[route]\npoint = []", "did you mean `points`?"),
            ("[race]\nlap = 3", "did you mean `laps`?"),
            ("[[goal]]\nzzzzzz = 3", "docs/scene-format.md"),
        ],
    );
}

#[test]
fn a_misspelt_value_names_the_nearest_right_one() {
    assert_refused(
        BadValue,
        &[
            ("[[object]]\ngravity = 'piont'", "unknown gravity \"piont\"; did you mean \"point\"?"),
            ("[[object]]\ngravity_falloff = 'inverse'", "did you mean \"inverse_square\"?"),
            ("[[walker]]\nup = 'surfcae'", "did you mean \"surface\"?"),
            ("[[walker]]\ncamera = 'isometrick'", "did you mean \"isometric\"?"),
            ("[[racer]]\npreset = 'xyzzy'", "use \"tight\" or \"floaty\""),
        ],
    );
}

#[test]
fn a_value_that_cannot_work_is_refused() {
    assert_refused(
        BadValue,
        &[
            ("hz = 0", "`hz` must be from 1 to 10000, but is 0"),
            ("hz = nan", "NaN"),
            ("seconds = -1", "`seconds`"),
            ("seconds = inf", "`seconds`"),
            ("hz = '60'", "remove the quotes"),
            ("hz = 60\nHZ = 30", "given twice"),
            ("[[object]]\nsphere = -1", "more than 0"),
            ("[[object]]\nbox = [1, 0, 1]", "more than 0"),
            ("[[object]]\nsphere = 1\nbox = 1", "one shape"),
            ("[[object]]\nscale = 0", "`scale`"),
            ("[[object]]\nscale = [1, 0, 1]", "`scale`"),
            ("[[object]]\nposition = [0, nan, 0]", "NaN"),
            ("[[object]]\nposition = [0, 1e30, 0]", "1e30"),
            ("[[object]]\nposition = [0, 0]", "[x, y, z]"),
            ("[[object]]\nrotation = [0, 0, 0, 0]", "no length"),
            ("[[object]]\nspin = [0, inf, 0]", "`spin`"),
            ("[[object]]\nshuttle_seconds = 0", "`shuttle_seconds`"),
            ("[[object]]\ngravity = 'surface'", "needs a surface"),
            ("[[object]]\ngravity_range = -1", "`gravity_range`"),
            ("[[object]]\ngravity_priority = 1.5", "`gravity_priority` must be a whole number"),
            ("[[object]]\ngrass = -1", "`grass` must be"),
            ("[[object]]\ncolor = 'red'", "#ff8800"),
            ("[[object]]\nvertices = [[0, 0, 0]]\ntriangles = [[0, 0, 1]]", "`triangles`"),
            ("[[walker]]\nfacing = [0, 0, 0]", "`facing` is zero"),
            ("[[walker]]\nring = [0, 0, 0]", "`ring`"),
            ("[[walker]]\nradius = -0.4", "`radius`"),
            ("[[walker]]\nspeed = 'fast'", "`speed` must be a number, but is the text \"fast\""),
            ("[[walker]]\nradius = 0.4\nheight = 0.5", "twice the radius"),
            ("[[walker]]\ninput = [{ at = -1 }]", "`at`"),
            ("[[walker]]\ninput = [{ forward = 2 }]", "from -1 to 1"),
            ("[[racer]]\nup = [0, 0, 0]", "`up` is zero"),
            ("[[racer]]\ncamera_rate = -1", "`camera_rate`"),
            ("[[racer]]\ndriver = 'ai'", "add a [route]"),
            ("route = { points = [[0, 0, 0]] }", "at least"),
            ("[[track]]\npoints = [[0, 0, 0],\n[0, 0, 0]]", "remove one"),
            ("[[route]]", "single brackets"),
        ],
    );
}

#[test]
fn names_must_differ_and_belong_to_someone() {
    assert_refused(
        Name,
        &[
            ("[[walker]]\nname = 'a'\n[[racer]]\nname = 'a'", "two movers are called \"a\""),
            ("[[walker]]\nname = 'fox'\n[[walker]]\nchase = 'fxo'", "did you mean \"fox\"?"),
            ("[[walker]]\nname = 'fox'\nflee = 'fox'", "no other mover"),
        ],
    );
}

#[test]
fn broken_toml_is_shown_with_its_line() {
    assert_refused(
        Format,
        &[
            ("hz = 60\nseconds = 1,5", "in `seconds = 1,5`"),
            ("[[object]]\ngravity = “point”", "straight quotes"),
            ("[walker]\n[walker]", "double brackets"),
            (&format!("a = {}", "[".repeat(100_000)), "in `a = [[["),
        ],
    );
    assert_refused(Version, &[("new_key = 1\nversion = 2", "update anyup")]);
}

#[test]
fn a_scene_past_a_limit_is_refused_before_it_is_built() {
    assert_refused(Limit, &[("object = [{ sphere = 1000, grass = 20000 }]", "blades of grass")]);
    assert_eq!(refusal(&format!("a = [{}]", "1,".repeat(2_500_000))).kind(), Limit);
    assert_eq!(refusal("walker = [{ count = 60000 }, { count = 60000 }]").kind(), Limit);
    assert!(
        refusal(&"[[object]]\ntorus = [9, 1]\nfacets = 1024\n".repeat(10))
            .cause()
            .contains("triangles")
    );
    let lawns = "[[object]]\nsphere = 100\ngrass = 100\n[[object]]\nsphere = 1e7\ngrass = 100";
    assert_eq!(refusal(lawns).place().line, Some(4));
}

#[test]
fn a_file_of_the_wrong_kind_says_what_it_is() {
    let level = Level::new(json!([]));
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    let files: [(&str, &[u8], &str); 6] = [
        ("a.glb", pointer, "git lfs pull"),
        ("a.toml", pointer, "git lfs pull"),
        ("a.blend", b"BLENDER-v304\0\0", "Export"),
        ("a.FBX", b"Kaydara FBX Binary  \0", "Export"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("b.toml", b"hz = 60\n# caf\xe9\n", "line 2: this is not UTF-8"),
    ];
    for (name, bytes, words) in files {
        fs::write(level.path(name), bytes).unwrap();
        let error = Scene::load(level.path(name)).unwrap_err();
        assert!(error.to_string().contains(words) && error.to_string().contains(name), "{error}");
        assert_eq!(error.kind(), Format);
    }
}

#[test]
fn a_missing_file_names_its_neighbour() {
    let level = Level::new(json!([]));
    let error =
        Scene::from_text("[[object]]\nmodel = 'levle.gltf'", level.path("a.toml")).unwrap_err();
    assert_eq!(
        (error.kind(), error.place().line, error.cure()),
        (File, Some(2), Some("did you mean \"level.gltf\"?"))
    );
    assert_eq!(Scene::load(level.path("none.toml")).unwrap_err().kind(), File);
    assert_eq!(Scene::load(level.path("")).unwrap_err().cause(), "this is a folder");
}

#[test]
fn keys_that_do_nothing_get_a_warning() {
    let lines = |text| {
        scene(text).warnings.iter().filter_map(|warning| warning.place.line).collect::<Vec<_>>()
    };
    assert_eq!(lines("[[object]]\ngravity_range = 5\ngrass = 4"), [2, 3]);
    assert_eq!(lines("[[object]]\nsphere = 10\ngravity = 'point'\ngravity_range = 5"), [1]);
    assert_eq!(lines("[[object]]\nbox = 10\ngravity = 'surface'\ngravity_range = 1"), [0; 0]);
    assert_eq!(
        lines(
            "route.points = [[0, 0, 0], [9, 0, 0], [0, 0, 9]]
                racer = [{ position = [0, 1, 0] }, {}]"
        ),
        [2]
    );
}

#[test]
fn a_scene_changed_in_code_is_held_to_the_same_rules() {
    type Change = fn(&mut Scene);
    let changes: [(Change, &str); 6] = [
        (|scene| scene.hz = 0.0, "`hz` must be from 1 to 10000, but is 0"),
        (|scene| scene.movers[0].facing = Vec3::ZERO, "`facing`"),
        (|scene| scene.movers[0].position = Vec3::NAN, "`position`"),
        (|scene| scene.movers.push(scene.movers[0].clone()), "two movers"),
        (|scene| scene.objects[0].field.as_mut().unwrap().config.strength = f32::NAN, "`strength`"),
        (
            |scene| {
                if let Setup::Walker(walker) = &mut scene.movers[0].setup {
                    walker.errand = Some(Errand::Chase("nobody".into()))
                }
            },
            "nobody",
        ),
    ];
    for (change, words) in changes {
        let mut scene = scene(&format!("{PLANET}[[walker]]"));
        change(&mut scene);
        let error = Simulation::new(scene).expect_err(words);
        assert!(error.to_string().contains(words), "{error}");
    }
}
