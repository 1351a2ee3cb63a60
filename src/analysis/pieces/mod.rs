//! What every question works with: small pieces of a board, running one alone, and how it repeats.

pub mod bitmap;
pub mod blocks;
pub mod cell;
pub mod cell_rule;
pub mod cell_set;
pub mod disjoint_sets;
pub mod limits;
pub mod motion;
pub mod orbit;
pub mod rect_index;
pub mod runner;
pub mod symmetry;
pub mod topology;
