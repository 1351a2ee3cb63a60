//! Rules: how cells change, and on what grid.
//!
//! A [`Rule`] is one member of a [`Family`], on a [`Grid`]. Each family has a file here, and answers
//! for itself, so no code outside this folder and the kernels needs to know which it has.

mod alternating;
mod counts;
mod family;
#[cfg(test)]
mod family_tests;
mod generations;
mod grid;
mod icons;
mod long_range;
mod margolus;
mod marks;
pub mod names;
mod neighborhood;
mod notation;
mod partitioned;
mod permutation;
mod suffixed;
mod table;
#[cfg(test)]
mod tests;
mod truth_table;
mod two_state;
mod von_neumann;

use std::any::Any;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

pub use self::counts::{CountSet, Counts};
pub use self::family::{Base, Family, GollyFault, KernelRecipe, Role, Shade, Surroundings};
pub use self::grid::{Edges, Grid, MAX_GRID_SIDE, Surface};
pub use self::icons::{Icon, Ink};
pub use self::long_range::{LongRange, Shape, Totals, is_meant as is_long_range};
pub use self::marks::Marked;
pub use self::names::{NAMED_RULES, is_rule_name, search as search_names};
pub use self::neighborhood::Neighborhood;
pub use self::notation::Arrangement;
pub use self::suffixed::{StateSet, history, investigator, super_rule};
pub use self::table::is_table_name;
pub use self::table::lookup::Lookup;
pub use self::truth_table::TruthTable;
pub use self::two_state::TwoState;
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Turn};
use crate::lattice::Lattice;

/// Every family's parser. The first that claims a text decides, so the plainest notation is last.
const FAMILIES: &[Parser] = &[
    alternating::parse,
    table::parse,
    von_neumann::parse,
    margolus::parse,
    partitioned::parse,
    suffixed::parse::<history::History>,
    suffixed::parse::<super_rule::Super>,
    suffixed::parse::<investigator::Investigator>,
    long_range::parse,
    generations::parse,
    two_state::parse,
];

/// Reads a rule that has no blanks and no grid. It gives `Ok(None)` for the text of another family,
/// and as an error the reason why a text of its own is wrong.
type Parser = fn(&str) -> Result<Option<Rule>, String>;

/// Longer than any rule but a long-range one, so that a runaway header is not echoed whole.
const MAX_LENGTH: usize = 300;

/// How cells are born and die, and on what grid. The default is Conway's Life on the infinite plane.
///
/// A rule is parsed from any of its spellings or from its name, and displays in canonical form.
/// Of the rule tables, only the built-in ones are parsed so; any other comes with a pattern's file.
///
/// ```
/// use petri_life::Rule;
///
/// let rule: Rule = "highlife:t100".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T100,100");
/// # Ok::<(), petri_life::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    family: Arc<dyn Family>,
    /// Whether state 1 is the only live one. It spares a call to the family for each cell.
    has_one_live_state: bool,
    has_marks: bool,
    grid: Grid,
}

impl Rule {
    /// A member of a family, on the infinite plane.
    pub(crate) fn new(family: impl Family) -> Self {
        let has_extra = |role| (2..family.states()).any(|state| family.role(state as u8) == role);
        Self {
            has_one_live_state: !has_extra(Role::Alive),
            has_marks: has_extra(Role::Mark),
            family: Arc::new(family),
            grid: Grid::default(),
        }
    }

