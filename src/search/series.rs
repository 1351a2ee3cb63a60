//! Which soups a search is about.

use rand::RngExt as _;
use rand::distr::Alphanumeric;

use super::error::SearchError;
use crate::analysis::SoupCensus;
use crate::board::{Board, BoardError, NamedSoup, SymmetryGroup};
use crate::formats::printable;
use crate::rule::Rule;

/// Enough that no two searches ever choose the same root.
const ROOT_LETTERS: usize = 12;

/// Catagolue's soups of one root and symmetry, numbered from 0, and the rule that they run under.
///
/// ```
/// use petri_life::Series;
///
/// let mut series = Series::new("HighLife".parse()?);
/// series.symmetry = "D8_1".parse()?;
/// series.root = "k_mine".to_owned();
/// assert_eq!(series.board(7)?, series.board(7)?);
/// assert_ne!(series.board(7)?, series.board(8)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// The rule.
    pub rule: Rule,
    /// The symmetry of every soup.
    pub symmetry: SymmetryGroup,
    /// A soup's id is this and its number.
    pub root: String,
}

impl Series {
    /// Soups with no symmetry, from a random root that nobody has searched yet.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            symmetry: SymmetryGroup::C1,
            root: Self::fresh_root(),
        }
    }

    /// Refuses a series that cannot be searched.
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        self.symmetry
            .check(&self.rule)
            .map_err(SearchError::unsuitable)?;
        SoupCensus::new(&self.rule).map_err(SearchError::unsuitable)?;
        Ok(())
    }

    /// A root that nobody has searched yet. It does not end in a digit, so an id shows its number.
    pub(crate) fn fresh_root() -> String {
        let letters = rand::rng().sample_iter(Alphanumeric).take(ROOT_LETTERS);
        format!("k_{}_", letters.map(char::from).collect::<String>())
    }

    pub(crate) fn soup(&self, index: u64) -> NamedSoup {
        NamedSoup {
            id: format!("{}{index}", self.root),
            symmetry: self.symmetry,
        }
    }

    /// The soup of this number.
    ///
    /// # Errors
    ///
    /// If it does not fit the rule's grid.
    pub fn board(&self, index: u64) -> Result<Board, BoardError> {
        Board::new(self.soup(index).pattern(&self.rule), self.rule.clone(), 0)
    }

    /// The arguments with which any command opens one of its soups.
    pub(crate) fn arguments_for(&self, index: u64) -> String {
        printable(&self.soup(index).arguments(&self.rule))
    }

    /// How it differs from another, as in "its rule is B36/S23, not B3/S23".
    pub(crate) fn difference_from(&self, other: &Self) -> Option<String> {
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
