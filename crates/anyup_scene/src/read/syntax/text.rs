//! Text files as editors save them.

use encoding_rs::UTF_8;

use crate::error::{ErrorKind, Place, Result};

/// UTF-8, or UTF-16 with a byte-order mark. A byte that is neither becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> String {
    plain(&UTF_8.decode(bytes).0)
}

/// The same for a scene file, whose names must not be changed unnoticed.
pub(crate) fn decode_scene(bytes: &[u8], place: &Place) -> Result<String> {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    let text = plain(&text);
    if text.contains('\0') {
        let error = place.error(ErrorKind::Format, "this is not a text file");
        return Err(error.with_cure("give a scene (.toml) in UTF-8, or a level (.glb or .gltf)"));
    }
    match text.lines().position(|line| is_damaged && line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(line) => Err(place
            .at_line(line + 1)
            .error(ErrorKind::Format, "this is not UTF-8 text")
            .with_cure("save the file with the encoding UTF-8")),
        None => Ok(text),
    }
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
