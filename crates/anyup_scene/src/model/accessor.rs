//! Typed lists of numbers, read from buffer views within checked bounds.

use std::ops::RangeInclusive;

use super::error::{Problem, malformed};
use super::schema::{self, Unsigned};
use super::storage::Storage;

/// How one number is stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub(super) fn of(code: Unsigned) -> Result<Self, Problem> {
        match code.0 {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            other => Err(malformed!("{other} is not a component type")),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn is_index(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    /// The bits of the number that `bytes` start with.
    #[inline]
    fn bits(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    #[inline]
    fn value(self, bytes: &[u8]) -> f32 {
        let bits = self.bits(bytes);
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits as f32,
            Self::F32 => f32::from_bits(bits),
        }
    }

    /// A stored value as a share of the type's range.
    #[inline]
    pub(super) fn normalize(self, value: f32) -> f32 {
        match self {
            Self::I8 => (value / 127.0).max(-1.0),
            Self::U8 => value / 255.0,
            Self::I16 => (value / 32_767.0).max(-1.0),
            Self::U16 => value / 65_535.0,
            Self::U32 | Self::F32 => value,
        }
    }
}

/// Elements at even steps, all of which lie within `bytes`.
#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Run<'a> {
    /// What an accessor with no view holds: as many zeros as are asked for.
    const ZEROS: Self = Self { bytes: &[0; 64], stride: 0 };

    #[inline]
    fn at(self, element: usize) -> &'a [u8] {
        &self.bytes[element * self.stride..]
    }
}

/// An accessor whose every element can be read.
pub(super) struct Accessor<'a> {
    pub(super) count: usize,
    component: Component,
    normalized: bool,
    pub(super) width: usize,
    base: Run<'a>,
    /// The elements that a sparse accessor replaces, in order, each with its bytes.
    replaced: Vec<(u32, &'a [u8])>,
}

impl<'a> Accessor<'a> {
    /// Opens an accessor whose elements must each have one of `widths` numbers.
    pub(super) fn open(
        storage: &'a Storage,
        index: Unsigned,
        widths: RangeInclusive<usize>,
    ) -> Result<Self, Problem> {
        let raw = index.get_in(&storage.document.accessors, "accessor")?;
        let (Unsigned(number), Unsigned(count)) = (index, raw.count);
        let component = Component::of(raw.component_type)?;
        let shapes = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let fits = |&(shape, width): &(&str, usize)| shape == raw.shape && widths.contains(&width);
        let Some((_, width)) = shapes.into_iter().find(fits) else {
            return Err(malformed!("accessor {number} has the wrong type, {:?}", raw.shape));
        };
        let size = width * component.size();
        let base = match raw.buffer_view {
            Some(view) => run(storage, number, view, raw.byte_offset, count, size)?,
            None => Run::ZEROS,
        };
        let replaced = match &raw.sparse {
            Some(sparse) => replacements(storage, number, sparse, size)?,
            None => Vec::new(),
        };
        if let Some((last, _)) = replaced.last().filter(|(last, _)| *last as usize >= count) {
            return Err(malformed!("sparse accessor {number} replaces element {last} of {count}"));
        }
        Ok(Self { count, component, normalized: raw.normalized, width, base, replaced })
    }

    #[inline]
    fn element(&self, element: usize) -> &'a [u8] {
        match self.replaced.binary_search_by_key(&element, |&(index, _)| index as usize) {
            Ok(found) => self.replaced[found].1,
            Err(_) => self.base.at(element),
        }
    }

    /// An element below `count`. Numbers that it lacks, such as a colour's alpha, are 1.
    #[inline]
    pub(super) fn floats<const N: usize>(&self, element: usize) -> [f32; N] {
        let bytes = self.element(element);
        let mut values = [1.0; N];
        for (lane, value) in values.iter_mut().enumerate().take(self.width) {
            let stored = self.component.value(&bytes[lane * self.component.size()..]);
            *value = if self.normalized { self.component.normalize(stored) } else { stored };
        }
        values
    }

    /// All its elements, as indices of vertices. The caller has limited `count`.
    pub(super) fn indices(&self) -> Result<Vec<u32>, Problem> {
        if !self.component.is_index() {
            return Err(malformed!("its indices are not unsigned integers"));
        }
        Ok((0..self.count).map(|element| self.component.bits(self.element(element))).collect())
    }
}

/// The run of `count` elements of `size` bytes that accessor `number` finds in `view`.
fn run<'a>(
    storage: &'a Storage,
    number: usize,
    view: Unsigned,
    Unsigned(offset): Unsigned,
    count: usize,
    size: usize,
) -> Result<Run<'a>, Problem> {
    let bytes = storage.view(view)?;
    let stride = match storage.document.buffer_views[view.0].byte_stride {
        None | Some(Unsigned(0)) => size,
        Some(Unsigned(stride)) if stride >= size => stride,
        Some(Unsigned(stride)) => {
            return Err(malformed!(
                "accessor {number} has {size}-byte elements {stride} bytes apart"
            ));
        }
    };
    let length =
        count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let end = offset.saturating_add(length);
    let bytes = bytes.get(offset..end).ok_or_else(|| {
        malformed!("accessor {number} ends at byte {end} of a buffer view of {}", bytes.len())
    })?;
    Ok(Run { bytes, stride })
}

fn replacements<'a>(
    storage: &'a Storage,
    number: usize,
    sparse: &schema::Sparse,
    size: usize,
) -> Result<Vec<(u32, &'a [u8])>, Problem> {
    let Unsigned(count) = sparse.count;
    let component = Component::of(sparse.indices.component_type)?;
    if !component.is_index() {
        return Err(malformed!(
            "the indices of sparse accessor {number} are not unsigned integers"
        ));
    }
    let part = |part: &schema::SparsePart, size| {
        run(storage, number, part.buffer_view, part.byte_offset, count, size)
    };
    let (indices, values) = (part(&sparse.indices, component.size())?, part(&sparse.values, size)?);
    storage.source.charge_bytes(count.saturating_mul(size_of::<(u32, &[u8])>()))?;
    let mut replaced: Vec<_> =
        (0..count).map(|entry| (component.bits(indices.at(entry)), values.at(entry))).collect();
    replaced.sort_by_key(|&(index, _)| index);
    Ok(replaced)
}
