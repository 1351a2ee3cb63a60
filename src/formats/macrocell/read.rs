//! Reading a macrocell's lines into entries, each checked against those before it.

use super::{BITS_SIDE, Entry, check_entry_count, tree};
use crate::board::Pattern;
use crate::formats::detect;
use crate::formats::draft::{Draft, unknown_state};
use crate::formats::error::ReadError;
use crate::formats::format::Passage;
use crate::formats::leftovers::ANOTHER_FOLLOWS;
use crate::formats::limits::{Limit, MAX_MACROCELL_LEVEL};
use crate::formats::lines::Line;
use crate::formats::words::{after_keyword, is_blank, words};
use crate::geometry::Point;
use crate::rule::Rule;

const EXPECTED: &str = "a leaf such as “.*$..*$***$” or a node such as “4 0 1 0 2”";

pub fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    draft.position = Some(Point::default());
    let mut rule = draft.rule();
    // Entry 0 stands for every empty square.
    let mut entries = vec![Entry::Bits(0)];
    // The first line is the signature.
    let mut lines = passage.block().skip(1);
    while let Some(line) = lines.next() {
        let text = line.text();
        if text.starts_with('#') {
            if detect::opens_pattern(text) {
                draft.warn(&line, ANOTHER_FOLLOWS);
                break;
            }
            read_comment(&line, draft)?;
            rule = draft.rule();
        } else if text.starts_with(['.', '*', '$']) {
            let Some(bits) = parse_leaf(text) else {
                return Err(line.unexpected("a leaf of at most 8×8 cells"));
            };
            entries.push(Entry::Bits(bits));
        } else if is_entry(text) {
            entries.push(read_square(&line, &entries, &rule)?);
        } else if !text.is_empty() {
            let more_data = lines.any(|line| is_entry(line.text()));
            draft.end_at(&line, more_data, EXPECTED)?;
            break;
        }
        check_entry_count(entries.len(), draft.limits).map_err(|limit| line.error(limit))?;
    }
    if has_unused_entries(&entries) {
        draft.warn_of_whole(
            "some nodes are not part of the last one, so the macrocell may be cut short",
        );
    }
    tree::build(entries, draft.limits).map_err(ReadError::new)
}

fn is_entry(text: &str) -> bool {
    text.starts_with(|letter| matches!(letter, '0'..='9' | '.' | '*' | '$'))
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    if let Some(rule) = after_keyword(text, "#R") {
        draft.set_rule(line, rule)
    } else if let Some(generation) = after_keyword(text, "#G") {
        draft.set_generation(line, generation)
    } else if text.starts_with("#FRAME") {
        draft.warn(line, "Golly's timeline is ignored");
        Ok(())
    } else {
        draft.add_keyed_note(line)
    }
}

fn parse_leaf(text: &str) -> Option<u64> {
    let mut bits = 0;
    let mut x = 0;
    let mut y = 0;
    for letter in text.chars() {
        match letter {
            '$' => {
                x = 0;
                y += 1;
            }
            // One arm for both, since a soup's cells defeat branch prediction.
            '.' | '*' if x < BITS_SIDE && y < BITS_SIDE => {
                bits |= u64::from(letter == '*') << (BITS_SIDE * y + x);
                x += 1;
            }
            '.' => {}
            _ if is_blank(letter) => {}
            _ => return None,
        }
    }
    Some(bits)
}

/// A level and four quarters, and nothing more.
fn parse_numbers(text: &str) -> Option<[u32; 5]> {
    let mut words = words(text);
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

fn read_square(line: &Line, earlier: &[Entry], rule: &Rule) -> Result<Entry, ReadError> {
    let Some([level @ 1..=u32::MAX, quarters @ ..]) = parse_numbers(line.text()) else {
        return Err(line.unexpected(EXPECTED));
    };
    if level > MAX_MACROCELL_LEVEL.into() {
        return Err(line.error(Limit::MacrocellLevel));
    }
    let level = level as u8;
    for quarter in quarters {
        if level == 1 && quarter >= rule.states().into() {
            return Err(line.error(unknown_state(quarter, rule)));
        }
        if level > 1 && quarter != 0 {
            check_reference(quarter, level - 1, earlier).map_err(|cause| line.error(cause))?;
        }
    }
    Ok(Entry::Square { level, quarters })
}

fn check_reference(number: u32, needed_level: u8, earlier: &[Entry]) -> Result<(), String> {
    let Some(entry) = earlier.get(number as usize) else {
        return Err(format!("node {number} is used before it is defined"));
    };
    let level = entry.level();
    if level != needed_level {
        return Err(format!(
            "node {number} has level {level}, but level {needed_level} is needed"
        ));
    }
    Ok(())
}

/// The format has no closing mark, so this is the only sign of a lost ending.
fn has_unused_entries(entries: &[Entry]) -> bool {
    let mut is_used = vec![false; entries.len()];
    let root = entries.len() - 1;
    is_used[0] = true;
    is_used[root] = true;
    for &entry in entries {
        if let Entry::Square { level, quarters } = entry
            && level > 1
        {
            for quarter in quarters {
                is_used[quarter as usize] = true;
            }
        }
    }
    is_used.contains(&false)
}
