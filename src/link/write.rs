//! Making a link.

use std::io::Write as _;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::read::read_board;
use super::view::SharedView;
use super::{LinkError, MAX_LENGTH, VERSION};
use crate::board::Document;
use crate::formats::{self, Format};

/// Boards beyond these never fit, and are refused without the wait.
const MAX_RLE_CELLS: u64 = 1_000_000;
const MAX_PATTERN_BYTES: usize = 8 << 20;

/// What is to go into a link.
pub struct Sharing {
    pub document: Document,
    pub view: SharedView,
    pub runs: bool,
    pub is_embedded: bool,
}

impl Sharing {
    /// With its `#`. The board comes last, so that a link that is cut short anywhere is refused.
    pub fn fragment(&self) -> Result<String, LinkError> {
        let mut fields = format!("v={VERSION}&view={}", self.view);
        if self.runs {
            fields += "&run";
        }
        if self.is_embedded {
            fields += "&embed";
        }
        let board = shortest_text(&self.document).ok_or(LinkError::BoardTooLarge)?;
        fields += &format!("&board={board}");
        if fields.len() > MAX_LENGTH || read_board(&board).is_err() {
            return Err(LinkError::BoardTooLarge);
        }
        Ok(format!("#{fields}"))
    }
}

/// RLE is shorter for most boards, and macrocell text for those that repeat themselves.
fn shortest_text(document: &Document) -> Option<String> {
    let pattern = document.board.pattern();
    if pattern.bytes() > MAX_PATTERN_BYTES {
        return None;
    }
    let mut formats = vec![Format::Macrocell];
    if pattern.count() <= MAX_RLE_CELLS {
        formats.push(Format::Rle);
    }
    let texts = formats
        .into_iter()
        .filter_map(|format| encoded(document, format));
    texts.min_by_key(String::len)
}

fn encoded(document: &Document, format: Format) -> Option<String> {
    let mut text = Vec::new();
    formats::write(document, format, &mut text).ok()?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&text).ok()?;
    Some(URL_SAFE_NO_PAD.encode(packer.finish().ok()?))
}

/// HTML that shows a link in another page.
pub fn embed_code(link: &str) -> String {
    let source = link
        .replace('&', "&amp;")
        .replace('"', "&quot;")
        .replace('<', "&lt;");
    format!(r#"<iframe src="{source}" width="640" height="420" title="Petri"></iframe>"#)
}
