//! Conway's Game of Life and its relatives: boards, pattern files and fast engines, and with the
//! feature `cells`, Life as Bevy entities in the `cells` module. The feature `cli` adds the
//! command, and the default feature `app` all of that and the window.
//!
//! A [`Board`] is an immutable value, whose methods edit, combine, advance, analyse and draw it. A
//! [`Document`] reads and writes one with its name and comments, and a [`Soup`] makes a random one.
//! A [`Runner`] keeps an engine between steps. [`Series::search`] counts what many soups leave.
//!
//! ```
//! use petri_life::Document;
//!
//! let (r_pentomino, _warnings) = Document::parse("x = 3, y = 3\nb2o$2o$bo!")?;
//! let settled = r_pentomino.board.advanced(1103)?;
//! assert_eq!(settled.population().to_u128(), Some(116));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(
    any(not(feature = "app"), browser),
    allow(
        dead_code,
        unused_imports,
        reason = "the default build, which has the window and the command line, finds what is truly unused"
    )
)]

mod analysis;
#[cfg(feature = "app")]
mod app;
mod board;
#[cfg(any(feature = "app", test))]
mod camera;
#[cfg(feature = "cells")]
pub mod cells;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod cli;
mod comments;
mod disk;
mod engine;
mod formats;
mod geometry;
#[cfg(any(feature = "app", test))]
mod jobs;
mod lattice;
mod library;
mod link;
mod memory;
#[cfg(browser)]
mod page;
mod picture;
mod prefetch;
mod rule;
mod search;
#[cfg(any(feature = "app", test))]
mod session;
mod simd;
mod slices;
mod spelling;
#[cfg(any(feature = "app", test))]
mod storage;
#[cfg(test)]
mod testing;

pub use analysis::public::{AnalysisError, Census, CensusTaker, Identity, ObjectCount};
pub use analysis::{Answer, BoxSymmetry, Puzzle, SolveError, Solver};
pub use analysis::{Circuit, Collision, Flight, Match, Measurement, Object, PartCount, Spacing};
#[cfg(browser)]
#[doc(hidden)]
pub use app::main;
pub use board::{
    Board, BoardError, Document, Population, Soup, Symmetry, SymmetryGroup, UnknownSymmetry,
};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;
pub use engine::{EngineError, EngineKind, Resources, Runner, Stop};
pub use formats::{FileError, ReadError, TextError, golly_folder};
pub use geometry::{Point, Rect, Turn};
pub use library::UnknownPattern;
pub use picture::{PictureError, PictureOptions, Theme};
pub use rule::{Rule, RuleError};
pub use search::{Find, Findings, Search, SearchError, Series};
