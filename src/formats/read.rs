//! The stages of reading, in order.

use super::draft::Draft;
use super::error::ReadError;
use super::limits::MAX_PREAMBLE_BYTES;
use super::lines::{Line, Lines};
use super::replacing::Origin;
use super::{Loaded, bundle, carried, decode, detect, foreign, leftovers, picture};

/// More than detection ever looks at, even in UTF-16.
pub const HEAD_BYTES: u64 = 4 * MAX_PREAMBLE_BYTES as u64;

pub fn read_into(bytes: &[u8], mut draft: Draft) -> Result<Loaded, ReadError> {
    draft.limits = draft.limits.for_file(bytes.len());
    if picture::is_picture(bytes) {
        return picture::read(bytes, draft);
    }
    if !bundle::is_zip(bytes) {
        return read_text(bytes, draft);
    }
    let bundle = bundle::open(bytes, draft.limits)?;
    draft.rules.carried = bundle.rules;
    draft.rules.old_files = bundle.old_rule_files;
    let Some(pattern) = bundle.pattern else {
        let nothing = ReadError::new("the zip holds no pattern and no rule file");
        return draft.finish_as_rule().unwrap_or(Err(nothing));
    };
    if bundle.pattern_count > 1 {
        draft.warn_of_whole(format!(
            "the zip holds {} patterns, and only {} was read; unpack it for the others",
            bundle.pattern_count,
            super::printable(&pattern.name)
        ));
    }
    let loaded = read_text(&pattern.bytes, draft).map_err(|error| error.within(&pattern.name))?;
    Ok(Loaded {
        origin: None,
        ..loaded
    })
}

fn read_text(bytes: &[u8], mut draft: Draft) -> Result<Loaded, ReadError> {
    let bytes = decode::unpacked(bytes, draft.limits)?;
    if bundle::is_zip(&bytes) {
        let cause = "this is a zip within another archive; unpack it first";
        return Err(ReadError::new(cause));
    }
    let decode::Decoded {
        text,
        has_lost_letters,
    } = decode::decoded(&bytes);
    // Zero bytes count as blanks, so the cells of such a text would be misread.
    if text.bytes().take(4).any(|byte| byte == 0) {
        let cause = "no pattern was found: this is not UTF-8 text; if it is text, save it as that";
        return Err(ReadError::new(cause));
    }
    if has_lost_letters {
        warn_of_lost_letters(&text, &mut draft);
    }
    let carried::Separated { rules, rest } = carried::separate(&text)?;
    draft.carry(rules);
    let searched = detect::search(&rest);
    let found = searched.as_ref().ok().and_then(Option::as_ref);
    foreign::refuse(&rest, found.map(|found| found.passage.start.line))?;
    let Some(found) = searched? else {
        return draft
            .finish_as_rule()
            .unwrap_or_else(|| Err(detect::nothing_found(&text)));
    };
    draft.note_start(found.passage.start.line);
    let origin = Some(Origin::of(&found));
    if !found.is_last_resort() {
        leftovers::warn_of_others(&found.passage, &rest, &mut draft);
    }
    let pattern = (found.format.read)(found.passage, &mut draft)?;
    Ok(Loaded {
        origin,
        ..draft.finish(&pattern)?
    })
}

fn warn_of_lost_letters(text: &str, draft: &mut Draft) {
    let has_loss = |line: &Line| line.whole().contains(char::REPLACEMENT_CHARACTER);
    if let Some(line) = Lines::new(text).find(has_loss) {
        draft.warn(&line, "the text is not UTF-8, so a letter here was lost");
    }
}

/// Spares reading gigabytes of something that does not even start as a pattern.
pub fn check_head(head: &[u8]) -> Result<(), ReadError> {
    if decode::is_gzip(head) || bundle::is_zip(head) || picture::is_picture(head) {
        return Ok(());
    }
    let text = decode::decoded(head).text;
    if detect::search(&text)?.is_some() {
        return Ok(());
    }
    // A rule file that is this long is past its own limit, which says more.
    carried::separate(&text)?;
    Err(detect::nothing_found(&text))
}
