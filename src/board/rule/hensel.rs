//! The birth or survival half of a rule string: counts, each perhaps narrowed by Hensel's letters.
//!
//! A letter names one arrangement of that many neighbours, with its rotations and reflections.

use std::sync::LazyLock;

use super::table::{Neighborhood, Table, turned};
use crate::board::Turn;

/// One arrangement for each letter, for one to four neighbours. Five to seven are the complements
/// of three to one.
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

/// For each count, each letter with its neighbourhoods, whatever the state of the centre.
static LETTERS: LazyLock<[Vec<(char, Table)>; 9]> = LazyLock::new(|| {
    std::array::from_fn(|count| {
        let (shapes, flip) = match count {
            1..=4 => (SHAPES[count - 1], 0),
            5..=7 => (SHAPES[7 - count], Neighborhood::Moore.mask()),
            _ => (&[][..], 0),
        };
        let class = |&(letter, shape): &(char, u16)| {
            let turns = Turn::ALL.map(|turn| turned(shape ^ flip, turn));
            (
                letter,
                Table::from_fn(|index| turns.contains(&(index & !Table::CENTER))),
            )
        };
        shapes.iter().map(class).collect()
    })
});

fn with_count(count: u32, neighborhood: Neighborhood) -> Table {
    Table::from_counts([1 << count; 2], neighborhood.mask())
}

/// Reads lower-case conditions such as `2-i34q` into the neighbourhoods that meet them.
pub fn parse(mut text: &str, neighborhood: Neighborhood) -> Result<Table, String> {
    let mut table = Table::default();
    // How each count has been written so far: `None` bare, or with letters to add or to remove.
    let mut forms: [Option<Option<bool>>; 9] = [None; 9];
    while let Some(first) = text.chars().next() {
        let count = first
            .to_digit(10)
            .ok_or_else(|| format!("expected a neighbour count, not “{first}”"))?;
        if count > neighborhood.size() {
            return Err(format!(
                "a cell has only {} neighbours",
                neighborhood.size()
            ));
        }
        let letters;
        (letters, text) = text[1..].split_at(
            text[1..]
                .find(|c: char| c.is_ascii_digit())
                .unwrap_or(text.len() - 1),
        );
        let (removed, letters) = letters
            .strip_prefix('-')
            .map_or((false, letters), |rest| (true, rest));
        let form = (!letters.is_empty()).then_some(removed);
        if form.is_some() && neighborhood != Neighborhood::Moore {
            return Err("letters after a count do not combine with V or H".to_owned());
        }
        let earlier = forms[count as usize].replace(form);
        if earlier.is_some_and(|earlier| earlier != form || form == Some(true)) {
            return Err(format!(
                "the count {count} is given twice, in ways that disagree"
            ));
        }
        let mut named = Table::default();
        for letter in letters.chars() {
            let class = LETTERS[count as usize]
                .iter()
                .find(|(known, _)| *known == letter);
            named = named
                | class
                    .ok_or_else(|| format!("“{letter}” cannot follow the count {count}"))?
                    .1;
        }
        table = table
            | if form == Some(false) {
                named
            } else {
                with_count(count, neighborhood) & !named
            };
    }
    Ok(table)
}

/// The shortest spelling of conditions that [`parse`] gave.
pub fn spell(table: Table, neighborhood: Neighborhood) -> String {
    let spell_count = |count: u32| {
        let all = with_count(count, neighborhood);
        if table & all == all {
            return count.to_string();
        }
        if (table & all).count() == 0 {
            return String::new();
        }
        let letters = |wanted: bool| -> String {
            let classes = LETTERS[count as usize].iter();
            classes
                .filter(|&&(_, class)| (table & class == class) == wanted)
                .map(|&(letter, _)| letter)
                .collect()
        };
        let (present, absent) = (letters(true), letters(false));
        if present.len() <= absent.len() + 1 {
            format!("{count}{present}")
        } else {
            format!("{count}-{absent}")
        }
    };
    (0..=neighborhood.size()).map(spell_count).collect()
}
