//! What is it? The board is taken as one pattern: its period, its name and its figures.
//!
//! [`identify`] watches the whole board for a repeat, and needs only an engine. [`describe`] adds
//! what the other questions can tell.

pub mod apgcode;
pub mod describe;
pub mod facts;
pub mod identify;
pub mod known_patterns;
pub mod names;
pub mod rule_range;
pub mod watch;
