//! Many soups to one census.
//!
//! A [`Series`] is an endless row of numbered soups, and [`Findings`] are the census of some of them.
//! Findings only add up, in any order, so threads, shards and a resumed run are all the same thing.
//! A [`Search`] hands out the soups that its findings lack, to any number of [`Worker`]s.

mod error;
mod export;
mod file;
mod findings;
mod queue;
mod series;
mod soup_set;
#[cfg(test)]
mod tests;
mod threads;
mod worker;

pub use self::error::SearchError;
pub use self::file::is_results_file;
pub use self::findings::{Find, Findings};
pub use self::queue::{News, Search};
pub use self::series::Series;
pub use self::soup_set::SoupSet;
pub use self::worker::Worker;
