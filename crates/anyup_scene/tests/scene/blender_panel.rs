//! The Blender extension's list of properties is written from the settings themselves.

use anyup::camera::{ChaseConfig, FollowConfig};
use anyup::config::{self, Config, Kind};
use anyup::frame::Movement;
use anyup::grass::GrassConfig;
use anyup::gravity::FieldConfig;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::RacerConfig;
use anyup::surface::{MeshConfig, Terrain};
use anyup::walker::WalkerConfig;
use anyup_scene::Scene;
use anyup_scene::model::{HostNode, Model};
use serde_json::{Value, json};

use crate::stage::assert_pinned;

/// What a node that is not a start can stand for.
const OBJECTS: &[&str] = &["scenery", "goal", "pickup", "route"];
const MOVERS: &[&str] = &["walker", "racer"];

/// One part of the panel, which is shown for nodes with one of its `roles`.
struct Section {
    title: &'static str,
    roles: &'static [&'static str],
    properties: Vec<Value>,
}

fn settings<C: Config + Default>(prefix: &str) -> Vec<Value> {
    // Through text, so that an `f32` keeps its short form.
    let short = |number: f32| number.to_string().parse::<f64>().unwrap();
    let describe = |setting: &config::Setting| {
        let mut entry = match (setting.kind, C::default().get(setting.name).unwrap()) {
            (Kind::Choice(words), value) => json!({
                "kind": "choice", "choices": words, "default": value.as_word().unwrap_or(words[0]),
            }),
            (Kind::Bool, value) => {
                json!({ "kind": "bool", "default": value == config::Value::Bool(true) })
            }
            (Kind::Vector, config::Value::Vector(vector)) => {
                json!({ "kind": "vector", "default": vector.to_array().map(short) })
            }
            (Kind::Vector, _) => json!({ "kind": "vector", "default": [0, 0, 1] }),
            (kind, value) => {
                let least = setting.limits.as_ref().map_or(0.0, |limits| *limits.start());
                let default = value.as_number().map_or(least.max(1.0), |number| number as f32);
                let kind = if kind == Kind::Number { "number" } else { "integer" };
                json!({ "kind": kind, "default": short(default.min(f32::MAX)) })
            }
        };
        entry["key"] = json!(format!("{prefix}{}", setting.name));
        entry["help"] = json!(setting.help);
        if let Some(limits) = &setting.limits {
            entry["limits"] =
                json!([limits.start(), limits.end()].map(|&end| short(end.min(f32::MAX))));
        }
        entry
    };
    C::SETTINGS.iter().map(describe).collect()
}

/// A key that is no setting of the simulation.
fn key(key: &str, kind: &str, default: Value, help: &str) -> Value {
    json!({ "key": key, "kind": kind, "default": default, "help": help })
}

fn choice(key: &str, words: &[&str], help: &str) -> Value {
    json!({ "key": key, "kind": "choice", "choices": words, "default": words[0], "help": help })
}

fn length(key: &str, default: f32, help: &str) -> Value {
    json!({ "key": key, "kind": "number", "default": default, "limits": [0, 1e7], "help": help })
}

