//! Rule tables and trees: rules of up to 256 states that are defined by a `.rule` file.
//!
//! A table is never expanded. Its lines are matched against a cell when that cell is met, and the
//! answer is remembered, so reading one takes time in proportion to its text.
//!
//! Only the built-in tables are known by name here. Finding the others is a job for `formats`.

mod icons;
mod layout;
mod lookalikes;
mod looks;
pub mod lookup;
mod matching;
mod sections;
mod state_set;
mod symmetry;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;

use std::sync::{Arc, LazyLock};

use self::icons::Icons;
use self::looks::Looks;
use self::lookup::{Lookup, Source};
use self::matching::Matcher;
use self::sections::Sections;
pub use self::sections::{TableError, is_table_name};
use self::symmetry::TriedTurns;
use self::tree::Tree;
use super::Rule;
use super::family::{Family, KernelRecipe, Role, Shade, Surroundings};
use super::icons::Icon;
use super::neighborhood::Neighborhood;
use super::truth_table::TruthTable;
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Turn};

static BUILT_IN: [(&str, LazyLock<Rule>); 2] = [
    (
        "WireWorld",
        LazyLock::new(|| built_in(include_str!("../../../assets/rules/WireWorld.rule"))),
    ),
    (
        "Langtons-Ant",
        LazyLock::new(|| built_in(include_str!("../../../assets/rules/Langtons-Ant.rule"))),
    ),
];

fn built_in(text: &str) -> Rule {
    Rule::from_rule_file(text).expect("the built-in tables are tested")
}

/// Claims the name of a built-in table.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let found = BUILT_IN.iter().find(|(name, _)| *name == text);
    Ok(found.map(|(_, rule)| Rule::clone(rule)))
}

impl Rule {
    /// The rule that the text of a `.rule` file defines, on the infinite plane.
    pub(crate) fn from_rule_file(text: &str) -> Result<Self, TableError> {
        Ok(Self::new(Table::parse(text)?))
    }

    /// Whether it is defined by the lines of a `@TABLE`.
    pub(crate) fn has_lines(&self) -> bool {
        self.matcher().is_some()
    }

    /// The line of the rule's file, from 1, that decides a cell with these eight around it. With none it stays.
    pub(crate) fn deciding_line(&self, state: u8, around: [u8; 8]) -> Option<usize> {
        self.matcher()?.deciding_line(state, around)
    }

    /// Whether it is a table or a tree in which turning a cell's neighbours is known to change nothing.
    pub(crate) fn table_is_symmetric(&self, turn: impl Fn(Point) -> Point) -> bool {
        let Some(table) = self.as_any().downcast_ref::<Table>() else {
            return false;
        };
        table.lookup.source.states_symmetry(&turn)
            || table
                .tried_turns
                .changes_nothing(NEIGHBOR_OFFSETS.map(turn), &table.lookup)
    }

    fn matcher(&self) -> Option<&Matcher> {
        match &self.as_any().downcast_ref::<Table>()?.lookup.source {
            Source::Table(matcher) => Some(matcher),
            Source::Tree(_) | Source::Function { .. } => None,
        }
    }
}

struct Table {
    name: String,
    text: String,
    looks: Looks,
    icons: Icons,
    lookup: Arc<Lookup>,
    tried_turns: TriedTurns,
}

impl Table {
    fn parse(text: &str) -> Result<Self, TableError> {
        let sections = Sections::new(text);
        let name = sections.rule_name()?;
        let source = match sections.first_of(&["@TABLE", "@TREE"]) {
            Some(section) if section.is("@TREE") => Source::Tree(Tree::parse(section)?),
            Some(section) => Source::Table(Matcher::new(transitions::parse(section)?)?),
            None => {
                let cause = format!("the rule {name} has no @TABLE or @TREE section");
                return Err(TableError::at(1, cause));
            }
        };
        Ok(Self {
            name: name.to_owned(),
            // Rules are compared by their text, and a pattern file does not keep its last line end.
            text: text.trim_end().to_owned(),
            looks: Looks::parse(&sections, source.states()),
            icons: Icons::parse(&sections),
            lookup: Arc::new(Lookup::new(source)),
            tried_turns: TriedTurns::default(),
        })
    }
}

impl Family for Table {
    fn notation(&self) -> &str {
        &self.name
    }

    fn rule_file(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn states(&self) -> u16 {
        self.lookup.source.states()
    }

    fn state_name(&self, state: u8) -> &str {
        self.looks.name(state)
    }

    fn shade(&self, state: u8) -> Shade {
        self.looks.shade(state)
    }

    fn icon(&self, state: u8) -> Option<Icon<'_>> {
        self.icons.of(state)
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        self.lookup.next_state(state, around.states)
    }

    /// A table does not say which of its states are alive, so all but the empty one are.
    fn role(&self, state: u8) -> Role {
        if state == 0 { Role::Empty } else { Role::Alive }
    }

    fn neighborhood(&self) -> Neighborhood {
        self.lookup.source.neighborhood()
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        self.lookup.source.states_symmetry(|step| step.turned(turn))
    }

    fn kernel(&self) -> KernelRecipe {
        if self.states() > 2 {
            return KernelRecipe::Table(self.lookup.clone());
        }
        let table = TruthTable::from_fn(|square| {
            let state_at = |bit: u16| ((square >> bit) & 1) as u8;
            let around = [8, 7, 6, 5, 3, 2, 1, 0].map(state_at);
            self.lookup.next_state(state_at(4), around) == 1
        });
        KernelRecipe::TwoState {
            even: table,
            odd: table,
        }
    }
}
