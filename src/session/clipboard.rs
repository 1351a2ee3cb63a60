//! A board as text for the clipboard.

use anyhow::{Context as _, bail, ensure};

use crate::analysis::{self, DEFAULT_MAX_PERIOD, Identity};
use crate::board::{Board, Document, grouped};
use crate::formats::{self, Format};
use crate::geometry::Point;

/// On X11 the clipboard hands text over in one request, which holds a little under 16 MiB. More
/// would hang the program that pastes it. A web page may be on X11 too, and has little memory.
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

/// RLE without its generation and position, which mean nothing to the reader of a post. The position
/// stays under a rule where it decides the future, as on triangles.
pub fn forum_text(document: &Document) -> anyhow::Result<String> {
    let board = &document.board;
    ensure!(
        board
            .rule()
            .keeps_future(board.generation(), Point::default()),
        "under a B0 rule, the cells of an odd generation mean something else without its number. \
         Step once, and copy again."
    );
    let text = clipboard_text(document)?;
    let (_, clean) = text
        .split_once('\n')
        .filter(|(first_line, _)| first_line.starts_with("#CXRLE"))
        .context("the pattern is too large for RLE. Save it to a file instead.")?;
    let needs_position = !board.rule().is_same_everywhere();
    Ok(match board.bounds().filter(|_| needs_position) {
        Some(bounds) => format!("#CXRLE Pos={},{}\n{clean}", bounds.x, bounds.y),
        None => clean.to_owned(),
    })
}

/// The apgcode of the still life, oscillator or spaceship that the board is.
pub async fn apgcode_text(board: &Board) -> anyhow::Result<String> {
    let identity = analysis::identify(board, DEFAULT_MAX_PERIOD).await?;
    let Identity::Periodic(cycle) = &identity else {
        bail!("only a still life, an oscillator or a spaceship has an apgcode. {identity}");
    };
    if let Some(generation) = cycle.begins {
        bail!(
            "these cells have no apgcode until they become periodic, at generation {}.",
            grouped(generation)
        );
    }
    let code = cycle.apgcode.clone();
    code.context("under this rule and on this grid, the object has no apgcode.")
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
    fn a_copy_of_triangles_for_a_forum_has_the_same_future() {
        for rule in ["R1,C0,S3-4,B4-5,NL", "R1,C0,S3-4,B4-5,NL:T30,28"] {
            for x in 0..2 {
                let start = soup(8, 6, 1, rule);
                let moved = start.pattern().translated(Point::new(x, 0));
                let board = start.with_pattern(moved).unwrap();
                let text = forum_text(&board.clone().into()).unwrap();
                let copy = Document::parse(text).unwrap().0.board;
                assert_eq!(copy.advanced(2).unwrap(), board.advanced(2).unwrap());
            }
        }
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
