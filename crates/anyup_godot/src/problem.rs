//! What is wrong with a node.

use std::fmt;

use godot::prelude::*;

/// What is wrong with a node, in words that follow its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem(String);

pub(crate) type Result<T = ()> = std::result::Result<T, Problem>;

impl Problem {
    pub(crate) fn new(words: impl Into<String>) -> Self {
        Self(words.into())
    }

    /// Prints it as an error of `node`.
    pub(crate) fn report(&self, node: &Gd<Node3D>) {
        let place = match node.is_inside_tree() {
            true => node.get_path().to_string(),
            false => node.get_name().to_string(),
        };
        godot::global::push_error(vslice![format!("{place}: {self}")]);
    }
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
