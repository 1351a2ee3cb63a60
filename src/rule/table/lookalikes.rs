//! Which states of a neighbour make no difference to a table or a tree.
//!
//! Under WireWorld, for one, it only matters whether a neighbour is an electron's head.

use super::lookup::{Lookup, Source};
use super::transitions::Transitions;

impl Lookup {
    pub fn states(&self) -> u16 {
        self.source.states()
    }

    /// For each state of the neighbour at this place in reading order, the lowest state that is
    /// sure to have the same effect there.
    pub fn lookalikes(&self, neighbor: usize) -> Vec<u8> {
        let mut lookalikes = vec![0; self.states().into()];
        match &self.source {
            Source::Table(matcher) => {
                tell_apart_by_lines(&mut lookalikes, &matcher.table, neighbor)
            }
            Source::Function { .. } => tell_apart(&mut lookalikes, |state| state),
            Source::Tree(tree) => {
                for branches in tree.nodes_that_ask(neighbor) {
                    tell_apart(&mut lookalikes, |state| branches[state]);
                }
            }
        }
        lookalikes
    }
}

fn tell_apart_by_lines(lookalikes: &mut [u8], table: &Transitions, neighbor: usize) {
    let ring = table.layout.ring;
    let Some(place) = ring.iter().position(|&each| each == neighbor) else {
        return;
    };
    let mut is_used = vec![false; table.choices.len()];
    let mut is_repeated = is_used.clone();
    for from in (0..ring.len()).filter(|&from| table.symmetry.may_move(from, place)) {
        for line in &table.lines {
            let choice = line.inputs[from + 1];
            is_used[choice] = true;
            is_repeated[choice] |= line.repeated.contains(&choice);
        }
    }
    for (at, choice) in table.choices.iter().enumerate() {
        let is_member = |state: usize| choice.set.contains(state as u8);
        if is_repeated[at] {
            // The variable must have the same value elsewhere, so each of its states is different.
            tell_apart(lookalikes, |state| is_member(state).then_some(state));
        } else if is_used[at] {
            tell_apart(lookalikes, is_member);
        }
    }
}

/// Separates the lookalikes that have different answers to a question.
fn tell_apart<T: PartialEq>(lookalikes: &mut [u8], answer: impl Fn(usize) -> T) {
    // From the highest down, so that the lower states still show their old groups.
    for state in (0..lookalikes.len()).rev() {
        let group = lookalikes[state];
        let is_alike =
            |&other: &usize| lookalikes[other] == group && answer(other) == answer(state);
        let lowest = (usize::from(group)..state).find(is_alike);
        lookalikes[state] = lowest.unwrap_or(state) as u8;
    }
}
