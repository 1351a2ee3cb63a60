//! How large a file may be, so that no input takes long or much memory to refuse.

use crate::board::grouped;

/// For a file, for what a gzip unpacks to, and for what is written.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// A header or signature must lie this near the start of the text.
pub const MAX_PREAMBLE_BYTES: usize = 5 << 20;
/// A text with neither is judged by this much of it.
pub const SAMPLE_BYTES: usize = 512 << 10;
/// For the name, author and comments together.
pub const MAX_COMMENT_BYTES: usize = 4 << 20;
/// Occupied 32×32 blocks, summed over the bit planes, in a format that spells out every cell.
pub const MAX_BLOCKS: usize = 900_000;
/// Quadtree nodes that reading may make.
pub const MAX_TREE_NODES: usize = 2_000_000;
/// Lines of a macrocell file that are nodes.
pub const MAX_MACROCELL_NODES: usize = 4_000_000;
/// The first level whose root, with its origin off by one, covers every coordinate.
pub const MAX_MACROCELL_LEVEL: u8 = 122;

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the text is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileSize,
    #[error("the gzip unpacks to more than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    UnpackedSize,
    #[error("no pattern was found within the limit of the first {} MiB", MAX_PREAMBLE_BYTES >> 20)]
    Preamble,
    #[error("the comments are longer than the limit of {} MiB", MAX_COMMENT_BYTES >> 20)]
    Comments,
    #[error(
        "the cells occupy more than the limit of {} blocks of 32×32",
        grouped(MAX_BLOCKS)
    )]
    Blocks,
    #[error(
        "the pattern needs more than the limit of {} quadtree nodes",
        grouped(MAX_TREE_NODES)
    )]
    TreeNodes,
    #[error(
        "the macrocell has more than the limit of {} nodes",
        grouped(MAX_MACROCELL_NODES)
    )]
    MacrocellNodes,
    #[error("the macrocell is deeper than the limit of {MAX_MACROCELL_LEVEL} levels")]
    MacrocellLevel,
    #[error("a count or position passes the coordinate limit of ±2^120")]
    Coordinate,
}

/// Refuses a text that has grown past [`MAX_FILE_BYTES`].
pub fn check_size(bytes: usize) -> Result<(), Limit> {
    if bytes > MAX_FILE_BYTES {
        Err(Limit::FileSize)
    } else {
        Ok(())
    }
}
