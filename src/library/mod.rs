//! The built-in patterns, embedded from `assets/patterns/`, and folders of others on disk.
//!
//! Everything known about a built-in pattern is in its own RLE file:
//!
//! ```text
//! #N Gosper glider gun
//! #O Bill Gosper, 1970
//! #C Two queen bees collide and make a glider.
//! #C Behaviour: period 30
//! #C Also called: Gosper gun, glider gun
//! ```

mod files;
mod folder;
mod lookup;
mod preview;
mod search;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use folder::{Folder, Item};
pub use lookup::UnknownPattern;
#[cfg(test)]
pub use lookup::find;
pub use preview::Preview;
pub use search::search;

use crate::board::Document;
use crate::formats;
use files::EmbeddedFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    InfiniteGrowth,
    Garden,
    /// Reflectors, converters and conduits, each with a signal on its way in.
    Part,
    OtherRule,
}

impl Category {
    pub const ALL: [Self; 10] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Methuselah,
        Self::InfiniteGrowth,
        Self::Garden,
        Self::Part,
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
            Self::Garden => "Gardens of Eden",
            Self::Part => "Circuit parts",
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
    fn new(category: Category, file: &EmbeddedFile) -> Self {
        let field = |label: &str| file.text.lines().find_map(|line| line.strip_prefix(label));
        let mut entry = Self {
            id: file.id,
            name: field("#N ").unwrap_or(file.id),
            category,
            description: field("#C ").unwrap_or_default(),
            behavior: field("#C Behaviour: "),
            discoverer: field("#O "),
            year: None,
            aliases: Vec::new(),
            text: file.text,
        };
        if let Some(credit) = entry.discoverer
            && let Some((discoverer, year)) = credit.rsplit_once(", ")
        {
            entry.discoverer = Some(discoverer);
            entry.year = year.parse().ok();
        }
        if let Some(aliases) = field("#C Also called: ") {
            entry.aliases = aliases.split(", ").collect();
        }
        entry
    }

    /// The pattern around the origin, with its name, discoverer and description.
    pub fn document(&self) -> Document {
        const TESTED: &str = "a test reads every built-in pattern";
        let loaded = formats::read_alone(self.text.as_bytes(), None).expect(TESTED);
        let mut document = loaded.document;
        let middle = document.board.bounds().expect(TESTED).center();
        let centered = document
            .board
            .pattern()
            .translated(document.board.rule().nearest_move(-middle));
        document.board = document.board.with_pattern(centered).expect(TESTED);
        document
    }

    /// Whether each word of `query` is somewhere in its names, category, credit, behaviour or description.
    pub fn matches(&self, query: &str) -> bool {
        let year = self.year.map(|year| year.to_string());
        let mut facts: Vec<&str> = self.names().collect();
        facts.extend([self.category.label(), self.description]);
        facts.extend(self.behavior);
        facts.extend(self.discoverer);
        facts.extend(year.as_deref());

        let text = facts.join("\n").to_lowercase();
        let query = query.to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [self.id, self.name]
            .into_iter()
            .chain(self.aliases.iter().copied())
    }
}

/// The patterns that the library opens on.
pub fn start_here() -> impl Iterator<Item = &'static Entry> {
    let with_id = |id| entries().iter().find(|entry| entry.id == id);
    files::START_HERE.into_iter().filter_map(with_id)
}

/// Every built-in pattern, category by category.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries = Vec::new();
        for category in Category::ALL {
            for file in files::of(category) {
                entries.push(Entry::new(category, file));
            }
        }
        entries
    });
    &ENTRIES
}
