//! The points in a route's file.
//!
//! No error quotes the file, because a stranger's scene can name any file as its route.

use anyup::glam::Vec3;

use super::columns::Columns;
use super::row::{self, Row, number};
use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::limits;

const ADD_A_HEADER: &str = "name the columns x, y and z in a row above the points";

pub(super) fn points(text: &str, place: &Place) -> Result<Vec<Vec3>> {
    let is_header = |row: &Row| matches!(Columns::of_header(row), Ok(Some(_)));
    let (separator, first) = row::start(text, is_header).unwrap_or((b',', usize::MAX));
    let mut rows = row::all(text, separator).peekable();
    let above = std::iter::from_fn(|| rows.next_if(|row| row.line < first));
    let named = header(above, place)?;
    let Some(first) = rows.peek() else {
        let error = place.error(ErrorKind::Format, "this file holds no points");
        return Err(error.with_cure("write one to a row, as x,y,z"));
    };
    let named = named.map(|columns| columns.aligned_with(first, separator));
    let columns = named.map_or_else(|| Columns::of_first_point(first), Ok);
    let columns = columns.map_err(|cause| refusal(place, first, cause, ADD_A_HEADER))?;
    let (mut marks, mut points) = (DecimalMarks::default(), Vec::new());
    for row in rows {
        if row.is_comment() && columns.hold_a_point(&row) {
            let cause = "this row could be a comment, or a point whose first cell begins with #";
            return Err(refusal(place, &row, cause, "delete the row, or the sign"));
        } else if row.is_comment() {
            continue;
        }
        columns.check(&row, separator).map_err(|cause| {
            refusal(place, &row, cause, "write each row as x,y,z, such as -1200.5,0,3")
        })?;
        let mut point = Vec3::ZERO;
        for (axis, column) in columns.axes.into_iter().enumerate() {
            point[axis] = coordinate(&row, axis, column, place)?;
            marks.note(row.cell(column), row.line);
        }
        points.push(point);
    }
    marks.check(separator, place).map(|()| points)
}

/// The columns that the rows `above` the points name. Anything may stand above a header, but a row
/// that could be a damaged point, or columns in another order, is never passed over.
fn header(above: impl Iterator<Item = Row>, place: &Place) -> Result<Option<Columns>> {
    let (mut named, mut stray) = (None, None);
    for row in above {
        let columns = Columns::of_header(&row);
        match columns.map_err(|cause| refusal(place, &row, cause, "keep one of each"))? {
            Some(columns) => (named, stray) = (Some(columns), None),
            None if row.is_remark() || row.is_units() => {}
            None => _ = stray.get_or_insert(row),
        }
    }
    let Some(row) = stray else { return Ok(named) };
    for (axis, column) in named.iter().flat_map(|columns| columns.axes).enumerate() {
        coordinate(&row, axis, column, place)?;
    }
    let cause = "this row is neither three numbers nor a header with x, y and z";
    Err(refusal(place, &row, cause, &format!("write it as x,y,z, or {ADD_A_HEADER}")))
}

fn coordinate(row: &Row, axis: usize, column: usize, place: &Place) -> Result<f32> {
    let problem = match (row.cell(column), number(row.cell(column))) {
        (_, Some(value)) if f64::from(value.abs()) <= *limits::SIZES.end() => return Ok(value),
        (_, Some(_)) => "is further from the origin than the limit of 10,000 km",
        ("", None) => "is empty",
        (cell, None) if number(&cell.replace(is_group_mark, "")).is_some() => {
            "has a thousands separator"
        }
        (cell, None) if cell.contains(char::is_alphabetic) => "is text, not a number",
        (_, None) => "is not a plain number",
    };
    let cause = format!("{}, in column {}, {problem}", ["x", "y", "z"][axis], column + 1);
    let cure = "write a number such as -1200.5, with no unit, brackets or thousands separator";
    Err(refusal(place, row, &cause, cure))
}

fn is_group_mark(letter: char) -> bool {
    letter.is_whitespace() || ",.'’".contains(letter)
}

fn refusal(place: &Place, row: &Row, cause: &str, cure: &str) -> SceneError {
    place.at_line(row.line).error(ErrorKind::Format, cause).with_cure(cure)
}

/// Whether the points and commas in a table's numbers can only be decimal marks.
#[derive(Default)]
struct DecimalMarks {
    /// The first line with a point in a number, and the first with a comma.
    point: Option<usize>,
    comma: Option<usize>,
    /// Whether some mark stands where a thousands separator cannot.
    is_proven: bool,
}

impl DecimalMarks {
    fn note(&mut self, cell: &str, line: usize) {
        let Some((whole, fraction)) = cell.split_once(['.', ',']) else { return };
        let first = if cell.contains('.') { &mut self.point } else { &mut self.comma };
        first.get_or_insert(line);
        let whole = whole.trim_start_matches(['-', '−', '+']);
        let could_be_thousands =
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
        self.is_proven |= !could_be_thousands;
    }

    fn check(&self, separator: u8, place: &Place) -> Result<()> {
        // Spreadsheets part cells with semicolons where the decimal mark is a comma.
        let unusual = if separator == b';' { self.point } else { self.comma };
        let (line, cause) = match (self.point.zip(self.comma), unusual) {
            (Some((point, comma)), _) => {
                (point.max(comma), "some numbers have a point, and others a comma")
            }
            (None, Some(line)) if !self.is_proven => {
                (line, "the mark in a number could be a decimal one or a thousands separator")
            }
            _ => return Ok(()),
        };
        let cure = "save it with commas between cells, decimal points and no thousands separators";
        Err(place.at_line(line).error(ErrorKind::Format, cause).with_cure(cure))
    }
}
