//! Reading a pattern from a file or standard input, under the rule that `--rule` gives.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context as _;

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
    let Some(path) = path else {
        return read_pipe(io::stdin().lock(), name, rule);
    };
    if path.is_file() {
        let unconverted = formats::open(path, Some(rule));
        convert(unconverted, rule, |rule| formats::open(path, rule))
    } else {
        let pipe = File::open(path).with_context(|| printable(&path.to_string_lossy()))?;
        read_pipe(pipe, name, rule)
    }
}

/// Reads a pattern that was typed as an argument.
pub fn read_text(text: &str, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let name = Path::new(text);
    match rule {
        Some(rule) => read_pipe(text.as_bytes(), name, rule),
        None => Ok(formats::read_from(text.as_bytes(), name, None)?),
    }
}

fn read_pipe(pipe: impl Read, name: &Path, rule: &Rule) -> anyhow::Result<Loaded> {
    let mut recorder = Recorder {
        pipe,
        bytes: Vec::new(),
        is_complete: false,
    };
    let unconverted = formats::read_from(&mut recorder, name, Some(rule));
    if !recorder.is_complete {
        return Ok(unconverted?);
    }
    convert(unconverted, rule, |rule| {
        formats::read_from(recorder.bytes.as_slice(), name, rule)
    })
}

/// Keeps what is read from a pipe, which cannot itself be read again.
struct Recorder<R> {
    pipe: R,
    bytes: Vec<u8>,
    is_complete: bool,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..count]);
        self.is_complete = count == 0 && !buffer.is_empty();
        Ok(count)
    }
}

/// Keeps only the live cells of a pattern that was read under `rule`, but written for another family.
///
/// A reader that is given a rule takes the cells' states to be that rule's. So a pattern with more
/// than two states is read again, to learn what it was written for.
fn convert(
    unconverted: Result<Loaded, FileError>,
    rule: &Rule,
    read_again: impl Fn(Option<&Rule>) -> Result<Loaded, FileError>,
) -> anyhow::Result<Loaded> {
    if let Ok(loaded) = &unconverted
        && loaded.document.board.pattern().planes().len() == 1
    {
        return Ok(unconverted?);
    }
    let own_rule = match read_again(None) {
        Ok(loaded) if loaded.states_rule => loaded.document.board.rule().clone(),
        _ => return Ok(unconverted?),
    };
    if own_rule.states() == 2 || own_rule.shares_states_with(rule) {
        return Ok(unconverted?);
    }

    // The new rule's grid decides where the pattern lies, and what fits.
    let mut loaded = read_again(Some(&own_rule.with_grid(rule.grid())))?;
    loaded.document.board = loaded.document.board.with_rule(rule.clone())?;
    loaded.warnings.push(format!(
        "only the live cells were kept, as the other states of {own_rule} mean nothing in {rule}"
    ));
    Ok(loaded)
}
