//! Pattern files: bytes to a [`Document`] and back.
//!
//! Reading has five stages. [`bundle`] and [`decode`] undo zip, gzip and UTF-16, [`carried`] takes
//! out any rule file, [`detect`] finds the pattern among whatever surrounds it, one format's reader
//! fills in a [`Draft`], and the draft places the cells on their grid. A guess is a warning;
//! anything that might be a misreading is an error.
//!
//! To add a format, give it a module with a [`Format`] constant, and put that in [`FORMATS`].

mod apgcode;
mod bundle;
mod canvas;
mod carried;
mod decode;
mod detect;
mod document;
mod draft;
mod encode;
mod error;
mod extension;
mod file;
mod foreign;
mod format;
mod golly;
mod grids;
mod installed_golly;
#[cfg(not(target_family = "wasm"))]
mod large_file;
mod leftovers;
mod life;
mod limits;
mod lines;
mod macrocell;
mod marks;
mod mcell;
mod notes;
mod other_rule;
mod picture;
mod plaintext;
mod read;
mod replacing;
mod rle;
mod rule_files;
mod runs;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::io::Write;
use std::sync::Arc;

pub use apgcode::{apgcode_in, is_apgcode};
pub use error::{FileError, ReadError, TextError, WriteError, full_message};
pub use extension::is_pattern_name;
pub use file::{
    Destination, check_writable, has_writable_extension, open, read_from, read_text, save,
};
pub use format::Format;
pub use installed_golly::golly_folder;
pub use notes::printable;
pub use other_rule::converted;
pub use picture::Photo;
pub use replacing::unread_parts;
pub use rule_files::{Folders, Installed, RuleSources, install, rules_folder_in};

use crate::board::{Board, BoardError, Document, Pattern, counted};
use crate::geometry::Rect;
use crate::rule::Rule;
use draft::Draft;
use encode::{Packing, encode};
use format::Writer;
use limits::Limits;
use read::read_into;

/// Every format. Of two whose clues are equally strong, the earlier takes the text.
const FORMATS: &[Format] = &[
    rle::FORMAT,
    macrocell::FORMAT,
    plaintext::FORMAT,
    life::FORMAT,
    mcell::FORMAT,
    apgcode::FORMAT,
    table::FORMAT,
];

/// The formats that are asked for by name, and not by a file's extension.
#[expect(
    non_upper_case_globals,
    reason = "they are used as an enum's variants are"
)]
impl Format {
    pub const Rle: Self = rle::FORMAT;
    /// Holds any document whole, and never expands it.
    pub const Macrocell: Self = macrocell::FORMAT;

    /// The same format, for a reader that is sure to have the rule's table already.
    pub fn without_rule_file(self) -> Self {
        let writer = self.writer.map(|writer| Writer {
            rule_place: None,
            ..writer
        });
        Self { writer, ..self }
    }
}

/// A document as it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub document: Document,
    /// Where the reading was a guess, or left something out.
    pub warnings: Vec<String>,
    /// Whether the text itself named a rule. If not, the board has the default one.
    pub states_rule: bool,
    /// Set if the text is a rule file, and not a pattern that only carries one.
    pub rule_file: Option<RuleFile>,
    /// `None` unless the pattern was all that a text held, as it is not in a zip.
    pub origin: Option<replacing::Origin>,
    /// Set if it was a photograph, whose cells the user may want to choose.
    pub photo: Option<Arc<Photo>>,
}

/// A rule table that was read for its own sake.
#[derive(Clone, Debug)]
pub struct RuleFile {
    pub rule: Rule,
    /// Whether a pattern came after it. If not, the document is an empty board.
    pub has_pattern: bool,
}

impl Loaded {
    /// Whether the text was a rule file with no pattern.
    pub fn is_rule_alone(&self) -> bool {
        self.rule_file
            .as_ref()
            .is_some_and(|file| !file.has_pattern)
    }

    /// Puts cells on the rule's grid, with a warning that counts those that do not fit.
    pub fn fitted(pattern: &Pattern, rule: Rule, generation: u128) -> Result<Self, BoardError> {
        if !pattern.fits_in(Rect::UNIVERSE) {
            return Err(BoardError::CoordinateLimit);
        }
        let grid = rule.grid().rect();
        let mut warnings = Vec::new();
        if !pattern.fits_in(grid) {
            let cells = counted(pattern.cleared(grid).population(), "cell");
            warnings.push(format!(
                "left out {cells} that did not fit the grid of {rule}"
            ));
        }
        let board = Board::new(pattern.cropped(grid), rule, generation)?;
        Ok(Self {
            document: board.into(),
            warnings,
            states_rule: false,
            rule_file: None,
            origin: None,
            photo: None,
        })
    }
}

/// Reads a pattern in any format. `rule` replaces the one that the text names.
pub fn read(bytes: &[u8], rule: Option<&Rule>) -> Result<Loaded, ReadError> {
    let rules = RuleSources::on_disk(None);
    read_into(bytes, Draft::new(rule, rules, Limits::default()))
}

/// Reads a pattern whose rule is built in, carried with it, or `known`. No folder is searched.
pub fn read_alone(bytes: &[u8], known: Option<&Rule>) -> Result<Loaded, ReadError> {
    read_within(bytes, known, Limits::default())
}

/// Reads the board of a link. A stranger may have made it, and it opens unasked, so its limits are low.
pub fn read_shared(bytes: &[u8]) -> Result<Loaded, ReadError> {
    const BUDGET: u64 = 64 << 20;
    read_within(bytes, None, Limits::new(BUDGET))
}

/// Reads text that is pasted onto a board with this rule.
///
/// Text that names no rule is read under the board's, on the infinite plane, and gives no warning
/// about that. [`Loaded::states_rule`] tells which it was.
pub fn read_pasted(text: &str, rule_of_board: &Rule) -> Result<Loaded, ReadError> {
    let rules = RuleSources::on_disk(None).knowing(rule_of_board);
    let mut draft = Draft::new(None, rules, Limits::default());
    draft.assume_rule(rule_of_board.on_plane());
    read_into(text.as_bytes(), draft)
}

/// Like [`read_pasted`], for a picture.
pub fn read_pasted_picture(
    picture: &image::RgbaImage,
    rule_of_board: &Rule,
) -> Result<Loaded, ReadError> {
    let mut draft = Draft::default();
    draft.assume_rule(rule_of_board.on_plane());
    picture::read_pixels(picture, draft)
}

fn read_within(bytes: &[u8], known: Option<&Rule>, limits: Limits) -> Result<Loaded, ReadError> {
    let rules = RuleSources {
        known: known.cloned(),
        ..RuleSources::default()
    };
    read_into(bytes, Draft::new(None, rules, limits))
}

/// Whether a text has the cells of a pattern or a rule file, be they sound or not.
pub fn holds_pattern_or_rule(text: &str) -> bool {
    let has_rule = carried::separate(text).map_or(true, |parts| !parts.rules.is_empty());
    has_rule || detect::spells_out_cells(text)
}

/// Writes a document, and returns a warning for each thing that the format cannot hold or that
/// Golly would not read from it.
///
/// Nothing is written if the pattern is refused.
pub fn write(
    document: &Document,
    format: Format,
    out: &mut impl Write,
) -> Result<Vec<String>, WriteError> {
    let Some(writer) = format.writer else {
        return Err(WriteError::OnlyRead(format.name));
    };
    let encoded = encode(document, writer, Packing::Plain, Limits::default())?;
    out.write_all(&encoded.bytes)?;
    Ok(encoded.warnings)
}
