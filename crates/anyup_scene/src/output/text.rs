//! Names from files, made to stay text in a terminal or a spreadsheet.

/// `text` on one line, with an escape such as `\u{1b}` for each character that would command a
/// terminal or reorder what follows it.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match is_command(letter) {
        true => letter.escape_default().to_string(),
        false => letter.into(),
    };
    text.chars().map(shown).collect()
}

fn is_command(letter: char) -> bool {
    // Line and paragraph separators, and the marks that change the direction of writing.
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with an apostrophe wherever a spreadsheet could start a formula. One that splits rows at
/// semicolons ignores our quotes, so there a cell also starts after each semicolon or line break.
pub(super) fn inert(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    let guarded = |cell: &str| {
        let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.into() }
    };
    lines.join("\n").split_inclusive([';', '\n']).map(guarded).collect()
}

/// Quoted as RFC 4180 asks.
pub(super) fn csv_cell(text: &str) -> String {
    let mut cell =
        csv::WriterBuilder::new().buffer_capacity(text.len() + 8).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = cell.write_record([text]);
    let mut line = cell.into_inner().unwrap_or_default();
    line.pop();
    String::from_utf8_lossy(&line).into()
}
