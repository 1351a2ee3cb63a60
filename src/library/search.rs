//! Searching the library, with the best match first.

use super::{Entry, entries};

/// How well a name answers a query, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    WholeName,
    FirstWords,
    OtherWords,
    StartOfWord,
    PartOfWord,
    /// The query was found only in what is said about the pattern.
    Elsewhere,
}

impl Match {
    pub(super) fn of(name: &str, query: &str) -> Self {
        // With a blank on each side of every word, words can be sought as text.
        let name = format!(" {} ", words(name));
        let query = words(query);
        let whole_words = format!(" {query} ");
        if name == whole_words {
            Self::WholeName
        } else if name.starts_with(&whole_words) {
            Self::FirstWords
        } else if name.contains(&whole_words) {
            Self::OtherWords
        } else if name.contains(whole_words.trim_end()) {
            Self::StartOfWord
        } else if name.contains(&query) {
            Self::PartOfWord
        } else {
            Self::Elsewhere
        }
    }
}

/// In lower case, with one blank in place of any blanks and punctuation.
fn words(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

/// The patterns that match `query`. Those that match equally well stay in the library's order.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let mut found: Vec<&Entry> = entries()
        .iter()
        .filter(|entry| entry.matches(query))
        .collect();
    found.sort_by_cached_key(|entry| {
        let by_name = entry.names().map(|name| Match::of(name, query)).min();
        let by_category = Match::of(entry.category.label(), query);
        (by_name, by_category)
    });
    found
}
