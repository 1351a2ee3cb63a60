//! Warnings about files that Petri reads back whole, but that Golly refuses or misreads.

use super::notes;
use crate::board::{Board, Document};
use crate::geometry::Rect;
use crate::rule::{GollyFault, Rule};

/// Golly cuts a line of this many bytes in two.
const LONG_LINE: usize = 20_000;
/// Its limit for a macrocell's lines is 10,000, less room for a comment's label.
const LONG_COMMENT: usize = 9_990;

/// For RLE and Life 1.06, whose coordinates Golly holds in 32 bits.
pub fn position_warning(board: &Board) -> Option<String> {
    let reach = i128::from(i32::MAX);
    let readable = Rect::new(-reach, -reach, 2 * reach + 1, 2 * reach + 1);
    if board.pattern().fits_in(readable) {
        return None;
    }
    Some(
        "Golly misplaces cells that lie beyond ±2,147,483,647 in this format; use .mc for it"
            .to_owned(),
    )
}

/// For plaintext, which has a line for each row.
pub fn width_warning(width: i128) -> Option<String> {
    if width < LONG_LINE as i128 {
        return None;
    }
    Some("Golly misreads plaintext that is 20,000 or more cells wide; use .rle for it".to_owned())
}

pub fn macrocell_warning(rule: &Rule) -> Option<String> {
    let warning = match rule.golly_fault()? {
        GollyFault::RefusesMacrocell => {
            "Golly refuses a macrocell under a rule with B0 but without S8; use .rle for it"
        }
        GollyFault::RefusesLongRangeMacrocell => {
            "Golly refuses a macrocell under a long-range rule; use .rle for it"
        }
        GollyFault::FlipsMacrocell => {
            "Golly 3.3 runs this MAP rule upside down if it comes from a macrocell; use .rle for it"
        }
        GollyFault::LacksRule => return None,
    };
    Some(warning.to_owned())
}

/// For any format.
pub fn general_warnings(document: &Document) -> Vec<String> {
    let mut warnings = Vec::new();
    let rule = document.board.rule();
    if rule.golly_fault() == Some(GollyFault::LacksRule) {
        warnings.push(format!("Golly does not have the rule {rule}"));
    }
    if notes::keyed(document)
        .lines()
        .any(|line| line.len() >= LONG_COMMENT)
    {
        warnings.push("a comment is so long that Golly may take its end for cells".to_owned());
    }
    warnings
}
