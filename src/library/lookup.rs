//! Finding a built-in pattern by the name that someone typed.

use std::fmt;

use super::{Entry, entries};
use crate::board::Document;
use crate::formats::printable;
use crate::spelling;

/// Fewer letters than this are part of too many names to suggest one.
const MIN_FRAGMENT: usize = 3;

impl Document {
    /// The built-in pattern of this name, around the origin. Case, blanks and punctuation do not count.
    ///
    /// ```
    /// let gun = petri_life::Document::built_in("gosper-gun")?;
    /// assert_eq!(gun.name.as_deref(), Some("Gosper glider gun"));
    /// # Ok::<(), petri_life::UnknownPattern>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self, UnknownPattern> {
        Ok(find(name)?.document())
    }

    /// A name for each built-in pattern.
    ///
    /// ```
    /// assert!(petri_life::Document::built_in_names().any(|name| name == "acorn"));
    /// ```
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        entries().iter().map(|entry| entry.id)
    }
}

/// The pattern with this name or alias, whatever its case, blanks and punctuation.
pub fn find(name: &str) -> Result<&'static Entry, UnknownPattern> {
    let wanted = simplified(name);
    if let Some(known) = known_names().find(|known| known.text == wanted) {
        return Ok(known.entry);
    }
    let nearest = spelling::nearest(&wanted, known_names(), |known| &known.text)
        .or_else(|| containing(&wanted));
    Err(UnknownPattern {
        name: printable(name),
        suggestion: nearest.map(|known| known.entry.id),
    })
}

struct KnownName {
    /// As [`simplified`] gives it.
    text: String,
    entry: &'static Entry,
}

fn known_names() -> impl Iterator<Item = KnownName> {
    entries().iter().flat_map(|entry| {
        entry.names().map(move |name| KnownName {
            text: simplified(name),
            entry,
        })
    })
}

fn containing(fragment: &str) -> Option<KnownName> {
    if fragment.len() < MIN_FRAGMENT {
        return None;
    }
    known_names().find(|known| known.text.contains(fragment))
}

/// Only the letters and digits, in lower case.
fn simplified(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A name that no built-in pattern has. Its message suggests the nearest, if one is near.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownPattern {
    name: String,
    pub(super) suggestion: Option<&'static str>,
}

impl fmt::Display for UnknownPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no built-in pattern is called “{}”; ", self.name)?;
        match self.suggestion {
            Some(suggestion) => write!(f, "did you mean “{suggestion}”?"),
            None => f.write_str("`petri patterns` lists them"),
        }
    }
}
