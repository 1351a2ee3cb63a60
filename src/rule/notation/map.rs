//! `MAP` rules: the outcome for every arrangement of cells, a bit each, in base64.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{Spelling, Written, is_number, state_count};
use crate::rule::neighborhood::Neighborhood;
use crate::rule::truth_table::TruthTable;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const WRONG_LENGTH: &str = "MAP takes 86, 22 or 6 base64 characters";

/// Reads what follows the word `MAP`.
pub fn parse(text: &str) -> Result<Written, String> {
    // The data may hold a slash too, so only its length tells whether a number of states follows.
    let (data, states) = match text.rsplit_once('/') {
        Some((data, last)) if neighborhood_of(text).is_none() && is_number(unlabeled(last)) => {
            (data, Some(unlabeled(last)))
        }
        _ => (text, None),
    };
    let neighborhood = neighborhood_of(data).ok_or(WRONG_LENGTH)?;
    let bytes = BASE64.decode(data).map_err(|_| WRONG_LENGTH)?;
    let states = states.map(state_count).transpose()?;

    let order = cell_order(neighborhood, states.is_some());
    let table = TruthTable::from_fn(|square| {
        let mut number = 0;
        for cell in order {
            number = (number << 1) | usize::from((square >> cell) & 1);
        }
        bytes[number / 8] & (0x80 >> (number % 8)) != 0
    });
    let spelling = match states {
        Some(states) => format!("MAP{}/{states}", BASE64.encode(&bytes)),
        None => format!("MAP{}", BASE64.encode(&bytes)),
    };
    Ok(Written {
        table,
        neighborhood,
        states: states.unwrap_or(2),
        spelling: Spelling::Map(spelling),
    })
}

/// A number of states without the letter that may stand before it, as in `G5`.
fn unlabeled(states: &str) -> &str {
    states.strip_prefix(['C', 'c', 'G', 'g']).unwrap_or(states)
}

fn neighborhood_of(data: &str) -> Option<Neighborhood> {
    match data.trim_end_matches('=').len() {
        86 => Some(Neighborhood::Moore),
        22 => Some(Neighborhood::Hexagonal),
        6 => Some(Neighborhood::VonNeumann),
        _ => None,
    }
}

/// The cells of a square that make up a bit's number in the data, most significant first.
///
/// Golly's two-state engines and its others disagree on the hexagonal order. Each rule is read as
/// Golly reads it.
fn cell_order(neighborhood: Neighborhood, has_state_count: bool) -> &'static [u16] {
    match neighborhood {
        Neighborhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Neighborhood::VonNeumann => &[7, 5, 4, 3, 1],
        Neighborhood::Hexagonal if has_state_count => &[8, 7, 5, 4, 3, 1, 0],
        Neighborhood::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
    }
}
