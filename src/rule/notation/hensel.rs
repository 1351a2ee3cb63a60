//! The birth or survival half of a rule string: counts, each perhaps narrowed by Hensel's letters.
//!
//! A letter names one arrangement of that many neighbours, with its rotations and reflections.
//! The hexagonal neighbourhood has letters of its own.

use std::sync::LazyLock;

use crate::geometry::Turn;
use crate::rule::neighborhood::Neighborhood;
use crate::rule::truth_table::TruthTable;

/// One arrangement for each letter, for one to four neighbours. Five to seven are the complements
/// of three to one. Each octal digit is a row of the 3×3 square.
const SHAPES: [&[(char, u16)]; 4] = [
    &[('c', 0o400), ('e', 0o200)],
    &[
        ('a', 0o600),
        ('c', 0o500),
        ('e', 0o240),
        ('i', 0o202),
        ('k', 0o410),
        ('n', 0o401),
    ],
    &[
        ('a', 0o640),
        ('c', 0o504),
        ('e', 0o250),
        ('i', 0o700),
        ('j', 0o610),
        ('k', 0o412),
        ('n', 0o604),
        ('q', 0o601),
        ('r', 0o602),
        ('y', 0o502),
    ],
    &[
        ('a', 0o740),
        ('c', 0o505),
        ('e', 0o252),
        ('i', 0o606),
        ('j', 0o612),
        ('k', 0o614),
        ('n', 0o704),
        ('q', 0o641),
        ('r', 0o650),
        ('t', 0o702),
        ('w', 0o611),
        ('y', 0o605),
        ('z', 0o603),
    ],
];

/// The six hexagonal neighbours, clockwise from north.
const RING: [u16; 6] = [0o200, 0o010, 0o001, 0o002, 0o040, 0o400];

/// One arrangement for each letter, for two to four hexagonal neighbours, with a bit for each place
/// in the ring.
const RING_SHAPES: [[(char, u8); 3]; 3] = [
    [('o', 0b000011), ('m', 0b000101), ('p', 0b001001)],
    [('o', 0b000111), ('m', 0b001011), ('p', 0b010101)],
    [('o', 0b111100), ('m', 0b111010), ('p', 0b110110)],
];

/// One way for some number of live neighbours to lie, with its rotations and reflections.
pub struct Arrangement {
    pub letter: char,
    /// The squares with this arrangement, whatever the state of the centre.
    pub squares: TruthTable,
    /// One of them.
    pub example: u16,
}

impl Arrangement {
    /// Those of a count. There are none if it takes no letters.
    pub fn all(count: u32, neighborhood: Neighborhood) -> &'static [Self] {
        type ByCount = LazyLock<[Vec<Arrangement>; 9]>;
        static MOORE: ByCount = LazyLock::new(|| std::array::from_fn(moore_letters));
        static HEXAGONAL: ByCount = LazyLock::new(|| std::array::from_fn(hexagonal_letters));
        match neighborhood {
            Neighborhood::Moore => &MOORE[count as usize],
            Neighborhood::Hexagonal => &HEXAGONAL[count as usize],
            Neighborhood::VonNeumann => &[],
        }
    }
}

fn hexagonal_letters(count: usize) -> Vec<Arrangement> {
    let shapes = match count {
        2..=4 => RING_SHAPES[count - 2],
        _ => return Vec::new(),
    };
    let neighbors = TruthTable::square(false, Neighborhood::Hexagonal.bits());
    let mut letters = Vec::new();
    for (letter, shape) in shapes {
        let turns = ring_turns(shape);
        let squares = TruthTable::from_fn(|square| turns.contains(&(square & neighbors)));
        letters.push(Arrangement {
            letter,
            squares,
            example: turns[0],
        });
    }
    letters
}

/// The squares of an arrangement in the ring, from each of its six places and in both directions.
fn ring_turns(shape: u8) -> Vec<u16> {
    let mut turns = Vec::new();
    for start in 0..6 {
        for stride in [1, 5] {
            let places = (0..6).filter(|place| shape & (1 << place) != 0);
            turns.push(places.map(|place| RING[(start + stride * place) % 6]).sum());
        }
    }
    turns
}

