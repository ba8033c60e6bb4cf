//! What can be wrong with a glTF file.

use std::fmt;
use std::path::{Path, PathBuf};

use super::limits;

/// Why a model could not be loaded. It prints as the place, the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct ModelError {
    /// The model's file.
    pub file: PathBuf,
    /// The name of the object at fault, or `#` and its number if it has none.
    pub object: Option<String>,
    /// The cause.
    pub problem: Problem,
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(object) = &self.object {
            write!(f, ", object {object:?}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

/// The cause of a [`ModelError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// There is no such file.
    #[error("no such file; check its name and its folder")]
    Missing,
    /// The file is there, but the system would not read it.
    #[error("cannot be read: {0}")]
    Unreadable(std::io::Error),
    /// A folder, a device or a pipe.
    #[error("not an ordinary file, but a folder, a device or a pipe; name a file")]
    NotAFile,
    /// An address on a network or outside the model's folder, or any file if there is no resolver.
    #[error("only files in the level's own folder and below it are read; export as one .glb")]
    OutOfReach,
    /// What Git LFS leaves in place of a file that was not fetched.
    #[error("this is a Git LFS pointer, not the file itself; run `git lfs pull`")]
    LfsPointer,
    /// A file of another kind.
    #[error("this is {0}, not glTF 2.0; in Blender, use File > Export > glTF 2.0")]
    OtherFormat(&'static str),
    /// Fewer bytes than were promised.
    #[error("cut off after {found} of {promised} bytes; export or copy it again")]
    CutOff {
        /// How many there should be.
        promised: usize,
        /// How many there are.
        found: usize,
    },
    /// The JSON is damaged, or has a value of the wrong type.
    #[error("bad JSON at line {line}, column {column}: {cause}; export it again")]
    Json {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file contradicts itself or the glTF specification.
    #[error("{0}; the file is damaged, so export it again")]
    Malformed(String),
    /// A node is its own ancestor.
    #[error("it is its own ancestor (a cycle of nodes); clear its parent and export again")]
    Cycle,
    /// A vertex or a transform is NaN, infinite or beyond [`limits::REACH`].
    #[error(
        "{0} is NaN, infinite or over {reach:e} m from the origin; move or delete it",
        reach = limits::REACH
    )]
    NotFinite(String),
    /// The file cannot be read without an extension that is not known here.
    #[error("it needs the extension {0:?}, which is not supported; export it without")]
    Extension(String),
    /// One of the [`limits`] was passed.
    #[error("too many {what}: {found} or more, and the limit is {limit}; {cure}")]
    OverLimit {
        /// What was counted.
        what: &'static str,
        /// The count when it passed the limit.
        found: usize,
        /// The limit.
        limit: usize,
        /// How to get under it.
        cure: &'static str,
    },
    /// A buffer could not be had.
    #[error("buffer {name:?}: {problem}")]
    Buffer {
        /// Its address, or `#` and its number if it is inside the file.
        name: String,
        /// What is wrong with it.
        problem: Box<Problem>,
    },
}

/// Something wrong that did not stop a model from loading, such as a missing texture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelWarning {
    /// The model's file.
    pub file: PathBuf,
    /// What was wrong, and what was done about it.
    pub message: String,
}

impl fmt::Display for ModelWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.file.display(), self.message)
    }
}

/// A [`ModelError`] that has yet to learn its file.
pub(super) struct Fault {
    object: Option<String>,
    problem: Problem,
}

impl Fault {
    pub(super) fn in_file(self, file: &Path) -> ModelError {
        ModelError { file: file.to_owned(), object: self.object, problem: self.problem }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { object: None, problem }
    }
}

impl Problem {
    pub(super) fn in_object(self, name: &str, number: usize) -> Fault {
        let object = if name.is_empty() { format!("#{number}") } else { name.to_owned() };
        Fault { object: Some(object), problem: self }
    }
}

/// One of the [`limits`], with the words for passing it.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    most: usize,
    what: &'static str,
    cure: &'static str,
}

impl Limit {
    const JOIN: &str = "join small objects, or split the level";
    pub(super) const TRIANGLES: Self = Self {
        most: limits::TRIANGLES,
        what: "triangles after instancing",
        cure: "decimate the meshes, or split the level",
    };
    pub(super) const INSTANCES: Self =
        Self { most: limits::INSTANCES, what: "copies of meshes", cure: "join small objects" };
    pub(super) const NESTING: Self =
        Self { most: limits::NESTING, what: "levels of nesting", cure: "clear some parents" };
    pub(super) const BYTES: Self = Self {
        most: limits::BYTES,
        what: "bytes of data",
        cure: "shrink the textures, or split the level",
    };
    pub(super) const JSON_OBJECTS: Self =
        Self { most: limits::JSON_OBJECTS, what: "JSON objects", cure: Self::JOIN };
    pub(super) const JSON_VALUES: Self =
        Self { most: limits::JSON_VALUES, what: "JSON values", cure: Self::JOIN };

    pub(super) fn check(self, found: usize) -> Result<(), Problem> {
        if found <= self.most { Ok(()) } else { Err(self.passed(found)) }
    }

    pub(super) fn passed(self, found: usize) -> Problem {
        Problem::OverLimit { what: self.what, found, limit: self.most, cure: self.cure }
    }
}

/// A [`Problem::Malformed`] with a formatted message.
macro_rules! malformed {
    ($($message:tt)*) => {
        $crate::model::error::Problem::Malformed(format!($($message)*))
    };
}
pub(super) use malformed;
