//! Births and survivals in any of their orders and spellings: `B3/S23`, `23/3`, `g4b2s345`.

use super::{Spelling, Written, hensel, is_number, state_count};
use crate::rule::neighborhood::Neighborhood;
use crate::rule::truth_table::TruthTable;

/// The letters that may stand before a number of states.
const STATE_LABELS: [char; 2] = ['c', 'g'];

pub fn parse(text: &str) -> Result<Written, String> {
    let (body, neighborhood) = split_neighborhood(text);
    let lower = body.to_ascii_lowercase();
    let mut parts = split_parts(&lower, body);
    let states = take_states(&mut parts)?;
    let (birth, survival) = match parts[..] {
        [only] if only.starts_with('b') => (only, ""),
        [only] if only.starts_with('s') => ("", only),
        [first, second] if first.starts_with('b') || second.starts_with('s') => (first, second),
        [first, second] => (second, first),
        _ => return Err("write it as births and survivals, such as B3/S23".to_owned()),
    };
    let birth = hensel::parse(birth.strip_prefix('b').unwrap_or(birth), neighborhood)?;
    let survival = hensel::parse(survival.strip_prefix('s').unwrap_or(survival), neighborhood)?;
    let alive = TruthTable::from_fn(TruthTable::is_alive);
    Ok(Written {
        table: (birth & !alive) | (survival & alive),
        neighborhood,
        states,
        spelling: Spelling::Conditions {
            birth: hensel::spell(birth, neighborhood),
            survival: hensel::spell(survival, neighborhood),
        },
    })
}

/// The neighbourhood is a last letter, as in `B2/S34H`, or a last part, as in `B2/S34/NH`.
fn split_neighborhood(text: &str) -> (&str, Neighborhood) {
    const ENDINGS: [(&str, Neighborhood); 6] = [
        ("/nm", Neighborhood::Moore),
        ("/nn", Neighborhood::VonNeumann),
        ("/nv", Neighborhood::VonNeumann),
        ("/nh", Neighborhood::Hexagonal),
        ("v", Neighborhood::VonNeumann),
        ("h", Neighborhood::Hexagonal),
    ];
    let lower = text.to_ascii_lowercase();
    for (ending, neighborhood) in ENDINGS {
        if let Some(body) = lower.strip_suffix(ending) {
            return (&text[..body.len()], neighborhood);
        }
    }
    (text, Neighborhood::Moore)
}

/// Cuts a rule at its separators or, if it has none, before each label.
fn split_parts<'a>(lower: &'a str, original: &str) -> Vec<&'a str> {
    if lower.contains(['/', '_']) {
        return lower.split(['/', '_']).collect();
    }
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, letter) in lower.char_indices().skip(1) {
        // C is also one of Hensel's letters. It counts states only as a capital before a final number.
        let is_c_label = original[at..].strip_prefix('C').is_some_and(is_number);
        let is_g_label = lower[at..]
            .strip_prefix('g')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if matches!(letter, 'b' | 's') || is_g_label || is_c_label {
            parts.push(&lower[start..at]);
            start = at;
        }
    }
    parts.push(&lower[start..]);
    parts
}

/// Removes the part that gives the number of states: a labelled one, or else the third of three.
fn take_states(parts: &mut Vec<&str>) -> Result<u16, String> {
    let is_labelled = |part: &&str| {
        part.starts_with(STATE_LABELS) && is_number(part.trim_start_matches(STATE_LABELS))
    };
    let at = match parts.iter().position(is_labelled) {
        Some(labelled) => labelled,
        None if parts.len() == 3 => 2,
        None => return Ok(2),
    };
    state_count(parts.remove(at).trim_start_matches(STATE_LABELS))
}
