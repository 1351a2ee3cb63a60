//! What is kept of a file to show it in a list: a thumbnail and a few facts.

use std::path::Path;

use anyhow::ensure;

use crate::board::{Board, Population};
use crate::formats;
use crate::picture::Raster;
use crate::rule::Rule;

/// A larger file would hold up the previews after it.
const MAX_FILE_BYTES: u64 = 8 << 20;

pub struct Preview {
    /// An empty pattern has none.
    pub thumbnail: Option<Raster>,
    pub rule: Rule,
    pub population: Population,
}

impl Preview {
    /// The most texels on a side of a thumbnail.
    pub const SIDE: i128 = 42;

    pub fn of_file(path: &Path) -> anyhow::Result<Self> {
        let bytes = path.metadata().map_or(0, |metadata| metadata.len());
        ensure!(bytes <= MAX_FILE_BYTES, "too large for a preview");
        Ok(Self::of(&formats::open(path, None)?.document.board))
    }

    pub fn of(board: &Board) -> Self {
        let thumbnail = board.bounds().map(|bounds| {
            // The pattern may straddle a texel at each end.
            let mut level = 0;
            while bounds.longer_side() >> level > Self::SIDE - 2 {
                level += 1;
            }
            Raster::new(board.pattern(), board.rule(), bounds, level)
        });
        Self {
            thumbnail,
            rule: board.rule().clone(),
            population: board.population(),
        }
    }
}
