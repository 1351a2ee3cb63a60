//! What the name of a file says about it. Each format lists its own extensions.

use super::FORMATS;
use super::encode::Packing;
use super::format::Format;

/// Plaintext has this extension too, but so has most prose.
const ANY_TEXT: &str = "txt";

/// The end of a file's name, such as `.rle.gz`.
pub struct Extension {
    /// In lower case, without a dot or `.gz`.
    text: String,
    pub packing: Packing,
}

impl Extension {
    pub fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let (name, packing) = match name.strip_suffix(".gz") {
            Some(unpacked) => (unpacked, Packing::Gzip),
            None => (name.as_str(), Packing::Plain),
        };
        let (_, text) = name.rsplit_once('.').unwrap_or_default();
        let text = text.to_owned();
        Self { text, packing }
    }

    pub fn format(&self) -> Option<Format> {
        let has_it = |format: &Format| format.extensions.contains(&self.text.as_str());
        FORMATS.iter().copied().find(has_it)
    }

    /// Whether only the content can tell if the file is a pattern.
    pub fn is_any_text(&self) -> bool {
        self.text == ANY_TEXT
    }

    pub fn is_for_patterns(&self) -> bool {
        self.format().is_some() && !self.is_any_text()
    }
}

/// Whether a file of this name is surely a pattern, or a bundle of them.
pub fn is_pattern_name(name: &str) -> bool {
    let extension = Extension::of(name);
    extension.is_for_patterns() || extension.text == "zip"
}
