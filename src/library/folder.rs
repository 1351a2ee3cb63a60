//! A folder of pattern files on disk: the user's own, or the collection of an installed Golly.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::search::Match;
use crate::formats::is_pattern_name;
use crate::slices::pause_if_due;

/// Someone may choose their whole disk.
const MAX_FILES: usize = 20_000;
const MAX_NAMES_SEEN: usize = 200_000;

/// The pattern files in a folder and in all that it holds.
#[derive(Debug, Default)]
pub struct Folder {
    pub root: PathBuf,
    /// From the root, in alphabetical order.
    files: Vec<PathBuf>,
    /// Whether some are missing, since there were too many or a folder could not be read.
    pub is_partial: bool,
}

/// One row of a listing. Its path starts at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Folder { path: PathBuf, files: usize },
    File(PathBuf),
}

impl Folder {
    /// Nearer folders come first, so that it is the deepest files that a limit leaves out.
    pub async fn scan(root: &Path) -> anyhow::Result<Self> {
        fs::read_dir(root).map_err(|error| anyhow!("{}: {error}", root.display()))?;
        let mut folder = Self {
            root: root.to_owned(),
            ..Self::default()
        };
        let mut waiting = VecDeque::from([PathBuf::new()]);
        // A link may lead back to a folder that holds it.
        let mut visited = HashSet::new();
        let mut names_seen = 0;
        'scan: while let Some(inner) = waiting.pop_front() {
            let place = root.join(&inner);
            let (Ok(real_place), Ok(names)) = (place.canonicalize(), fs::read_dir(&place)) else {
                folder.is_partial = true;
                continue;
            };
            if !visited.insert(real_place) {
                continue;
            }
            for entry in names.flatten() {
                pause_if_due().await;
                names_seen += 1;
                if names_seen > MAX_NAMES_SEEN || folder.files.len() == MAX_FILES {
                    folder.is_partial = true;
                    break 'scan;
                }
                let name = entry.file_name();
                let text = name.to_string_lossy();
                if text.starts_with('.') {
                    continue;
                }
                if entry.path().is_dir() {
                    waiting.push_back(inner.join(&name));
                } else if is_pattern_name(&text) && entry.path().is_file() {
                    folder.files.push(inner.join(&name));
                }
            }
        }
        folder.files.sort_by_cached_key(|path| lower_case(path));
        Ok(folder)
    }

    /// What is directly in `inner`: the folders that have patterns, and then the files.
    pub fn items_in(&self, inner: &Path) -> Vec<Item> {
        let mut folders: BTreeMap<PathBuf, usize> = BTreeMap::new();
        let mut files = Vec::new();
        for path in &self.files {
            let Ok(rest) = path.strip_prefix(inner) else {
                continue;
            };
            let mut names = rest.iter();
            match (names.next(), names.next()) {
                (Some(folder), Some(_)) => *folders.entry(inner.join(folder)).or_default() += 1,
                _ => files.push(Item::File(path.clone())),
            }
        }
        let mut folders = Vec::from_iter(folders);
        folders.sort_by_cached_key(|(path, _)| lower_case(path));
        let folders = folders
            .into_iter()
            .map(|(path, files)| Item::Folder { path, files });
        folders.chain(files).collect()
    }

    /// The files with every word of `query` in their path, with the best match first.
    pub fn search(&self, query: &str) -> Vec<Item> {
        let query = query.to_lowercase();
        let has_every_word = |path: &&PathBuf| {
            let path = lower_case(path);
            query.split_whitespace().all(|word| path.contains(word))
        };
        let mut found: Vec<&PathBuf> = self.files.iter().filter(has_every_word).collect();
        found.sort_by_cached_key(|path| {
            let name = path.file_prefix().unwrap_or_default();
            Match::of(&name.to_string_lossy(), &query)
        });
        found.into_iter().cloned().map(Item::File).collect()
    }
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
