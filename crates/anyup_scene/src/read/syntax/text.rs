//! Text files as editors save them.

use crate::error::{ErrorKind, Place, Result};

/// UTF-8, or UTF-16 with a byte-order mark, with any kind of line ending.
pub(crate) fn decode(bytes: &[u8], place: &Place) -> Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ if bytes.contains(&0) => {
            return Err(place
                .error(ErrorKind::Format, "this is not a text file")
                .with_cure("give a scene (.toml) or a level (.glb or .gltf)"));
        }
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line =
                1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            let error = place.at_line(line).error(ErrorKind::Format, "this is not UTF-8 text");
            error.with_cure("save the file with the encoding UTF-8")
        })?,
    };
    Ok(text)
}

/// `text` with no byte-order mark, and with line feeds between its lines.
pub(crate) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Enough of a `line` to know it by, in a message.
pub(crate) fn excerpt(line: &str) -> String {
    const LETTERS: usize = 60;
    line.trim()
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .take(LETTERS)
        .collect()
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}