fn moore_letters(count: usize) -> Vec<Arrangement> {
    let (shapes, complement) = match count {
        1..=4 => (SHAPES[count - 1], 0),
        5..=7 => (SHAPES[7 - count], TruthTable::FULL ^ TruthTable::CENTER),
        _ => return Vec::new(),
    };
    let mut letters = Vec::new();
    for &(letter, shape) in shapes {
        let turns = Turn::ALL.map(|turn| TruthTable::turned(shape ^ complement, turn));
        let squares = TruthTable::from_fn(|square| turns.contains(&(square & !TruthTable::CENTER)));
        letters.push(Arrangement {
            letter,
            squares,
            example: turns[0],
        });
    }
    letters
}

fn with_letters(count: u32, names: &str, neighborhood: Neighborhood) -> Result<TruthTable, String> {
    let mut squares = TruthTable::default();
    for name in names.chars() {
        let Some(arrangement) = Arrangement::all(count, neighborhood)
            .iter()
            .find(|arrangement| arrangement.letter == name)
        else {
            return Err(format!("“{name}” cannot follow the count {count}"));
        };
        squares = squares | arrangement.squares;
    }
    Ok(squares)
}

/// How a count is written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// As in `2`.
    Bare,
    /// As in `2ae`.
    Only,
    /// As in `2-ae`.
    Except,
}

/// Reads lower-case conditions such as `2-i34q` into the squares that meet them.
pub fn parse(mut text: &str, neighborhood: Neighborhood) -> Result<TruthTable, String> {
    let mut table = TruthTable::default();
    let mut earlier_forms: [Option<Form>; 9] = [None; 9];
    while let Some(first) = text.chars().next() {
        let Some(count) = first.to_digit(10) else {
            return Err(format!("expected a neighbour count, not “{first}”"));
        };
        if count > neighborhood.size() {
            return Err(format!(
                "a cell has only {} neighbours",
                neighborhood.size()
            ));
        }
        let rest = &text[1..];
        let next_count = rest
            .find(|c: char| c.is_ascii_digit())
            .unwrap_or(rest.len());
        let (form, names) = form_of(&rest[..next_count]);
        text = &rest[next_count..];

        if form != Form::Bare && neighborhood == Neighborhood::VonNeumann {
            return Err("letters after a count do not combine with V".to_owned());
        }
        if let Some(earlier) = earlier_forms[count as usize]
            && (earlier != form || form == Form::Except)
        {
            return Err(format!(
                "the count {count} is given twice, in ways that disagree"
            ));
        }
        earlier_forms[count as usize] = Some(form);

        let squares = match form {
            Form::Bare => TruthTable::with_count(count, neighborhood),
            Form::Only => with_letters(count, names, neighborhood)?,
            Form::Except => {
                TruthTable::with_count(count, neighborhood)
                    & !with_letters(count, names, neighborhood)?
            }
        };
        table = table | squares;
    }
    Ok(table)
}

/// Takes what follows a count, and gives its form and its letters.
fn form_of(text: &str) -> (Form, &str) {
    match text.strip_prefix('-') {
        _ if text.is_empty() || text == "-" => (Form::Bare, ""),
        Some(letters) => (Form::Except, letters),
        None => (Form::Only, text),
    }
}

/// The shortest spelling of conditions that [`parse`] gave.
pub fn spell(table: TruthTable, neighborhood: Neighborhood) -> String {
    (0..=neighborhood.size())
        .map(|count| spell_count(table, count, neighborhood))
        .collect()
}

fn spell_count(table: TruthTable, count: u32, neighborhood: Neighborhood) -> String {
    let all = TruthTable::with_count(count, neighborhood);
    if table & all == all {
        return count.to_string();
    }
    if table & all == TruthTable::default() {
        return String::new();
    }
    let mut present = String::new();
    let mut absent = String::new();
    for arrangement in Arrangement::all(count, neighborhood) {
        if table & arrangement.squares == arrangement.squares {
            present.push(arrangement.letter);
        } else {
            absent.push(arrangement.letter);
        }
    }
    // Where both spellings are as long, Golly lists Hensel's letters, and LifeViewer writes a
    // hexagonal count with a minus.
    let minus_length = usize::from(neighborhood == Neighborhood::Moore);
    if present.len() <= absent.len() + minus_length {
        format!("{count}{present}")
    } else {
        format!("{count}-{absent}")
    }
}
