//! The library tab: built-in patterns and folders of files, to open with a click or to stamp.

mod browser;
mod built_in;
mod choose;
mod folder_list;
mod tab;

#[cfg(test)]
pub use self::browser::Browser;
pub use self::browser::plugin;
#[cfg(test)]
pub use self::built_in::LibraryCommand;
#[cfg(test)]
pub use self::choose::FolderTyped;
pub use self::tab::LibraryTab;
