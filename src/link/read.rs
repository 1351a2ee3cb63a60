//! Opening a link.

use std::borrow::Cow;

use base64::Engine as _;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use percent_encoding::percent_decode_str;

use super::view::SharedView;
use super::{LinkError, MAX_LENGTH, VERSION, find};
use crate::board::Document;
use crate::formats;

/// Words that were joined to the end of a board may leave any bits over.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_allow_trailing_bits(true),
);

/// What a link holds.
#[derive(Debug)]
pub struct Link {
    pub document: Document,
    /// `None` fits the pattern.
    pub view: Option<SharedView>,
    pub runs: bool,
    pub warnings: Vec<String>,
}

/// Whether the link is for an `iframe`. It says so even if the rest is damaged.
#[cfg(any(browser, test))]
pub fn asks_to_embed(text: &str) -> bool {
    fields(fragment_of(text)).any(|field| field.name == "embed")
}

impl Link {
    /// Reads the first sound link in the text.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        let starts = find::starts(text);
        let mut outcomes = starts.iter().map(|&start| Self::read_start(&text[start..]));
        let Some(mut outcome) = outcomes.next() else {
            return Self::read_start(fragment_of(text));
        };
        // Markdown has a link twice, and may cut the first copy short.
        for later in outcomes.flatten() {
            match &mut outcome {
                Err(_) => outcome = Ok(later),
                Ok(link) if link.document != later.document => {
                    let warning = "there are several links; only the first was opened";
                    link.warnings.push(warning.to_owned());
                    break;
                }
                Ok(_) => {}
            }
        }
        outcome
    }

    /// Reads a text that starts with a fragment, after its `#`.
    fn read_start(text: &str) -> Result<Self, LinkError> {
        let [likelier, other] = find::readings(text);
        if likelier.len().max(other.len()) > MAX_LENGTH {
            return Err(LinkError::TooLong);
        }
        Self::read_fragment(&likelier).or_else(|_| Self::read_fragment(&other))
    }

    fn read_fragment(fragment: &str) -> Result<Self, LinkError> {
        check_version(field(fragment, "v")?.as_deref())?;

        let (document, mut warnings) =
            match (field(fragment, "pattern")?, field(fragment, "board")?) {
                (Some(name), None) => {
                    let document = Document::built_in(&name).map_err(LinkError::UnknownPattern)?;
                    (document, Vec::new())
                }
                (None, Some(board)) => read_board(&board)?,
                (Some(_), Some(_)) => return Err(LinkError::Damaged("it has two boards")),
                (None, None) => return Err(LinkError::Damaged("it has no board")),
            };
        let written_view = field(fragment, "view")?;
        let view = written_view.as_deref().and_then(SharedView::parse);
        if written_view.is_some() && view.is_none() {
            warnings.push("the link's view is damaged, so the whole board is shown".to_owned());
        }
        Ok(Self {
            document,
            view,
            runs: field(fragment, "run")?.is_some(),
            warnings,
        })
    }
}

fn fragment_of(text: &str) -> &str {
    text.split_once('#')
        .map_or("", |(_address, fragment)| fragment)
}

struct Field<'a> {
    name: &'a str,
    /// Empty if there is only a name.
    value: &'a str,
}

fn fields(fragment: &str) -> impl Iterator<Item = Field<'_>> {
    fragment.split('&').map(|text| {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        // A link that was copied out of HTML has `&amp;` for `&`.
        let name = name.strip_prefix("amp;").unwrap_or(name);
        Field { name, value }
    })
}

fn field<'a>(fragment: &'a str, name: &str) -> Result<Option<Cow<'a, str>>, LinkError> {
    let mut named = fields(fragment).filter(|field| field.name == name);
    let first = named.next();
    if named.next().is_some() {
        return Err(LinkError::Damaged("it has a field twice"));
    }
    Ok(first.map(|field| percent_decode_str(field.value).decode_utf8_lossy()))
}

/// A link that was typed by hand has none, and is of the first version.
fn check_version(written: Option<&str>) -> Result<(), LinkError> {
    match written.unwrap_or("1").parse() {
        Ok(1..=VERSION) => Ok(()),
        Ok(0) | Err(_) => Err(LinkError::Damaged("its version is not a number from 1 up")),
        Ok(newer) => Err(LinkError::Newer(newer)),
    }
}

/// Only a gzip will do, since it shows where it ends, and by its checksum whether all has arrived.
pub(super) fn read_board(encoded: &str) -> Result<(Document, Vec<String>), LinkError> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let mut digits: Vec<u8> = encoded.bytes().take_while(is_digit).collect();
    // One digit alone makes no byte.
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    let bytes = BASE64.decode(digits).unwrap_or_default();
    let Some(packed) = gzip_at_start(&bytes) else {
        return Err(LinkError::Damaged(
            "its board has a wrong or missing character",
        ));
    };
    let loaded = formats::read_shared(packed).map_err(LinkError::Unreadable)?;
    Ok((loaded.document, loaded.warnings))
}

fn gzip_at_start(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes;
    let mut unpacker = flate2::bufread::GzDecoder::new(&mut rest);
    std::io::copy(&mut unpacker, &mut std::io::sink()).ok()?;
    Some(&bytes[..bytes.len() - rest.len()])
}
