//! The library's methods for reading and writing patterns.

use std::path::{Path, PathBuf};

use super::{
    FileError, Format, ReadError, RuleSources, TextError, converted, open, read, rules_folder_in,
    save, write,
};
use crate::board::{Board, Document};
use crate::disk;
use crate::rule::Rule;

impl Document {
    /// Reads a pattern from text or from a file's bytes, in any format that Petri knows.
    ///
    /// Beside the document come warnings, which say where the reading was a guess.
    ///
    /// ```
    /// use petri_life::Document;
    ///
    /// let (glider, warnings) = Document::parse("#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?;
    /// assert_eq!(glider.name.as_deref(), Some("Glider"));
    /// assert_eq!(glider.board.population().to_u128(), Some(5));
    /// assert!(warnings.is_empty());
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no pattern, or it is malformed or past a limit.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<(Self, Vec<String>), ReadError> {
        let loaded = read(bytes.as_ref(), None)?;
        Ok((loaded.document, loaded.warnings))
    }

    /// Like [`Self::parse`], under `rule` in place of the one that the text names.
    ///
    /// ```
    /// let text = "x = 5, y = 1\nBA3C!";
    /// let (wire, _) = petri_life::Document::parse_under(text, &"WireWorld".parse()?)?;
    /// assert_eq!(wire.board.rule().states(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::parse`], or if a cell has a state that the rule lacks.
    pub fn parse_under(
        bytes: impl AsRef<[u8]>,
        rule: &Rule,
    ) -> Result<(Self, Vec<String>), ReadError> {
        let read_under = |rule: Option<&Rule>| read(bytes.as_ref(), rule);
        let loaded = converted(read_under(Some(rule)), rule, read_under)?;
        Ok((loaded.document, loaded.warnings))
    }

    /// Reads a pattern file as [`Self::parse`] does. The format is found from the content.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or parsed.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Vec<String>), FileError> {
        let loaded = open(path.as_ref(), None)?;
        Ok((loaded.document, loaded.warnings))
    }

    /// Writes a file in the format of its extension: `.rle`, `.mc`, `.cells` or `.lif`, perhaps
    /// followed by `.gz`. Returns a warning for each thing that the format cannot hold, or that
    /// Golly would not read from it.
    ///
    /// # Errors
    ///
    /// If the extension is unknown, the pattern does not suit the format, or the file cannot be
    /// written. An existing file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, FileError> {
        save(self, path.as_ref())
    }

    /// The text of an RLE file. It holds the position, the generation and any rule table.
    ///
    /// ```
    /// let glider = petri_life::Document::built_in("glider")?;
    /// assert!(glider.to_rle()?.contains("#N Glider"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pattern is too large to spell out. [`Self::to_macrocell`] may still hold it.
    pub fn to_rle(&self) -> Result<String, TextError> {
        self.to_text(Format::Rle)
    }

    /// The text of a macrocell file, which stores repeated parts only once.
    ///
    /// ```
    /// # use petri_life::Document;
    /// let vast = Document::built_in("gosper-gun")?.board.advanced(1 << 60)?;
    /// let text = Document::from(vast.clone()).to_macrocell()?;
    /// assert_eq!(Document::parse(text)?.0.board, vast);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text would be too large to read again.
    pub fn to_macrocell(&self) -> Result<String, TextError> {
        self.to_text(Format::Macrocell)
    }

    fn to_text(&self, format: Format) -> Result<String, TextError> {
        let mut bytes = Vec::new();
        write(self, format, &mut bytes).map_err(TextError)?;
        Ok(String::from_utf8(bytes).expect("a writer joins ASCII and the document's own strings"))
    }
}

impl Board {
    /// [`Document::to_rle`], for a board with no name or comments.
    ///
    /// ```
    /// let glider = petri_life::Document::parse("bo$2bo$3o!")?.0.board;
    /// assert!(glider.to_rle()?.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is too large to spell out.
    pub fn to_rle(&self) -> Result<String, TextError> {
        Document::from(self.clone()).to_rle()
    }
}

impl Rule {
    /// Like [`str::parse`], but `text` may also be the path of a `.rule` file, or the name of a
    /// table in Petri's or Golly's folder of rules.
    ///
    /// ```
    /// assert_eq!(petri_life::Rule::find("WireWorld")?.states(), 4);
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such rule, or its file is malformed.
    pub fn find(text: &str) -> Result<Self, ReadError> {
        RuleSources::on_disk(None).find_typed(text, None)
    }

    /// The user's folder of `.rule` files, in which [`Self::find`] looks. It may not exist yet.
    pub fn folder() -> Option<PathBuf> {
        Some(rules_folder_in(&disk::data_folder()?))
    }
}
