//! Keeping a rule file in the user's folder, so that any pattern can name it.

use std::io;
use std::path::{Path, PathBuf};

use super::folders::{self, path_for};
use crate::disk;
use crate::formats::error::FileError;
use crate::rule::Rule;

#[derive(Debug, PartialEq, Eq)]
pub struct Installed {
    pub path: PathBuf,
    /// Where the different file that had this name is now.
    pub earlier: Option<PathBuf>,
}

/// Writes the rule's file into `folder`, unless it is there already.
pub fn install(rule: &Rule, folder: &Path) -> Result<Installed, FileError> {
    let name = rule.notation();
    let (Some(text), Some(path)) = (rule.rule_file(), path_for(folder, name)) else {
        let cause = io::Error::other(format!("{name} is not a rule table"));
        return Err(FileError::new(folder, cause));
    };
    if folders::read(&path).is_ok_and(|stored| stored.text.trim_end() == text) {
        let earlier = None;
        return Ok(Installed { path, earlier });
    }
    match replace(&path, folder, text) {
        Ok(earlier) => Ok(Installed { path, earlier }),
        Err(error) => Err(FileError::new(&path, error)),
    }
}

fn replace(path: &Path, folder: &Path, text: &str) -> io::Result<Option<PathBuf>> {
    disk::create_folder(folder)?;
    let earlier = disk::is_file(path).then(|| unused_name(path));
    if let Some(earlier) = &earlier {
        let old = disk::read(path)?;
        disk::write_atomically(earlier, |out| out.write_all(&old))?;
    }
    disk::write_atomically(path, |out| writeln!(out, "{text}"))?;
    Ok(earlier)
}

/// Such as `Name.rule.2`.
fn unused_name(path: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let numbered = path.with_extension(format!("rule.{number}"));
        if !disk::is_file(&numbered) {
            return numbered;
        }
        number += 1;
    }
}
