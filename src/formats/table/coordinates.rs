//! Rows that each give the place of one cell.

use foldhash::{HashMap, HashSet};

use super::row::{Row, Value, legend_of};
use crate::board::Pattern;
use crate::formats::canvas::Canvas;
use crate::formats::draft::Draft;
use crate::formats::error::ReadError;
use crate::formats::limits::Limit;
use crate::geometry::{Point, Rect};

const X_NAMES: [&str; 5] = ["x", "column", "col", "c", "j"];
const Y_NAMES: [&str; 4] = ["y", "row", "r", "i"];
const STATE_NAMES: [&str; 5] = ["state", "alive", "live", "value", "status"];
/// A spreadsheet's own letters, from A on, give a false pair once they reach I.
const MAX_HEADINGS: usize = 8;

/// Which field of a row holds what.
#[derive(Clone, Copy)]
pub struct Columns {
    x: usize,
    y: usize,
    /// Without one, every cell in the list is alive.
    state: Option<usize>,
    /// How many fields a row may have.
    count: usize,
}

impl Columns {
    /// The columns that a heading such as `x,y` or `row,col,alive` names.
    pub fn named_by(heading: &Row) -> Option<Self> {
        if heading.fields.len() > MAX_HEADINGS {
            return None;
        }
        let x = only_column_named(heading, &X_NAMES)?;
        let y = only_column_named(heading, &Y_NAMES)?;
        let state =
            only_column_named(heading, &STATE_NAMES).filter(|&state| state != x && state != y);
        (x != y).then_some(Self {
            x,
            y,
            state,
            count: heading.fields.len(),
        })
    }

    /// The same for the first of `rows`, with a warning if it names other columns too.
    pub fn from_heading(rows: &[Row], draft: &mut Draft) -> Option<Self> {
        let [heading, body @ ..] = rows else {
            return None;
        };
        let named = Self::named_by(heading)?;
        let headings = heading.fields.iter().filter(|name| !name.is_empty());
        if headings.count() > 2 + usize::from(named.state.is_some()) {
            draft.warn_at(
                heading.line,
                "the columns other than x, y and state were ignored",
            );
        }
        // pandas and R give their column of row numbers no heading.
        let has_row_numbers = body
            .iter()
            .all(|row| row.is_empty() || row.value(named.count) != Value::Empty);
        let shift = usize::from(has_row_numbers);
        Some(Self {
            x: named.x + shift,
            y: named.y + shift,
            state: named.state.map(|state| state + shift),
            count: named.count + shift,
        })
    }

    /// The columns of rows that are each two numbers, unless they are more like a narrow grid.
    pub fn of_pairs(rows: &[Row]) -> Option<Self> {
        let first = rows.iter().find(|row| !row.is_empty())?;
        let x = first.values().position(|value| value != Value::Empty)?;
        let columns = Self {
            x,
            y: x + 1,
            state: None,
            count: x + 2,
        };
        let mut places = Vec::new();
        for row in rows.iter().filter(|row| !row.is_empty()) {
            if row.values().take(x).any(|value| value != Value::Empty) {
                return None;
            }
            places.push(columns.place(row).ok()?);
        }
        let is_bit = |number| number == 0 || number == 1;
        if places
            .iter()
            .any(|place| !is_bit(place.x) || !is_bit(place.y))
        {
            return Some(columns);
        }
        // Zeros and ones are places only if they are three or four different ones.
        let distinct: HashSet<&Point> = places.iter().collect();
        let is_list = first.fields.len() == 2 && places.len() > 2 && distinct.len() == places.len();
        is_list.then_some(columns)
    }

    fn place(self, row: &Row) -> Result<Point, ReadError> {
        if row
            .values()
            .skip(self.count)
            .any(|value| value != Value::Empty)
        {
            return Err(ReadError::at(
                row.line,
                "this row has more fields than its heading",
            ));
        }
        let number = |column| match row.value(column) {
            // This point may part the thousands, and not a fraction.
            Value::Number(number) if number != 0 && row.fields[column].ends_with(".000") => {
                Err(row.unexpected(column, "a whole number without a point"))
            }
            Value::Number(number) => Ok(number),
            _ => Err(row.unexpected(column, "a whole number")),
        };
        Ok(Point::new(number(self.x)?, number(self.y)?))
    }
}

/// A heading has a name if that is one of its words, as `x` is of `cell_x`.
fn only_column_named(heading: &Row, names: &[&str]) -> Option<usize> {
    let mut found = None;
    for (column, field) in heading.fields.iter().enumerate() {
        let field = field.to_ascii_lowercase();
        let mut words = field.split(|letter: char| !letter.is_alphanumeric());
        if words.any(|word| names.contains(&word)) {
            if found.is_some() {
                return None;
            }
            found = Some(column);
        }
    }
    found
}

pub fn read(rows: &[Row], columns: Columns, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let rule = draft.rule();
    let legend = legend_of(rows);
    // Of two states for one place, the later wins.
    let mut states = HashMap::default();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let place = columns.place(row)?;
        if !Rect::UNIVERSE.contains(place) {
            return Err(ReadError::at(row.line, Limit::Coordinate));
        }
        let state = match columns.state {
            Some(column) => row.state(column, &legend, &rule)?,
            None => 1,
        };
        states.insert(place, state);
    }
    let mut canvas = Canvas::new(draft.limits);
    for (place, state) in states {
        canvas.paint(place, 1, state).map_err(ReadError::new)?;
    }
    draft.position = Some(Point::default());
    canvas.into_pattern().map_err(ReadError::new)
}