    /// The number of cell states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.family.states()
    }

    /// The columns and rows of its grid. An infinite side is 0.
    ///
    /// ```
    /// let tube: petri_life::Rule = "B3/S23:T0,20".parse()?;
    /// assert_eq!(tube.grid_size(), [0, 20]);
    /// # Ok::<(), petri_life::RuleError>(())
    /// ```
    pub fn grid_size(&self) -> [u32; 2] {
        [self.grid.width(), self.grid.height()]
    }

    /// The same rule on the infinite plane.
    ///
    /// ```
    /// let torus: petri_life::Rule = "B3/S23:T20,20".parse()?;
    /// assert_eq!(torus.on_plane().to_string(), "B3/S23");
    /// # Ok::<(), petri_life::RuleError>(())
    /// ```
    #[must_use]
    pub fn on_plane(&self) -> Self {
        self.with_grid(Grid::default())
    }

    /// How many bit planes a state needs.
    pub(crate) fn planes(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on `grid`, or on the nearest grid that it can have.
    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        Self {
            grid: self.family.nearest_grid(grid),
            ..self.clone()
        }
    }

    /// The common name, if there is one.
    pub(crate) fn name(&self) -> Option<&'static str> {
        names::of_rule(self.notation())
    }

    /// Whether cells behave as in Conway's Life, on whatever grid.
    pub(crate) fn is_life(&self) -> bool {
        self.as_two_state().is_some_and(TwoState::is_life)
    }

    /// The rule as births and survivals alone, if that is all there is to it.
    pub(crate) fn as_two_state(&self) -> Option<&TwoState> {
        self.as_any().downcast_ref()
    }

    /// The rule as weights and totals, if it is written so.
    pub(crate) fn as_long_range(&self) -> Option<&LongRange> {
        self.as_any().downcast_ref()
    }

    /// Whether both are rule tables of one name, but with different texts.
    pub(crate) fn is_other_table_named_as(&self, other: &Self) -> bool {
        let (Some(own_text), Some(other_text)) = (self.rule_file(), other.rule_file()) else {
            return false;
        };
        self.notation() == other.notation() && own_text != other_text
    }

    /// A bit for each of the eight cells around one that is its neighbour, as in [`Surroundings`].
    pub(crate) fn neighbor_bits(&self) -> u8 {
        let Some(long_range) = self.as_long_range() else {
            return self.neighborhood().bits();
        };
        let has_weight = |at: Point| long_range.shape.weight(at.x as i32, at.y as i32) != 0;
        Surroundings::bits(NEIGHBOR_OFFSETS.map(has_weight))
    }

    /// Whether the states above 1 mean under `other` what they mean here.
    pub(crate) fn shares_states_with(&self, other: &Self) -> bool {
        // Super's first states are History's.
        let have_marks = self.underlying().is_some() && other.underlying().is_some();
        let gains_marks = have_marks && self.states() <= other.states();
        let is_same_family = self.as_any().type_id() == other.as_any().type_id();
        gains_marks || (is_same_family && other.states() > 2)
    }

    /// The offset if it keeps a pattern's future, and otherwise the next one in its direction that does.
    pub(crate) fn nearest_move(&self, offset: Point) -> Point {
        if self.keeps_future(0, offset) {
            return offset;
        }
        let even = |distance: i128| distance + distance % 2;
        Point::new(even(offset.x), even(offset.y))
    }

    /// A cell that lies on the lattice as the plane's origin does. It matters for triangles and
    /// Margolus's blocks, which a bounded grid counts from its corner.
    pub(crate) fn lattice_origin(&self) -> Point {
        let corner = self.grid.rect().corner();
        if self.grid.is_bounded() && !self.keeps_future(0, corner) {
            corner
        } else {
            Point::default()
        }
    }

    /// The lattice that its boards are drawn on, unless the user has asked for `squares`.
    pub(crate) fn drawn_lattice(&self, squares: bool) -> Lattice {
        if squares {
            return Lattice::Square;
        }
        self.lattice().seen_from(self.lattice_origin())
    }

    /// Whether a cell's fate hangs only on the eight around it, and not on where it lies.
    pub(crate) fn is_same_everywhere(&self) -> bool {
        self.keeps_future(0, Point::new(1, 0))
    }

    /// The rule that undoes this one, as in [`Family::reversed`]. At a wall, cells are lost for good.
    pub(crate) fn reversed(&self) -> Option<Self> {
        let has_walls = self.grid.is_bounded() && self.grid.surface() != Surface::TORUS;
        let reversed = self.family.reversed().filter(|_| !has_walls)?;
        Some(reversed.with_grid(self.grid))
    }

    fn as_any(&self) -> &dyn Any {
        &*self.family
    }
}

/// The questions that the rule's [`Family`] answers, where each is described.
impl Rule {
    pub(crate) fn notation(&self) -> &str {
        self.family.notation()
    }

    pub(crate) fn rule_file(&self) -> Option<&str> {
        self.family.rule_file()
    }

    pub(crate) fn state_name(&self, state: u8) -> &str {
        self.family.state_name(state)
    }

    pub(crate) fn shade(&self, state: u8) -> Shade {
        self.family.shade(state)
    }

