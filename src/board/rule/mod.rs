//! Rules: a two-state [`Table`], a [`Family`] that may add states to it, and a grid.

mod hensel;
mod names;
mod parse;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

pub use names::NAMED_RULES;
pub use table::{Neighborhood, Table};

use super::{Grid, Turn};

/// What a rule does beyond its table of births and survivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    TwoState,
    /// Only state 1 is alive. A cell that fails to survive counts up through the other states.
    Generations {
        states: u16,
    },
    /// Odd states are alive. 2 has lived, 3 and 4 are marked, 5 lived from the start, 6 is a wall.
    History,
}

impl Family {
    /// The History state that kills the live cells beside it.
    pub const WALL: u8 = 6;
}

/// A rule string that cannot be run. Its message quotes the string and says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the rule “{text}”: {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
}

impl RuleError {
    fn new(text: &str, cause: String) -> Self {
        let printable =
            |text: &str| -> String { text.chars().filter(|c| !c.is_control()).take(120).collect() };
        Self {
            text: printable(text),
            cause: printable(&cause),
        }
    }

    /// The reason alone, to show beside the text.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }
}

/// How cells are born and die, and on what grid. The default is Conway's Life on the infinite plane.
///
/// A rule is parsed from any of its spellings or from its name, and displays in canonical form.
///
/// ```
/// use petri_life::Rule;
///
/// let rule: Rule = "highlife:t100".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T100,100");
/// # Ok::<(), petri_life::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rule {
    transitions: Arc<Transitions>,
    grid: Grid,
}

#[derive(PartialEq, Eq)]
struct Transitions {
    notation: String,
    table: Table,
    /// The tables that stored cells follow from even and from odd generations.
    stored: [Table; 2],
    neighborhood: Neighborhood,
    family: Family,
}

static LIFE: LazyLock<Rule> = LazyLock::new(|| {
    let table = Table::from_counts([1 << 3, 1 << 2 | 1 << 3], Neighborhood::Moore.mask());
    Rule::new(
        "B3/S23".to_owned(),
        table,
        Neighborhood::Moore,
        Family::TwoState,
    )
});

impl Rule {
    fn new(notation: String, table: Table, neighborhood: Neighborhood, family: Family) -> Self {
        // With B0 the background comes alive. As in Golly, a stored cell is then the true cell XOR
        // the background, which keeps patterns finite.
        let from_live_background = || Table::from_fn(|index| table.get(index ^ Table::FULL));
        let stored = match (table.get(0), table.get(Table::FULL)) {
            (false, _) => [table; 2],
            (true, true) => [!from_live_background(); 2],
            (true, false) => [!table, from_live_background()],
        };
        Self {
            transitions: Arc::new(Transitions {
                notation,
                table,
                stored,
                neighborhood,
                family,
            }),
            grid: Grid::default(),
        }
    }

    /// The number of cell states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match self.family() {
            Family::TwoState => 2,
            Family::Generations { states } => states,
            Family::History => 7,
        }
    }

    /// How many bit planes a state needs.
    pub(crate) fn planes(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        Self {
            transitions: Arc::clone(&self.transitions),
            grid,
        }
    }

    /// The canonical spelling, without the grid.
    pub(crate) fn notation(&self) -> &str {
        &self.transitions.notation
    }

    /// The common name, if there is one.
    pub(crate) fn name(&self) -> Option<&'static str> {
        NAMED_RULES
            .iter()
            .find(|named| named.rule == self.notation())
            .map(|named| named.name)
    }

    pub(crate) fn family(&self) -> Family {
        self.transitions.family
    }

    pub(crate) fn neighborhood(&self) -> Neighborhood {
        self.transitions.neighborhood
    }

    /// The rule as it is written. Engines follow [`Self::stored_table`].
    pub(crate) fn table(&self) -> Table {
        self.transitions.table
    }

    /// What stored cells do in the step from `generation`. Empty space always stays empty.
    pub(crate) fn stored_table(&self, generation: u128) -> &Table {
        &self.transitions.stored[(generation % 2) as usize]
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn alternates(&self) -> bool {
        self.stored_table(0) != self.stored_table(1)
    }

    pub(crate) fn has_b0(&self) -> bool {
        self.table().get(0)
    }

    /// Whether cells behave as in Conway's Life, on whatever grid.
    pub(crate) fn is_life(&self) -> bool {
        self.family() == Family::TwoState && self.table() == LIFE.table()
    }

    /// Whether a turned or mirrored pattern has the same future, turned or mirrored.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.table().is_symmetric(Turn::Clockwise) && self.table().is_symmetric(Turn::FlipX)
    }

    /// If only the number of neighbours matters: the counts for birth and for survival, as bits.
    pub(crate) fn counts(&self) -> Option<[u16; 2]> {
        self.table().counts(self.neighborhood().mask())
    }

    /// The rule of the same family, neighbourhood and grid with other counts.
    pub(crate) fn with_counts(&self, counts: [u16; 2]) -> Result<Self, RuleError> {
        let [birth, survival]: [String; 2] = counts.map(|set| {
            (0..=8)
                .filter(|count| set >> count & 1 == 1)
                .map(|count| count.to_string())
                .collect()
        });
        let (suffix, grid) = (self.neighborhood().suffix(), self.grid);
        match self.family() {
            Family::TwoState => format!("B{birth}/S{survival}{suffix}{grid}"),
            Family::Generations { states } => format!("{survival}/{birth}/{states}{suffix}{grid}"),
            Family::History => format!("B{birth}/S{survival}{suffix}History{grid}"),
        }
        .parse()
    }

    /// Whether a cell in `state` counts as a live neighbour.
    #[inline]
    pub(crate) fn is_alive(&self, state: u8) -> bool {
        if self.family() == Family::History {
            state % 2 == 1
        } else {
            state == 1
        }
    }

    /// A cell's state after `generation`. `neighbors` has a bit for each live one, in reading order
    /// from the top bit; `beside_wall` matters only to History rules.
    #[inline]
    pub(crate) fn next_state(
        &self,
        state: u8,
        neighbors: u8,
        beside_wall: bool,
        generation: u128,
    ) -> u8 {
        let lives = self
            .stored_table(generation)
            .lives(self.is_alive(state), neighbors);
        match self.family() {
            Family::TwoState => lives.into(),
            Family::Generations { .. } if state == 0 || (state == 1 && lives) => lives.into(),
            Family::Generations { states } => ((u16::from(state) + 1) % states) as u8,
            Family::History => match state {
                0 | 2 if lives => 1,
                4 if lives => 3,
                1 if !lives || beside_wall => 2,
                3 | 5 if !lives || beside_wall => 4,
                _ => state,
            },
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        LIFE.clone()
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse::rule(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.notation(), self.grid)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
