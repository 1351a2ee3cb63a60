//! Two-state rules with a suffix that adds states: `LifeHistory`, `B36/S23Super`, `LifeInvestigator`.
//!
//! The two-state rule is the base. It decides births and survivals, and the [`Suffix`] decides what
//! those mean for each of its states.

pub mod history;
pub mod investigator;
pub mod super_rule;

use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::family::{Base, Family, GollyFault, KernelRecipe, Role, Shade, Surroundings};
use super::neighborhood::Neighborhood;
use super::notation::Spelling;
use super::truth_table::TruthTable;
use super::two_state::{self, TwoState};
use super::{Rule, long_range, names};
use crate::geometry::{Point, Turn};

/// How a MAP rule ends that gives its number of states. Its canonical data never ends so.
const TWO_STATES: &str = "/2";

/// What sets one suffix apart from the others.
pub trait Suffix: Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    const NAME: &'static str;
    /// The name and the colour of each state.
    const STATES: &'static [(&'static str, Shade)];
    /// Whether the added states only mark and colour the cells, as History's do.
    const LEAVES_TRACES: bool;

    fn next_state(base: &Base, state: u8, around: Surroundings) -> u8;

    fn kernel(base: Base) -> KernelRecipe;
}

impl Base {
    /// The states that the cell's neighbours are in.
    fn states_around(&self, around: Surroundings) -> StateSet {
        let mut found = StateSet(0);
        for (at, state) in around.states.into_iter().enumerate() {
            if self.neighborhood.bits() & (0x80 >> at) != 0 {
                found = found.with(state);
            }
        }
        found
    }
}

/// A set of the states 0 to 31, with bit `n` for state `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateSet(u32);

impl StateSet {
    pub const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    /// A cell entity may be given any state. One that no suffix has is left out.
    const fn with(self, state: u8) -> Self {
        Self(self.0 | 1_u32.unbounded_shl(state as u32))
    }

    #[inline(always)]
    pub const fn contains(self, state: u8) -> bool {
        self.0.unbounded_shr(state as u32) & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The state that is in both sets, if there is exactly one.
    fn only_one_of(self, other: Self) -> Option<u8> {
        let both = self.0 & other.0;
        both.is_power_of_two().then(|| both.ilog2() as u8)
    }
}

/// Claims a text that ends in the suffix. With nothing before that, the base is Life.
pub(super) fn parse<S: Suffix>(text: &str) -> Result<Option<Rule>, String> {
    let lower = text.to_ascii_lowercase();
    let base = match lower.strip_suffix(&S::NAME.to_ascii_lowercase()) {
        None => return Ok(None),
        Some("") => Some(TwoState::life()),
        Some(base) => parse_base(&text[..base.len()])?,
    };
    match base {
        None => Err(format!("{} needs a two-state rule on 3×3 cells", S::NAME)),
        Some(base) if base.alternates() => Err(format!(
            "{} allows B0 only with survival on a full neighbourhood",
            S::NAME
        )),
        Some(base) => Ok(Some(Rule::new(Suffixed::<S>::new(base)))),
    }
}

/// Gives `None` for a rule of another family.
fn parse_base(text: &str) -> Result<Option<TwoState>, String> {
    let text = names::rule_called(text).unwrap_or(text);
    if long_range::is_meant(text) {
        return Ok(None);
    }
    let mut base = two_state::read(text)?;
    // Golly orders the bits of a hexagonal MAP rule under a suffix as it does under Generations,
    // and not as it does for the same text alone. A number of states asks for that order.
    let is_map = matches!(base.spelling, Spelling::Map(_));
    if is_map && base.states == 2 {
        let notation = TwoState::new(base.clone()).notation().to_owned();
        if !notation.ends_with(TWO_STATES) {
            base = two_state::read(&format!("{notation}{TWO_STATES}"))?;
        }
    }
    Ok((base.states == 2).then(|| TwoState::new(base)))
}

struct Suffixed<S> {
    notation: String,
    two_state: TwoState,
    base: Base,
    suffix: PhantomData<S>,
}

impl<S: Suffix> Suffixed<S> {
    fn new(mut two_state: TwoState) -> Self {
        let notation = two_state.notation();
        let mut name = notation.strip_suffix(TWO_STATES).unwrap_or(notation);
        if two_state.is_life() {
            name = "Life";
            two_state = TwoState::life();
        }
        Self {
            notation: format!("{name}{}", S::NAME),
            base: Base {
                table: two_state.even_table(),
                neighborhood: two_state.neighborhood(),
            },
            two_state,
            suffix: PhantomData,
        }
    }

    fn describe(state: u8) -> (&'static str, Shade) {
        S::STATES[usize::from(state).min(S::STATES.len() - 1)]
    }
}

impl<S: Suffix> Family for Suffixed<S> {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        S::STATES.len() as u16
    }

    fn state_name(&self, state: u8) -> &str {
        let (name, _) = Self::describe(state);
        name
    }

    fn shade(&self, state: u8) -> Shade {
        let (_, shade) = Self::describe(state);
        shade
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        S::next_state(&self.base, state, around)
    }

    fn role(&self, state: u8) -> Role {
        match state {
            0 => Role::Empty,
            1 => Role::Alive,
            _ if !S::LEAVES_TRACES => Role::Other,
            history::WALL => Role::Wall,
            _ if state % 2 == 1 => Role::Alive,
            _ => Role::Mark,
        }
    }

    fn underlying(&self) -> Option<Rule> {
        S::LEAVES_TRACES.then(|| Rule::new(self.two_state.clone()))
    }

    fn neighborhood(&self) -> Neighborhood {
        self.base.neighborhood
    }

    fn keeps_future(&self, generations: u128, offset: Point) -> bool {
        self.two_state.keeps_future(generations, offset)
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        // The reach of the added states must be symmetric too, even where the base's table is.
        let neighbors = TruthTable::square(false, self.neighborhood().bits());
        self.two_state.is_symmetric(turn) && TruthTable::turned(neighbors, turn) == neighbors
    }

    fn kernel(&self) -> KernelRecipe {
        S::kernel(self.base)
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        let is_wolfram = matches!(self.two_state.spelling(), Spelling::Wolfram(_));
        let lacks_base = self.two_state.golly_fault() == Some(GollyFault::LacksRule);
        (is_wolfram || lacks_base).then_some(GollyFault::LacksRule)
    }

    fn conditions(&self) -> Option<TruthTable> {
        self.two_state.conditions()
    }

    fn notation_with(&self, conditions: TruthTable) -> String {
        format!("{}{}", self.two_state.notation_with(conditions), S::NAME)
    }
}
