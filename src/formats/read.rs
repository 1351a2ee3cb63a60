//! The stages of reading, in order.

use super::draft::Draft;
use super::error::ReadError;
use super::limits::{Limits, MAX_PREAMBLE_BYTES};
use super::replacing::Origin;
use super::{Loaded, bundle, carried, decode, detect};

/// More than detection ever looks at, even in UTF-16.
pub const HEAD_BYTES: u64 = 4 * MAX_PREAMBLE_BYTES as u64;

pub fn read_into(bytes: &[u8], mut draft: Draft) -> Result<Loaded, ReadError> {
    draft.limits = draft.limits.for_file(bytes.len());
    if !bundle::is_zip(bytes) {
        return read_text(bytes, draft);
    }
    let bundle = bundle::open(bytes, draft.limits)?;
    draft.rules.carried = bundle.rules;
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
    let text = decode::text(bytes, draft.limits)?;
    let carried::Separated { rules, rest } = carried::separate(&text)?;
    draft.carry(rules);
    let Some(found) = detect::search(&rest)? else {
        return draft
            .finish_as_rule()
            .unwrap_or_else(|| Err(detect::nothing_found(&text)));
    };
    draft.note_start(found.passage.start.line);
    let origin = Some(Origin::of(&found));
    let pattern = (found.format.read)(found.passage, &mut draft)?;
    Ok(Loaded {
        origin,
        ..draft.finish(&pattern)?
    })
}

/// Spares reading gigabytes of something that does not even start as a pattern.
pub fn check_head(head: &[u8], limits: Limits) -> Result<(), ReadError> {
    if decode::is_gzip(head) || bundle::is_zip(head) {
        return Ok(());
    }
    let text = decode::text(head, limits)?;
    if detect::search(&text)?.is_some() {
        return Ok(());
    }
    // A rule file that is this long is past its own limit, which says more.
    carried::separate(&text)?;
    Err(detect::nothing_found(&text))
}
