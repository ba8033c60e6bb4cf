//! Buffer views that meshoptimizer packed, in either version of its codec.

use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::schema::Meshopt;

/// The bytes of a view, kept as words so that the filters can work on them in place.
pub(super) struct Unpacked {
    words: Vec<u32>,
    length: usize,
}

impl Unpacked {
    pub(super) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

/// Unpacks `bytes`, or says what is wrong with them. The caller has limited the unpacked size.
pub(super) fn unpack(view: &Meshopt, bytes: &[u8]) -> Result<Unpacked, &'static str> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let length = count * stride;
    let mut words = vec![0u32; length.div_ceil(4)];
    let intact = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, bytes)
                .is_ok()
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u16>(&mut cast_slice_mut(&mut words)[..count], bytes)
                .is_ok()
        }
        ("TRIANGLES", 4) if count % 3 == 0 => {
            indexcodec::decode_index_buffer(&mut words, bytes).is_ok()
        }
        ("INDICES", 2) => indexcodec::decode_index_sequence::<u16>(
            &mut cast_slice_mut(&mut words)[..count],
            bytes,
        )
        .is_ok(),
        ("INDICES", 4) => indexcodec::decode_index_sequence(&mut words, bytes).is_ok(),
        _ => return Err("has a mode that does not suit its stride and count"),
    };
    if !intact {
        return Err("cannot be decoded");
    }
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(&mut words),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(&mut words)),
        _ => return Err("has a filter that does not suit its stride"),
    }
    Ok(Unpacked { words, length })
}
