//! Searching for a board that does something: a parent, a still life, an oscillator or a spaceship.
//!
//! Each cell in each generation is a variable of a Boolean [`formula`], whose clauses say that the
//! rule leads from one generation to the next. A SAT solver then finds values that satisfy them all.

mod box_symmetry;
mod counting;
mod cycle;
mod error;
mod formula;
mod generations;
mod parent;
mod puzzle;
mod rule_clauses;
mod solver;
mod space;
#[cfg(test)]
mod tests;

pub use box_symmetry::BoxSymmetry;
pub use error::SolveError;
pub use puzzle::Puzzle;
pub use solver::{Aim, Answer, Solver};

/// The most cells that a search may have, in all its generations together.
const MAX_UNKNOWNS: i128 = 40_000;
/// The most cells among which the fewest live ones can be sought.
const MAX_COUNTED: usize = 2_500;
