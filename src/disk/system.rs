//! The files of the operating system.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Where Petri keeps what it stores for this user.
pub fn data_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "Petri")?;
    Some(folders.data_dir().to_owned())
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// 0 if it is not known.
pub fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// The paths in a folder, and none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Waits until no other process has its turn in this folder. This one's lasts as long as the result.
/// Where files cannot be locked there is none, and nobody waits.
pub fn wait_for_turn(folder: &Path) -> Option<File> {
    create_folder(folder).ok()?;
    let file = File::create(folder.join(".lock")).ok()?;
    file.lock().ok()?;
    Some(file)
}
