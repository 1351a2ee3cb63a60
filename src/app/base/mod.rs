//! What every feature builds on: the open sessions, commands, background work and messages.

mod background;
mod cancel;
mod command;
mod context;
mod dialog;
mod frame;
mod frames_needed;
mod keyboard;
mod latest;
mod layout;
mod notices;
mod panels;
mod platform;
mod rule_files;
mod sessions;
mod settings;
mod table;
mod toggle_panel;
mod typed;

use bevy::prelude::*;

pub use self::background::{Background, Waker, task_pools};
pub use self::cancel::{BackedOut, Cancel, plugin as cancel_plugin};
pub use self::command::{AnyCommand, BoardsAreLent, Inbox, Refusal, UserCommand};
pub use self::context::{
    Clipboard, CommandContext, CopyText, InNewTab, JobResult, PasteTarget, RulesFolder,
};
pub use self::dialog::{CloseDialog, Dialog, OpenDialog};
pub use self::frame::{AppSystems, PressIsWaiting};
pub use self::frames_needed::{AddFrameNeed, FramesNeeded, NextFrame};
pub use self::keyboard::ScreenKeyboard;
pub use self::latest::Latest;
pub use self::layout::{Form, WindowLayout, WindowSize, lay_out};
pub use self::notices::{Notices, Severity, Topic, sentence};
pub use self::panels::{Dock, Panel, Panels, SheetHeight, Tenure, remember_panel};
#[cfg(test)]
pub use self::platform::in_browser;
pub use self::platform::is_mac;
pub use self::rule_files::{WithRuleFile, install_rule, tell_of_new_table};
pub use self::sessions::{Sessions, shown_session};
pub use self::settings::Settings;
pub use self::table::{
    AddCommands, CommandTable, Entry, Menu, Outbox, Section, ctrl, ctrl_shift, key, shift, written,
};
pub use self::toggle_panel::TogglePanel;
pub use self::typed::{typed_count, typed_generation, typed_position};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sessions>()
        .init_resource::<Settings>()
        .init_resource::<CommandTable>()
        .init_resource::<OpenDialog>();
    app.add_plugins((
        frame::plugin,
        frames_needed::plugin,
        layout::plugin,
        notices::plugin,
        background::plugin,
        command::plugin,
        context::plugin,
    ));
}
