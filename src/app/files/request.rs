//! What the user can ask about files, and a file that they have named.

use std::path::PathBuf;

use bevy::prelude::{Event, World};

use crate::app::base::UserCommand;
use crate::picture::PictureFormat;
use crate::search::Findings;

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    /// Shows the system's dialog, or where there is none asks for a typed path.
    Choose(FileUse),
    Use(FileRequest),
    Save,
}

impl FileCommand {
    /// Whether it saves the board.
    pub fn writes_board(&self) -> bool {
        let purpose = match self {
            Self::Choose(purpose) => *purpose,
            Self::Use(request) => request.purpose,
            Self::Save => FileUse::Save,
        };
        purpose == FileUse::Save
    }
}

/// The user has named a file that another feature deals with: a picture, a script, or a search's results.
#[derive(Event, Clone)]
pub struct FileChosen(pub FileRequest);

impl UserCommand for FileChosen {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.trigger(self.clone());
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    Open,
    OpenInNewTab,
    Save,
    Picture(PictureFormat),
    OpenSearch,
    SaveSearch,
    RunScript,
}

impl FileUse {
    pub fn only_reads(self) -> bool {
        self.extension().is_none()
    }

    /// The extension that a new file gets unless the user gives one.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::OpenInNewTab | Self::OpenSearch | Self::RunScript => None,
            Self::Save => Some("rle"),
            Self::Picture(format) => Some(format.extension()),
            Self::SaveSearch => Some("json"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    pub purpose: FileUse,
    pub path: PathBuf,
    /// Whether the path was typed into Petri's own dialog, to which a failure then returns.
    pub is_typed: bool,
    pub consent: Consent,
}

/// What the user has agreed to, if a file is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// They have not been told that it exists.
    None,
    /// They mean this file, but may not know what is in it now.
    ToThisFile,
    /// They have been told what would be lost.
    ToLoss,
}

impl FileRequest {
    /// For the board's own file, or one from the system's dialog, which asks before replacing.
    pub fn chosen(purpose: FileUse, path: PathBuf) -> Self {
        Self {
            purpose,
            path,
            is_typed: false,
            consent: Consent::ToThisFile,
        }
    }

    pub fn typed(purpose: FileUse, path: PathBuf) -> Self {
        Self {
            purpose,
            path,
            is_typed: true,
            consent: Consent::None,
        }
    }

    /// Adds the usual extension to a name that lacks one. That makes it another file than was agreed to.
    pub fn add_extension(&mut self) {
        let Some(usual) = self.purpose.extension() else {
            return;
        };
        let has_one = match self.path.extension() {
            Some(_) if self.purpose == FileUse::Save => true,
            Some(_)
                if self.purpose == FileUse::SaveSearch && Findings::can_export_to(&self.path) =>
            {
                true
            }
            Some(extension) => extension.eq_ignore_ascii_case(usual),
            None => false,
        };
        if !has_one && !self.path.is_dir() {
            self.path.add_extension(usual);
            self.consent = Consent::None;
        }
    }
}
