//! `petri_life._native`: the public Rust library, as plainly as Python can call it.
//!
//! What users see is written in Python on top of this, with its docstrings. The types of this
//! module are in `petri_life/_native.pyi`.

mod analysis;
mod board;
mod convert;
mod files;
mod long_calls;
mod rule;
mod search;
mod solve;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        analysis::{census, find, identify, measure, parts, replace, rewind, sweep},
        board::{Board, fresh_seed},
        convert::Error,
        files::{
            built_in, built_in_names, draw, golly_folder, open, parse, rules_folder, save, to_text,
            write_file,
        },
        long_calls::{advance, release_memory},
        rule::Rule,
        search::Search,
        solve::Solver,
    };
}
