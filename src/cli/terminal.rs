//! Results go to standard output and all else to standard error. Unlike `println!`, neither panics.

use std::fmt::Display;
use std::io::{self, Write as _};

pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    out.flush()
}

pub fn note(message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn warn(warnings: &[String]) {
    warnings
        .iter()
        .for_each(|warning| note(format_args!("warning: {warning}")));
}
