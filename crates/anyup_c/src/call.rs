//! What every call has round it: a floating-point mode, a net for panics, and a status.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyup::config::ConfigError;
use anyup::world::WorldError;
use anyup_scene::SceneError;

use crate::float_mode::CallersMode;

/// How a call went.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyupStatus {
    /// It worked.
    Ok = 0,
    /// A pointer that it needs is null.
    NullPointer = 1,
    /// A handle's thing was removed, or this world never gave it out.
    StaleHandle = 2,
    /// A handle names another kind of thing than the call is for.
    WrongKind = 3,
    /// A number is not finite or is out of range, or the call makes no sense as things are.
    BadValue = 4,
    /// There is no setting, preset or thing of this name.
    UnknownName = 5,
    /// An index is past the end of its list.
    BadIndex = 6,
    /// The buffer is too short. The count says how long it must be.
    ShortBuffer = 7,
    /// A level or a save could not be read.
    BadFile = 8,
    /// anyup has a bug. The world may be half changed, so destroy it.
    Panic = 9,
}

pub(crate) struct Failure {
    status: AnyupStatus,
    message: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl AnyupStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        let status = match error {
            WorldError::Stale(_) | WorldError::Unknown(_) => AnyupStatus::StaleHandle,
            WorldError::WrongKind { .. } => AnyupStatus::WrongKind,
            WorldError::NoSuchSetting { .. } => AnyupStatus::UnknownName,
            WorldError::OtherLevel | WorldError::Damaged(_) | WorldError::Cuts(_) => {
                AnyupStatus::BadFile
            }
            _ => AnyupStatus::BadValue,
        };
        status.because(error)
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        AnyupStatus::BadValue.because(error)
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        AnyupStatus::BadFile.because(error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call.
pub(crate) fn call(body: impl FnOnce() -> Result) -> AnyupStatus {
    let _callers = CallersMode::set_aside();
    // Hidden from the optimiser, so that no arithmetic of the body moves out of the default mode.
    let outcome = black_box(catch_unwind(AssertUnwindSafe(black_box(body))));
    let failure = match outcome {
        Ok(Ok(())) => return AnyupStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            AnyupStatus::Panic.because(format!("anyup has a bug: {text}"))
        }
    };
    _ = LAST_ERROR.try_with(|last| last.replace(c_text(&failure.message)));
    failure.status
}

/// `text` as C has it, which cannot hold a NUL.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Why the last call that failed on this thread did so. The text lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
