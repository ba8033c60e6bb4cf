//! Settings as a host is given them: by name, with a preset.

use anyup::config::Value;
use anyup::grass::GrassConfig;
use anyup::walker::WalkerConfig;
use anyup::world::SettingGroup;

fn walker(given: &[(&str, Value)]) -> WalkerConfig {
    SettingGroup::WALKER.take_config(&mut given.to_vec()).unwrap()
}

#[test]
fn a_new_walkers_steps_go_with_its_size_unless_they_are_given() {
    let plain = WalkerConfig::default();
    let mouse = walker(&[("step_height", 0.01.into()), ("height", 0.3.into())]);
    assert_eq!((mouse.radius, mouse.height, mouse.step_height), (0.15, 0.3, 0.01));
    assert!((mouse.snap_distance - plain.snap_distance / 6.0).abs() < 1e-6);
    assert_eq!(walker(&[("radius", 2.0.into())]).height, 4.0);
    assert_eq!(walker(&[]), plain);
    assert_eq!(walker(&[("preset", "heavy".into())]), WalkerConfig::heavy());
}

#[test]
fn a_group_takes_only_its_own_and_its_preset_comes_first() {
    let mut given: Vec<(&str, Value)> = vec![
        ("grass_density", 3.0.into()),
        ("density", 5.0.into()),
        ("grass_preset", "meadow".into()),
    ];
    let config: GrassConfig = SettingGroup::GRASS.take_config(&mut given).unwrap();
    assert_eq!(config, GrassConfig::meadow().with_density(3.0));
    assert_eq!(given, [("density", 5.0.into())]);
}

#[test]
fn only_a_preset_changes_what_was_not_given_of_a_thing_that_exists() {
    let values =
        |given: &[(&str, Value)]| SettingGroup::WALKER.take_assignments(&mut given.to_vec());
    assert_eq!(values(&[("height", 1.0.into())]).unwrap(), [("height", 1.0.into())]);
    let all = values(&[("speed", 2.0.into()), ("preset", "plain".into())]).unwrap();
    assert_eq!(all.len(), SettingGroup::WALKER.settings.len());
    assert!(all.contains(&("speed", 2.0.into())) && all.contains(&("height", 1.8_f32.into())));
    assert!(values(&[("preset", "nimble".into())]).unwrap_err().problem.contains("platformer"));
}
