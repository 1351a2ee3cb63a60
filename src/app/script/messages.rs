//! What the window and a script tell each other, as a JSON value a line. A board travels as the text
//! of a macrocell file. The other end is `python/petri_life/golly/_window.py`.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::board::Document;
use crate::geometry::Rect;
use crate::session::ScriptChange;

/// The window and the package are installed apart. Any change to the messages needs a new version.
pub const VERSION: u32 = 1;

/// A script's name for a layer. The tabs that it starts with are -1, -2 and so on.
pub type Serial = i64;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToScript {
    Start {
        tabs: Vec<Tab>,
        drawing_state: u8,
        sight: Sight,
    },
    Sight(Sight),
    /// A key or a click, in Golly's words.
    Event(String),
    /// `None` if the user cancelled.
    Answer(Option<String>),
    Stop,
}

#[derive(Serialize)]
pub struct Tab {
    pub name: String,
    pub document: Macrocell,
    /// What the board has been run from, unless it stands there.
    pub last_edit: Option<Macrocell>,
    pub path: Option<String>,
    pub selection: Option<Area>,
}

/// What the user sees of the layer on screen.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Sight {
    pub layer: Serial,
    pub view: LayerView,
    /// Of the part of the window that the overlay leaves free, in points.
    pub width: u32,
    pub height: u32,
    pub pointer: Option<[i128; 2]>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LayerView {
    /// The cell in the middle.
    pub x: i128,
    pub y: i128,
    /// A cell is two to this power wide.
    pub mag: i32,
    /// How often the script has moved the view. With this it tells the user's moves from stale news.
    pub moves: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromScript {
    Hello {
        version: u32,
    },
    Layers {
        current: Serial,
        all: Vec<Layer>,
    },
    Show(Status),
    Ask(Question),
    /// An empty answer says that the system has no file dialogs.
    AskPath(PathQuestion),
    GetClipboard,
    SetClipboard(String),
    WantsEvents(bool),
    /// An event that the window should handle as usual.
    PassOn(String),
    /// The script's own code is over, and only its boards are still to come.
    Ending,
    End(Outcome),
}

#[derive(Deserialize)]
pub struct Layer {
    pub serial: Serial,
    pub name: String,
    /// Only if it has changed since it was last sent.
    pub document: Option<Macrocell>,
    pub change: ScriptChange,
    pub selection: Option<Area>,
    pub view: LayerView,
}

#[derive(Default, Deserialize)]
pub struct Status {
    pub text: String,
    pub is_error: bool,
}

#[derive(Deserialize)]
pub struct Question {
    pub title: String,
    pub message: String,
    /// If the answer is to be typed, what the field starts with.
    pub text: Option<String>,
    /// Otherwise the buttons. The first is the default.
    #[serde(default)]
    pub choices: Vec<String>,
}

#[derive(Deserialize)]
pub struct PathQuestion {
    pub title: String,
    pub kind: PathKind,
    pub suggestion: PathBuf,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    Open,
    Save,
    Folder,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    Stopped,
    Failed,
}

/// x, y, width and height.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area([i128; 4]);

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self([rect.x, rect.y, rect.width, rect.height])
    }
}

impl From<Area> for Rect {
    fn from(Area([x, y, width, height]): Area) -> Self {
        Self::new(x, y, width, height)
    }
}

/// It is written and read by the threads at the pipes, since a large board takes a while.
pub struct Macrocell(pub Document);

impl Serialize for Macrocell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_macrocell().map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Macrocell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (document, _warnings) = Document::parse(text).map_err(de::Error::custom)?;
        Ok(Self(document))
    }
}
