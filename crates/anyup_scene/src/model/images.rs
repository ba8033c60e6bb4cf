//! Textures and their images. Whatever is wrong with one only warns.

use std::collections::BTreeMap;

use super::error::{Problem, malformed};
use super::schema::{self, Unsigned};
use super::source::label;
use super::storage::Storage;

/// An image file's bytes, not yet decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// `"image/png"` or `"image/jpeg"`, going by the bytes.
    pub mime_type: &'static str,
}

/// An image, and how it is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Texture {
    /// An index into [`Model::images`](super::Model::images).
    pub image: usize,
    /// What lies beyond its edges, across and down.
    pub wrap: [Wrap; 2],
    /// Whether its pixels show as squares up close.
    pub pixelated: bool,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The edge's own colour.
    Clamp,
}

/// Gathers the images that materials ask for, each once.
pub(super) struct ImageCache<'a> {
    storage: &'a Storage<'a>,
    /// For each of the file's images that was asked for, its place in `images`.
    places: BTreeMap<usize, Option<usize>>,
    pub(super) images: Vec<Image>,
    pub(super) warnings: Vec<String>,
}

impl<'a> ImageCache<'a> {
    pub(super) fn new(storage: &'a Storage) -> Self {
        Self { storage, places: BTreeMap::new(), images: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn texture(&mut self, used: &schema::TextureUse) -> Option<Texture> {
        const NEAREST: Unsigned = Unsigned(9728);
        let document = self.storage.document;
        let index = used.index.filter(|&index| index >= 0.0)? as usize;
        let texture = document.textures.get(index);
        let Some(source) = texture.and_then(|texture| texture.source) else {
            self.warn(&label(None, index), "it has no PNG or JPEG image");
            return None;
        };
        let sampler = texture?.sampler.and_then(|sampler| document.samplers.get(sampler.0));
        let unset = schema::Sampler::default();
        let sampler = sampler.unwrap_or(&unset);
        let wrap = [sampler.wrap_s, sampler.wrap_t].map(|code| match code.0 {
            33071 => Wrap::Clamp,
            33648 => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Some(Texture { image: self.place(source)?, wrap, pixelated: sampler.mag_filter == NEAREST })
    }

    fn place(&mut self, index: Unsigned) -> Option<usize> {
        if let Some(&place) = self.places.get(&index.0) {
            return place;
        }
        let image = self.read(index).inspect_err(|cause| {
            let raw = self.storage.document.images.get(index.0);
            let name = raw.and_then(|raw| raw.uri.as_deref().or(raw.name.as_deref()));
            self.warn(&label(name, index.0), cause);
        });
        let place = image.ok().map(|image| {
            self.images.push(image);
            self.images.len() - 1
        });
        self.places.insert(index.0, place);
        place
    }

    fn read(&self, index: Unsigned) -> Result<Image, String> {
        let bytes = self.bytes(index).map_err(|problem| problem.to_string())?;
        let mime_type = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xff, 0xd8, ..] => "image/jpeg",
            _ => return Err("it is neither PNG nor JPEG".to_owned()),
        };
        Ok(Image { bytes, mime_type })
    }

    fn bytes(&self, index: Unsigned) -> Result<Vec<u8>, Problem> {
        let raw = index.get_in(&self.storage.document.images, "image")?;
        match (raw.buffer_view, &raw.uri) {
            (Some(view), _) => {
                let bytes = self.storage.view(view)?;
                self.storage.source.charge_bytes(bytes.len()).map(|()| bytes.to_vec())
            }
            (None, Some(uri)) => self.storage.source.fetch(uri),
            (None, None) => Err(malformed!("it has no data")),
        }
    }

    fn warn(&mut self, name: &str, cause: &str) {
        self.warnings.push(format!("texture {name:?} is left out: {cause}"));
    }
}
