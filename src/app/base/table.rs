//! The one table of labels, tooltips and keys. Each feature adds its commands to it, and menus,
//! tooltips, the keyboard and the help sheet all come from it.

use std::any::Any;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::command::{AnyCommand, UserCommand};
use super::platform::{in_browser, is_mac};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Time,
    Edit,
    Selection,
    View,
    Tabs,
}

impl Menu {
    pub const ALL: [Self; 6] = [
        Self::File,
        Self::Time,
        Self::Edit,
        Self::Selection,
        Self::View,
        Self::Tabs,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Time => "Time",
            Self::Edit => "Edit",
            Self::Selection => "Selection",
            Self::View => "View",
            Self::Tabs => "Tabs",
        }
    }
}

/// A part of a menu, between two separators. They stand in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    NewBoard,
    Opening,
    Saving,
    Sharing,
    Scripts,
    Help,
    Quitting,

    Running,
    Speed,
    Settling,
    Timeline,

    Undoing,
    Clipboard,
    Finding,
    Tools,
    Marks,
    Rules,
    OtherEdits,

    Selecting,
    Turning,
    Phases,
    Nudging,

    Camera,
    Questions,
    Panels,
    Display,

    OpeningTabs,
    SwitchingTabs,
}

impl Section {
    fn menu(self) -> Menu {
        use Section::*;
        match self {
            NewBoard | Opening | Saving | Sharing | Scripts | Help | Quitting => Menu::File,
            Running | Speed | Settling | Timeline => Menu::Time,
            Undoing | Clipboard | Finding | Tools | Marks | Rules | OtherEdits => Menu::Edit,
            Selecting | Turning | Phases | Nudging => Menu::Selection,
            Camera | Questions | Panels | Display => Menu::View,
            OpeningTabs | SwitchingTabs => Menu::Tabs,
        }
    }
}

pub struct Entry {
    pub command: AnyCommand,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// The first is the one that is shown.
    pub keys: Vec<KeyboardShortcut>,
    /// Whether its keys work while a dialog is open.
    pub works_in_dialogs: bool,
    /// Whether they work in an embedded window, which has only the board and the transport bar.
    pub works_when_embedded: bool,
    /// Whether holding a key down gives it again and again.
    pub repeats: bool,
    /// Whether it has a line in its menu and on the help sheet.
    is_listed: bool,
    /// Its menu leaves it out while this is false. Its keys and the help sheet do not.
    pub applies: fn(&World) -> bool,
}

impl Entry {
    pub fn new(command: impl UserCommand, label: &'static str, tooltip: &'static str) -> Self {
        Self {
            command: Arc::new(command),
            label,
            tooltip,
            keys: Vec::new(),
            works_in_dialogs: false,
            works_when_embedded: false,
            repeats: true,
            is_listed: true,
            applies: |_| true,
        }
    }

    pub fn on(mut self, key: KeyboardShortcut) -> Self {
        if cfg!(browser) {
            self.keys.extend(in_browser(key));
        } else {
            self.keys.push(key);
        }
        self
    }

    /// For a key that macOS keeps for itself.
    pub fn on_unless_macos(self, key: KeyboardShortcut) -> Self {
        if is_mac() { self } else { self.on(key) }
    }

    /// For one of a family of keys, which would crowd a menu.
    pub fn unlisted(mut self) -> Self {
        self.is_listed = false;
        self
    }

    pub fn only_if(mut self, applies: fn(&World) -> bool) -> Self {
        self.applies = applies;
        self
    }

    pub fn even_in_dialogs(mut self) -> Self {
        self.works_in_dialogs = true;
        self
    }

    pub fn even_when_embedded(mut self) -> Self {
        self.works_when_embedded = true;
        self
    }

    pub fn once_a_press(mut self) -> Self {
        self.repeats = false;
        self
    }
}

pub const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

pub const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// With Ctrl, or Cmd on macOS.
pub const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A shortcut as the user reads it.
pub fn written(shortcut: &KeyboardShortcut) -> String {
    let mut text = String::new();
    if shortcut.modifiers.command {
        text += if is_mac() { "Cmd+" } else { "Ctrl+" };
    }
    if shortcut.modifiers.alt {
        text += if is_mac() { "Option+" } else { "Alt+" };
    }
    if shortcut.modifiers.shift {
        text += "Shift+";
    }
    text += match shortcut.logical_key {
        Key::Comma => "<",
        Key::Period => ">",
        Key::Escape => "Esc",
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::PageUp => "Page Up",
        Key::PageDown => "Page Down",
        key => key.symbol_or_name(),
    };
    text
}

#[derive(Resource, Default)]
pub struct CommandTable(Vec<(Section, Entry)>);

impl CommandTable {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().map(|(_, entry)| entry)
    }

    pub fn menu(&self, wanted: Menu) -> impl Iterator<Item = &(Section, Entry)> {
        let entries = self.0.iter();
        entries.filter(move |(section, entry)| section.menu() == wanted && entry.is_listed)
    }

    pub fn entry_for<C: UserCommand + PartialEq>(&self, command: &C) -> Option<&Entry> {
        self.entries().find(|entry| {
            let listed: &dyn Any = &*entry.command;
            listed.downcast_ref() == Some(command)
        })
    }
}

pub trait AddCommands {
    fn add_commands(&mut self, section: Section, entries: impl IntoIterator<Item = Entry>);
}

impl AddCommands for App {
    fn add_commands(&mut self, section: Section, entries: impl IntoIterator<Item = Entry>) {
        let mut table = self.world_mut().resource_mut::<CommandTable>();
        for entry in entries {
            table.0.push((section, entry));
        }
        table.0.sort_by_key(|(section, _)| *section);
    }
}

/// Where the overlay puts the user's commands, with the table that has their words.
pub struct Outbox<'a> {
    pub table: &'a CommandTable,
    pub commands: Vec<AnyCommand>,
}

impl Outbox<'_> {
    pub fn send(&mut self, command: impl UserCommand) {
        self.commands.push(Arc::new(command));
    }

    /// For what was typed. The click that ended the typing may be for a command that depends on it.
    pub fn send_first(&mut self, command: impl UserCommand) {
        self.commands.insert(0, Arc::new(command));
    }
}
