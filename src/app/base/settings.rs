//! The user's choices that outlast a launch.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::board::Soup;
use crate::picture::{OwnColors, Palette, Theme};
use crate::session::{Session, WhenSettled};

const MAX_RECENT_FILES: usize = 10;

/// These names are a stored format: a field may be added, but not renamed.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    /// They are kept while a theme is in use, for the user to come back to.
    pub own_colors: Option<OwnColors>,
    pub uses_own_colors: bool,
    pub trails: bool,
    pub icons: bool,
    /// Whether hexagons and triangles are drawn as such, and not as squares.
    #[serde(rename = "hexagons")]
    pub true_shapes: bool,
    /// Whether the pattern's bounds are outlined, and whether its labels are shown.
    pub bounds: bool,
    pub labels: bool,
    pub board_panel: bool,
    pub insight_panel: bool,
    /// Every launch begins in a window.
    #[serde(skip)]
    pub is_full_screen: bool,
    /// Whether the window is part of another page, where its board can be watched but not edited.
    #[serde(skip)]
    pub is_embedded: bool,
    /// Whether it is on a touch screen. The first touch sets this, if the launch has not.
    #[serde(skip)]
    pub is_touch: bool,
    pub pause_when_settled: bool,
    pub restart_when_settled: bool,
    /// Whether the line for newcomers is still shown.
    pub hint: bool,
    /// The recipe of the last soup.
    pub soup: Soup,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    pub recent_scripts: Vec<PathBuf>,
    /// The user's own folder in the library.
    pub library_folder: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            own_colors: None,
            uses_own_colors: false,
            trails: true,
            icons: true,
            true_shapes: true,
            bounds: false,
            labels: true,
            board_panel: true,
            insight_panel: true,
            is_full_screen: false,
            is_embedded: false,
            is_touch: false,
            pause_when_settled: false,
            restart_when_settled: false,
            hint: true,
            soup: Soup::default(),
            recent_files: Vec::new(),
            recent_scripts: Vec::new(),
            library_folder: None,
        }
    }
}

impl Settings {
    /// The colours of this session's board, in which its script may have a say.
    pub fn palette_for(&self, session: &Session) -> Palette {
        match session.script_looks() {
            Some(looks) => self.palette().with_looks(looks),
            None => self.palette(),
        }
    }

    /// The user's colours for a board.
    pub fn palette(&self) -> Palette {
        match self.own_colors_in_use() {
            Some(colors) => colors.palette(),
            None => self.theme.palette().clone(),
        }
    }

    /// The chosen theme, or the one that goes with the user's own colours.
    pub fn theme_in_use(&self) -> Theme {
        self.own_colors_in_use()
            .map_or(self.theme, OwnColors::theme)
    }

    fn own_colors_in_use(&self) -> Option<OwnColors> {
        self.own_colors.filter(|_| self.uses_own_colors)
    }

    /// A run cannot both pause and restart there.
    pub fn when_settled(&self) -> WhenSettled {
        if self.pause_when_settled {
            WhenSettled::Pause
        } else if self.restart_when_settled {
            WhenSettled::Restart
        } else {
            WhenSettled::RunOn
        }
    }

    pub fn remember_file(&mut self, path: &Path) {
        remember(&mut self.recent_files, path);
    }

    pub fn remember_script(&mut self, path: &Path) {
        remember(&mut self.recent_scripts, path);
    }
}

fn remember(recent: &mut Vec<PathBuf>, path: &Path) {
    // A web page cannot open a file again, and JSON cannot hold a path that is not Unicode.
    if !cfg!(browser) && path.to_str().is_some() {
        recent.retain(|known| known != path);
        recent.insert(0, path.to_owned());
        recent.truncate(MAX_RECENT_FILES);
    }
}
