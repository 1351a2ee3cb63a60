//! Rules whose cells are alive or dead and nothing else, such as Conway's.

use super::counts::Counts;
use super::family::{Family, GollyFault, KernelRecipe, Shade, Surroundings};
use super::neighborhood::Neighborhood;
use super::notation::{self, Spelling, Written};
use super::truth_table::TruthTable;
use super::{Rule, names};
use crate::geometry::{Point, Turn};

/// Claims any text, since a slip is likeliest to be a slip in this notation.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    Ok(Some(Rule::new(TwoState::new(read(text)?))))
}

/// Reads births and survivals, and tells a slip in those from a slip in a name.
pub(super) fn read(text: &str) -> Result<Written, String> {
    match notation::parse(text) {
        Err(cause) if !notation::is_encoded(text) => Err(names::why_unknown(text).unwrap_or(cause)),
        outcome => outcome,
    }
}

#[derive(Clone)]
pub struct TwoState {
    notation: String,
    written: Written,
    /// The tables that stored cells follow from even and from odd generations.
    stored: [TruthTable; 2],
}

impl TwoState {
    pub(super) fn new(written: Written) -> Self {
        Self {
            notation: spell(&written.spelling, written.neighborhood),
            stored: stored_tables(written.table),
            written,
        }
    }

    pub(super) fn life() -> Self {
        Self::new(Written {
            table: TruthTable::from_counts(Counts::LIFE, Neighborhood::Moore),
            neighborhood: Neighborhood::Moore,
            states: 2,
            spelling: Counts::LIFE.into(),
        })
    }

    /// The rule as it is written, which under B0 is not what stored cells follow.
    pub fn table(&self) -> TruthTable {
        self.written.table
    }

    /// The table that stored cells follow in the step from an even generation.
    pub(super) fn even_table(&self) -> TruthTable {
        self.stored[0]
    }

    pub(super) fn spelling(&self) -> &Spelling {
        &self.written.spelling
    }

    pub fn is_life(&self) -> bool {
        self.table().counts(Neighborhood::Moore) == Some(Counts::LIFE)
    }
}

fn spell(spelling: &Spelling, neighborhood: Neighborhood) -> String {
    match spelling {
        Spelling::Conditions { birth, survival } => {
            format!("B{birth}/S{survival}{}", neighborhood.suffix())
        }
        Spelling::Map(text) => text.clone(),
        Spelling::Wolfram(number) => format!("W{number}"),
    }
}

/// With B0 the background comes alive. As in Golly, a stored cell is then the true cell XOR the
/// background, which keeps patterns finite.
fn stored_tables(table: TruthTable) -> [TruthTable; 2] {
    if !table.has_b0() {
        return [table, table];
    }
    let from_live_background = TruthTable::from_fn(|square| table.get(square ^ TruthTable::FULL));
    let background_stays_alive = table.get(TruthTable::FULL);
    if background_stays_alive {
        [!from_live_background, !from_live_background]
    } else {
        [!table, from_live_background]
    }
}

impl Family for TwoState {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        2
    }

    fn state_name(&self, state: u8) -> &str {
        if state == 0 { "dead" } else { "alive" }
    }

    fn shade(&self, _state: u8) -> Shade {
        Shade::Live
    }

    fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8 {
        let table = &self.stored[(generation % 2) as usize];
        table.lives(state == 1, around.alive).into()
    }

    fn neighborhood(&self) -> Neighborhood {
        self.written.neighborhood
    }

    fn alternates(&self) -> bool {
        let [even, odd] = &self.stored;
        even != odd
    }

    /// A background that blinks tells odd generations from even ones, even under a
    /// self-complementary rule, whose stored cells follow the same table in both.
    fn keeps_future(&self, generations: u128, _offset: Point) -> bool {
        let background_blinks = self.table().has_b0() && !self.table().get(TruthTable::FULL);
        generations.is_multiple_of(2) || !background_blinks
    }

    fn has_live_background(&self) -> bool {
        self.table().has_b0()
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        self.table().is_symmetric(turn)
    }

    fn kernel(&self) -> KernelRecipe {
        let [even, odd] = self.stored;
        KernelRecipe::TwoState { even, odd }
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        let is_full_map = matches!(self.spelling(), Spelling::Map(_))
            && self.neighborhood() == Neighborhood::Moore;
        if self.written.has_hexagonal_letters() {
            Some(GollyFault::LacksRule)
        } else if self.alternates() {
            Some(GollyFault::RefusesMacrocell)
        } else if is_full_map && !self.is_symmetric(Turn::FlipY) {
            Some(GollyFault::FlipsMacrocell)
        } else {
            None
        }
    }

    fn conditions(&self) -> Option<TruthTable> {
        self.written.conditions()
    }

    fn notation_with(&self, conditions: TruthTable) -> String {
        let spelling = Spelling::of_conditions(conditions, self.neighborhood());
        spell(&spelling, self.neighborhood())
    }
}
