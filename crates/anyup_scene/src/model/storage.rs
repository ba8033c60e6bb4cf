//! Buffers and the views into them, fetched and unpacked when first needed.

use std::cell::OnceCell;

use super::error::{Problem, malformed};
use super::meshopt::{self, Unpacked};
use super::schema::{Document, Unsigned};
use super::source::{Source, label};

/// A document, with access to the bytes that it describes.
pub(super) struct Storage<'a> {
    pub(super) document: &'a Document,
    pub(super) source: &'a Source<'a>,
    binary: Option<&'a [u8]>,
    fetched: Vec<OnceCell<Vec<u8>>>,
    unpacked: Vec<OnceCell<Unpacked>>,
}

impl<'a> Storage<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        source: &'a Source,
    ) -> Self {
        Self {
            document,
            source,
            binary,
            fetched: document.buffers.iter().map(|_| OnceCell::new()).collect(),
            unpacked: document.buffer_views.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The bytes of a buffer view.
    pub(super) fn view(&self, index: Unsigned) -> Result<&[u8], Problem> {
        let view = index.get_in(&self.document.buffer_views, "buffer view")?;
        let span = |buffer: Unsigned, Unsigned(start), Unsigned(length)| {
            let bytes = self.buffer(buffer)?;
            let end = start.saturating_add(length);
            bytes.get(start..end).ok_or_else(|| {
                malformed!(
                    "buffer view {} ends at byte {end} of a buffer of {}",
                    index.0,
                    bytes.len()
                )
            })
        };
        let Some(packed) =
            view.extensions.meshopt.as_ref().or(view.extensions.ratified_meshopt.as_ref())
        else {
            return span(view.buffer, view.byte_offset, view.byte_length);
        };
        let unpacked = cached(&self.unpacked[index.0], || {
            let bytes = span(packed.buffer, packed.byte_offset, packed.byte_length)?;
            self.source.charge_bytes(packed.count.0.saturating_mul(packed.byte_stride.0))?;
            meshopt::unpack(packed, bytes)
                .map_err(|cause| malformed!("the meshopt data of buffer view {} {cause}", index.0))
        });
        unpacked.map(Unpacked::bytes)
    }

    fn buffer(&self, index: Unsigned) -> Result<&[u8], Problem> {
        let buffer = index.get_in(&self.document.buffers, "buffer")?;
        let whole = || {
            let bytes = match (&buffer.uri, self.binary) {
                (Some(uri), _) => cached(&self.fetched[index.0], || self.source.fetch(uri))?,
                (None, Some(binary)) if index.0 == 0 => binary,
                (None, _) => {
                    return Err(malformed!("it has neither an address nor a binary chunk"));
                }
            };
            let promised = buffer.byte_length.0;
            bytes.get(..promised).ok_or(Problem::CutOff { promised, found: bytes.len() })
        };
        whole().map_err(|problem| Problem::Buffer {
            name: label(buffer.uri.as_deref(), index.0),
            problem: Box::new(problem),
        })
    }
}

fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Problem>) -> Result<&T, Problem> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
