//! Long-range rules: Larger than Life and its kin.
//!
//! A cell's fate hangs on one total: over its [`Shape`], centre and all, each place's weight times
//! the value of the state there. Empty space has the total 0. With more than two states, cells decay
//! as in Generations.

mod catagolue;
mod notation;
mod shape;
#[cfg(test)]
mod tests;
mod totals;
mod triangular;

use self::notation::Written;
pub use self::notation::is_meant;
pub use self::shape::Shape;
use self::totals::Interval;
pub use self::totals::Totals;
use super::family::{Family, GollyFault, KernelRecipe, Role, Shade, Surroundings};
use super::grid::Grid;
use super::neighborhood::Neighborhood;
use super::truth_table::TruthTable;
use super::{Rule, generations};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Turn};
use crate::lattice::Lattice;

/// Enough for two digits of weight on each cell at the greatest range.
pub(super) const MAX_LENGTH: usize = 2_100_000;

/// Claims a range that is followed by other fields, with commas between, Catagolue's spellings,
/// and LifeViewer's for triangles.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    if let Some(triangular) = triangular::parse(text)? {
        return Ok(Some(Rule::new(LongRange {
            notation: triangular.notation,
            is_known_to_golly: false,
            ..LongRange::new(notation::parse(&triangular.translated)?)?
        })));
    }
    let translated = catagolue::translated(text)?;
    let text = translated.as_deref().unwrap_or(text);
    if !is_meant(text) {
        return Ok(None);
    }
    Ok(Some(Rule::new(LongRange::new(notation::parse(text)?)?)))
}

#[derive(Clone)]
pub struct LongRange {
    notation: String,
    states: u16,
    pub shape: Shape,
    /// What a cell in each state adds to a total for each unit of weight. State 0 adds nothing.
    pub values: [i8; 256],
    /// From the least total that can occur to the greatest.
    pub limits: Interval,
    /// What stored cells follow from even and from odd generations.
    pub conditions: [Conditions; 2],
    has_live_background: bool,
    /// Whether odd generations differ from even ones, if only in their background.
    has_parity: bool,
    is_known_to_golly: bool,
}

/// The totals with which a cell is born, and with which it survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    pub birth: Totals,
    pub survival: Totals,
}

impl Conditions {
    fn lives(&self, alive: bool, total: i64) -> bool {
        let needed = if alive { &self.survival } else { &self.birth };
        needed.contains(total)
    }

    /// The conditions that give the opposite result.
    fn inverted(&self, limits: Interval) -> Self {
        Self {
            birth: self.birth.others(limits),
            survival: self.survival.others(limits),
        }
    }

    /// The conditions that give the same result from the opposite cells. `full` is the total where
    /// all are alive.
    fn for_opposite_cells(&self, full: i64) -> Self {
        Self {
            birth: self.survival.taken_from(full),
            survival: self.birth.taken_from(full),
        }
    }

    /// With B0, a stored cell is the true cell XOR the background, as under a 3×3 rule.
    fn stored(self, full: i64, limits: Interval) -> [Self; 2] {
        if !self.birth.contains(0) {
            return [self.clone(), self];
        }
        let from_live_background = self.for_opposite_cells(full);
        if self.survival.contains(full) {
            let both = from_live_background.inverted(limits);
            [both.clone(), both]
        } else {
            [self.inverted(limits), from_live_background]
        }
    }
}

impl LongRange {
    fn new(written: Written) -> Result<Self, String> {
        let state_weights = written.shape.state_weights.as_deref().unwrap_or(&[0, 1]);
        let empty_weight = state_weights[0] as i8;
        let mut values = [0; 256];
        for (value, &weight) in values.iter_mut().zip(state_weights) {
            *value = weight as i8 - empty_weight;
        }
        let sums = written.shape.sums();
        let least_value = i64::from(values.into_iter().min().unwrap_or(0));
        let most_value = i64::from(values.into_iter().max().unwrap_or(0));
        let limits = Interval {
            first: sums.first * most_value + sums.last * least_value,
            last: sums.last * most_value + sums.first * least_value,
        };

        let all_weights = sums.first + sums.last;
        let empty_count = all_weights * i64::from(empty_weight);
        let survival_shift = written.uncounted_centre() - empty_count;
        let conditions = Conditions {
            birth: written.birth.shifted(-empty_count).within(limits),
            survival: written.survival.shifted(survival_shift).within(limits),
        };
        if written.states > 2 && conditions.birth.contains(0) {
            return Err("a rule with more than two states cannot have B0".to_owned());
        }
        let full = all_weights * i64::from(values[1]);
        Ok(Self {
            notation: written.to_string(),
            has_live_background: conditions.birth.contains(0),
            is_known_to_golly: true,
            has_parity: conditions.birth.contains(0) && !conditions.survival.contains(full),
            states: written.states,
            conditions: conditions.stored(full, limits),
            shape: written.shape,
            values,
            limits,
        })
    }

    /// This rule from even generations, and from odd ones another of the same shape. Neither has B0.
    pub(super) fn taking_turns_with(&self, other: &Self, notation: String) -> Self {
        Self {
            notation,
            conditions: [self.conditions[0].clone(), other.conditions[1].clone()],
            has_parity: true,
            is_known_to_golly: false,
            ..self.clone()
        }
    }

