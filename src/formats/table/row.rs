//! A row of a table, and what each of its fields can stand for.

use crate::formats::draft::unknown_state;
use crate::formats::error::ReadError;
use crate::formats::marks::{self, Legend, VARIATION_SELECTORS};
use crate::formats::words::whole_number;
use crate::rule::Rule;

const LIVE_WORDS: [&str; 4] = ["true", "t", "alive", "live"];
/// The last four are how programs print an empty field.
const DEAD_WORDS: [&str; 7] = ["false", "f", "dead", "none", "null", "nan", "na"];
/// What may follow a number to give its type, as in `0u8`.
const TYPE_SUFFIXES: [&str; 9] = [
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize",
];

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// Without their quotes.
    pub fields: Vec<String>,
    /// Whether it is usual for this kind of row to leave out the dead cells at its end.
    pub may_be_short: bool,
}

impl Row {
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.fields.iter().map(|field| Value::of(field))
    }

    /// A field past the end of the row is empty.
    pub fn value(&self, column: usize) -> Value {
        match self.fields.get(column) {
            Some(field) => Value::of(field),
            None => Value::Empty,
        }
    }

    pub fn has_words(&self) -> bool {
        self.values().any(|value| value == Value::Word)
    }

    pub fn number_count(&self) -> usize {
        self.values()
            .filter(|value| matches!(value, Value::Number(_)))
            .count()
    }

    pub fn is_empty(&self) -> bool {
        self.values().all(|value| value == Value::Empty)
    }

    /// Whether most of its fields are cells or numbers. Any others are mistakes, and not prose.
    pub fn is_data(&self) -> bool {
        let count = |wanted| self.values().filter(|&value| value == wanted).count();
        let filled = self.fields.len() - count(Value::Empty);
        2 * count(Value::Word) < filled
    }

    pub fn unexpected(&self, column: usize, expected: &str) -> ReadError {
        let found = self.fields.get(column).map_or("", String::as_str);
        ReadError::unexpected(self.line, expected, found)
    }

    /// The state of the cell that a field stands for.
    pub fn state(&self, column: usize, legend: &Legend, rule: &Rule) -> Result<u8, ReadError> {
        match self.value(column) {
            Value::Empty => Ok(0),
            Value::Truth(is_alive) => Ok(is_alive.into()),
            Value::Mark(mark) => Ok(legend.is_alive(mark).into()),
            Value::Number(state) if (0..rule.states().into()).contains(&state) => Ok(state as u8),
            Value::Number(_) => Err(ReadError::at(
                self.line,
                unknown_state(&self.fields[column], rule),
            )),
            Value::Word => Err(self.unexpected(column, "a cell such as 0 or 1")),
        }
    }
}

pub fn legend_of(rows: &[Row]) -> Legend {
    let mut legend = Legend::default();
    for value in rows.iter().flat_map(Row::values) {
        if let Value::Mark(mark) = value {
            legend.observe(mark);
        }
    }
    legend
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Empty,
    Number(i128),
    /// Such as `true` or `Cell::Dead`.
    Truth(bool),
    /// One of the characters that pictures are drawn with.
    Mark(char),
    Word,
}

impl Value {
    pub fn of(field: &str) -> Self {
        let field = field.trim_end_matches(VARIATION_SELECTORS);
        if let Some(number) = number(field) {
            return Self::Number(number);
        }
        let mut letters = field.chars();
        match (letters.next(), letters.next()) {
            (None, _) => Self::Empty,
            (Some(mark), None) if marks::is_alive(mark) || marks::is_dead(mark) => Self::Mark(mark),
            _ => truth(field).map_or(Self::Word, Self::Truth),
        }
    }
}

fn truth(field: &str) -> Option<bool> {
    // An enum's variant may come with its type's name.
    let name = field.rsplit(['.', ':']).next()?;
    let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(name));
    if is_one_of(&LIVE_WORDS) {
        Some(true)
    } else if is_one_of(&DEAD_WORDS) {
        Some(false)
    } else {
        None
    }
}

/// A whole number, which may be written as `1`, `1u8`, `1.`, `1,0` or `1.000e+00`.
fn number(field: &str) -> Option<i128> {
    if let Some(number) = whole_number(field) {
        return Some(number);
    }
    if let Some(digits) = TYPE_SUFFIXES
        .iter()
        .find_map(|suffix| field.strip_suffix(suffix))
    {
        return whole_number(digits.trim_end_matches('_'));
    }
    // This comma may part the thousands, and not a fraction.
    if field.ends_with(",000") {
        return None;
    }
    let decimal: f64 = field.replace(',', ".").replace('−', "-").parse().ok()?;
    let is_exact = decimal.abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64;
    (is_exact && decimal.fract() == 0.0).then_some(decimal as i128)
}
