//! Where files are: on the system's disk, or in what a browser lets a page have.
//!
//! Code that runs in both reaches its files through these functions, which both provide.

#[cfg(not(browser))]
mod atomic;
#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
mod system;

use std::io::{self, Read as _};
use std::path::Path;

#[cfg(not(browser))]
pub use self::atomic::{check_writable, write_atomically};
#[cfg(browser)]
pub use self::browser::*;
#[cfg(not(browser))]
pub use self::system::*;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
