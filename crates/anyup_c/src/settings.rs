//! Listing, reading and changing settings.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::ptr::null;
use std::sync::Mutex;

use anyup::config::{Kind, Setting, Unit, Value};
use anyup::world::SettingGroup;

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, c_text, call};
use crate::pointers::{Buffer, output, text, unique};
use crate::things::AnyupHandle;
use crate::values::{AnyupSetting, AnyupValue, AnyupValueKind, Given, unknown};
use crate::world::{AnyupWorld, read};

/// The kind of value that a setting takes.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupSettingKind {
    /// The number 0 or 1.
    Bool = 0,
    Number = 1,
    /// A whole number.
    Integer = 2,
    /// A whole number with a bit for each of 32 layers.
    Layers = 3,
    Vector = 4,
    /// One of some words.
    Choice = 5,
}

/// The description of one setting. Its texts last as long as the library.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupSettingInfo {
    /// What it is a setting of, such as "walker" or "field".
    pub group: *const c_char,
    /// Its full name, such as "gravity_strength".
    pub name: *const c_char,
    /// What it does. Any number in this is in metres.
    pub help: *const c_char,
    /// Such as "m/s" or "cm/s", or nothing.
    pub unit: *const c_char,
    /// For a choice, its words, with a comma between each two.
    pub choices: *const c_char,
    /// The presets of its group, in the same way.
    pub presets: *const c_char,
    pub kind: AnyupSettingKind,
    /// Whether it can be unset.
    pub optional: bool,
    /// The least value of a number, which may be minus infinity.
    pub least: f64,
    /// The greatest, which may be infinity.
    pub most: f64,
    pub default_value: AnyupValue,
}

/// `text` as a C string that is never freed. Only the library's own few texts come here.
fn lasting(text: &str) -> *const c_char {
    static TEXTS: Mutex<BTreeMap<String, CString>> = Mutex::new(BTreeMap::new());
    let mut texts = TEXTS.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    texts.entry(text.into()).or_insert_with(|| c_text(text)).as_ptr()
}

fn value_out(setting: &Setting, value: Value, axes: AnyupAxes) -> AnyupValue {
    let of = |kind| AnyupValue {
        kind: kind as i32,
        vector: AnyupVec3::default(),
        number: 0.0,
        word: null(),
    };
    match axes.setting_out(setting, value) {
        Value::Bool(yes) => AnyupValue { number: yes.into(), ..of(AnyupValueKind::Number) },
        Value::Number(number) => AnyupValue { number, ..of(AnyupValueKind::Number) },
        Value::Vector(vector) => {
            AnyupValue { vector: axes.direction_out(vector), ..of(AnyupValueKind::Vector) }
        }
        Value::Word(word) => AnyupValue { word: lasting(&word), ..of(AnyupValueKind::Word) },
        _ => of(AnyupValueKind::Unset),
    }
}

fn describe(groups: &[SettingGroup], axes: AnyupAxes) -> impl Iterator<Item = AnyupSettingInfo> {
    let all = groups.iter().flat_map(|group| group.settings.iter().map(move |it| (group, it)));
    all.map(move |(group, setting)| {
        let factor = axes.factor(setting);
        let unit = setting.unit().map_or("", Unit::symbol);
        let limit =
            |limit: Option<&f32>, none: f64| limit.map_or(none, |&it| f64::from(it) * factor);
        let presets: Vec<_> = group.presets.iter().map(|preset| preset.name).collect();
        AnyupSettingInfo {
            group: lasting(group.name),
            name: lasting(&format!("{}{}", group.prefix, setting.name)),
            help: lasting(setting.help),
            unit: lasting(&if factor == 1.0 { unit.into() } else { unit.replace('m', "cm") }),
            choices: lasting(&if let Kind::Choice(words) = setting.kind {
                words.join(",")
            } else {
                String::new()
            }),
            presets: lasting(&presets.join(",")),
            kind: match setting.kind {
                Kind::Bool => AnyupSettingKind::Bool,
                Kind::Integer => AnyupSettingKind::Integer,
                Kind::Layers => AnyupSettingKind::Layers,
                Kind::Vector => AnyupSettingKind::Vector,
                Kind::Choice(_) => AnyupSettingKind::Choice,
                _ => AnyupSettingKind::Number,
            },
            optional: setting.optional,
            least: limit(setting.limits.as_ref().map(|it| it.start()), f64::NEG_INFINITY),
            most: limit(setting.limits.as_ref().map(|it| it.end()), f64::INFINITY),
            default_value: value_out(setting, setting.default(), axes),
        }
    })
}

/// Lists every setting of every kind of thing, in the units of an AnyupAxes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_all_settings(
    axes: i32,
    buffer: *mut AnyupSettingInfo,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    call(|| {
        unsafe { Buffer::new(buffer, capacity, count) }?
            .fill(describe(SettingGroup::ALL, AnyupAxes::of(axes)?))
    })
}

/// Lists the settings that a thing has now. An object has those of the parts that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_settings(
    world: *const AnyupWorld,
    thing: AnyupHandle,
    buffer: *mut AnyupSettingInfo,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            Buffer::new(buffer, capacity, count)?
                .fill(describe(&world.settings(thing.into())?, axes))
        })
    }
}

/// Gives the value of one setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_get(
    world: *const AnyupWorld,
    thing: AnyupHandle,
    name: *const c_char,
    value: *mut AnyupValue,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (name, value) = (text(name, "name")?, output(value, "value")?);
            let groups = world.settings(thing.into())?;
            let setting =
                groups.iter().find_map(|it| it.find(name)).ok_or_else(|| unknown(name))?;
            value.write(value_out(setting, world.get(thing.into(), name)?, axes));
            Ok(())
        })
    }
}

/// Changes some settings at once, and checks them only together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set(
    world: *mut AnyupWorld,
    thing: AnyupHandle,
    settings: *const AnyupSetting,
    setting_count: usize,
) -> AnyupStatus {
    call(|| {
        let world = unsafe { unique(world, "world") }?;
        let given = unsafe { Given::read(settings, setting_count, world.axes) }?;
        let values = given.for_groups(&world.core().settings(thing.into())?)?;
        Ok(world.in_pool(|simulation| simulation.world_mut().set_all(thing.into(), values))?)
    })
}

/// Makes a setting of a number, or of 0 or 1 for no or yes.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_number(name: *const c_char, number: f64) -> AnyupSetting {
    setting(name, AnyupValueKind::Number, |value| value.number = number)
}

/// Makes a setting of a vector.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_vector(name: *const c_char, vector: AnyupVec3) -> AnyupSetting {
    setting(name, AnyupValueKind::Vector, |value| value.vector = vector)
}

/// Makes a setting of a word.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_word(name: *const c_char, word: *const c_char) -> AnyupSetting {
    setting(name, AnyupValueKind::Word, |value| value.word = word)
}

fn setting(
    name: *const c_char,
    kind: AnyupValueKind,
    fill: impl FnOnce(&mut AnyupValue),
) -> AnyupSetting {
    let mut value =
        AnyupValue { kind: kind as i32, vector: AnyupVec3::default(), number: 0.0, word: null() };
    fill(&mut value);
    AnyupSetting { name, value }
}
