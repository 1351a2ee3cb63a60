//! What analysis needs to know of a rule, which it learns by asking the rule's family.
//!
//! Under a rule that leaves traces, such as LifeHistory, only live cells and walls have a say in
//! the future. Analysis sees those alone: the board's *acting cells*.

use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use super::symmetry::{Symmetry, lattice_square};
use crate::board::{Board, Pattern};
use crate::engine::kernel::WindowStepper;
use crate::engine::range::RangeStepper;
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;
use crate::rule::{LongRange, Marked, Role, Rule, Surroundings, TruthTable};

pub static LIFE: LazyLock<CellRule> = LazyLock::new(|| CellRule::new(&Rule::default()));

pub struct CellRule {
    rule: Rule,
    /// For even and odd generations, if cells in states 0 and 1 stay in those and see only 3×3.
    live_tables: Option<[TruthTable; 2]>,
    /// Made when first needed, since a kernel takes time to compile.
    stepper: OnceLock<Mutex<WindowStepper>>,
    range_stepper: OnceLock<Mutex<RangeStepper>>,
    /// The state that kills live cells, under a rule that leaves traces.
    wall: Option<u8>,
    /// How many cells away the furthest neighbour is.
    pub range: i128,
    /// Whether the same cells are another pattern in an odd generation than in an even one.
    pub has_parity: bool,
    /// The ways in which a pattern can be turned without changing its future. The first is none.
    pub symmetries: Vec<Symmetry>,
    /// Whether those are all that the lattice has.
    pub is_isotropic: bool,
    /// Whether it is Conway's, on whatever grid.
    pub is_life: bool,
}

