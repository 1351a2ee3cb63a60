//! Reading a pattern from a file or standard input, under the rule that `--rule` gives.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context as _, ensure};

use crate::formats::{self, FileError, Loaded, printable};
use crate::rule::Rule;

/// Reads the file, or standard input if there is none. `rule` replaces the pattern's own.
pub fn read(path: Option<&Path>, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let name = path.unwrap_or(Path::new("standard input"));
    let Some(rule) = rule else {
        return Ok(match path {
            Some(path) => formats::open(path, None)?,
            None => formats::read_from(io::stdin().lock(), name, None)?,
        });
    };
    if path.is_some_and(Path::is_file) {
        return read_converting(rule, |rule| formats::open(name, rule));
    }
    // A pipe can be read only once.
    let bytes = read_pipe(path).with_context(|| printable(&name.to_string_lossy()))?;
    read_converting(rule, |rule| {
        formats::read_from(bytes.as_slice(), name, rule)
    })
}

fn read_pipe(path: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    let pipe: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let limit = crate::memory::budget();
    let mut bytes = Vec::new();
    pipe.take(limit).read_to_end(&mut bytes)?;
    ensure!(
        (bytes.len() as u64) < limit,
        "it is larger than the memory budget"
    );
    Ok(bytes)
}

/// Reads a pattern under `rule`. If it was written for another family, only its live cells are kept.
///
/// A reader that is given a rule takes the cells' states to be that rule's. So a pattern with more
/// than two states is read again, to learn what it was written for.
fn read_converting(
    rule: &Rule,
    read: impl Fn(Option<&Rule>) -> Result<Loaded, FileError>,
) -> anyhow::Result<Loaded> {
    let unconverted = match read(Some(rule)) {
        Ok(loaded) if loaded.document.board.pattern().planes().len() == 1 => return Ok(loaded),
        other => other,
    };
    let own_rule = match read(None) {
        Ok(loaded) if loaded.states_rule => loaded.document.board.rule().clone(),
        _ => return Ok(unconverted?),
    };
    if own_rule.states() == 2 || own_rule.shares_states_with(rule) {
        return Ok(unconverted?);
    }

    // The new rule's grid decides where the pattern lies, and what fits.
    let mut loaded = read(Some(&own_rule.with_grid(rule.grid())))?;
    loaded.document.board = loaded.document.board.with_rule(rule.clone())?;
    loaded.warnings.push(format!(
        "only the live cells were kept, as the other states of {own_rule} mean nothing in {rule}"
    ));
    Ok(loaded)
}
