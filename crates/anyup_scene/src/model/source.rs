//! Where a model's bytes come from: files in its folder and `data:` addresses, and nowhere else.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::error::{Problem, malformed};
use super::limit::Limit;
use super::limits;
use crate::resolver::{self, Resolver};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Fetches bytes for one model, and keeps their sum within the limit.
pub(super) struct Source<'a> {
    /// What addresses are relative to.
    folder: &'a Path,
    /// With none, no file is opened.
    resolver: Option<&'a dyn Resolver>,
    spent: Cell<usize>,
    files: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Source<'a> {
    pub(super) fn beside(model: &'a Path, resolver: Option<&'a dyn Resolver>) -> Self {
        let folder = model.parent().unwrap_or(model);
        Self { folder, resolver, spent: Cell::new(0), files: RefCell::default() }
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.files.borrow().iter().cloned().collect()
    }

    /// Counts bytes that are about to be read or unpacked.
    pub(super) fn charge_bytes(&self, bytes: usize) -> Result<(), Problem> {
        let spent = self.spent.get().saturating_add(bytes);
        Limit::BYTES.check(spent).map(|()| self.spent.set(spent))
    }

    /// The bytes at the address of a buffer or an image.
    pub(super) fn fetch(&self, uri: &str) -> Result<Vec<u8>, Problem> {
        if is_embedded(uri) {
            return embedded(uri);
        }
        if is_remote(&uri.replace('\\', "/")) {
            return Err(Problem::OutOfReach);
        }
        let [decoded, literal] = [&*percent_decode_str(uri).decode_utf8_lossy(), uri]
            .map(|spelling| spelling.replace('\\', "/"));
        // Not every exporter escapes a `%` in a name.
        match self.read_below(&decoded) {
            Err(Problem::Missing) if literal != decoded => self.read_below(&literal),
            read => read,
        }
    }

    /// Players share levels, so a level may read nothing outside its own folder.
    fn read_below(&self, address: &str) -> Result<Vec<u8>, Problem> {
        let way = resolver::relative_path(self.folder, &self.folder.join(address));
        let path = way.map(|way| self.folder.join(way));
        let (resolver, path) = (self.resolver.zip(path))
            .filter(|(resolver, path)| !resolver.links_out_of(self.folder, path))
            .ok_or(Problem::OutOfReach)?;
        self.files.borrow_mut().insert(path.clone());
        let bytes = read_file(resolver, &path, limits::BYTES - self.spent.get())?;
        self.charge_bytes(bytes.len()).and(Problem::check_for_pointer(&bytes)).map(|()| bytes)
    }
}

/// A model, a buffer or an image, for which there is `room` of so many bytes.
pub(super) fn read_file(
    resolver: &dyn Resolver,
    path: &Path,
    room: usize,
) -> Result<Vec<u8>, Problem> {
    resolver::read(resolver, path, room).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::Missing,
        ErrorKind::IsADirectory => Problem::NotAFile,
        ErrorKind::FileTooLarge => Limit::BYTES.passed(limits::BYTES + 1),
        _ => Problem::Unreadable(error),
    })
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
    let (kind, text) =
        uri.split_once(',').ok_or_else(|| malformed!("its `data:` address has no data"))?;
    let bytes = Cow::<[u8]>::from(percent_decode_str(text));
    if kind.to_ascii_lowercase().ends_with(";base64") {
        BASE64.decode(bytes).map_err(|_| malformed!("its embedded data is not base64"))
    } else {
        Ok(bytes.into_owned())
    }
}
