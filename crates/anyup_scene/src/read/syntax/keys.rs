//! Reading a table key by key, so that whatever is left over is known to be a mistake.

use anyup::config::{Config, ConfigError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::deserialize;
use super::item::{Item, Value};
use crate::error::{Place, Result, SceneError, Warning};
use crate::spelling;

/// A key in two parts, such as `gravity_` and `range`.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    prefix: &'static str,
    name: &'static str,
}

impl Key {
    fn names(self, item: &Item) -> bool {
        item.key.split_at_checked(self.prefix.len()).is_some_and(|(prefix, name)| {
            name.eq_ignore_ascii_case(self.name) && prefix.eq_ignore_ascii_case(self.prefix)
        })
    }
}

/// A table that is being read.
pub(crate) struct Keys<'a> {
    table: &'a Item,
    items: &'a [Item],
    /// Every key that was asked for, whether or not it was there.
    asked: Vec<Key>,
    /// Short keys, and the settings that they stand for.
    aliases: Vec<(&'static str, Key)>,
    /// Custom properties that have one of our names, but are taken for another tool's.
    foreign: Vec<&'static str>,
    /// How many of `asked` were asked of other items than these.
    asked_before: usize,
}

impl<'a> Keys<'a> {
    pub(crate) fn of(table: &'a Item) -> Result<Self> {
        match &table.value {
            Value::Table(items) => Ok(Self {
                table,
                items,
                asked: Vec::new(),
                aliases: Vec::new(),
                foreign: Vec::new(),
                asked_before: 0,
            }),
            Value::List(_) => Err(table
                .must_be("one table")
                .with_cure(format!("write [{}], in single brackets", table.key))),
            _ => Err(table.must_be("a table")),
        }
    }

