//! Noticing a second pattern in a text, which is left unread. The user must hear of that.

use super::detect;
use super::draft::Draft;
use super::format::Passage;
use super::limits::SAMPLE_BYTES;
use super::lines::Lines;

pub const ANOTHER_FOLLOWS: &str = "another pattern follows this one; only the first was read";

/// Looks above the pattern, and below its block of code. Its reader sees all that is between.
pub fn warn_of_others(passage: &Passage, text: &str, draft: &mut Draft) {
    let start = passage.start;
    let mut above = Vec::new();
    let mut is_in_block = false;
    for line in Lines::new(text).take(start.line) {
        is_in_block |= line.opens;
        if line.number < start.line {
            above.push(line.whole());
        } else {
            above.extend(line.text().get(..start.column));
        }
    }
    if hold_pattern(above) {
        draft.warn_at(
            start.line,
            "another pattern stands above this one, and was left out",
        );
    }

    // A large file that opens no block is spared a second pass.
    if !is_in_block && text.len() > SAMPLE_BYTES {
        return;
    }
    let mut below = passage.lines.starting_at(start.line);
    if let Some(end) = below.find(|line| line.closes)
        && hold_pattern(below.map(|line| line.whole()))
    {
        draft.warn(&end, ANOTHER_FOLLOWS);
    }
}

/// Whether these lines have a pattern, apart from their comments, which may look like a picture.
pub fn hold_pattern<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    let mut text = String::new();
    for line in lines {
        if !line.trim_start().starts_with('#') || detect::opens_pattern(line) {
            text += line;
            text.push('\n');
        }
    }
    detect::spells_out_cells(&text)
}
