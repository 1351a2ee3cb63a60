//! How large a pattern may be, to be read or written.
//!
//! The limits follow the memory budget. A small file gets less than the whole budget, so that one
//! which would expand without bound is refused in a moment.

use crate::board::grouped;
use crate::memory;

const MIB: u64 = 1 << 20;

/// A smaller budget is meant for the engines, and does not keep ordinary files from opening.
const MIN_BUDGET: u64 = 512 * MIB;
/// A soup takes more room as text than in an engine, but not this many times more.
const TEXT_PER_BUDGET: u64 = 2;

/// What any archive may unpack to, and by how much a large one may grow.
const UNPACKED_FOR_ANY_FILE: u64 = 256 * MIB;
const UNPACKED_PER_FILE_BYTE: u64 = 64;
/// The memory that any file's cells may take, and what each of its bytes adds to that.
const MEMORY_FOR_ANY_FILE: u64 = 512 * MIB;
const MEMORY_PER_FILE_BYTE: u64 = 1024;

/// The memory that reading takes for each occupied 32×32 block of a bit plane, at its peak.
pub const BLOCK_BYTES: u64 = 512;
/// The same for a node of the quadtree.
pub const NODE_BYTES: u64 = 120;

/// A header or signature must lie this near the start of the text.
pub const MAX_PREAMBLE_BYTES: usize = 5 << 20;
/// A text with neither is judged by this much of it.
pub const SAMPLE_BYTES: usize = 512 << 10;
/// For the name, author and comments together.
pub const MAX_COMMENT_BYTES: usize = 4 << 20;
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;
/// The first level whose root, with its origin off by one, covers every coordinate.
pub const MAX_MACROCELL_LEVEL: u8 = 122;

/// The limits that depend on the budget and on the file's size.
#[derive(Clone, Copy)]
pub struct Limits {
    budget: u64,
    /// As the file is stored, before any unpacking.
    file_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(memory::budget().max(MIN_BUDGET))
    }
}

impl Limits {
    /// The limits for a file whose size is not known yet.
    pub fn new(budget: u64) -> Self {
        let file_bytes = u64::MAX;
        Self { budget, file_bytes }
    }

    /// The limits for a text such as JSON, which takes several times its size once it is parsed.
    pub fn for_parsed_text() -> Self {
        Self::new(Self::default().budget / 4)
    }

    pub fn for_file(self, bytes: usize) -> Self {
        let file_bytes = bytes as u64;
        Self { file_bytes, ..self }
    }

    pub fn text_bytes(self) -> u64 {
        self.budget.saturating_mul(TEXT_PER_BUDGET)
    }

    pub fn check_text(self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.text_bytes() {
            return Err(Limit::Text(self.text_bytes()));
        }
        Ok(())
    }

    /// Checks the text that a gzip or a zip holds.
    pub fn check_unpacked(self, bytes: u64) -> Result<(), Limit> {
        let in_proportion = self.file_bytes.saturating_mul(UNPACKED_PER_FILE_BYTE);
        let allowed = in_proportion.max(UNPACKED_FOR_ANY_FILE);
        if bytes > allowed {
            return Err(Limit::Unpacked(allowed));
        }
        self.check_text(bytes)
    }

    /// Checks the memory for `count` things of `bytes_each`.
    pub fn check_memory(self, count: u64, bytes_each: u64) -> Result<(), Limit> {
        let in_proportion = self.file_bytes.saturating_mul(MEMORY_PER_FILE_BYTE);
        let allowed = in_proportion.saturating_add(MEMORY_FOR_ANY_FILE);
        if count.saturating_mul(bytes_each) <= allowed.min(self.budget) {
            Ok(())
        } else if allowed < self.budget {
            Err(Limit::Expansion(allowed))
        } else {
            Err(Limit::Memory(self.budget))
        }
    }
}

/// A limit that was passed. A number is the limit in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the text is larger than the limit of {}, which follows the memory budget", in_mib(*.0))]
    Text(u64),
    #[error("the archive unpacks to more than the limit of {} for a file of its size", in_mib(*.0))]
    Unpacked(u64),
    #[error("the cells occupy more than the limit of {}, which follows the memory budget", in_mib(*.0))]
    Memory(u64),
    #[error("the cells occupy more than the limit of {} for a file of this size", in_mib(*.0))]
    Expansion(u64),
    #[error("no pattern was found within the limit of the first {} MiB", MAX_PREAMBLE_BYTES >> 20)]
    Preamble,
    #[error("the comments are longer than the limit of {} MiB", MAX_COMMENT_BYTES >> 20)]
    Comments,
    #[error("the rule file is larger than the limit of {} MiB", MAX_RULE_FILE_BYTES >> 20)]
    RuleFile,
    #[error("the zip's rule files unpack to more than the limit of {}", in_mib(*.0))]
    BundledRules(u64),
    #[error("the macrocell is deeper than the limit of {MAX_MACROCELL_LEVEL} levels")]
    MacrocellLevel,
    #[error("a count or position passes the coordinate limit of ±2^120")]
    Coordinate,
}

fn in_mib(bytes: u64) -> String {
    format!("{} MiB", grouped(bytes / MIB))
}
