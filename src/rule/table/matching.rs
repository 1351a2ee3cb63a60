//! Finding the first line of a table that matches a cell.
//!
//! An index rules out nearly every line at once. Each that is left is then tried in earnest: its
//! repeated variables take each of their values, and its neighbours each order that is allowed.

use super::layout::Symmetry;
use super::sections::TableError;
use super::state_set::StateSet;
use super::transitions::{MAX_INPUTS, Transition, Transitions};

const LINES_PER_WORD: usize = u64::BITS as usize;

pub struct Matcher {
    pub table: Transitions,
    /// For the cell and each neighbour, and then for each state: a bit for each line that could match.
    index: Vec<Vec<Vec<u64>>>,
}

/// The line that matched, and the state that it gives.
struct Match {
    line: usize,
    state: u8,
}

impl Matcher {
    pub fn new(table: Transitions) -> Result<Self, TableError> {
        let neighbors = table.layout.ring.len();
        let mut index = vec![index_of_place(&table, &[0])];
        for place in 0..neighbors {
            let movable = (0..neighbors).filter(|&from| table.symmetry.may_move(from, place));
            let inputs: Vec<usize> = movable.map(|from| from + 1).collect();
            index.push(index_of_place(&table, &inputs));
        }
        let matcher = Self { table, index };
        match matcher.first_match(0, [0; 8]) {
            Some(Match { line, state }) if state != 0 => {
                Err(TableError::fills_the_plane(line, state))
            }
            _ => Ok(matcher),
        }
    }

    /// A cell that matches no line stays as it is.
    pub fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        match self.first_match(state, around) {
            Some(found) => found.state,
            None => state,
        }
    }

    pub fn deciding_line(&self, state: u8, around: [u8; 8]) -> Option<usize> {
        Some(self.first_match(state, around)?.line)
    }

    fn first_match(&self, state: u8, around: [u8; 8]) -> Option<Match> {
        let table = &self.table;
        let ring = table.layout.ring;
        let mut cells = [state; MAX_INPUTS];
        for (cell, &neighbor) in cells[1..].iter_mut().zip(ring) {
            *cell = around[neighbor];
        }
        let cells = &cells[..=ring.len()];

        let mut present = StateSet::default();
        let mut rows: [&[u64]; MAX_INPUTS] = Default::default();
        for (input, &cell) in cells.iter().enumerate() {
            present = present.union(StateSet::of(cell));
            rows[input] = self.index[input].get(usize::from(cell))?;
        }
        // Under `permute` the index says little of a line with a wildcard, and this says more.
        let is_plausible = |line: &Transition| {
            let mut sets = line.inputs.iter().map(|&input| table.choices[input].set);
            sets.all(|set| set.meets(present))
        };

        for (word, lines) in table.lines.chunks(LINES_PER_WORD).enumerate() {
            let mut candidates = u64::MAX;
            for row in &rows[..cells.len()] {
                candidates &= row[word];
            }
            while candidates != 0 {
                let transition = &lines[candidates.trailing_zeros() as usize];
                if is_plausible(transition)
                    && let Some(state) = Attempt::new(table, transition, cells).outcome()
                {
                    let line = transition.line;
                    return Some(Match { line, state });
                }
                candidates &= candidates - 1;
            }
        }
        None
    }
}

/// For each state, a bit for each line that allows it at a place to which these inputs may move.
fn index_of_place(table: &Transitions, inputs: &[usize]) -> Vec<Vec<u64>> {
    let mut by_state = vec![Vec::new(); table.states];
    for lines in table.lines.chunks(LINES_PER_WORD) {
        let mut words = vec![0; table.states];
        for (bit, line) in lines.iter().enumerate() {
            let mut possible = StateSet::default();
            for &input in inputs {
                possible = possible.union(table.choices[line.inputs[input]].set);
            }
            for (state, word) in words.iter_mut().enumerate() {
                *word |= u64::from(possible.contains(state as u8)) << bit;
            }
        }
        for (row, word) in by_state.iter_mut().zip(words) {
            row.push(word);
        }
    }
    by_state
}

/// One line against one cell, with some of the line's repeated variables given a value.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    table: &'a Transitions,
    /// The cell, and then its neighbours in the order of the ring.
    cells: &'a [u8],
    /// Places among the table's choices. A variable is replaced by the value that it is given.
    inputs: [usize; MAX_INPUTS],
    output: usize,
    /// The repeated variables that have no value yet.
    open: &'a [usize],
}

impl<'a> Attempt<'a> {
    fn new(table: &'a Transitions, line: &'a Transition, cells: &'a [u8]) -> Self {
        let mut inputs = [0; MAX_INPUTS];
        inputs[..cells.len()].copy_from_slice(&line.inputs);
        Self {
            table,
            cells,
            inputs,
            output: line.output,
            open: &line.repeated,
        }
    }

    /// The new state, from the first values of the open variables with which the line matches.
    fn outcome(self) -> Option<u8> {
        if !self.fits() {
            return None;
        }
        let Some(&variable) = self.open.first() else {
            return Some(self.table.choices[self.output].states[0]);
        };
        let values = self.table.choices[variable].states.iter();
        values
            .filter(|value| self.cells.contains(value))
            .find_map(|&value| self.with_value(variable, value).outcome())
    }

    fn with_value(mut self, variable: usize, value: u8) -> Self {
        for entry in self.inputs.iter_mut().chain([&mut self.output]) {
            if *entry == variable {
                *entry = value.into();
            }
        }
        self.open = &self.open[1..];
        self
    }

    /// Whether the line would match if its open variables did not have to agree with themselves.
    fn fits(&self) -> bool {
        let neighbors = self.cells.len() - 1;
        let is_center_accepted = self.table.choices[self.inputs[0]]
            .set
            .contains(self.cells[0]);
        if !is_center_accepted {
            return false;
        }
        match &self.table.symmetry {
            Symmetry::Orders(orders) => orders
                .iter()
                .any(|order| (0..neighbors).all(|entry| self.accepts(entry, order[entry]))),
            Symmetry::Permute => {
                let mut owners = [None; 8];
                (0..neighbors).all(|entry| self.find_place(entry, &mut owners, &mut [false; 8]))
            }
        }
    }

    /// Whether the line's neighbour number `entry` may be the cell at this place of the ring.
    fn accepts(&self, entry: usize, place: usize) -> bool {
        let choice = &self.table.choices[self.inputs[entry + 1]];
        choice.set.contains(self.cells[place + 1])
    }

    /// Gives `entry` a place of its own, moving the entries that have one if it must. This is the
    /// augmenting path of bipartite matching, which spares trying all 40,320 orders.
    fn find_place(
        &self,
        entry: usize,
        owners: &mut [Option<usize>; 8],
        tried: &mut [bool; 8],
    ) -> bool {
        for place in 0..self.cells.len() - 1 {
            if tried[place] || !self.accepts(entry, place) {
                continue;
            }
            tried[place] = true;
            if owners[place].is_none_or(|owner| self.find_place(owner, owners, tried)) {
                owners[place] = Some(entry);
                return true;
            }
        }
        false
    }
}