impl CellRule {
    pub fn new(rule: &Rule) -> Self {
        let mut states = (2..rule.states()).map(|state| state as u8);
        let mut new = Self {
            rule: rule.clone(),
            live_tables: None,
            stepper: OnceLock::new(),
            range_stepper: OnceLock::new(),
            range: rule.range().into(),
            wall: states.find(|&state| rule.role(state) == Role::Wall),
            has_parity: !rule.keeps_future(1, Point::default()),
            symmetries: Vec::new(),
            is_isotropic: false,
            is_life: rule.is_life(),
        };
        if new.has_two_states() && new.is_adjacent() {
            new.live_tables = Some([0, 1].map(|parity| live_table(rule, parity)));
        }
        let all = Symmetry::of_lattice(rule.lattice());
        new.symmetries = all
            .iter()
            .copied()
            .filter(|&symmetry| new.has_symmetry(symmetry))
            .collect();
        new.is_isotropic = new.symmetries == all;
        new
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether a cell sees no further than the eight around it, and not where it lies.
    pub fn is_adjacent(&self) -> bool {
        self.rule.range() == 1 && self.rule.is_same_everywhere()
    }

    /// Cells up to this far apart have a neighbour in common, and so can act together.
    pub fn interaction_range(&self) -> i128 {
        2 * self.range
    }

    /// The steps from a cell to itself and to all that it touches, which are those in range.
    pub fn touching_steps(&self) -> Vec<Point> {
        let has_weight = |step: Point| {
            let weight_in = |rule: &LongRange| rule.shape.weight(step.x as i32, step.y as i32);
            self.rule
                .as_long_range()
                .is_some_and(|rule| weight_in(rule) != 0)
        };
        let is_on_lattice =
            |step: Point| !self.is_hexagonal() || (step.x - step.y).abs() <= self.range;
        let square = Rect::of_cell(Point::default()).grown(self.range).points();
        square
            .filter(|&step| is_on_lattice(step) || has_weight(step) || has_weight(-step))
            .collect()
    }

    /// Whether a rule file defines it.
    pub fn is_table(&self) -> bool {
        self.rule.rule_file().is_some()
    }

    /// Whether apgcodes describe its objects.
    pub fn has_apgcodes(&self) -> bool {
        self.is_table() || (self.is_isotropic && self.has_births_and_survivals())
    }

    /// Whether cells are alive or dead and nothing else, walls aside.
    fn has_two_states(&self) -> bool {
        self.rule.states() == 2 || self.rule.leaves_traces()
    }

    /// Whether the states above 1 are the steps of dying, as under Generations.
    pub fn decays(&self) -> bool {
        self.rule.states() > 2 && self.rule.role(2) == Role::Dying
    }

    /// Whether a cell's fate hangs only on its state and on which of its neighbours are alive.
    pub fn has_births_and_survivals(&self) -> bool {
        self.has_two_states() || self.decays()
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule.lattice() == Lattice::Hexagonal
    }

    /// Whether live cells do here what they do under `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.live_tables, &other.live_tables) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.rule.with_grid(other.rule.grid()) == other.rule,
        }
    }

    /// Whether the board is in an odd generation of a rule that treats those differently.
    pub fn is_odd(&self, board: &Board) -> bool {
        self.has_parity && board.generation() % 2 == 1
    }

    /// The same for the generation after one that `is_odd` or not.
    pub fn is_next_odd(&self, is_odd: bool) -> bool {
        self.has_parity && !is_odd
    }

    pub fn is_wall(&self, state: u8) -> bool {
        self.wall == Some(state)
    }

    /// The cells that have a say in the future.
    pub fn acting_cells(&self, pattern: &Pattern) -> Pattern {
        let live = self.without_marks(pattern);
        match self.wall {
            Some(wall) if pattern.planes().len() > 1 => {
                live.overlaid(&pattern.in_state(wall).painted(wall))
            }
            _ => live,
        }
    }

    /// `pattern` with other acting cells. Its marks stay: a marked cell that is taken away leaves
    /// its mark, and a cell that is put on a mark is marked. No trail is left.
    pub fn with_acting_cells(&self, pattern: &Pattern, acting: &Pattern) -> Pattern {
        if !self.rule.leaves_traces() {
            return acting.clone();
        }
        let before = self.acting_cells(pattern);
        let kept = pattern.without(&before.without(acting));
        let added = acting.without(&before);
        let taken_away = pattern.without(&kept);
        let covered = pattern.without(&pattern.without(&added));
        let mut result = kept.overlaid(&added);
        // Of two that leave the same mark, the lower has the last word.
        for Marked { live, dead } in self.rule.marked_states().into_iter().rev() {
            result = result.overlaid(&taken_away.in_state(live).painted(dead));
            result = result.overlaid(&covered.in_state(dead).painted(live));
        }
        result
    }

    /// The cells but for traces, marks and walls.
    pub fn without_marks(&self, pattern: &Pattern) -> Pattern {
        pattern.without_marks(&self.rule)
    }

    /// Whether cells that are all in state 1 stay so, and can be given to the [`Self::stepper`].
    pub fn keeps_plain(&self) -> bool {
        self.live_tables.is_some()
    }

    pub fn stepper(&self) -> MutexGuard<'_, WindowStepper> {
        let stepper = self
            .stepper
            .get_or_init(|| Mutex::new(WindowStepper::new(&self.rule)));
        // It keeps nothing from one use to the next.
        stepper.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// There is one only if the rule reaches beyond the eight cells around.
    pub fn range_stepper(&self) -> Option<MutexGuard<'_, RangeStepper>> {
        let rule = self.far_reaching()?;
        let stepper = self
            .range_stepper
            .get_or_init(|| Mutex::new(RangeStepper::new(rule)));
        Some(stepper.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn far_reaching(&self) -> Option<&LongRange> {
        (self.range > 1).then(|| self.rule.as_long_range())?
    }

    /// The next state of a cell, from each acting cell that it touches, with its step from there.
    pub fn next_state_among(&self, cells: impl Iterator<Item = (Point, u8)>, is_odd: bool) -> u8 {
        if let Some(rule) = self.far_reaching() {
            return rule.next_state_among(cells, is_odd);
        }
        let mut square = [0; 9];
        for (Point { x, y }, state) in cells {
            square[(3 * (y + 1) + x + 1) as usize] = state;
        }
        self.next_state(square, is_odd)
    }

    /// The next state of the middle of a 3×3 square of acting cells, given in reading order.
    #[inline]
    pub fn next_state(&self, square: [u8; 9], is_odd: bool) -> u8 {
        if let Some(tables) = &self.live_tables
            && square.iter().all(|&state| state <= 1)
        {
            let bits = square
                .iter()
                .fold(0, |bits, &state| bits << 1 | u16::from(state));
            return tables[usize::from(is_odd)].get(bits).into();
        }
        let [nw, n, ne, w, state, e, sw, s, se] = square;
        let around = Surroundings::new([nw, n, ne, w, e, sw, s, se], |state| {
            self.rule.is_alive(state)
        });
        let next = self.rule.next_state(state, around, is_odd.into());
        if self.rule.leaves_traces() && !self.is_wall(next) {
            self.rule.is_alive(next).into()
        } else {
            next
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let turned = |step| symmetry.point(step);
        if self.is_table() {
            return self.rule.table_is_symmetric(turned);
        }
        let mut turns = Turn::ALL.into_iter();
        if let Some(turn) = turns.find(|&turn| Symmetry::from(turn) == symmetry) {
            return self.rule.is_symmetric(turn);
        }
        // A family knows only the turns of the square. The hexagon's others are tried on every case.
        if let Some(rule) = self.far_reaching() {
            return rule.keeps_weights(turned);
        }
        if !self.is_adjacent() || !self.has_births_and_survivals() {
            return false;
        }
        let on_lattice = lattice_square(self.rule.lattice());
        [0, 1].into_iter().all(|generation| {
            let table = live_table(&self.rule, generation);
            (0..=TruthTable::FULL)
                .all(|square| table.get(square) == table.get(symmetry.square(square & on_lattice)))
        })
    }
}

/// Which cells are alive in the generation after `generation`, where all are in states 0 and 1.
pub fn live_table(rule: &Rule, generation: u128) -> TruthTable {
    TruthTable::from_fn(|square| {
        let neighbors = (square >> 1 & 0xf0) | (square & 0x0f);
        let around = Surroundings::from_bits(neighbors as u8);
        let state = TruthTable::is_alive(square).into();
        rule.is_alive(rule.next_state(state, around, generation))
    })
}
