//! Several boards in one window: the commands for tabs, and the strip that shows them.

mod commands;
mod strip;

#[cfg(test)]
pub use self::commands::TabCommand;
pub(super) use self::commands::plugin;
pub use self::strip::strip_ui;