    pub(crate) fn place(&self) -> &'a Place {
        &self.table.place
    }

    /// Goes on reading, but among other `items`.
    pub(crate) fn among(self, items: &'a [Item]) -> Self {
        Self { items, asked_before: self.asked.len(), ..self }
    }

    pub(crate) fn items(&self) -> &'a [Item] {
        self.items
    }

    /// If a key is there twice, as a property and as its override, the later one counts.
    pub(crate) fn item(&mut self, name: &'static str) -> Option<&'a Item> {
        self.find(Key { prefix: "", name })
    }

    /// The value of a key, as `read` makes it.
    pub(crate) fn get<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&'a Item) -> Result<T>,
    ) -> Result<Option<T>> {
        self.item(name).map(read).transpose()
    }

    /// The same for a common word: a property that `read` refuses is taken for another tool's.
    pub(crate) fn get_if_ours<T>(
        &mut self,
        name: &'static str,
        read: impl Fn(&'a Item) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.item(name) {
            Some(item) if item.is_property() && read(item).is_err() => {
                Ok(self.asked.pop().and(None))
            }
            item => item.map(read).transpose(),
        }
    }

    /// Passes over a custom property with a common word for its name, if `read` refuses its value.
    /// The warning says why, in case it was meant for us.
    pub(crate) fn ignore_if_foreign<T>(
        &mut self,
        name: &'static str,
        read: impl Fn(&'a Item) -> Result<T>,
    ) -> Option<Warning> {
        let error = read(self.item(name).filter(|item| item.is_property())?).err()?;
        self.foreign.push(name);
        let cure = error.cure().map(|cure| format!("; {cure}")).unwrap_or_default();
        Some(error.place().warning(format!("{}, so it is ignored{cure}", error.cause())))
    }

    /// The tables under a key. One that stands alone counts as a list of one.
    pub(crate) fn tables(&mut self, name: &'static str) -> Result<&'a [Item]> {
        match self.item(name) {
            None => Ok(&[]),
            Some(table @ Item { value: Value::Table(_), .. }) => Ok(std::slice::from_ref(table)),
            Some(Item { value: Value::List(tables), .. }) => Ok(tables),
            Some(item) => Err(item.must_be("a list of tables")),
        }
    }

    /// Lets `short` stand for the setting `name` of the group with this `prefix`.
    pub(crate) fn alias(&mut self, short: &'static str, prefix: &'static str, name: &'static str) {
        self.aliases.push((short, Key { prefix, name }));
    }

    /// The only one of some `values` that was given. `names` lists their keys.
    pub(crate) fn at_most_one<T>(
        &self,
        values: impl IntoIterator<Item = Option<T>>,
        names: &str,
    ) -> Result<Option<T>> {
        let mut given = values.into_iter().flatten();
        match (given.next(), given.next()) {
            (value, None) => Ok(value),
            _ => Err(self
                .place()
                .bad_value(format!("more than one of {names} is given"))
                .with_cure("keep one")),
        }
    }

    /// `base`, changed by each key that is `prefix` and the name of one of its settings.
    pub(crate) fn settings<C>(&mut self, prefix: &'static str, base: C) -> Result<C>
    where
        C: Config + Default + Serialize + DeserializeOwned,
    {
        let given: Vec<(&str, &Item)> = C::SETTINGS
            .iter()
            .filter_map(|setting| {
                Some((setting.name, self.find(Key { prefix, name: setting.name })?))
            })
            .collect();
        let config = if given.is_empty() { base } else { deserialize::changed(&base, &given)? };
        config.validate().map_err(|error| self.blame(prefix, error))?;
        Ok(config)
    }

    /// Puts an error about a setting at the key that it came from.
    pub(crate) fn blame(&mut self, prefix: &'static str, error: ConfigError) -> SceneError {
        match self.find(Key { prefix, name: error.setting }) {
            Some(item) => item.error(error.problem),
            None => {
                self.place().bad_value(format!("`{prefix}{}` {}", error.setting, error.problem))
            }
        }
    }

    /// The first key that was asked for, is there, and begins with `prefix`.
    pub(crate) fn first_with(&self, prefix: &str) -> Option<&'a Item> {
        let begins = |item: &&Item| item.key.to_lowercase().starts_with(prefix);
        self.items.iter().filter(|item| self.knows(item)).find(begins)
    }

    /// Whether any key that was asked for is there.
    pub(crate) fn any(&self) -> bool {
        self.first_with("").is_some()
    }

    /// Whether a custom property has been read, other than one of the `common` names.
    pub(crate) fn any_property_but(&self, common: &[&str]) -> bool {
        let is_shared = |name| self.foreign.contains(&name) || common.contains(&name);
        let asked = self.asked[self.asked_before..].iter();
        let ours = asked.filter(|key| !key.prefix.is_empty() || !is_shared(key.name));
        self.items.iter().any(|item| item.is_property() && ours.clone().any(|key| key.names(item)))
    }

    /// Refuses a key that nobody asked for, or that is there twice in different letter case.
    pub(crate) fn finish(&self) -> Result<()> {
        let typed = || self.items.iter().filter(|item| !item.is_property());
        for (index, item) in typed().enumerate() {
            if !self.knows(item) {
                return Err(item.unknown(&self.within(), self.names()));
            }
            if typed().take(index).any(|other| other.key.eq_ignore_ascii_case(&item.key)) {
                return Err(item.error("is given twice").with_cure("remove one"));
            }
        }
        Ok(())
    }

    /// A warning for each custom property that is not ours, but looks meant to be.
    pub(crate) fn near_misses(&self) -> impl Iterator<Item = Warning> {
        self.items.iter().filter(|item| !self.knows(item)).filter_map(|item| {
            let has_our_prefix =
                |key: &Key| !key.prefix.is_empty() && item.key.starts_with(key.prefix);
            let meant = match self.asked.iter().any(has_our_prefix) {
                true => spelling::nearest(&item.key, self.names()),
                false => spelling::near_miss(&item.key, self.names()),
            }?;
            let message =
                format!("the property `{}` is ignored; did you mean `{meant}`?", item.key);
            Some(item.place.warning(message))
        })
    }

    fn find(&mut self, key: Key) -> Option<&'a Item> {
        self.asked.push(key);
        if key.prefix.is_empty() && self.foreign.contains(&key.name) {
            return None;
        }
        let short = self.aliases.iter().find(|(_, long)| *long == key).map(|&(short, _)| short);
        short.and_then(|short| self.item(short)).or(self.items.iter().rfind(|item| key.names(item)))
    }

    fn knows(&self, item: &Item) -> bool {
        self.asked.iter().any(|key| key.names(item))
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.asked.iter().map(|key| [key.prefix, key.name].concat())
    }

    fn within(&self) -> String {
        match self.table.place == Place::default() || &*self.table.key == "scene" {
            true => String::new(),
            false => format!(" in `{}`", self.table.key),
        }
    }
}
