//! The built-in patterns, embedded from `assets/patterns/`.
//!
//! Everything known about a pattern is in its own RLE file:
//!
//! ```text
//! #N Gosper glider gun
//! #O Bill Gosper, 1970
//! #C Two queen bees collide and make a glider.
//! #C Behaviour: period 30
//! #C Also called: Gosper gun, glider gun
//! ```

mod files;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use crate::board::Document;
use crate::formats::{self, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    InfiniteGrowth,
    OtherRule,
}

impl Category {
    pub const ALL: [Self; 8] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Methuselah,
        Self::InfiniteGrowth,
        Self::OtherRule,
    ];

    /// A heading for its patterns.
    pub fn label(self) -> &'static str {
        match self {
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Puffer => "Puffers",
            Self::Methuselah => "Methuselahs",
            Self::InfiniteGrowth => "Infinite growth",
            Self::OtherRule => "Other rules",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// The file's name without its extension, which is easy to type in a shell.
    pub id: &'static str,
    pub name: &'static str,
    pub category: Category,
    pub description: &'static str,
    /// Its period, speed or lifespan, such as "period 4, c/4 diagonal".
    pub behavior: Option<&'static str>,
    pub discoverer: Option<&'static str>,
    pub year: Option<u16>,
    aliases: Vec<&'static str>,
    text: &'static str,
}

impl Entry {
    fn new(category: Category, id: &'static str, text: &'static str) -> Self {
        let field = |label: &str| text.lines().find_map(|line| line.strip_prefix(label));
        let credit = field("#O ");
        let dated = credit.and_then(|credit| credit.rsplit_once(", "));
        Self {
            id,
            name: field("#N ").unwrap_or(id),
            category,
            description: field("#C ").unwrap_or_default(),
            behavior: field("#C Behaviour: "),
            discoverer: dated.map(|(discoverer, _)| discoverer).or(credit),
            year: dated.and_then(|(_, year)| year.parse().ok()),
            aliases: field("#C Also called: ")
                .map_or_else(Vec::new, |aliases| aliases.split(", ").collect()),
            text,
        }
    }

    /// The pattern around the origin, with its name, discoverer and description.
    pub fn document(&self) -> Document {
        const TESTED: &str = "a test reads every built-in pattern";
        let document = formats::read(self.text.as_bytes(), None)
            .expect(TESTED)
            .document;
        Document {
            board: document
                .board
                .with_pattern(document.board.pattern().centered())
                .expect(TESTED),
            ..document
        }
    }

    /// Whether each word of `query` is somewhere in its names, category, credit, behaviour or description.
    pub fn matches(&self, query: &str) -> bool {
        let year = self.year.map(|year| year.to_string());
        let facts = [
            Some(self.category.label()),
            Some(self.description),
            self.behavior,
            self.discoverer,
            year.as_deref(),
        ];
        let text = self
            .names()
            .chain(facts.into_iter().flatten())
            .collect::<Vec<_>>()
            .join("\n")
            .to_lowercase();
        query
            .to_lowercase()
            .split_whitespace()
            .all(|word| text.contains(word))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [self.id, self.name]
            .into_iter()
            .chain(self.aliases.iter().copied())
    }
}

/// Every built-in pattern, category by category.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let of = |category: Category| {
            files::of(category)
                .iter()
                .map(move |&(id, text)| Entry::new(category, id, text))
        };
        Category::ALL.into_iter().flat_map(of).collect()
    });
    &ENTRIES
}

/// The pattern with this name or alias, whatever its case, blanks and punctuation.
pub fn find(name: &str) -> Result<&'static Entry, UnknownPattern> {
    let wanted = key(name);
    let keys = || {
        entries()
            .iter()
            .flat_map(|entry| entry.names().map(move |name| (key(name), entry)))
    };
    keys()
        .find(|(key, _)| *key == wanted)
        .map(|(_, entry)| entry)
        .ok_or_else(|| {
            let slips =
                keys().map(|(key, entry)| (strsim::osa_distance(&key, &wanted), key.len(), entry));
            let slip = slips
                .filter(|&(distance, length, _)| distance <= (length / 4).max(1))
                .min_by_key(|slip| slip.0);
            let longer = || {
                keys()
                    .find(|(key, _)| wanted.len() >= 3 && key.contains(&wanted))
                    .map(|(_, entry)| entry)
            };
            let nearest = slip.map(|(.., entry)| entry).or_else(longer);
            UnknownPattern {
                name: printable(name),
                suggestion: nearest.map(|entry| entry.id),
            }
        })
}

fn key(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownPattern {
    name: String,
    suggestion: Option<&'static str>,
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
