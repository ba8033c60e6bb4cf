//! The unit of a setting, for editors and for hosts that measure in centimetres.

/// What a setting is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named in full")]
pub enum Unit {
    Metres,
    MetresPerSecond,
    MetresPerSecondSquared,
    PerSquareMetre,
    Seconds,
    PerSecond,
    Degrees,
    /// A vector in this unit is an axis, so it changes its sign in left-handed axes.
    DegreesPerSecond,
    Kilograms,
}

/// The words by which a setting's help gives its unit. Of two that begin alike, the longer is first.
const PHRASES: [(&str, Unit); 14] = [
    ("in m/s²", Unit::MetresPerSecondSquared),
    ("in m/s", Unit::MetresPerSecond),
    ("in metres", Unit::Metres),
    ("this many metres", Unit::Metres),
    ("world point", Unit::Metres),
    ("point in the world", Unit::Metres),
    ("per m²", Unit::PerSquareMetre),
    ("in seconds", Unit::Seconds),
    ("in degrees per second", Unit::DegreesPerSecond),
    ("in degrees", Unit::Degrees),
    ("per second", Unit::PerSecond),
    ("each second", Unit::PerSecond),
    ("in kilograms", Unit::Kilograms),
    ("in kg", Unit::Kilograms),
];

impl Unit {
    /// The first unit that the `help` of a setting names. That is where each setting declares it.
    pub(super) fn named_in(help: &str) -> Option<Self> {
        let help = help.to_ascii_lowercase();
        let found = PHRASES.iter().filter_map(|(phrase, unit)| Some((help.find(phrase)?, *unit)));
        found.min_by_key(|(place, _)| *place).map(|(_, unit)| unit)
    }

    /// Such as `"m/s"`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Metres => "m",
            Self::MetresPerSecond => "m/s",
            Self::MetresPerSecondSquared => "m/s²",
            Self::PerSquareMetre => "/m²",
            Self::Seconds => "s",
            Self::PerSecond => "/s",
            Self::Degrees => "°",
            Self::DegreesPerSecond => "°/s",
            Self::Kilograms => "kg",
        }
    }

    /// The power of length in it: a value in centimetres is 100 to this power times as large.
    pub const fn length_power(self) -> i32 {
        match self {
            Self::Metres | Self::MetresPerSecond | Self::MetresPerSecondSquared => 1,
            Self::PerSquareMetre => -2,
            _ => 0,
        }
    }
}
