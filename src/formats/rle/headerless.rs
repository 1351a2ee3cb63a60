//! Finding the cells of an RLE that has no header, without taking prose for them.

use super::consists_of;
use crate::formats::format::Start;
use crate::formats::lines::{Line, Lines};
use crate::formats::words::words;

const OPENING_QUOTES: [char; 5] = ['`', '"', '\'', '“', '('];

pub fn find(lines: &Lines) -> Option<Start> {
    // The start of the lines so far that could be cells, though they do not prove it.
    let mut possible: Option<Start> = None;
    let mut follows_prose = false;
    let mut has_life = false;
    // Whether there is a count, a `$` or a `!`.
    let mut has_syntax = false;
    let mut has_counts = false;
    for line in lines.sample() {
        let text = line.text();
        if text.starts_with('#') {
            continue;
        }
        let stands_alone = words(text).nth(1).is_none();
        for word in words(text) {
            let word = word.trim_start_matches(OPENING_QUOTES);
            let cells = word.split('!').next().unwrap_or(word);
            let is_closed = cells.len() < word.len();
            let here = Start {
                line: line.number,
                column: word.as_ptr().addr() - text.as_ptr().addr(),
            };
            // Among other words, one row is not enough: "bo$$" and "A$5" have one.
            if proves_rle(cells) && (stands_alone || has_count(cells) || has_live_rows(cells)) {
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
            has_counts |= has_count(cells);
            if is_closed && has_life && !follows_prose {
                // Without a count, "bob! you are late" would be a pattern with a remark.
                let is_last_word =
                    here.column + cells.len() + 1 == text.len() && is_last_line(&line, lines);
                if has_counts || is_last_word {
                    return possible;
                }
                possible = None;
                follows_prose = true;
            }
        }
    }
    if has_life && has_syntax && !follows_prose {
        possible
    } else {
        None
    }
}

fn is_last_line(line: &Line, lines: &Lines) -> bool {
    lines
        .sample()
        .all(|other| other.number <= line.number || other.text().starts_with('#'))
}

/// Whether a word has rows of cells, as no word of prose or sum of money has. One good row is
/// enough, so that damage elsewhere in the word is reported and not passed over as prose.
fn proves_rle(word: &str) -> bool {
    word.contains('$') && (word.split('$').any(is_two_state_row) || has_multi_state_rows(word))
}

/// Whether a digit stands before the letter for a cell.
fn has_count(word: &str) -> bool {
    let mut pairs = word.as_bytes().windows(2);
    pairs.any(|pair| matches!(pair, [b'0'..=b'9', b'b' | b'o' | b'A'..=b'X']))
}

/// Whether two or more rows have a live cell.
fn has_live_rows(word: &str) -> bool {
    let has_life = |row: &&str| row.contains(|letter| matches!(letter, 'o' | 'A'..='X'));
    word.split('$').filter(has_life).count() >= 2
}

fn is_two_state_row(row: &str) -> bool {
    (row.contains('o') && consists_of(row, "bo")) || (row.contains('A') && consists_of(row, ".A"))
}

fn has_multi_state_rows(word: &str) -> bool {
    let is_allowed = |letter| matches!(letter, '0'..='9' | '.' | '$' | 'A'..='X' | 'p'..='y');
    word.chars().all(is_allowed) && has_live_rows(word)
}
