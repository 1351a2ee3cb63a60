//! A board as text for the clipboard.

use anyhow::bail;

use crate::board::Document;
use crate::formats::{self, Format};

/// On X11 the clipboard hands text over in one request, which holds a little under 16 MiB. More
/// would hang the program that pastes it.
const MAX_BYTES: usize = if cfg!(any(windows, target_os = "macos")) {
    250_000_000
} else {
    16_000_000
};

/// Larger patterns go straight to macrocell text, which does not expand what repeats.
const MAX_RLE_CELLS: u64 = 20_000_000;

/// RLE, which every forum and program takes, or macrocell text where only that fits.
pub fn clipboard_text(document: &Document) -> anyhow::Result<String> {
    text_within(document, MAX_BYTES)
}

fn text_within(document: &Document, max_bytes: usize) -> anyhow::Result<String> {
    let is_worth_trying_rle = document.board.pattern().count() <= MAX_RLE_CELLS;
    let rle = is_worth_trying_rle.then_some(Format::Rle);
    for format in rle.into_iter().chain([Format::Macrocell]) {
        let mut text = Vec::new();
        if formats::write(document, format, &mut text).is_ok() && text.len() <= max_bytes {
            return Ok(String::from_utf8(text)?);
        }
    }
    bail!(
        "the pattern is too large for the clipboard, which holds {} MB. Save it to a file instead.",
        max_bytes / 1_000_000
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library;
    use crate::testing::soup;

    #[test]
    fn what_is_too_long_as_rle_is_copied_as_macrocell_text() {
        let gun = library::find("gosper gun").unwrap().document().board;
        let board = gun.advanced(100_000_000).unwrap();
        let text = clipboard_text(&board.clone().into()).unwrap();
        assert!(text.starts_with("[M2]"));
        assert_eq!(Document::parse(text).unwrap().0.board, board);
    }

    #[test]
    fn what_fits_in_neither_form_is_refused() {
        let document = soup(300, 300, 1, "Life").into();
        assert!(
            text_within(&document, 200_000)
                .unwrap()
                .starts_with("#CXRLE")
        );
        let message = text_within(&document, 20_000).unwrap_err().to_string();
        assert!(message.contains("too large for the clipboard"), "{message}");
    }
}
