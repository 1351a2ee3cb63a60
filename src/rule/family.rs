//! What every family of rules must answer.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::Rule;
use super::grid::Grid;
use super::icons::Icon;
use super::neighborhood::Neighborhood;
use super::table::lookup::Lookup;
use super::truth_table::TruthTable;
use crate::geometry::{Point, Turn};
use crate::lattice::Lattice;

/// One rule of some family.
///
/// The methods with no default are enough for files, pictures and every engine. The others are for
/// a family that differs from the usual, or that wants to be fast.
pub trait Family: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The canonical spelling, without a grid. Two rules are equal if their spellings and their
    /// [`Self::rule_file`]s are.
    fn notation(&self) -> &str;

    /// The number of states, from 2 to 256.
    fn states(&self) -> u16;

    /// What a state is called.
    fn state_name(&self, state: u8) -> &str;

    /// The colour of a state other than 0.
    fn shade(&self, state: u8) -> Shade;

    /// The state of one cell in the generation after `generation`.
    ///
    /// This is the rule's definition, which every kernel must match. A cell in state 0 with only
    /// state 0 around it must stay so, or the plane would fill.
    fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8;

    /// The text that defines the rule, if its spelling is only a name. A saved pattern carries it.
    fn rule_file(&self) -> Option<&str> {
        None
    }

    /// The small picture for a state other than 0, which is drawn on a cell that is large enough.
    fn icon(&self, _state: u8) -> Option<Icon<'_>> {
        None
    }

    /// What a state means to the cells around it.
    fn role(&self, state: u8) -> Role {
        match state {
            0 => Role::Empty,
            1 => Role::Alive,
            _ => Role::Other,
        }
    }

    /// The two-state rule that the live cells follow, if the other states only mark or colour them.
    /// A wall is the exception: it kills.
    fn underlying(&self) -> Option<Rule> {
        None
    }

    /// How many cells away the furthest neighbour is. Beyond 1, only the `range` engine runs a rule.
    fn range(&self) -> u32 {
        1
    }

    /// Which of the eight cells around one are its neighbours.
    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::Moore
    }

    /// The shape of its cells.
    fn lattice(&self) -> Lattice {
        self.neighborhood().lattice()
    }

    /// The grid most like `grid` that the rule can run on.
    fn nearest_grid(&self, grid: Grid) -> Grid {
        grid
    }

    /// Whether [`Self::next_state`] differs between even and odd generations. It may depend on the
    /// generation in no other way.
    fn alternates(&self) -> bool {
        false
    }

    /// Whether cells that are moved by `offset`, and to so many `generations` later, are still the
    /// same pattern with the same future. An even move in both space and time must always be so.
    fn keeps_future(&self, generations: u128, _offset: Point) -> bool {
        generations.is_multiple_of(2) || !self.alternates()
    }

    /// Whether empty space comes alive, as under B0, so that a stored cell is its difference from that.
    fn has_live_background(&self) -> bool {
        false
    }

    /// If every board has exactly one parent: the rule whose step from generation `g + 1` gives the
    /// parent of the cells at generation `g`.
    fn reversed(&self) -> Option<Rule> {
        None
    }

    /// Whether a turned pattern is known to have the same future, turned.
    fn is_symmetric(&self, turn: Turn) -> bool {
        turn == Turn::None
    }

    /// The same for triangles and blocks, which no turn about a cell keeps. `turned` says where each
    /// cell goes, and takes the lattice or the blocks to themselves.
    fn is_symmetric_under(&self, _turned: &dyn Fn(Point) -> Point) -> bool {
        false
    }

    /// How the fast engines compute the rule.
    fn kernel(&self) -> KernelRecipe {
        KernelRecipe::CellByCell
    }

    /// What goes wrong when Golly opens a file with this rule, so that a writer can warn of it.
    fn golly_fault(&self) -> Option<GollyFault> {
        None
    }

    /// The births and survivals, if the rule is written as counts, with or without letters.
    fn conditions(&self) -> Option<TruthTable> {
        None
    }

    /// The spelling of this rule with other [`Self::conditions`], if it has any.
    fn notation_with(&self, _conditions: TruthTable) -> String {
        self.notation().to_owned()
    }
}

