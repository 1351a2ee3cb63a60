//! Tools for building with objects: finding and replacing them, and running them backwards.

pub mod find;
mod poses;
mod public;
pub mod replace;
pub mod rewind;

pub use find::MAX_MATCHES;
pub use poses::MAX_POSE_CELLS;
pub use replace::MAX_NEW_CELLS;
