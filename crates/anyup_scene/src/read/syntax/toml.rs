//! TOML as people type it.

use std::ops::Range;

use toml_edit::{Document, TableLike, TomlError};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::item::{Item, Value};
use super::text;
use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::model::{Limit, Problem};

/// Whether the value of `key` is a path, in which a backslash parts folders.
pub(crate) fn is_path_key(key: &str) -> bool {
    is_any(key, ["model", "file"])
}

fn is_any(text: &str, words: [&str; 2]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The whole of a file, as one table.
pub(crate) fn parse(source: &str, place: &Place) -> Result<Item> {
    Problem::check_for_pointer(source.as_bytes()).map_err(|problem| place.problem(&problem))?;
    let is_word = |kind: TokenKind| {
        use TokenKind::*;
        kind.encoding().is_some() || matches!(kind, Atom | LeftSquareBracket | LeftCurlyBracket)
    };
    Limit::WORDS
        .check_at(Source::new(source).lex().filter(|token| is_word(token.kind())).count(), place)?;
    let lines = Lines { place, ends: source.match_indices('\n').map(|(at, _)| at).collect() };
    let document = Document::parse(source).map_err(|error| lines.explain(&error, source))?;
    let value = lines.table(document.as_table());
    Ok(Item { key: "scene".into(), place: place.clone(), value })
}

/// Rewrites what is plain to a person but is not TOML: `True`, and the backslashes in a path.
pub(crate) fn fix_common_typos(source: &str) -> String {
    let source = &text::plain(source);
    let mut fixed = String::with_capacity(source.len());
    let (mut word, mut key) = ("", "");
    for token in Source::new(source).lex() {
        let text = &source[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::Atom if is_any(text, ["true", "false"]) => fixed += &text.to_lowercase(),
            TokenKind::BasicString if is_path_key(key) => fixed += &with_slashes(text),
            _ => fixed += text,
        }
        match token.kind() {
            TokenKind::Whitespace => {}
            TokenKind::Equals => key = word,
            _ => (word, key) = (text, ""),
        }
    }
    fixed
}

/// Only the escapes that a program writes in a path are kept: `\\`, `\"` and those of Unicode.
fn with_slashes(quoted: &str) -> String {
    let is_hex = |text: &str, digits: usize| {
        text.get(1..=digits).is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let single = quoted.replace(r"\\", "/");
    let mut pieces = single.split('\\');
    let mut path = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_escape = piece.starts_with('"')
            || piece.starts_with('u') && is_hex(piece, 4)
            || piece.starts_with('U') && is_hex(piece, 8);
        path.push(if is_escape { '\\' } else { '/' });
        path += piece;
    }
    path
}

/// Turns offsets in the text into places.
struct Lines<'a> {
    place: &'a Place,
    ends: Vec<usize>,
}

impl Lines<'_> {
    fn line(&self, span: Option<Range<usize>>) -> usize {
        1 + span.map_or(0, |span| self.ends.partition_point(|&end| end < span.start))
    }

    fn explain(&self, error: &TomlError, source: &str) -> SceneError {
        let line = self.line(error.span());
        let typed = source.lines().nth(line - 1).unwrap_or_default().trim();
        let shown = text::excerpt(typed);
        let cause = format!("{}, in `{shown}`", error.message().replace('\n', ", "));
        let error = self.place.at_line(line).error(ErrorKind::Format, cause);
        match typed {
            _ if typed.contains(['“', '”', '‘', '’']) => {
                error.with_cure("use straight quotes")
            }
            _ if typed.contains('−') => error.with_cure("use a plain hyphen for minus"),
            _ if typed.contains('\u{A0}') => error.with_cure("replace the no-break space"),
            _ if typed.starts_with('[') && error.cause().contains("duplicate") => {
                error.with_cure("where there are several, each takes double brackets")
            }
            _ => error,
        }
    }

    fn item(&self, key: &str, span: Option<Range<usize>>, value: Value) -> Item {
        Item { key: key.into(), place: self.place.at_line(self.line(span)), value }
    }

    fn table(&self, table: &dyn TableLike) -> Value {
        let entry = |(key, item): (&str, &toml_edit::Item)| {
            let value = match item {
                toml_edit::Item::None => Value::Nothing,
                toml_edit::Item::Value(value) => self.value(key, value),
                toml_edit::Item::Table(table) => self.table(table),
                toml_edit::Item::ArrayOfTables(tables) => Value::List(
                    tables
                        .iter()
                        .map(|table| self.item(key, table.span(), self.table(table)))
                        .collect(),
                ),
            };
            self.item(key, table.key(key).and_then(toml_edit::Key::span), value)
        };
        Value::Table(table.iter().map(entry).collect())
    }

    fn value(&self, key: &str, value: &toml_edit::Value) -> Value {
        use toml_edit::Value as Toml;
        match value {
            Toml::String(text) => Value::Text(text.value().clone()),
            Toml::Integer(number) => Value::Number(*number.value() as f64),
            Toml::Float(number) => Value::Number(*number.value()),
            Toml::Boolean(flag) => Value::Flag(*flag.value()),
            Toml::Datetime(date) => Value::Text(date.value().to_string()),
            Toml::Array(list) => Value::List(
                list.iter()
                    .map(|value| self.item(key, value.span(), self.value(key, value)))
                    .collect(),
            ),
            Toml::InlineTable(table) => self.table(table),
        }
    }
}
