//! The ways to write when a cell is born and survives, which several families share.

mod conditions;
mod hensel;
mod map;

pub use self::hensel::Arrangement;
use super::counts::Counts;
use super::neighborhood::Neighborhood;
use super::truth_table::TruthTable;

/// What a rule string says.
#[derive(Clone)]
pub struct Written {
    pub table: TruthTable,
    pub neighborhood: Neighborhood,
    /// 2 where the string gives no number.
    pub states: u16,
    pub spelling: Spelling,
}

/// The canonical form of a rule string, for its family to arrange.
#[derive(Clone)]
pub enum Spelling {
    /// Counts, perhaps with Hensel's letters.
    Conditions {
        birth: String,
        survival: String,
    },
    /// The whole rule, with any number of states.
    Map(String),
    Wolfram(u8),
}

impl From<Counts> for Spelling {
    fn from(counts: Counts) -> Self {
        Self::Conditions {
            birth: counts.birth.to_string(),
            survival: counts.survival.to_string(),
        }
    }
}

impl Spelling {
    /// The table must be one that counts and letters can spell.
    pub fn of_conditions(table: TruthTable, neighborhood: Neighborhood) -> Self {
        let spell = |center: u16| {
            let half =
                TruthTable::from_fn(|square| table.get(square & !TruthTable::CENTER | center));
            hensel::spell(half, neighborhood)
        };
        Self::Conditions {
            birth: spell(0),
            survival: spell(TruthTable::CENTER),
        }
    }
}

impl Written {
    /// The table, if the string is counts, with or without letters.
    pub fn conditions(&self) -> Option<TruthTable> {
        match self.spelling {
            Spelling::Conditions { .. } => Some(self.table),
            Spelling::Map(_) | Spelling::Wolfram(_) => None,
        }
    }

    /// Whether the string narrows a hexagonal count with letters, which Golly cannot read.
    pub fn has_hexagonal_letters(&self) -> bool {
        self.neighborhood == Neighborhood::Hexagonal
            && matches!(self.spelling, Spelling::Conditions { .. })
            && self.table.counts(self.neighborhood).is_none()
    }
}

pub fn parse(text: &str) -> Result<Written, String> {
    if let Some(data) = map_data(text) {
        map::parse(data)
    } else if let Some(number) = wolfram_number(text) {
        wolfram(number)
    } else {
        conditions::parse(text)
    }
}

/// Whether the text is meant as a `MAP` or Wolfram rule.
pub fn is_encoded(text: &str) -> bool {
    map_data(text).is_some() || wolfram_number(text).is_some()
}

fn map_data(text: &str) -> Option<&str> {
    let (prefix, data) = text.split_at_checked(3)?;
    prefix.eq_ignore_ascii_case("map").then_some(data)
}

fn wolfram_number(text: &str) -> Option<&str> {
    text.strip_prefix(['W', 'w']).filter(|rest| is_number(rest))
}

/// A one-dimensional rule: each row is drawn below the last, and live cells stay.
fn wolfram(number: &str) -> Result<Written, String> {
    let number = match number.parse::<u8>() {
        Ok(number) if number % 2 == 0 => number,
        _ => return Err("a Wolfram rule's number is even, from 0 to 254".to_owned()),
    };
    let table = TruthTable::from_fn(|square| {
        let row_above = square >> 6;
        TruthTable::is_alive(square) || (number >> row_above) & 1 == 1
    });
    Ok(Written {
        table,
        neighborhood: Neighborhood::Moore,
        states: 2,
        spelling: Spelling::Wolfram(number),
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn state_count(text: &str) -> Result<u16, String> {
    if !is_number(text) {
        return Err("only a number of states may follow the births and survivals".to_owned());
    }
    match text.parse() {
        Ok(count @ 2..=256) => Ok(count),
        _ => Err("a Generations rule has 2 to 256 states".to_owned()),
    }
}