    pub(crate) fn icon(&self, state: u8) -> Option<Icon<'_>> {
        self.family.icon(state)
    }

    pub(crate) fn role(&self, state: u8) -> Role {
        self.family.role(state)
    }

    #[inline]
    pub(crate) fn is_alive(&self, state: u8) -> bool {
        if self.has_one_live_state {
            state == 1
        } else {
            self.role(state) == Role::Alive
        }
    }

    /// Whether some of its states are [marks](Role::Mark).
    pub(crate) fn leaves_traces(&self) -> bool {
        self.has_marks
    }

    /// It is on the same grid.
    pub(crate) fn underlying(&self) -> Option<Self> {
        Some(self.family.underlying()?.with_grid(self.grid))
    }

    pub(crate) fn range(&self) -> u32 {
        self.family.range()
    }

    pub(crate) fn neighborhood(&self) -> Neighborhood {
        self.family.neighborhood()
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.family.lattice()
    }

    #[inline]
    pub(crate) fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8 {
        self.family.next_state(state, around, generation)
    }

    pub(crate) fn has_live_background(&self) -> bool {
        self.family.has_live_background()
    }

    pub(crate) fn alternates(&self) -> bool {
        self.family.alternates()
    }

    pub(crate) fn keeps_future(&self, generations: u128, offset: Point) -> bool {
        self.family.keeps_future(generations, offset)
    }

    pub(crate) fn is_symmetric(&self, turn: Turn) -> bool {
        self.family.is_symmetric(turn)
    }

    pub(crate) fn is_symmetric_under(&self, turned: &dyn Fn(Point) -> Point) -> bool {
        self.family.is_symmetric_under(turned)
    }

    pub(crate) fn kernel(&self) -> KernelRecipe {
        self.family.kernel()
    }

    /// Whether tiles and HashLife can work out many cells at once under this rule.
    pub(crate) fn has_kernel(&self) -> bool {
        !matches!(self.kernel(), KernelRecipe::CellByCell)
    }

    pub(crate) fn golly_fault(&self) -> Option<GollyFault> {
        self.family.golly_fault()
    }

    pub(crate) fn conditions(&self) -> Option<TruthTable> {
        self.family.conditions()
    }

    /// The rule of the same family, neighbourhood and grid with other births and survivals.
    pub(crate) fn with_conditions(&self, table: TruthTable) -> Result<Self, RuleError> {
        format!("{}{}", self.family.notation_with(table), self.grid).parse()
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| Rule::new(TwoState::life()));
        LIFE.clone()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let is_same_family =
            || self.notation() == other.notation() && self.rule_file() == other.rule_file();
        // A rule file may be long, and is mostly compared with itself.
        self.grid == other.grid && (Arc::ptr_eq(&self.family, &other.family) || is_same_family())
    }
}

impl Eq for Rule {}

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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map_err(|cause| RuleError::new(text.trim(), &cause))
    }
}

fn parse(text: &str) -> Result<Rule, String> {
    let compact: String = names::spelled_out(text).split_whitespace().collect();
    let (body, grid) = compact.split_once(':').unwrap_or((&compact, ""));
    let longest = if is_long_range(body) {
        long_range::MAX_LENGTH
    } else {
        MAX_LENGTH
    };
    if text.len() > longest {
        return Err("it is too long to be a rule".to_owned());
    }
    let rule = parse_without_grid(body)?;
    let grid: Grid = grid
        .parse()
        .map_err(|cause| format!("its grid is wrong: {cause}"))?;
    let rule = rule.with_grid(grid);
    if rule.grid.surface() != grid.surface() {
        return Err("its grid is wrong: this rule runs only on :P or :T, with no shift".to_owned());
    }
    Ok(rule)
}

fn parse_without_grid(text: &str) -> Result<Rule, String> {
    if text.is_empty() {
        return Err("it is empty; Conway's rule is B3/S23".to_owned());
    }
    let text = names::rule_called(text).unwrap_or(text);
    for parse in FAMILIES {
        if let Some(rule) = parse(text)? {
            return Ok(rule);
        }
    }
    Err("no family of rules is written like that".to_owned())
}

/// A rule string that cannot be run. Its message quotes the string and says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the rule “{text}”: {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
}

impl RuleError {
    fn new(text: &str, cause: &str) -> Self {
        Self {
            text: printable(text),
            cause: printable(cause),
        }
    }
}

fn printable(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(120).collect()
}
