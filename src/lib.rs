//! Conway's Game of Life and its relatives.

mod analysis;
mod board;
mod engine;
mod picture;
#[cfg(test)]
mod testing;

pub use board::{Board, BoardError, Document, Point, Population, Rect, Rule, RuleError};
pub use engine::EngineError;
