//! Everything that can be asked of the window, and the one table of labels, tooltips and keys.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::{Deref, DerefMut, Resource};
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::apply::{FileUse, Opening, Tool};
use super::camera::Course;
use super::notices::Severity;
use super::speed::Speed;
use crate::board::{Pattern, Soup};
use crate::editor::{Autosave, BoardId, Floating};
use crate::engine::EngineKind;
use crate::geometry::{Point, Rect, Turn};
use crate::picture::Theme;
use crate::rule::Rule;

/// Commands that wait to be applied, oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Inbox(VecDeque<Command>);

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Time(Time),
    Edit(Edit),
    Look(Look),
    File(File),
    /// Starts a new timeline.
    Load(Box<Opening>),
    Notify(Severity, String),
    Dismiss(String),
    /// Backs out of the innermost thing that is going on.
    Cancel,
    CloseDialog,
    Help,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Time {
    ToggleRun,
    Step,
    Back,
    Reset,
    AskGeneration,
    GoTo(u128),
    /// Like going to a generation, but a series of these is undone as one.
    Scrub(u128),
    NextPhase,
    Faster,
    Slower,
    SetSpeed(Speed),
    SetEngine(EngineKind),
    TogglePauseWhenSettled,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Undo,
    Redo,
    Clear,
    /// A soup with a fresh seed.
    Randomize,
    /// The soup with the seed that is shown.
    RepeatSoup,
    SetSoup(Soup),
    SetRule(Rule),
    UseTool(Tool),
    SetDrawingState(u8),
    BeginStroke(Point),
    ContinueStroke(Point),
    EndStroke,
    SelectAll,
    Select(Option<Rect>),
    Cut,
    Copy,
    /// Asks for the clipboard's text.
    Paste,
    PasteText(String),
    /// The text is ready for the clipboard. Only now does a cut erase its rectangle of its board.
    Copied {
        text: String,
        notice: String,
        cut: Option<(BoardId, Rect)>,
    },
    Delete,
    Crop,
    Invert,
    RandomFill,
    /// Replaces the cells of a rectangle, if that board is still open.
    Fill(BoardId, Rect, Pattern),
    /// Replaces the floating cells with their next phase, if they are still the same.
    Rephase {
        from: Floating,
        to: Floating,
    },
    Turn(Turn),
    /// Picks up the selection by one of its cells.
    Lift(Point),
    /// Hangs cells on the pointer. A stamp stays there after it is placed.
    Float {
        floating: Floating,
        is_stamp: bool,
    },
    Place(Point),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Fit,
    ToggleKeepFitted,
    ZoomIn,
    ZoomOut,
    /// By a number of doublings, about a point measured from the middle of the view.
    Zoom([f64; 2], f64),
    Pan([f64; 2]),
    Follow(Course),
    Highlight(Option<Pattern>),
    Identify,
    ToggleWhy,
    ToggleTrails,
    ToggleBoardPanel,
    ToggleInsightPanel,
    SetTheme(Theme),
    DismissHint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum File {
    /// Shows the system's dialog.
    Choose(FileUse),
    /// Asks for a typed path.
    AskPath(FileUse),
    Use(FileUse, PathBuf),
    /// Like `Use`, but asks before it replaces a file, as the system's dialog would have.
    UseTyped(FileUse, PathBuf),
    /// Like `Use`, after the user has agreed to replace the file.
    Overwrite(FileUse, PathBuf),
    Save,
    Saved {
        id: BoardId,
        path: PathBuf,
        generation: u128,
        warnings: Vec<String>,
    },
    AskRecover,
    Recover(Autosave),
}

impl Command {
    pub fn failure(error: impl Display) -> Self {
        Self::Notify(Severity::Error, error.to_string())
    }

    /// How the command is presented, if it has a place in the table.
    pub fn entry(&self) -> Option<&'static Entry> {
        TABLE
            .iter()
            .flat_map(|(_, entries)| *entries)
            .find(|entry| entry.command == *self)
    }
}

macro_rules! command_from {
    ($($group:ident),*) => {
        $(impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$group(command)
            }
        })*
    };
}
command_from!(Time, Edit, Look, File);

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or Cmd on macOS.
const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

macro_rules! entries {
    ($($command:expr, $label:literal, $tooltip:literal, [$($key:expr),*];)*) => {
        &[$(Entry { command: $command, label: $label, tooltip: $tooltip, keys: &[$($key),*] }),*]
    };
}

