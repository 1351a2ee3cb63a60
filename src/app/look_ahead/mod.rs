//! Look ahead: a ghost of what the board will become, and a panel with its census.

mod ghost;
mod panel;
mod state;

pub use self::ghost::paint_ghost;
pub use self::panel::look_ahead_panel_ui;
pub use self::state::{LookAheadCommand, LookingAhead, plugin};