    /// Whether state 1 adds its weight to a total, and no other state adds anything.
    pub fn counts_only_live_cells(&self) -> bool {
        self.values[1] == 1 && self.values[2..].iter().all(|&value| value == 0)
    }

    /// The next state of a cell, from each cell in reach that is not empty, with its step from there.
    pub fn next_state_among(&self, cells: impl Iterator<Item = (Point, u8)>, is_odd: bool) -> u8 {
        let mut own_state = 0;
        let mut total = 0;
        for (step, state) in cells {
            if step == Point::default() {
                own_state = state;
            }
            let weight = self.shape.weight(step.x as i32, step.y as i32);
            total += i64::from(weight) * i64::from(self.values[usize::from(state)]);
        }
        let lives = self.conditions[usize::from(is_odd)].lives(own_state == 1, total);
        generations::next_state(own_state, lives, self.states)
    }

    /// Whether every weight is the same at the place to which `turned` takes it.
    pub fn keeps_weights(&self, turned: impl Fn(Point) -> Point) -> bool {
        self.shape.places().all(|(x, y)| {
            let place = turned(Point::new(x.into(), y.into()));
            self.shape.weight(x, y) == self.shape.weight(place.x as i32, place.y as i32)
        })
    }

    /// Whether a cell lives under a rule of range 1.
    fn lives(&self, state: u8, around: [u8; 8], conditions: &Conditions) -> bool {
        let share =
            |x, y, state: u8| self.shape.weight(x, y) * i32::from(self.values[usize::from(state)]);
        let mut total = share(0, 0, state);
        for (offset, state) in NEIGHBOR_OFFSETS.into_iter().zip(around) {
            total += share(offset.x as i32, offset.y as i32, state);
        }
        conditions.lives(state == 1, total.into())
    }

    /// The table of a rule of range 1 that counts only live cells.
    fn table(&self, conditions: &Conditions) -> TruthTable {
        TruthTable::from_fn(|square| {
            let around = [8, 7, 6, 5, 3, 2, 1, 0].map(|bit| (square >> bit) as u8 & 1);
            self.lives(TruthTable::is_alive(square).into(), around, conditions)
        })
    }
}

impl Family for LongRange {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn state_name(&self, state: u8) -> &str {
        generations::state_name(state)
    }

    fn shade(&self, state: u8) -> Shade {
        if self.states == 2 {
            Shade::Live
        } else {
            generations::shade(state, self.states)
        }
    }

    /// Beyond range 1, this is the answer where all further cells are empty.
    fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8 {
        let conditions = &self.conditions[(generation % 2) as usize];
        let lives = self.lives(state, around.states, conditions);
        generations::next_state(state, lives, self.states)
    }

    fn role(&self, state: u8) -> Role {
        generations::role(state)
    }

    fn range(&self) -> u32 {
        // The eight cells around a triangle do not tell which way up it is.
        let least = if self.shape.is_triangular() { 2 } else { 1 };
        self.shape.reach().max(least) as u32
    }

    fn neighborhood(&self) -> Neighborhood {
        match self.lattice() {
            Lattice::Hexagonal => Neighborhood::Hexagonal,
            _ => Neighborhood::Moore,
        }
    }

    fn lattice(&self) -> Lattice {
        self.shape.lattice
    }

    fn nearest_grid(&self, grid: Grid) -> Grid {
        if !grid.is_bounded() {
            return grid;
        }
        let least = 2 * self.shape.reach() as u32;
        grid.untwisted(grid.width().max(least), grid.height().max(least))
    }

    fn alternates(&self) -> bool {
        let [even, odd] = &self.conditions;
        even != odd
    }

    fn keeps_future(&self, generations: u128, offset: Point) -> bool {
        let swaps_parity = self.has_parity && generations % 2 == 1;
        let flips_triangles = self.shape.is_triangular() && (offset.x + offset.y) % 2 != 0;
        !swaps_parity && !flips_triangles
    }

    fn has_live_background(&self) -> bool {
        self.has_live_background
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        if self.shape.is_triangular() {
            // A turned pattern may land on triangles that are the other way up.
            return turn == Turn::None;
        }
        self.keeps_weights(|place| place.turned(turn))
    }

    fn is_symmetric_under(&self, turned: &dyn Fn(Point) -> Point) -> bool {
        // A triangle that points up has the weights upside down.
        let as_seen_from = |cell: Point, step: Point| {
            let points_up = !self.keeps_future(0, cell);
            step.turned(if points_up { Turn::FlipY } else { Turn::None })
        };
        [Point::new(0, 0), Point::new(1, 0)]
            .into_iter()
            .all(|cell| {
                self.keeps_weights(|step| {
                    let neighbor = cell + as_seen_from(cell, step);
                    as_seen_from(turned(cell), turned(neighbor) - turned(cell))
                })
            })
    }

    fn kernel(&self) -> KernelRecipe {
        let [even, odd] = &self.conditions;
        match self.states {
            2 => KernelRecipe::TwoState {
                even: self.table(even),
                odd: self.table(odd),
            },
            states if self.counts_only_live_cells() && even == odd => KernelRecipe::Generations {
                table: self.table(even),
                states,
            },
            _ => KernelRecipe::CellByCell,
        }
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        Some(if self.is_known_to_golly {
            GollyFault::RefusesLongRangeMacrocell
        } else {
            GollyFault::LacksRule
        })
    }
}
