//! Golly's other files, which are refused by name. Parts of them would pass for a pattern.

use std::path::Path;

use super::detect;
use super::error::ReadError;
use super::limits::SAMPLE_BYTES;
use super::lines::{Line, Lines};
use super::words::words;

/// Rule tables and trees had files of their own before Golly had `.rule` files.
const OLD_RULE_EXTENSIONS: [&str; 2] = ["table", "tree"];

pub const OLD_RULE_CAUSE: &str = "Golly's old .table and .tree files are not read; add the lines \
    “@RULE Name” and “@TABLE” or “@TREE” at the top, and save it as Name.rule";

const SCRIPT_CAUSE: &str = "this is a Lua or Python script, which Petri cannot run; run it, and save the pattern that it makes";

pub fn is_old_rule_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_it = |old: &&str| extension.eq_ignore_ascii_case(old);
    OLD_RULE_EXTENSIONS.iter().any(is_it)
}

/// `pattern_line` is where a pattern seems to start, if one does.
pub fn refuse(text: &str, pattern_line: Option<usize>) -> Result<(), ReadError> {
    let mut lines = Lines::new(text).truncated(SAMPLE_BYTES);
    let mut is_in_block = false;
    let mut outcome = Ok(());
    while let Some(line) = lines.next() {
        let text = line.text();
        is_in_block = line.is_in_block(is_in_block);
        if detect::opens_pattern(text) {
            return Ok(());
        }
        if text.starts_with("3D version") {
            return Err(line.error("this is a 3D pattern (.rle3), and Petri has two dimensions"));
        }
        if text.starts_with("n_states") || text.starts_with("num_states=") {
            outcome = Err(line.error(OLD_RULE_CAUSE));
        }
        if is_from_script(text) {
            // A post may have a script in one block of code, and a pattern below that.
            let end = lines.find(ends_block_of_post).filter(|_| is_in_block);
            return match (end, pattern_line) {
                (Some(end), Some(start)) if start > end.number => Ok(()),
                _ => Err(line.error(SCRIPT_CAUSE)),
            };
        }
    }
    outcome
}

/// Whether a line loads or calls Golly or lifelib. A learner's own program for Life does neither.
fn is_from_script(text: &str) -> bool {
    const MODULES: [&str; 3] = ["golly", "glife", "lifelib"];
    const CALLS: [&str; 5] = [
        "golly()",
        "\"gplus",
        "g.setrule(",
        "g.parse(",
        "g.putcells(",
    ];
    if text.starts_with(['#', '!']) {
        return false;
    }
    let is_import =
        text.starts_with("import ") || (text.starts_with("from ") && text.contains(" import "));
    let mut names = words(text).flat_map(|word| word.split(['.', ',', ';']));
    (is_import && names.any(|name| MODULES.contains(&name)))
        || (text.contains(['(', '"']) && CALLS.iter().any(|call| text.contains(call)))
}

/// A program's long string ends a block too, but not the program.
fn ends_block_of_post(line: &Line) -> bool {
    line.closes && !line.whole().contains(['"', '\''])
}
