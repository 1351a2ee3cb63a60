//! HashLife's table, built from its own source files on loom's atomics and cells.
//!
//! Loom runs a test under every order of threads and every stale read that the memory model
//! allows. This is a package of its own so that it builds little but loom and the table:
//!
//! ```sh
//! cargo test --locked --manifest-path tests/loom/Cargo.toml
//! ```

/// Stand-ins for the modules that the table imports.
mod engine {
    pub mod pages;
    pub mod sync;
}
#[path = "../../src/prefetch.rs"]
mod prefetch;
#[path = "../../src/engine/hashlife/table/mod.rs"]
pub mod table;
