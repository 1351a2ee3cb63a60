//! When does it settle? That is when nothing is active, and no piece will ever disturb another.
//!
//! [`settle`] takes censuses until one finds that, with [`collisions`] to see ahead. A small pattern
//! is first tried the [`quick`] way, which [`soup`] uses for one soup after another.

pub mod caches;
pub mod collisions;
pub mod encounter;
pub mod extrapolation;
pub mod quick;
pub mod settle;
pub mod soup;
