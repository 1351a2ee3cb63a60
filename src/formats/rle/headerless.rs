//! Finding the cells of an RLE that has no header, without taking prose for them.

use super::consists_of;
use crate::formats::format::Start;
use crate::formats::lines::Lines;
use crate::formats::words::words;

const OPENING_QUOTES: [char; 5] = ['`', '"', '\'', '“', '('];

pub fn find(lines: &Lines) -> Option<Start> {
    // The start of the lines so far that could be cells, though they do not prove it.
    let mut possible: Option<Start> = None;
    let mut follows_prose = false;
    let mut has_life = false;
    // Whether there is a count, a `$` or a `!`.
    let mut has_syntax = false;
    for line in lines.sample() {
        let text = line.text();
        if text.starts_with('#') {
            continue;
        }
        for word in words(text) {
            let word = word.trim_start_matches(OPENING_QUOTES);
            let cells = word.split('!').next().unwrap_or(word);
            let is_closed = cells.len() < word.len();
            let here = Start {
                line: line.number,
                column: word.as_ptr().addr() - text.as_ptr().addr(),
            };
            if proves_rle(cells) {
                return possible.or(Some(here));
            }
            if !consists_of(cells, "bo$") && !consists_of(cells, ".A$") {
                possible = None;
                follows_prose = true;
            } else if possible.is_none() && here.column == 0 {
                possible = Some(here);
            }
            has_life |= cells.contains(['o', 'A']);
            has_syntax |= is_closed || cells.contains(|c: char| c == '$' || c.is_ascii_digit());
            if is_closed && has_life && !follows_prose {
                return possible;
            }
        }
    }
    if has_life && has_syntax && !follows_prose {
        possible
    } else {
        None
    }
}

/// Whether a word has rows of cells, as no word of prose or sum of money has. One good row is
/// enough, so that damage elsewhere in the word is reported and not passed over as prose.
fn proves_rle(word: &str) -> bool {
    word.contains('$') && (word.split('$').any(is_two_state_row) || has_multi_state_rows(word))
}

fn is_two_state_row(row: &str) -> bool {
    (row.contains('o') && consists_of(row, "bo")) || (row.contains('A') && consists_of(row, ".A"))
}

fn has_multi_state_rows(word: &str) -> bool {
    let is_allowed = |letter| matches!(letter, '0'..='9' | '.' | '$' | 'A'..='X' | 'p'..='y');
    let has_state = |row: &&str| row.contains(|letter| matches!(letter, 'A'..='X'));
    word.chars().all(is_allowed) && word.split('$').filter(has_state).count() >= 2
}
