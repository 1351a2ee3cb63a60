//! Writing a file so that it is either replaced whole or left as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Finds out, without changing anything, whether [`write_atomically`] could make this file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match begin_and_discard(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(io::Error::new(
            ErrorKind::NotFound,
            "its folder does not exist",
        )),
        outcome => outcome,
    }
}

fn begin_and_discard(path: &Path) -> io::Result<()> {
    match file_to_replace(path)? {
        Some(target) => AtomicWriteFile::open(target)?.discard(),
        None => Ok(()),
    }
}

/// Writes beside the file, then renames. Links are followed, and on Unix permissions are kept.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = file_to_replace(path)? else {
        return write(&mut File::create(path)?);
    };
    let mut out = BufWriter::new(AtomicWriteFile::open(target)?);
    write(&mut out)?;
    out.into_inner()?.commit()
}

/// The file that `path` leads to, which need not exist; `None` for a pipe or a device.
fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        // A loop of links is another kind of error, so this chain ends.
        Err(_) => match fs::read_link(path) {
            Ok(link) => return file_to_replace(&path.with_file_name(link)),
            Err(_) => return Ok(Some(path.to_owned())),
        },
    };
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    if metadata.permissions().readonly() {
        let kind = ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is read-only"));
    }
    if !metadata.is_file() {
        return Ok(None);
    }
    Ok(Some(fs::canonicalize(path)?))
}
