//! Writing the scene in which a mover meets a fault again.

use std::path::{Component, Path, PathBuf};

use anyup::config::{self, Config, Kind, Setting};
use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::walker::WalkerConfig;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, KeyMut, Table, Value, value,
};

use super::attempt::Attempt;
use super::level::TestLevel;
use super::tester::Tester;
use crate::output::FINDING_MARK;
use crate::read::is_path_key;
use crate::{Errand, Gamepad, Mover, Scene, Setup, WalkerSetup};

/// One mover that takes the place of a scene's own.
#[derive(Clone, Debug)]
pub(super) struct ReproScene {
    mover: Box<Mover>,
    hz: f64,
    seconds: f32,
    race: Option<RaceConfig>,
}

impl ReproScene {
    /// Long enough to see what happens, in seconds.
    pub(super) const GLIMPSE: f32 = 5.0;

    pub(super) fn of(mover: Mover, seconds: f32, level: &TestLevel) -> Self {
        Self { mover: mover.into(), hz: level.scene.hz, seconds, race: None }
    }

    pub(super) fn of_errand(feet: Vec3, errand: Errand, seconds: f32, tester: &Tester) -> Self {
        let setup =
            WalkerSetup { config: tester.config, errand: Some(errand), ..WalkerSetup::default() };
        Self::of(Mover::new("", feet, Setup::Walker(setup)), seconds, tester.level)
    }

    pub(super) fn of_attempt(attempt: &Attempt, seconds: f32, tester: &Tester) -> Self {
        let mut setup = WalkerSetup { config: tester.config, ..WalkerSetup::default() };
        let (scene, mut held) = (&tester.level.scene, Gamepad::default());
        for tick in 0..scene.ticks_in(seconds.into()) {
            let input = attempt.input(tick as f32 * scene.dt());
            if std::mem::replace(&mut held.input, input) != input {
                setup.script.hold(tick as f64 / scene.hz, held);
            }
        }
        let mover =
            Mover { facing: attempt.facing, ..Mover::new("", attempt.feet, Setup::Walker(setup)) };
        Self::of(mover, seconds.max(Self::GLIMPSE), tester.level)
    }

    pub(super) fn in_race(self, rules: RaceConfig) -> Self {
        Self { race: Some(rules), ..self }
    }

    pub(super) fn text(&self, title: &str, scene: &Scene, folder: &Path) -> Option<String> {
        let mut document: DocumentMut = scene.text.parse().ok()?;
        Paths { from: scene.folder(), to: folder }.visit_document_mut(&mut document);
        document.retain(|key, _| {
            !["walker", "racer", "title", "hz", "seconds"].contains(&&*key.to_lowercase())
        });
        document["title"] = value(title);
        document["hz"] = value(self.hz);
        document["seconds"] = value(f64::from(self.seconds.ceil()));
        if let Some(rules) = &self.race {
            document.retain(|key, _| !key.eq_ignore_ascii_case("race"));
            document["race"] = Item::Table(changed("", *rules, Default::default()).collect());
        }
        let kind = if self.mover.walker().is_some() { "walker" } else { "racer" };
        let name = (1..)
            .map(|number| format!("tester {number}"))
            .find(|name| scene.mover(name).is_none())?;
        document[kind] = Item::ArrayOfTables(ArrayOfTables::from_iter([self.table(&name)]));
        let text = document.to_string();
        Some(format!("{FINDING_MARK}{}", text.strip_prefix(FINDING_MARK).unwrap_or(&text)))
    }

    fn table(&self, name: &str) -> Table {
        let Mover { position, facing, setup, .. } = &*self.mover;
        let mut table = Table::from_iter([
            ("name", Value::from(name)),
            ("player", true.into()),
            ("position", vector(*position)),
            ("facing", vector(*facing)),
        ]);
        match setup {
            Setup::Walker(setup) => {
                // The reader scales the lengths that are left out, so the base has this size too.
                let WalkerConfig { radius, height, .. } = setup.config;
                let base = WalkerConfig::default().with_size(radius, height);
                table.extend([("radius", number(radius)), ("height", number(height))]);
                table.extend(changed("", setup.config, base));
                let entries = setup.script.changes().map(|(at, held)| {
                    let (forward, jump) = (number(held.input.forward), held.input.jump.into());
                    InlineTable::from_iter([
                        ("at", at.into()),
                        ("forward", forward),
                        ("jump", jump),
                    ])
                });
                table.extend(
                    (!setup.script.is_empty())
                        .then(|| ("input", Value::from(Array::from_iter(entries)))),
                );
                if let Some(Errand::GoTo(point)) = setup.errand {
                    table["go_to"] = value(vector(point));
                }
            }
            Setup::Racer(setup) => {
                table.extend(changed("", setup.config, Default::default()));
                table
                    .extend([("up", vector(setup.up)), ("start_speed", number(setup.start_speed))]);
                if let Some(driver) = &setup.driver {
                    table["driver"] = value("ai");
                    table.extend(changed("driver_", *driver, Default::default()));
                }
            }
        }
        table
    }
}

/// The shortest decimal that reads back as the same `f32`.
fn number(number: f32) -> Value {
    number.to_string().parse().unwrap_or(f64::from(number)).into()
}

fn vector(vector: Vec3) -> Value {
    Value::from_iter(vector.to_array().map(number))
}

/// The keys for the settings of `config` that differ from those of `base`.
fn changed<C: Config>(prefix: &str, config: C, base: C) -> impl Iterator<Item = (String, Value)> {
    C::SETTINGS.iter().filter_map(move |Setting { name, kind, .. }| {
        let own = config.get(name).filter(|own| base.get(name).as_ref() != Some(own))?;
        Some((format!("{prefix}{name}"), toml(own, *kind)?))
    })
}

fn toml(value: config::Value, kind: Kind) -> Option<Value> {
    Some(match value {
        config::Value::Unset => "none".into(),
        config::Value::Bool(flag) => flag.into(),
        config::Value::Number(real) if kind == Kind::Number => number(real as f32),
        config::Value::Number(whole) => (whole as i64).into(),
        config::Value::Vector(own) => vector(own),
        config::Value::Word(word) => word.into(),
        _ => return None,
    })
}

/// Points a scene's paths at the same files from another folder.
struct Paths<'a> {
    from: &'a Path,
    to: &'a Path,
}

impl VisitMut for Paths<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        match item.as_str().filter(|_| is_path_key(key.get())) {
            Some(path) => {
                let file = self.from.join(path.replace('\\', "/"));
                *item = value(relative(&file, self.to).unwrap_or(file).to_string_lossy().as_ref());
            }
            None => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}

/// The way from `folder` to `file`, which is absolute if they share no folder.
fn relative(file: &Path, folder: &Path) -> Option<PathBuf> {
    let whole = |path: &Path| {
        let path = Path::new(".").join(path);
        path.canonicalize().or_else(|_| std::path::absolute(path)).ok()
    };
    let (file, folder) = (whole(file)?, whole(folder)?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let is_related =
        file.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    let ups = folder.components().skip(shared).map(|_| Component::ParentDir);
    Some(if is_related { ups.chain(file.components().skip(shared)).collect() } else { file })
}
