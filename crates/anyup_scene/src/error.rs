//! What is wrong with a file, where, and what to do about it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::model::{ModelError, Problem};

/// Where in a scene or a level something was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file, unless the scene came from text or code.
    pub file: Option<Arc<Path>>,
    /// The line of a text file, counted from 1.
    pub line: Option<usize>,
    /// The name of the object or mover.
    pub object: Option<Arc<str>>,
}

impl Place {
    pub(crate) fn file(path: &Path) -> Self {
        Self { file: Some(path.into()), ..Self::default() }
    }

    pub(crate) fn at_line(&self, line: usize) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub(crate) fn in_object(&self, name: &str) -> Self {
        Self { object: Some(name.into()), ..self.clone() }
    }

    pub(crate) fn error(&self, kind: ErrorKind, cause: impl fmt::Display) -> SceneError {
        let (place, cause) = (self.clone(), cause.to_string());
        SceneError(Box::new(Details { kind, place, cause, cure: None }))
    }

    pub(crate) fn bad_value(&self, cause: impl fmt::Display) -> SceneError {
        self.error(ErrorKind::BadValue, cause)
    }

    /// The error for a `problem` of the glTF reader's.
    pub(crate) fn problem(&self, problem: &Problem) -> SceneError {
        let kind = match problem {
            Problem::Missing
            | Problem::Unreadable(_)
            | Problem::NotAFile
            | Problem::Buffer { .. } => ErrorKind::File,
            Problem::OverLimit { .. } => ErrorKind::Limit,
            _ => ErrorKind::Format,
        };
        let (cause, cure) = (problem.cause(), problem.cure().map(String::from));
        SceneError(Box::new(Details { kind, place: self.clone(), cause, cure }))
    }

    pub(crate) fn warning(&self, message: impl fmt::Display) -> Warning {
        Warning { place: self.clone(), message: message.to_string() }
    }

    /// Writes "place: text", or the text alone if nothing is known of the place.
    fn introduce(&self, formatter: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
        match *self == Self::default() {
            true => formatter.write_str(text),
            false => write!(formatter, "{self}: {text}"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.file.as_ref().map(|file| file.display().to_string()),
            self.line.map(|line| format!("line {line}")),
            self.object.as_ref().map(|name| format!("object {name:?}")),
        ];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// The sort of a [`SceneError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing, or could not be read or written.
    File,
    /// A file is not of a kind that anyup reads, or breaks the rules of its kind.
    Format,
    /// A file was written for a later version of anyup.
    Version,
    /// A key is not one of the format's.
    UnknownKey,
    /// A value is of the wrong type, out of range, or at odds with another.
    BadValue,
    /// A name is used twice, or belongs to nothing.
    Name,
    /// One of the [`limits`](crate::limits) is passed.
    Limit,
}

/// Why a scene could not be read or run. It prints as one line: the place, the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    place: Place,
    cause: String,
    cure: Option<String>,
}

impl SceneError {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, if that is known.
    pub fn cure(&self) -> Option<&str> {
        self.0.cure.as_deref()
    }

    pub(crate) fn with_cure(mut self, cure: impl fmt::Display) -> Self {
        self.0.cure = Some(cure.to_string());
        self
    }

    /// Gives the file and line of `place` to an error that has no file.
    pub(crate) fn in_file(mut self, place: &Place) -> Self {
        let own = &mut self.0.place;
        if own.file.is_none() && own.line.is_none() {
            *own = Place { object: own.object.take().or(place.object.clone()), ..place.clone() };
        }
        self
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().introduce(formatter, self.cause())?;
        self.cure().map_or(Ok(()), |cure| write!(formatter, "; {cure}"))
    }
}

impl std::error::Error for SceneError {}

impl From<ModelError> for SceneError {
    fn from(ModelError { file, object, problem }: ModelError) -> Self {
        Place { object: object.map(Arc::from), ..Place::file(&file) }.problem(&problem)
    }
}

/// Something that is probably a mistake, but does not stop a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where it is.
    pub place: Place,
    /// What was found, and what became of it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.introduce(formatter, &self.message)
    }
}

pub(crate) type Result<T, E = SceneError> = std::result::Result<T, E>;
