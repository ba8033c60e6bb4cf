//! The one declaration of a group of settings.

/// Declares a group of settings once, and derives its `Default`, `with_*` setters and [`Config`].
///
/// A field reads `name: Type = default => limits,`; the limits are optional. A trailing
/// `check path;` names a `fn(&Self) -> Result<(), ConfigError>` for rules that span fields.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $help:literal])+
                $field:ident: $type:ty = $default:expr $(=> $limits:expr)?,
            )+
        }
        $(check $check:path;)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
        #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $help])+
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::setting::deserialize"))]
                pub $field: $type,
            )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        pastey::paste! {
            impl $name {
                $(
                    #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                    #[must_use]
                    pub const fn [<with_ $field>](mut self, $field: $type) -> Self {
                        self.$field = $field;
                        self
                    }
                )+
            }
        }

        impl $name {
            /// The field of this name, with a name that an error can keep.
            fn field(&mut self, name: &str) -> Option<(&'static str, &mut dyn $crate::config::Field)> {
                let settings = <Self as $crate::config::Config>::SETTINGS;
                let place = settings.iter().position(|setting| setting.name == name)?;
                let fields = [$(&mut self.$field as &mut dyn $crate::config::Field),+];
                Some((settings[place].name, &mut *fields[place]))
            }
        }

        impl $crate::config::Config for $name {
            const SETTINGS: &'static [$crate::config::Setting] = &[$(
                $crate::config::Setting {
                    name: stringify!($field),
                    help: concat!($($help),+).trim_ascii_start(),
                    limits: $crate::config::settings!(@limits $($limits)?),
                    kind: <$type as $crate::config::SettingType>::KIND,
                    optional: <$type as $crate::config::SettingType>::OPTIONAL,
                    default: || <$type as $crate::config::SettingType>::value($default),
                },
            )+];

            fn validate(&self) -> std::result::Result<(), $crate::config::ConfigError> {
                $($($crate::config::Limited::check(self.$field, stringify!($field), $limits)?;)?)+
                $($check(self)?;)?
                Ok(())
            }

            fn get(&self, name: &str) -> Option<$crate::config::Value> {
                Some(Self::field(&mut { *self }, name)?.1.read())
            }

            fn assign(
                &mut self,
                name: &str,
                value: &$crate::config::Value,
            ) -> std::result::Result<(), $crate::config::SettingError> {
                match self.field(name) {
                    Some((setting, field)) => Ok(field.write(setting, value)?),
                    None => Err($crate::config::SettingError::Unknown(name.into())),
                }
            }
        }
    };
    (@limits) => { None };
    (@limits $limits:expr) => { Some($limits) };
}
pub(crate) use settings;

/// Lets an enum be a setting, with the word for each variant: `choices!(Up { Gravity = "gravity" });`.
macro_rules! choices {
    ($name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        impl $crate::config::SettingType for $name {
            const KIND: $crate::config::Kind = $crate::config::Kind::Choice(&[$($word),+]);

            fn value(self) -> $crate::config::Value {
                $crate::config::Value::from(match self { $(Self::$variant => $word,)+ })
            }

            fn from_value(value: &$crate::config::Value) -> Option<Self> {
                match value.as_word()? {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use choices;
