//! Which soups a search is about.

use rand::RngExt as _;
use rand::distr::Alphanumeric;

use crate::board::{Board, BoardError, NamedSoup, SymmetryGroup};
use crate::formats::printable;
use crate::rule::Rule;

/// Enough that no two searches ever choose the same root.
const ROOT_LETTERS: usize = 12;

/// Soups numbered from 0, and the rule that they run under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub rule: Rule,
    pub symmetry: SymmetryGroup,
    /// A soup's id is this and its number.
    pub root: String,
}

impl Series {
    /// A root that nobody has searched yet. It does not end in a digit, so an id shows its number.
    pub fn fresh_root() -> String {
        let letters = rand::rng().sample_iter(Alphanumeric).take(ROOT_LETTERS);
        format!("k_{}_", letters.map(char::from).collect::<String>())
    }

    pub fn soup(&self, index: u64) -> NamedSoup {
        NamedSoup {
            id: format!("{}{index}", self.root),
            symmetry: self.symmetry,
        }
    }

    pub fn board(&self, index: u64) -> Result<Board, BoardError> {
        Board::new(self.soup(index).pattern(&self.rule), self.rule.clone(), 0)
    }

    /// The arguments with which any command opens one of its soups.
    pub fn arguments_for(&self, index: u64) -> String {
        printable(&self.soup(index).arguments(&self.rule))
    }

    /// How it differs from another, as in "its rule is B36/S23, not B3/S23".
    pub fn difference_from(&self, other: &Self) -> Option<String> {
        if self.rule.is_other_table_named_as(&other.rule) {
            Some(format!("it has another table called {}", self.rule))
        } else if self.rule != other.rule {
            Some(format!("its rule is {}, not {}", self.rule, other.rule))
        } else if self.symmetry != other.symmetry {
            let (own, others) = (self.symmetry, other.symmetry);
            Some(format!("its symmetry is {own}, not {others}"))
        } else if self.root != other.root {
            Some(format!("its root is {:?}, not {:?}", self.root, other.root))
        } else {
            None
        }
    }
}
