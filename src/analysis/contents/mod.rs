//! What is on it? A census takes the board apart and runs each piece alone, which is quick because
//! the pieces are small and mostly alike.
//!
//! [`partition`] sorts the cells into periodic pieces and the active rest. [`split`] takes each piece
//! apart into objects, and [`catalog`] gives those their kinds.

pub mod catalog;
pub mod census;
pub mod effort;
pub mod islands;
pub mod partition;
pub mod parts;
pub mod split;
