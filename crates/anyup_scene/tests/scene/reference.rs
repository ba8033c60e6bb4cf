//! The page of settings is written from the settings themselves, and each of them is a key.

use anyup::camera::{ChaseConfig, FollowConfig};
use anyup::config::{Config, Setting};
use anyup::frame::Movement;
use anyup::grass::GrassConfig;
use anyup::gravity::FieldConfig;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::{MeshConfig, Terrain};
use anyup::track::{TrackConfig, TrackPoint};
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::ErrandConfig;
use serde::Serialize;
use serde_json::Value;

use crate::stage::*;

const INTRODUCTION: &str = "# Scene settings

Every setting of the simulation, as a key of a [scene file](scene-format.md). Those of objects,
walkers and racers are also custom properties in a level. `ANYUP_UPDATE=1 cargo test --test scene pinned`
writes this page from the code.
";

struct Group {
    title: &'static str,
    /// A scene in which `KEY` stands for one of the settings.
    scene: &'static str,
    prefix: &'static str,
    settings: &'static [Setting],
    defaults: Value,
}

fn group<C: Config + Default + Serialize>(
    title: &'static str,
    scene: &'static str,
    prefix: &'static str,
) -> Group {
    // Through text, so that an `f32` keeps its short form.
    let defaults = serde_json::from_str(&serde_json::to_string(&C::default()).unwrap()).unwrap();
    Group { title, scene, prefix, settings: C::SETTINGS, defaults }
}

fn groups() -> [Group; 16] {
    let [object, walker, racer] = ["[[object]]\nKEY", "[[walker]]\nKEY", "[[racer]]\nKEY"];
    [
        group::<Movement>("`[[object]]`: movement", object, ""),
        group::<FieldConfig>("`[[object]]`: gravity", object, "gravity_"),
        group::<GrassConfig>("`[[object]]`: grass", object, "grass_"),
        group::<Terrain>("`[[object]]`: pads and rough ground", object, ""),
        group::<MeshConfig>("`[[object]]`: its mesh", object, ""),
        group::<WalkerConfig>("`[[walker]]`", walker, ""),
        group::<FollowConfig>("`[[walker]]`: its camera", walker, "camera_"),
        group::<ErrandConfig>("`[[walker]]`: its errand", "[[walker]]\nwander = 5\nKEY", "errand_"),
        group::<WalkerInput>("`[[walker]]`: its `input`", "[[walker]]\ninput = [{ KEY }]", ""),
        group::<RacerConfig>("`[[racer]]`", racer, ""),
        group::<ChaseConfig>("`[[racer]]`: its camera", racer, "camera_"),
        group::<DriverConfig>("`[[racer]]`: its driver", racer, "driver_"),
        group::<RacerInput>("`[[racer]]`: its `input`", "[[racer]]\ninput = [{ KEY }]", ""),
        group::<TrackConfig>("`[[track]]`", "[[track]]\nKEY", ""),
        group::<TrackPoint>("`[[track]]`: its `points`", "[[track]]\npoints = [{ KEY }]", ""),
        group::<RaceConfig>("`[race]`", "[race]\nKEY", ""),
    ]
}

#[test]
fn every_setting_is_a_key_that_is_checked() {
    for Group { scene, prefix, settings, .. } in groups() {
        for setting in settings {
            let key = format!("{prefix}{}", setting.name);
            let error = refusal(&scene.replace("KEY", &format!("{key} = nan")));
            assert!(error.cause().starts_with(&format!("`{key}` must be")), "{error}");
        }
    }
}

#[test]
fn the_pinned_page_of_settings_lists_them_all() {
    let mut page = INTRODUCTION.to_owned();
    for Group { title, prefix, settings, defaults, .. } in groups() {
        page += &format!(
            "\n## {title}\n\n| key | default | unit | range | meaning |\n|---|---|---|---|---|\n"
        );
        for setting @ Setting { name, help, limits, .. } in settings {
            let default = match (&defaults[name], *name) {
                (_, "density") => "0".into(),
                (Value::Null, _) => "unset".into(),
                (Value::Number(number), _) if number.as_u64() == Some(u32::MAX.into()) => {
                    "all".into()
                }
                (value, _) => format!("{value},")
                    .replace(".0,", ",")
                    .replace(".0]", "]")
                    .trim_end_matches(',')
                    .replace(',', ", "),
            };
            let range =
                limits.as_ref().map(|limits| format!("{} to {}", limits.start(), limits.end()));
            page += &format!(
                "| `{prefix}{name}` | {default} | {} | {} | {help} |\n",
                setting.unit().map_or("", |unit| unit.symbol()),
                range.unwrap_or_default()
            );
        }
    }
    assert_pinned("../../docs/scene-settings.md", &page);
}
