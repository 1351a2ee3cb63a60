//! What a board says about itself: its name, author and comments.

use super::Session;
use crate::board::Document;
use crate::library;

/// A document's words as the user types them. An empty one is left out of the document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    pub name: String,
    pub author: String,
    pub comments: String,
}

impl Description {
    pub fn of(document: &Document) -> Self {
        Self {
            name: document.name.clone().unwrap_or_default(),
            author: document.author.clone().unwrap_or_default(),
            comments: document.comments.join("\n"),
        }
    }

    fn write_into(&self, document: &mut Document) {
        let unless_empty =
            |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        document.name = unless_empty(&self.name);
        document.author = unless_empty(&self.author);
        document.comments = self
            .comments
            .trim_end()
            .lines()
            .map(str::to_owned)
            .collect();
    }
}

impl Session {
    /// An undo step of its own, unless nothing changes.
    pub fn describe(&mut self, description: &Description) {
        self.put_back_selection();
        if *description == Description::of(self.document()) {
            return;
        }
        self.history.remember(&self.state, None);
        description.write_into(&mut self.state.document);
        self.state.description_id = rand::random();
        self.state.edited = true;
    }
}

/// Call this when the cells or the rule change. A built-in pattern's discoverer did not find what
/// the user makes of it, so its credit becomes a remark on where that came from.
pub fn mark_as_edited(document: &mut Document) {
    let Some(name) = document.name.clone() else {
        return;
    };
    let Some(entry) = library::entries().iter().find(|entry| entry.name == name) else {
        return;
    };
    let original = entry.document();
    let has_its_credit = original.author.is_some() && document.author == original.author;
    let has_its_comments = document.comments == original.comments;
    if !has_its_credit && !has_its_comments {
        return;
    }

    let source = match &original.author {
        Some(credit) => format!("Based on: {name} ({credit})"),
        None => format!("Based on: {name}"),
    };
    document.name = Some(format!("{name} (edited)"));
    if has_its_credit {
        document.author = None;
    }
    // The library's remarks on its period and behaviour may no longer be true.
    document
        .comments
        .retain(|comment| !original.comments.contains(comment));
    document.comments.insert(0, source);
}
