//! Where a model's bytes come from: ordinary files and `data:` addresses, and nowhere else.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::Problem;
use super::error::malformed;
use super::limits::{self, Limit};

const BYTES: Limit = Limit {
    most: limits::BYTES,
    what: "bytes of data",
    cure: "shrink the textures, or split the level",
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Fetches bytes for one model, and keeps their sum within the limit.
#[derive(Default)]
pub(super) struct Source {
    /// What addresses are relative to. With none, no file is opened.
    folder: Option<PathBuf>,
    spent: Cell<usize>,
    files: RefCell<BTreeSet<PathBuf>>,
}

impl Source {
    pub(super) fn beside(model: &Path) -> Self {
        Self { folder: model.parent().map(Path::to_owned), ..Self::default() }
    }

    pub(super) fn sealed() -> Self {
        Self::default()
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.files.borrow().iter().cloned().collect()
    }

    /// Counts bytes that are about to be read or unpacked.
    pub(super) fn spend(&self, bytes: usize) -> Result<(), Problem> {
        let spent = self.spent.get().saturating_add(bytes);
        BYTES.check(spent).map(|()| self.spent.set(spent))
    }

    /// The bytes at the address of a buffer or an image.
    pub(super) fn fetch(&self, uri: &str) -> Result<Vec<u8>, Problem> {
        if is_embedded(uri) {
            return embedded(uri);
        }
        let [decoded, literal] = [&*percent_decode_str(uri).decode_utf8_lossy(), uri]
            .map(|spelling| spelling.replace('\\', "/"));
        let folder = self.folder.as_ref().filter(|_| !is_remote(&decoded));
        let folder = folder.ok_or(Problem::OutOfReach)?;
        // Not every exporter escapes a `%` in a name.
        match self.read_file(&folder.join(&decoded)) {
            Err(Problem::Missing) if literal != decoded => self.read_file(&folder.join(literal)),
            read => read,
        }
    }

    pub(super) fn read_file(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let problem = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => Problem::Missing,
            _ => Problem::Unreadable(error),
        };
        self.files.borrow_mut().insert(path.to_owned());
        // Asked before opening, since to open a pipe is to wait for its writer.
        let metadata = std::fs::metadata(path).map_err(problem)?;
        if !metadata.is_file() {
            return Err(Problem::NotAFile);
        }
        let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
        self.spend(length)?;
        let mut bytes = Vec::with_capacity(length);
        let file = std::fs::File::open(path).map_err(problem)?;
        file.take(metadata.len()).read_to_end(&mut bytes).map_err(problem)?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Problem::LfsPointer);
        }
        Ok(bytes)
    }
}

/// What to call a buffer or an image in a message.
pub(super) fn label(uri: Option<&str>, number: usize) -> String {
    uri.filter(|uri| !is_embedded(uri)).map_or_else(|| format!("#{number}"), str::to_owned)
}

fn is_embedded(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Whether an address has a scheme or a host. One letter before a colon is a drive.
fn is_remote(address: &str) -> bool {
    let is_scheme = |start: &str| {
        start.len() > 1 && start.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    address.starts_with("//") || address.split_once(':').is_some_and(|(start, _)| is_scheme(start))
}

fn embedded(uri: &str) -> Result<Vec<u8>, Problem> {
    match uri.split_once(',') {
        Some((kind, text)) if kind.ends_with(";base64") => {
            BASE64.decode(text).map_err(|_| malformed!("its embedded data is not base64"))
        }
        Some((_, text)) => Ok(percent_decode_str(text).collect()),
        None => Err(malformed!("its `data:` address has no data")),
    }
}
