//! The user's choices that outlast a launch.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::board::Soup;
use crate::picture::Theme;

const MAX_RECENT_FILES: usize = 10;

/// These names are a stored format: a field may be added, but not renamed.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub trails: bool,
    pub board_panel: bool,
    pub insight_panel: bool,
    pub pause_when_settled: bool,
    /// Whether the line for newcomers is still shown.
    pub hint: bool,
    /// The recipe of the last soup.
    pub soup: Soup,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            trails: true,
            board_panel: true,
            insight_panel: true,
            pause_when_settled: false,
            hint: true,
            soup: Soup::default(),
            recent_files: Vec::new(),
        }
    }
}

impl Settings {
    pub fn remember_file(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent_files.retain(|recent| recent != path);
            self.recent_files.insert(0, path.to_owned());
            self.recent_files.truncate(MAX_RECENT_FILES);
        }
    }
}
