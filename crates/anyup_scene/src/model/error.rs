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

/// What a [`ModelError`] is about. It prints as the cause and the cure.
#[derive(Debug)]
#[non_exhaustive]
pub enum Problem {
    /// There is no such file.
    Missing,
    /// The file is there, but the system would not read it.
    Unreadable(std::io::Error),
    /// A folder, a device or a pipe.
    NotAFile,
    /// An address on a network or outside the model's folder, or any file if there is no resolver.
    OutOfReach,
    /// What Git LFS leaves in place of a file that was not fetched.
    LfsPointer,
    /// A file of another kind.
    OtherFormat(&'static str),
    /// Fewer bytes than were promised.
    CutOff {
        /// How many there should be.
        promised: usize,
        /// How many there are.
        found: usize,
    },
    /// The JSON is damaged, or has a value of the wrong type.
    Json {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file contradicts itself or the glTF specification.
    Malformed(String),
    /// A node is its own ancestor.
    Cycle,
    /// A vertex or a transform is NaN, infinite or beyond [`limits::REACH`].
    NotFinite(String),
    /// The file cannot be read without an extension that is not known here.
    Extension(String),
    /// One of the [`limits`] was passed.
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
    Buffer {
        /// Its address, or `#` and its number if it is inside the file.
        name: String,
        /// What is wrong with it.
        problem: Box<Problem>,
    },
}

impl Problem {
    /// What is wrong.
    pub fn cause(&self) -> String {
        match self {
            Self::Missing => "no such file".into(),
            Self::Unreadable(error) => format!("cannot be read: {error}"),
            Self::NotAFile => "not an ordinary file, but a folder, a device or a pipe".into(),
            Self::OutOfReach => "only files in the level's own folder and below it are read".into(),
            Self::LfsPointer => "this is a Git LFS pointer, not the file itself".into(),
            Self::OtherFormat(format) => format!("this is {format}, not glTF 2.0"),
            Self::CutOff { promised, found } => {
                format!("cut off after {found} of {promised} bytes")
            }
            Self::Json { line, column, cause } => {
                format!("bad JSON at line {line}, column {column}: {cause}")
            }
            Self::Malformed(cause) => cause.clone(),
            Self::Cycle => "it is its own ancestor (a cycle of nodes)".into(),
            Self::NotFinite(what) => {
                format!("{what} is NaN, infinite or over {:e} m from the origin", limits::REACH)
            }
            Self::Extension(name) => {
                format!("it needs the extension {name:?}, which is not supported")
            }
            Self::OverLimit { what, found, limit, .. } => {
                format!("too many {what}: {found} or more, and the limit is {limit}")
            }
            Self::Buffer { name, problem } => format!("buffer {name:?}: {}", problem.cause()),
        }
    }

    /// What to do about it, if that is known.
    pub fn cure(&self) -> Option<&'static str> {
        Some(match self {
            Self::Missing => "check its name and its folder",
            Self::Unreadable(_) => return None,
            Self::NotAFile => "name a file",
            Self::OutOfReach => "export as one .glb",
            Self::LfsPointer => "run `git lfs pull`",
            Self::OtherFormat(_) => "in Blender, use File > Export > glTF 2.0",
            Self::CutOff { .. } => "export or copy it again",
            Self::Json { .. } => "export it again",
            Self::Malformed(_) => "the file is damaged, so export it again",
            Self::Cycle => "clear its parent and export again",
            Self::NotFinite(_) => "move or delete it",
            Self::Extension(_) => "export it without",
            Self::OverLimit { cure, .. } => cure,
            Self::Buffer { problem, .. } => return problem.cure(),
        })
    }

    /// Refuses the `bytes` that Git LFS leaves in place of a file that was not fetched.
    pub(crate) fn check_for_pointer(bytes: &[u8]) -> Result<(), Self> {
        if bytes.starts_with(b"version https://git-lfs") { Err(Self::LfsPointer) } else { Ok(()) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause())?;
        self.cure().map_or(Ok(()), |cure| write!(f, "; {cure}"))
    }
}

impl std::error::Error for Problem {}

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

/// A [`Problem::Malformed`] with a formatted message.
macro_rules! malformed {
    ($($message:tt)*) => {
        $crate::model::error::Problem::Malformed(format!($($message)*))
    };
}
pub(super) use malformed;
