//! Opening a link.

use std::borrow::Cow;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::view::SharedView;
use super::{LinkError, MAX_LENGTH, VERSION};
use crate::board::Document;
use crate::{formats, library};

/// A fragment is taken for a link of Petri's if it starts with one of these.
const FIRST_FIELDS: [&str; 6] = ["v=", "pattern=", "board=", "view=", "run&", "embed&"];

/// What a link holds.
#[derive(Debug)]
pub struct Link {
    pub document: Document,
    /// `None` fits the pattern.
    pub view: Option<SharedView>,
    pub runs: bool,
    pub warnings: Vec<String>,
}

/// Whether the text is meant as a link, be it sound or not. It may be the fragment alone.
pub fn is_link(text: &str) -> bool {
    let Some((address, fragment)) = text.trim().split_once('#') else {
        return false;
    };
    let is_address = address.contains("://") && !address.contains(char::is_whitespace);
    let has_field = FIRST_FIELDS.iter().any(|field| fragment.starts_with(field));
    has_field && (address.is_empty() || is_address)
}

/// Whether the link is for an `iframe`. It says so even if the rest is damaged.
#[cfg(any(browser, test))]
pub fn asks_to_embed(text: &str) -> bool {
    fields(fragment_of(text)).any(|field| field.name == "embed")
}

impl Link {
    pub fn read(text: &str) -> Result<Self, LinkError> {
        // Mail programs break long lines.
        let fragment: String = fragment_of(text).split_ascii_whitespace().collect();
        if fragment.len() > MAX_LENGTH {
            return Err(LinkError::TooLong);
        }
        check_version(field(&fragment, "v")?.as_deref())?;

        let (document, mut warnings) =
            match (field(&fragment, "pattern")?, field(&fragment, "board")?) {
                (Some(name), None) => (library::find(&name)?.document(), Vec::new()),
                (None, Some(board)) => read_board(&board)?,
                (Some(_), Some(_)) => return Err(LinkError::Damaged("it has two boards")),
                (None, None) => return Err(LinkError::Damaged("it has no board")),
            };
        let written_view = field(&fragment, "view")?;
        let view = written_view.as_deref().and_then(SharedView::parse);
        if written_view.is_some() && view.is_none() {
            warnings.push("the link's view is damaged, so the whole board is shown".to_owned());
        }
        Ok(Self {
            document,
            view,
            runs: field(&fragment, "run")?.is_some(),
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

/// Only a gzip will do, since its checksum shows whether all of it has arrived.
pub(super) fn read_board(encoded: &str) -> Result<(Document, Vec<String>), LinkError> {
    let packed = URL_SAFE_NO_PAD
        .decode(encoded.trim_end_matches('='))
        .map_err(|_| LinkError::Damaged("its board has a wrong or missing character"))?;
    if !is_whole_gzip(&packed) {
        return Err(LinkError::Damaged("its board is not whole"));
    }
    let loaded = formats::read_shared(&packed).map_err(LinkError::Unreadable)?;
    Ok((loaded.document, loaded.warnings))
}

fn is_whole_gzip(mut packed: &[u8]) -> bool {
    let mut unpacker = flate2::bufread::GzDecoder::new(&mut packed);
    let is_sound = std::io::copy(&mut unpacker, &mut std::io::sink()).is_ok();
    is_sound && packed.is_empty()
}
