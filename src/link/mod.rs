//! Links: a board, its rule and the view in the fragment of a web address.
//!
//! ```text
//! #v=1&view=12,-3,0.5,0.5,3,720,638&run&board=H4sIAAAA…
//! #pattern=gosper-gun&embed
//! ```
//!
//! A browser never sends the fragment to a server. This is a stored format: a field may be added,
//! but any other change needs a new version. `docs/browser.md` describes the fields.

mod find;
mod read;
#[cfg(test)]
mod tests;
mod view;
mod write;

pub use self::find::is_link;
pub use self::read::Link;
#[cfg(any(browser, test))]
pub use self::read::asks_to_embed;
pub use self::view::SharedView;
pub use self::write::{Sharing, embed_code};
use crate::board::grouped;
use crate::formats::ReadError;
use crate::library::UnknownPattern;

const VERSION: u32 = 1;

/// Of the fragment. Every current browser takes an address of this length.
const MAX_LENGTH: usize = 64_000;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut short: {0}. Ask for it again, or copy all of it.")]
    Damaged(&'static str),
    #[error("the link's board cannot be read: {0}")]
    Unreadable(ReadError),
    #[error("the link cannot be opened: {0}")]
    UnknownPattern(UnknownPattern),
    #[error("a newer Petri made this link, in version {0} of the format")]
    Newer(u32),
    #[error(
        "the link is longer than the limit of {} characters",
        grouped(MAX_LENGTH)
    )]
    TooLong,
    #[error(
        "this board is too large for a link, which holds {} characters. Save it to a file instead.",
        grouped(MAX_LENGTH)
    )]
    BoardTooLarge,
}
