//! The rows of a route's file.

use csv::{ReaderBuilder, StringRecord};

/// What may part the cells of a row, in order of preference.
const SEPARATORS: [u8; 4] = *b";\t, ";

/// A row that is not blank.
pub(super) struct Row {
    /// Counted from 1.
    pub(super) line: usize,
    cells: StringRecord,
}

pub(super) fn all(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut format = ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    // Rows of any length, read from text in memory, cannot fail.
    let records = format.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let rows = records.filter_map(move |mut cells| {
        // A record's position is before any empty lines that lead up to it.
        let start = cells.position()?;
        let skipped =
            text.as_bytes().get(start.byte() as usize..)?.iter().take_while(|&&byte| byte == b'\n');
        let line = start.line() as usize + skipped.count();
        if separator == b' ' {
            cells = cells.iter().filter(|cell| !cell.trim().is_empty()).collect();
        }
        Some(Row { line, cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// What parts the cells, and the line at which the points begin. That is the separator by which a
/// row of three numbers comes soonest. Spaces may be inside numbers, so a header overrules them.
pub(super) fn start(text: &str, is_header: impl Fn(&Row) -> bool) -> Option<(u8, usize)> {
    let is_point = |row: &Row| !row.is_comment() && row.cells().filter_map(number).count() >= 3;
    let point = soonest(text, usize::MAX, is_point);
    let before = point.map_or(usize::MAX, |(_, line)| line);
    let header = soonest(text, before, |row| !row.is_comment() && is_header(row));
    match (point, header) {
        (None | Some((b' ', _)), Some((separator, line))) if separator != b' ' => {
            Some((separator, line + 1))
        }
        _ => point,
    }
}

/// The separator by which a row that is `wanted` comes soonest `before` a line, and that row's line.
fn soonest(text: &str, before: usize, wanted: impl Fn(&Row) -> bool) -> Option<(u8, usize)> {
    SEPARATORS.into_iter().fold(None, |best, separator| {
        let is_sooner = |row: &Row| row.line < best.map_or(before, |(_, line)| line);
        let first = all(text, separator).take_while(is_sooner).find(&wanted);
        first.map(|row| (separator, row.line)).or(best)
    })
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f32> {
    cell.replace('−', "-").replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}

impl Row {
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(trimmed)
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", trimmed)
    }

    /// The columns of the cells that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> {
        self.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).map(|(column, _)| column)
    }

    /// A spreadsheet's errors, such as `#REF!`, have no space after the sign.
    pub(super) fn is_comment(&self) -> bool {
        self.cell(0).split_whitespace().next() == Some("#")
    }

    /// Whether it is a comment or a title, and does not list the
    /// axes in another order.
    pub(super) fn is_remark(&self) -> bool {
        let is_title = self.filled().eq([0])
            && self
                .cell(0)
                .starts_with(|first: char| first.is_alphabetic() || "#/".contains(first));
        let words =
            self.cells().flat_map(|cell| cell.split(|letter: char| !letter.is_alphabetic()));
        let axes = words.filter_map(|word| {
            ["x", "y", "z"].iter().position(|axis| word.eq_ignore_ascii_case(axis))
        });
        (is_title || self.is_comment()) && axes.is_sorted()
    }

    /// Whether it says that the columns are in metres.
    pub(super) fn is_units(&self) -> bool {
        let is_metres = |cell: &&str| {
            let unit = cell.trim_matches(['(', ')', '[', ']']);
            ["m", "metres", "meters"].iter().any(|name| unit.eq_ignore_ascii_case(name))
        };
        self.cells().filter(is_metres).count() >= 3
    }
}

/// A quote after a space does not open a quoted cell, so it is still there.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || letter == '"')
}