fn sections() -> Vec<Section> {
    let section = |title, roles, own: Vec<Value>, settings: Vec<Value>| Section {
        title,
        roles,
        properties: [own, settings].concat(),
    };
    let fields = [
        "surface",
        "point",
        "directional",
        "box",
        "segment",
        "capsule",
        "cylinder",
        "disc",
        "torus",
        "cone",
        "curve",
        "none",
    ];
    let gravity = vec![
        choice("gravity", &fields, "The shape of its field."),
        key("gravity_size", "size", json!([2, 2, 2]), "The size of a box, in metres."),
        length("gravity_radius", 1.0, "The radius of its shape, in metres."),
        length("gravity_height", 2.0, "The height of its shape, in metres."),
        length("gravity_tube_radius", 1.0, "The radius of a torus's tube, in metres."),
        length("gravity_smoothing", 2.0, "Over how many metres a surface's pull is smoothed."),
    ];
    let grass = vec![
        length("grass", 30.0, "Blades per square metre."),
        choice("grass_preset", &["plain", "meadow", "chunky"], "What the other settings change."),
        key("grass_paint", "bool", json!(true), "Red paint scales density, and green height."),
    ];
    let mut blades = settings::<GrassConfig>("grass_");
    blades.retain(|setting| setting["key"] != "grass_density");
    let body = vec![
        key("solid", "bool", json!(true), "Whether movers collide with it."),
        key("drawn", "bool", json!(true), "Whether it is seen."),
        key("layers", "integer", json!(1), "A bit for each collision layer that it is on."),
    ];
    let playbacks = ["auto", "once", "loop", "ping_pong", "none"];
    let playback = choice("playback", &playbacks, "What its keyframes do after the last.");
    let player = key("player", "bool", json!(true), "Whether the player controls it.");
    let walker = vec![
        player.clone(),
        choice("preset", &["plain", "platformer", "heavy"], "What the other settings change."),
        key("chase", "text", json!(""), "The name of a mover to go after."),
        key("flee", "text", json!(""), "The name of a mover to keep away from."),
        length("wander", 10.0, "It strolls within this many metres of its start."),
        key("go_to", "vector", json!([0, 0, 0]), "A point to go to."),
    ];
    let racer = vec![
        player,
        choice("preset", &["tight", "floaty"], "What the other settings change."),
        key("start_speed", "number", json!(0), "Its speed at the start, in m/s."),
    ];
    let driver = choice("driver", &["ai", "none"], "Whether it races along the route by itself.");
    let look = vec![
        key("look", "text", json!(""), "A word that your game gives a meaning."),
        key("color", "text", json!("#ff8800"), "A hint for drawing it, as #rrggbb."),
    ];
    let radius = |key| vec![length(key, 1.0, "How near a mover must come, in metres.")];
    vec![
        section("Goal", &["goal"], radius("goal"), vec![]),
        section("Pickup", &["pickup"], radius("pickup"), vec![]),
        section("Race", &["route"], vec![], settings::<RaceConfig>("")),
        section("Gravity", OBJECTS, gravity, settings::<FieldConfig>("gravity_")),
        section("Grass", OBJECTS, grass, blades),
        section("Movement", OBJECTS, vec![playback], settings::<Movement>("")),
        section("Surface", OBJECTS, vec![], settings::<Terrain>("")),
        section("Collision", OBJECTS, body, settings::<MeshConfig>("")),
        section("Walker", &["walker"], walker, settings::<WalkerConfig>("")),
        section("Camera", &["walker"], vec![], settings::<FollowConfig>("camera_")),
        section("Racer", &["racer"], racer, settings::<RacerConfig>("")),
        section("Driver", &["racer"], vec![driver], settings::<DriverConfig>("driver_")),
        section("Camera", &["racer"], vec![], settings::<ChaseConfig>("camera_")),
        section("Look", &["scenery", "goal", "pickup", "walker", "racer"], look, vec![]),
    ]
}

#[test]
fn the_reader_knows_every_property_and_every_choice_of_the_panel() {
    for Section { roles, properties, .. } in sections() {
        let read = |key: &str, value: &Value| {
            let mut extras = match roles[0] {
                role if MOVERS.contains(&role) => json!({ "start": role }),
                role => json!({ role: true }),
            };
            extras[key] = value.clone();
            let mut node = HostNode::default();
            node.extras = serde_json::from_value(extras).unwrap();
            match Scene::from_model(Model::from_nodes("level", vec![node]).unwrap()) {
                Ok(scene) => scene.warnings.first().map(ToString::to_string).unwrap_or_default(),
                Err(error) => error.to_string(),
            }
        };
        for property in properties {
            let key = property["key"].as_str().unwrap();
            // A bad `look` or `color` is taken for another tool's.
            assert!(
                read(key, &json!([[]])).contains("must be") || ["look", "color"].contains(&key),
                "{key}"
            );
            for word in property["choices"].as_array().into_iter().flatten() {
                assert!(!read(key, word).contains("unknown"), "{key} = {word}");
            }
        }
    }
}

#[test]
fn the_pinned_properties_of_the_blender_panel_list_every_setting() {
    let section = |Section { title, roles, properties }: Section| {
        let line = |mut property: Value| {
            property.sort_all_objects();
            format!("    {property}")
        };
        let lines: Vec<_> = properties.into_iter().map(line).collect();
        let (roles, lines) = (json!(roles), lines.join(",\n"));
        format!("  {{\"title\":{title:?},\"roles\":{roles},\"properties\":[\n{lines}\n  ]}}")
    };
    let sections: Vec<_> = sections().into_iter().map(section).collect();
    let text = format!("[\n{}\n]\n", sections.join(",\n"));
    assert_pinned("../../hosts/blender/anyup/properties.json", &text);
}
