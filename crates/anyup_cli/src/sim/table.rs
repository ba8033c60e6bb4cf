//! Columns of text.

use crate::console::printable;

/// More rows than this would scroll the rest of the summary away. The trace has them all.
const MOST_ROWS: usize = 64;

/// `rows` under a `heading`, followed by a blank line; or nothing, if there are none. The first
/// column is set to the left, and the others to the right.
pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    let count = rows.len();
    if count == 0 {
        return String::new();
    }
    let body = rows.take(MOST_ROWS).map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<[String; N]> = [heading.map(String::from)].into_iter().chain(body).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in &rows {
        let cells =
            row.iter().zip(widths).enumerate().map(|(column, (cell, width))| match column {
                0 => format!("{cell:<width$}"),
                _ => format!("  {cell:>width$}"),
            });
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    if count > MOST_ROWS {
        text += &format!("and {} more\n", count - MOST_ROWS);
    }
    text + "\n"
}