/// Menus, tooltips, the keyboard and the help sheet all come from here.
pub static TABLE: [(&str, &[Entry]); 4] = [
    (
        "File",
        entries! {
            Command::Edit(Edit::Clear), "Clear", "Start again with an empty board", [ctrl(Key::N)];
            Command::Edit(Edit::Randomize), "Randomize", "Start again with a new random soup", [key(Key::R)];
            Command::File(File::Choose(FileUse::Open)), "Open…", "Open a pattern file", [ctrl(Key::O)];
            Command::File(File::AskRecover), "Recover…", "Bring back a recent board from its autosave", [];
            Command::File(File::Save), "Save", "Save the board to its file", [ctrl(Key::S)];
            Command::File(File::Choose(FileUse::Save)), "Save as…", "Save the board to another file", [ctrl_shift(Key::S)];
            Command::File(File::Choose(FileUse::Png)), "Export PNG…", "Save a picture of the view", [];
            Command::File(File::Choose(FileUse::Gif)), "Export GIF…", "Save an animation of the next 120 frames", [];
            Command::Help, "Help", "Show the rules of Life and every key", [key(Key::Questionmark), key(Key::F1)];
            Command::Quit, "Quit", "Close the window; the board is kept", [ctrl(Key::Q)];
        },
    ),
    (
        "Time",
        entries! {
            Command::Time(Time::ToggleRun), "Run or pause", "Let the generations pass, or stop them", [key(Key::Enter)];
            Command::Time(Time::Step), "Step", "Pause and go on one generation", [key(Key::Space)];
            Command::Time(Time::Back), "Step back", "Pause and go back one generation", [key(Key::B)];
            Command::Time(Time::Reset), "Reset", "Return to the first generation", [ctrl(Key::R)];
            Command::Time(Time::AskGeneration), "Go to generation…", "Jump to any generation, such as 1e12 or 2^40", [ctrl(Key::G)];
            Command::Time(Time::Faster), "Faster", "Raise the speed", [key(Key::Plus), key(Key::Equals)];
            Command::Time(Time::Slower), "Slower", "Lower the speed", [key(Key::Minus)];
            Command::Time(Time::NextPhase), "Next phase", "In the “Why?” view: count, decide, commit", [key(Key::N)];
            Command::Time(Time::TogglePauseWhenSettled), "Pause when settled", "Stop at the generation where the board settles", [];
        },
    ),
    (
        "Edit",
        entries! {
            Command::Edit(Edit::Undo), "Undo", "Take back the last edit, run or opening", [ctrl(Key::Z)];
            Command::Edit(Edit::Redo), "Redo", "Bring back what was undone", [ctrl_shift(Key::Z), ctrl(Key::Y)];
            Command::Edit(Edit::Cut), "Cut", "Copy the selection and delete it", [ctrl(Key::X)];
            Command::Edit(Edit::Copy), "Copy", "Copy the selection, or else the whole board, as RLE", [ctrl(Key::C)];
            Command::Edit(Edit::Paste), "Paste", "Paste a pattern, even from the middle of a forum post", [ctrl(Key::V)];
            Command::Edit(Edit::SelectAll), "Select all", "Select the whole pattern", [ctrl(Key::A)];
            Command::Edit(Edit::Delete), "Delete", "Erase the selected cells", [key(Key::Delete), key(Key::Backspace)];
            Command::Edit(Edit::Crop), "Crop", "Erase everything outside the selection", [];
            Command::Edit(Edit::Invert), "Invert", "Exchange live and dead cells in the selection", [];
            Command::Edit(Edit::RandomFill), "Random fill", "Fill the selection with soup", [];
            Command::Edit(Edit::Turn(Turn::FlipX)), "Flip left to right", "Mirror the selection or the paste", [key(Key::X)];
            Command::Edit(Edit::Turn(Turn::FlipY)), "Flip top to bottom", "Mirror the selection or the paste", [key(Key::Y)];
            Command::Edit(Edit::Turn(Turn::Anticlockwise)), "Rotate anticlockwise", "Turn the selection or the paste", [key(Key::Comma)];
            Command::Edit(Edit::Turn(Turn::Clockwise)), "Rotate clockwise", "Turn the selection or the paste", [key(Key::Period)];
            Command::Edit(Edit::UseTool(Tool::Draw)), "Draw", "Drag to draw; start on a live cell to erase", [key(Key::D)];
            Command::Edit(Edit::UseTool(Tool::Select)), "Select", "Drag to select, or hold Shift with any tool", [key(Key::S)];
            Command::Edit(Edit::UseTool(Tool::Pan)), "Pan", "Drag to move the view, or use the right button with any tool", [key(Key::H)];
            Command::Cancel, "Cancel", "Drop the paste, the jump or the selection", [key(Key::Escape)];
        },
    ),
    (
        "View",
        entries! {
            Command::Look(Look::Fit), "Fit", "Show the whole pattern", [key(Key::F)];
            Command::Look(Look::ToggleKeepFitted), "Keep fitted", "Keep the whole pattern in view as it grows", [key(Key::T)];
            Command::Look(Look::ZoomIn), "Zoom in", "Double the size of the cells", [key(Key::CloseBracket)];
            Command::Look(Look::ZoomOut), "Zoom out", "Halve the size of the cells", [key(Key::OpenBracket)];
            Command::Look(Look::ToggleWhy), "Why?", "Show why each cell will live or die", [key(Key::W)];
            Command::Look(Look::Identify), "Identify", "Name the selection or the board, with its period and speed", [key(Key::I)];
            Command::Look(Look::ToggleTrails), "Trails", "Let dead cells fade slowly", [];
            Command::Look(Look::ToggleBoardPanel), "Board panel", "Show or hide soups, rules and the library", [key(Key::Num1)];
            Command::Look(Look::ToggleInsightPanel), "Insight panel", "Show or hide the plot and the census", [key(Key::Num2)];
        },
    ),
];
