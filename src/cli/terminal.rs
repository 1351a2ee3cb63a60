//! Results go to standard output and all else to standard error. Unlike `println!`, neither panics.

use std::fmt::Display;
use std::io::{self, Write as _};

use serde::Serialize;

pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    out.flush()
}

/// Prints a report as one line of JSON.
pub fn print_json(report: &impl Serialize) -> anyhow::Result<()> {
    let line = serde_json::to_string(report)? + "\n";
    Ok(print(line)?)
}

pub fn note(message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}
