//! The folders that hold `.rule` files.

use std::env;
use std::ffi::OsStr;
use std::io::Read as _;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::text::RuleText;
use crate::disk;
use crate::formats::error::ReadError;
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

    pub fn read_users(&self, name: &str) -> Result<Option<RuleText>, ReadError> {
        let path = self.users.iter().find_map(|folder| exactly(folder, name));
        path.map(|path| read(&path, name)).transpose()
    }

    /// A name that differs only in case will do, as it would on Windows and macOS.
    pub fn read_any(&self, name: &str) -> Result<Option<RuleText>, ReadError> {
        let in_any_case = || {
            let mut files = self.all().flat_map(rule_files_in);
            files.find(|path| stem(path).eq_ignore_ascii_case(name))
        };
        let exact = self.all().find_map(|folder| exactly(folder, name));
        let path = exact.or_else(in_any_case);
        path.map(|path| read(&path, name)).transpose()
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

fn rule_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_rule = |extension: &OsStr| extension.eq_ignore_ascii_case("rule");
    let entries = disk::entries(folder).into_iter();
    entries.filter(move |path| path.extension().is_some_and(is_rule) && disk::is_file(path))
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// Reads a file that should define the rule `name`.
pub fn read(path: &Path, name: &str) -> Result<RuleText, ReadError> {
    let shown = path.display().to_string();
    let mut bytes = Vec::new();
    let limit = MAX_RULE_FILE_BYTES as u64 + 1;
    disk::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(|error| ReadError::new(error).within(&shown))?;
    if bytes.len() > MAX_RULE_FILE_BYTES {
        return Err(ReadError::new(Limit::RuleFile).within(&shown));
    }
    let rule = RuleText::of_file(&bytes, &shown)?;
    if !rule.is_called(name) {
        let cause = format!("its @RULE line names {}, not {name}", rule.name());
        return Err(ReadError::new(cause).within(&shown));
    }
    Ok(rule)
}
