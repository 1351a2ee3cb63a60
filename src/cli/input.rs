//! Reading a pattern from a file or standard input, under the rule that `--rule` gives.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context as _;

use crate::formats::{self, Loaded, converted, printable};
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
        Ok(converted(unconverted, rule, |rule| {
            formats::open(path, rule)
        })?)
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
    let read_again =
        |rule: Option<&Rule>| formats::read_from(recorder.bytes.as_slice(), name, rule);
    Ok(converted(unconverted, rule, read_again)?)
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
