//! Reading a large file into huge pages, where there are any. Faults on ordinary pages would take
//! longer than parsing it.

use std::fs::File;
use std::io::{self, Read as _, Seek as _};

use memmap2::MmapMut;

use super::limits::Limits;
use super::read::{HEAD_BYTES, check_head};

/// The size of a huge page.
const LARGE_BYTES: u64 = 2 << 20;

/// For a small file, or on any trouble, it gives `None` and leaves the file at its start. Reading it
/// in the ordinary way then finds the cause.
pub fn read(mut file: &File, length: u64, limits: Limits) -> io::Result<Option<MmapMut>> {
    if length < LARGE_BYTES || limits.check_text(length).is_err() {
        return Ok(None);
    }
    let bytes = read_whole(file, length);
    if bytes.is_none() {
        file.rewind()?;
    }
    Ok(bytes)
}

fn read_whole(mut file: &File, length: u64) -> Option<MmapMut> {
    let mut bytes = MmapMut::map_anon(length.try_into().ok()?).ok()?;
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    let (head, rest) = bytes.split_at_mut(length.min(HEAD_BYTES) as usize);
    file.read_exact(head).ok()?;
    if !rest.is_empty() {
        check_head(head).ok()?;
        file.read_exact(rest).ok()?;
    }
    let has_grown = file.read(&mut [0]).ok()? > 0;
    (!has_grown).then_some(bytes)
}
