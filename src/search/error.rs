//! Why a search ended before its last soup.

/// Why a search could not start, or ended before its last soup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Soups cannot be searched under this rule, or with this symmetry.
    #[error("{0}")]
    Unsuitable(String),
    /// Most of the first soups grew out of bounds.
    #[error(
        "{rule} is an exploding rule: {exploded} of the first {tried} soups grew out of bounds"
    )]
    #[non_exhaustive]
    Exploding {
        /// The rule.
        rule: String,
        /// How many soups exploded.
        exploded: u64,
        /// How many were tried.
        tried: u64,
    },
    /// A soup could not be run, which is not the same as one that does not settle.
    #[error("the search stopped at {soup}: {cause}")]
    #[non_exhaustive]
    Soup {
        /// The arguments with which `petri` opens the soup.
        soup: String,
        /// What went wrong, such as a want of memory.
        cause: String,
    },
    /// A thread could not be started, or failed.
    #[error("a thread of the search failed: {0}")]
    Thread(String),
}

impl SearchError {
    pub(super) fn unsuitable(cause: impl ToString) -> Self {
        Self::Unsuitable(cause.to_string())
    }
}
