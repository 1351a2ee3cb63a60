//! The name that a new file is offered.

use super::request::FileUse;
use crate::app::base::CommandContext;

/// The pattern's name, as far as it is safe in a file's.
pub fn suggested_name(purpose: FileUse, context: &CommandContext<'_>) -> String {
    let Some(extension) = purpose.extension() else {
        return String::new();
    };
    if purpose == FileUse::SaveSearch {
        return format!("search.{extension}");
    }
    let name = context
        .sessions
        .shown()
        .document()
        .name
        .as_deref()
        .unwrap_or_default();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    let stem = if words.is_empty() {
        "pattern".to_owned()
    } else {
        words.join("-").to_lowercase()
    };
    format!("{stem}.{extension}")
}
