//! The way back from a scene to its file.

use std::fmt;

/// The table of a scene file that something was read from, for tools that write changes back.
///
/// It prints as the name of something that is given none, such as `walker2`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// `"object"`, `"track"`, `"walker"` or `"racer"`.
    pub key: &'static str,
    /// Which of the tables under that key, counted from 0.
    pub index: usize,
    /// The name of the node, if it is one of that table's `model` with properties of its own.
    pub node: Option<String>,
}

impl Origin {
    pub(crate) fn table(key: &'static str, index: usize) -> Self {
        Self { key, index, node: None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.key, self.index + 1)
    }
}
