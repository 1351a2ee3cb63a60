//! Finding the patterns and rules of a Golly that is on this machine.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder such as `Patterns`, of a Golly that was installed or unpacked in one of the usual places.
///
/// ```
/// assert_eq!(petri_life::golly_folder("No such folder"), None);
/// ```
pub fn golly_folder(name: &str) -> Option<PathBuf> {
    let mut places =
        Vec::from(["/usr/share", "/usr/local/share", "/opt", "/Applications"].map(PathBuf::from));
    places.extend(std::env::var_os("ProgramFiles").map(PathBuf::from));
    if let Some(home) = std::env::home_dir() {
        places.push(home.join("Applications"));
        places.push(home);
    }
    places.iter().find_map(|place| golly_folder_in(place, name))
}

/// Golly unpacks to a folder with its version in the name. Of several, this takes the last.
fn golly_folder_in(place: &Path, name: &str) -> Option<PathBuf> {
    let is_golly = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with("golly")
    };
    let entries = fs::read_dir(place).ok()?.flatten();
    entries
        .filter(is_golly)
        .map(|entry| entry.path().join(name))
        .filter(|folder| folder.is_dir())
        .max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_golly_is_found() {
        let root = tempfile::tempdir().unwrap();
        for folder in [
            "golly-4.2/Rules",
            "Golly-3/Rules",
            "golly-5.0/Rules",
            "golly-notes",
            "other/Rules",
        ] {
            fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        let expected = root.path().join("golly-5.0/Rules");
        assert_eq!(golly_folder_in(root.path(), "Rules"), Some(expected));
    }
}
