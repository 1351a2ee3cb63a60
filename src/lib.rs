//! Conway's Game of Life and its relatives.

mod analysis;
mod board;
mod cli;
mod engine;
mod formats;
mod library;
mod picture;
#[cfg(test)]
mod testing;

pub use board::{Board, BoardError, Document, Point, Population, Rect, Rule, RuleError};
#[doc(hidden)]
pub use cli::main;
pub use engine::EngineError;
pub use formats::{FileError, ReadError};