/// What a state means to the cells around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// State 0, and no other.
    Empty,
    /// It counts as a live neighbour. State 1 always has this role.
    Alive,
    /// It goes on to the next state in each generation, and from the last to 0.
    Dying,
    /// A trace or a label, which live cells take for empty space. Under a rule that has marks, the
    /// live states must be the odd ones.
    Mark,
    /// It never changes, and kills the live cells beside it.
    Wall,
    /// It acts in a way that only [`Family::next_state`] can tell.
    Other,
}

/// The eight cells around one, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surroundings {
    /// A bit for each that is alive, with north-west in the top bit.
    pub alive: u8,
    pub states: [u8; 8],
    /// Whether the cell's column and its row are odd, counted from [`Rule::lattice_origin`]. Only a
    /// family that says so in [`Family::keeps_future`] may look.
    pub is_odd: [bool; 2],
}

impl Surroundings {
    pub fn new(states: [u8; 8], is_alive: impl Fn(u8) -> bool) -> Self {
        Self {
            alive: Self::bits(states.map(is_alive)),
            states,
            is_odd: [false; 2],
        }
    }

    /// The same, for a cell that lies so far from [`Rule::lattice_origin`].
    #[inline]
    pub fn at(self, place: Point) -> Self {
        let is_odd = [place.x & 1 == 1, place.y & 1 == 1];
        Self { is_odd, ..self }
    }

    /// Surroundings in which every state is 0 or 1.
    #[inline]
    pub fn from_bits(alive: u8) -> Self {
        Self {
            alive,
            states: std::array::from_fn(|at| u8::from(alive & (0x80 >> at) != 0)),
            is_odd: [false; 2],
        }
    }

    /// A bit for each neighbour, with the first in the top bit.
    #[inline]
    pub fn bits(neighbors: [bool; 8]) -> u8 {
        let mut bits = 0;
        for neighbor in neighbors {
            bits = (bits << 1) | u8::from(neighbor);
        }
        bits
    }
}

/// A state's colour, which each theme fills in its own way. It says nothing of the state's [`Role`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shade {
    Live,
    /// Alive, among cells that are dying.
    Firing,
    /// From 0 for a cell that has just died to 1 for one that is nearly gone.
    Dying(f32),
    /// Where life has been.
    Trace,
    MarkedLive,
    MarkedDead,
    /// Alive since the start.
    Original,
    Wall,
    /// One of many colours, by its angle on the colour wheel in degrees.
    Hue(u16),
    /// The same, nearer to the background.
    FaintHue(u16),
    /// The colour that a rule file gives, which was chosen for a dark board or for a light one.
    Own {
        color: [u8; 3],
        is_for_dark: bool,
    },
}

/// The two-state rule under a suffix such as `History`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base {
    pub table: TruthTable,
    pub neighborhood: Neighborhood,
}

/// Which of the fast engines' kernels computes a rule, and what that kernel needs to know.
pub enum KernelRecipe {
    /// No kernel of its own: [`Family::next_state`] is asked about each cell.
    CellByCell,
    /// The tables for the steps from even and from odd generations.
    TwoState {
        even: TruthTable,
        odd: TruthTable,
    },
    Generations {
        table: TruthTable,
        states: u16,
    },
    History(Base),
    Super(Base),
    Investigator(Base),
    Table(Arc<Lookup>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GollyFault {
    LacksRule,
    /// It opens a macrocell only with its hashing algorithms, which cannot alternate two tables.
    RefusesMacrocell,
    /// Those algorithms have no long-range rules either.
    RefusesLongRangeMacrocell,
    /// From a macrocell, it runs the rule upside down.
    FlipsMacrocell,
}
