//! Which columns of a route's file hold x, y and z.

use std::collections::BTreeMap;

use super::row::{Row, number};

/// No name of a coordinate is longer, and comparing them takes time by the square.
const LONGEST_NAME: usize = 40;
/// A row with more cells than a spreadsheet has columns is no header.
const MOST_COLUMNS: usize = 16_384;

pub(super) struct Columns {
    pub(super) axes: [usize; 3],
    /// How many cells the header has, and the last of them with a name, if there is a header.
    header: Option<(usize, usize)>,
    /// Whether the header's first cell is just `#`.
    is_marked: bool,
}

impl Columns {
    /// The columns named `x`, `y` and `z` or, failing those, three whose names differ only in that
    /// letter, such as `pos_x`. Letter case and a note in brackets do not count.
    pub(super) fn of_header(row: &Row) -> Result<Option<Self>, &'static str> {
        // By what stands before and after the letter.
        let mut families: BTreeMap<(String, String), [Vec<usize>; 3]> = BTreeMap::new();
        for (column, cell) in row.cells().take(MOST_COLUMNS).enumerate() {
            let name = cell.split(['(', '[']).next().unwrap_or(cell);
            let name = name.trim_start_matches(['#', '/']).trim().to_lowercase();
            for (at, letter) in
                name.match_indices(['x', 'y', 'z']).filter(|_| name.len() <= LONGEST_NAME)
            {
                let family =
                    families.entry((name[..at].into(), name[at + 1..].into())).or_default();
                family[usize::from(letter.as_bytes()[0] - b'x')].push(column);
            }
        }
        families.retain(|_, family| family.iter().all(|columns| !columns.is_empty()));
        let plain = families.get(&Default::default());
        let Some(family) = plain.or(families.values().next()) else { return Ok(None) };
        if family.iter().any(|columns| columns.len() > 1) || plain.is_none() && families.len() > 1 {
            return Err("more than one column could be x, y or z");
        }
        let header = row.filled().last().map(|last| (row.cells().count(), last));
        let axes = family.each_ref().map(|columns| columns[0]);
        Ok(Some(Self { axes, header, is_marked: row.cell(0) == "#" }))
    }

    /// A lone `#` heads a column of row numbers. Where blanks part the cells, it may instead only mark
    /// the header as a comment, and then the `first` point has no cell for it.
    pub(super) fn aligned_with(self, first: &Row, separator: u8) -> Self {
        let is_comment = self.is_marked && separator.is_ascii_whitespace();
        match self.header {
            Some((width, last)) if is_comment && first.cells().count() < width => Self {
                axes: self.axes.map(|column| column - 1),
                header: Some((width - 1, last - 1)),
                is_marked: false,
            },
            _ => self,
        }
    }

    /// Whether a row has a number for each axis, whatever its other cells say.
    pub(super) fn hold_a_point(&self, row: &Row) -> bool {
        self.axes.iter().all(|&column| number(row.cell(column)).is_some())
    }

    /// The columns of a table with no header, which has nothing but x, y and z.
    pub(super) fn of_first_point(row: &Row) -> Result<Self, &'static str> {
        let axes = <[usize; 3]>::try_from(row.filled().collect::<Vec<_>>());
        match axes.map_err(|_| "there are more than three columns, and no header")? {
            axes if axes.map(|column| row.cell(column)) == ["0", "1", "2"] => {
                Err("this row could be a point, or a header that numbers the columns")
            }
            axes => Ok(Self { axes, header: None, is_marked: false }),
        }
    }

    /// Refuses a row whose cells may have slipped from their columns.
    pub(super) fn check(&self, row: &Row, separator: u8) -> Result<(), &'static str> {
        let has_too_many = match self.header {
            Some((width, last_named)) => {
                row.cells().count() > width && row.filled().any(|column| column > last_named)
            }
            None => row.filled().any(|column| !self.axes.contains(&column)),
        };
        let holds_rows = |cell: &str| {
            cell.lines()
                .skip(1)
                .any(|line| line.bytes().filter(|&byte| byte == separator).count() >= 2)
        };
        match () {
            _ if has_too_many => Err("this row has more cells than the table has columns"),
            _ if row.cells().any(holds_rows) => Err("a quote on this row is not closed on it"),
            _ => Ok(()),
        }
    }
}
