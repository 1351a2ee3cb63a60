//! Symmetries that a table or a tree has without stating them.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::lookup::Lookup;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};

/// Enough for three states with eight neighbours, four with six, and eight with four.
const MAX_CASES: u32 = 1 << 15;

/// Where a turn takes each of the eight cells around one.
type Turned = [Point; 8];

/// Each turn is tried only once.
#[derive(Default)]
pub struct TriedTurns(Mutex<HashMap<Turned, bool>>);

impl TriedTurns {
    /// Whether the cases are few enough to try, and the turn changes none of them.
    pub fn changes_nothing(&self, turned: Turned, lookup: &Lookup) -> bool {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *known
            .entry(turned)
            .or_insert_with(|| is_same_in_every_case(turned, lookup))
    }
}

fn is_same_in_every_case(turned: Turned, lookup: &Lookup) -> bool {
    let neighbors = lookup.neighborhood().bits();
    // The place of each neighbour, before the turn and after it.
    let mut moves = Vec::new();
    for from in (0..8).filter(|from| neighbors & (0x80 >> from) != 0) {
        match NEIGHBOR_OFFSETS
            .iter()
            .position(|&step| step == turned[from])
        {
            Some(to) => moves.push((from, to)),
            None => return false,
        }
    }
    let states = u32::from(lookup.source.states());
    let is_same_in = |mut case: u32| {
        let mut before = [0; 8];
        let mut after = [0; 8];
        for &(from, to) in &moves {
            before[from] = (case % states) as u8;
            after[to] = before[from];
            case /= states;
        }
        lookup.next_state(case as u8, before) == lookup.next_state(case as u8, after)
    };
    let cases = states.saturating_pow(moves.len() as u32 + 1);
    cases <= MAX_CASES && (0..cases).all(is_same_in)
}
