//! The folders that hold `.rule` files.

use std::env;
use std::ffi::OsStr;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::text::RuleText;
use crate::disk;
use crate::formats::error::ReadError;
use crate::formats::foreign::is_old_rule_file;
use crate::formats::installed_golly::golly_folder;
use crate::formats::limits::{Limit, MAX_RULE_FILE_BYTES};
use crate::rule::is_table_name;

/// The folder for rule files within a [`disk::data_folder`].
pub fn rules_folder_in(data_folder: &Path) -> PathBuf {
    data_folder.join("rules")
}

/// Each list is searched in order.
pub struct Folders {
    /// Those in which a user has put rule files.
    pub users: Vec<PathBuf>,
    /// Those of an installed Golly, which are looked for when they are first needed.
    pub gollys: OnceLock<Vec<PathBuf>>,
}

/// No folder at all.
impl Default for Folders {
    fn default() -> Self {
        Self {
            users: Vec::new(),
            gollys: Vec::new().into(),
        }
    }
}

impl Folders {
    /// `first`, those in `PETRI_RULES`, the user's own, and Golly's.
    pub fn usual(first: Option<&Path>) -> Self {
        let mut users = Vec::new();
        // A file's name alone has an empty parent, which is the current folder.
        users.extend(first.map(|folder| Path::new(".").join(folder)));
        if let Some(list) = env::var_os("PETRI_RULES") {
            users.extend(env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()));
        }
        users.extend(disk::data_folder().as_deref().map(rules_folder_in));
        Self {
            users,
            gollys: OnceLock::new(),
        }
    }

    /// Where a missing rule file should be put.
    pub fn advice(&self, name: &str) -> String {
        if cfg!(browser) {
            return format!("If it is a rule table, open or paste {name}.rule first");
        }
        let mut advice = format!("If it is a rule table, put {name}.rule beside the pattern");
        if let Some(own) = self.users.last() {
            advice += &format!(" or in {}", own.display());
        }
        advice
    }

    /// Each `Name.rule` in the user's folders.
    pub fn users_files(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.users.iter().filter_map(|folder| exactly(folder, name))
    }

    /// Each `Name.rule`, and then those whose names differ only in case, as on Windows and macOS.
    pub fn files(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let exact = self.all().filter_map(|folder| exactly(folder, name));
        let all_files = self.all().flat_map(rule_files_in);
        exact.chain(all_files.filter(|path| is_named(path, name)))
    }

    /// The table whose `@RULE` line has the name, in a file of another, such as `Name (1).rule`.
    pub fn renamed_file(&self, name: &str) -> Result<Option<RuleText>, ReadError> {
        for folder in self.all() {
            let mut found = Vec::new();
            for path in rule_files_in(folder).filter(|path| declares(path, name)) {
                let file = read(&path)?;
                if file.has_transitions {
                    found.push((path, file));
                }
            }
            found.sort_by(|(one, _), (other, _)| one.cmp(other));
            found.dedup_by(|(_, one), (_, other)| one.text == other.text);
            if let [(one, _), (other, _), ..] = &found[..] {
                let (one, other) = (one.display(), other.display());
                return Err(ReadError::new(format!(
                    "{one} and {other} are different tables called {name}; rename the right one {name}.rule"
                )));
            }
            if let Some((_, file)) = found.pop() {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    /// A `.table` or `.tree` file of this name.
    pub fn old_file(&self, name: &str) -> Option<PathBuf> {
        let mut paths = self.all().flat_map(disk::entries);
        paths.find(|path| is_old_rule_file(path) && is_named(path, name))
    }

    /// The name of each rule file, once and in order.
    pub fn names(&self) -> Vec<String> {
        let files = self.all().flat_map(rule_files_in);
        let mut names: Vec<String> = files.map(|path| stem(&path).to_owned()).collect();
        names.retain(|name| is_table_name(name));
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup();
        names
    }

    fn all(&self) -> impl Iterator<Item = &Path> {
        let gollys = self.gollys.get_or_init(golly_folders);
        self.users.iter().chain(gollys).map(PathBuf::as_path)
    }
}

/// Where Golly keeps its user's rules, and the ones that it comes with.
fn golly_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(base) = directories::BaseDirs::new() {
        folders.push(base.home_dir().join(".golly").join("Rules"));
        folders.push(base.data_dir().join("Golly").join("Rules"));
    }
    folders.extend(golly_folder("Rules"));
    folders
}

/// The file that a table of this name would have in the folder. No other name becomes a path.
pub fn path_for(folder: &Path, name: &str) -> Option<PathBuf> {
    is_table_name(name).then(|| folder.join(format!("{name}.rule")))
}

fn exactly(folder: &Path, name: &str) -> Option<PathBuf> {
    path_for(folder, name).filter(|path| disk::is_file(path))
}

pub fn comes_with_golly(path: &Path) -> bool {
    golly_folder("Rules").is_some_and(|folder| path.starts_with(folder))
}

pub fn is_rule_file(path: &Path) -> bool {
    let is_rule = |extension: &OsStr| extension.eq_ignore_ascii_case("rule");
    path.extension().is_some_and(is_rule)
}

fn rule_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = disk::entries(folder).into_iter();
    entries.filter(|path| is_rule_file(path) && disk::is_file(path))
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// Whether the file has this name, apart from its extension and its case.
pub fn is_named(path: &Path, name: &str) -> bool {
    stem(path).eq_ignore_ascii_case(name)
}

/// Whether the file starts with `@RULE` and this name.
fn declares(path: &Path, name: &str) -> bool {
    const HEAD_BYTES: usize = 1024;
    let head = read_start(path, HEAD_BYTES).unwrap_or_default();
    RuleText::of_file(&head, "").is_ok_and(|file| file.is_called(name))
}

pub fn read(path: &Path) -> Result<RuleText, ReadError> {
    let shown = path.display().to_string();
    let bytes = read_start(path, MAX_RULE_FILE_BYTES + 1)
        .map_err(|error| ReadError::new(error).within(&shown))?;
    if bytes.len() > MAX_RULE_FILE_BYTES {
        return Err(ReadError::new(Limit::RuleFile).within(&shown));
    }
    RuleText::of_file(&bytes, &shown)
}

fn read_start(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    disk::open(path)?
        .take(most_bytes as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
