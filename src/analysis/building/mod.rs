//! Tools for building with objects: finding and replacing them, running them backwards, measuring
//! them, and trying their collisions.

mod apart;
pub mod circuit;
pub mod find;
pub mod flight;
pub mod measure;
pub(super) mod orientation;
pub mod parts;
mod poses;
mod public;
pub mod replace;
pub mod rewind;
pub mod sweep;

pub use find::MAX_MATCHES;
pub use poses::MAX_POSE_CELLS;
pub use replace::MAX_NEW_CELLS;
