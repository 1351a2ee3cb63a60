//! Margolus rules: the board is cut into 2×2 blocks, and each is replaced as a whole.
//!
//! From an even generation a block's top-left cell has an even x and y, and from an odd one both are
//! odd. A block's value adds up its live cells:
//!
//! ```text
//! 1 2
//! 4 8
//! ```

use super::Rule;
use super::family::{Family, GollyFault, Shade, Surroundings};
use super::generations;
use super::grid::Grid;
use super::permutation::{self, Replacements};
use crate::geometry::Point;

const FULL: u8 = 15;

/// Claims `M` or MCell's `MS,D`, and a list of numbers.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let lower = text.to_ascii_lowercase();
    let list = lower.strip_prefix("ms,d").or(lower.strip_prefix('m'));
    let Some(list) = list.filter(|list| permutation::is_list(list)) else {
        return Ok(None);
    };
    let written = permutation::parse(list)?;
    let stored = match (written[0], written[15]) {
        (0, _) => [written; 2],
        // The background blinks, and a stored cell is its difference from that.
        (FULL, 0) => [
            written.map(|block| FULL - block),
            std::array::from_fn(|block| written[15 - block]),
        ],
        _ => {
            return Err(
                "its first number must be 0, or else 15 with a last number of 0".to_owned(),
            );
        }
    };
    Ok(Some(Rule::new(Margolus {
        notation: format!("M{}", permutation::spelled(written)),
        has_live_background: written[0] != 0,
        stored,
    })))
}

struct Margolus {
    notation: String,
    has_live_background: bool,
    /// What stored cells follow from even and from odd generations.
    stored: [Replacements; 2],
}

impl Family for Margolus {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        2
    }

    fn state_name(&self, state: u8) -> &str {
        generations::state_name(state)
    }

    fn shade(&self, _state: u8) -> Shade {
        Shade::Live
    }

    fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8 {
        let is_odd_step = generation % 2 == 1;
        let [column, row] = around
            .is_odd
            .map(|is_odd| usize::from(is_odd != is_odd_step));
        let [nw, n, ne, w, e, sw, s, se] = around.states;
        let square = [[nw, n, ne], [w, state, e], [sw, s, se]];
        let mut block = 0;
        for bit in 0..4 {
            let cell = square[1 - row + bit / 2][1 - column + bit % 2];
            block |= usize::from(cell == 1) << bit;
        }
        let replacement = self.stored[usize::from(is_odd_step)][block];
        replacement >> (2 * row + column) & 1
    }

    /// Blocks must not be cut by a seam.
    fn nearest_grid(&self, grid: Grid) -> Grid {
        grid.untwisted(
            grid.width().next_multiple_of(2),
            grid.height().next_multiple_of(2),
        )
    }

    fn alternates(&self) -> bool {
        true
    }

    fn keeps_future(&self, generations: u128, offset: Point) -> bool {
        generations.is_multiple_of(2) && offset.x % 2 == 0 && offset.y % 2 == 0
    }

    fn has_live_background(&self) -> bool {
        self.has_live_background
    }

    fn reversed(&self) -> Option<Rule> {
        let [even, odd] = self.stored.map(permutation::inverse);
        Some(Rule::new(Self {
            notation: format!("{} reversed", self.notation),
            has_live_background: self.has_live_background,
            stored: [even?, odd?],
        }))
    }

    fn is_symmetric_under(&self, turned: &dyn Fn(Point) -> Point) -> bool {
        let turned_block = |block: u8| -> u8 {
            let live_bits = (0..4).filter(|bit| block >> bit & 1 == 1);
            let cells = live_bits.map(|bit| turned(Point::new(bit % 2, bit / 2)));
            cells.map(|cell| 1 << (2 * cell.y + cell.x)).sum()
        };
        self.stored.iter().all(|replacements| {
            let next = |block: u8| replacements[usize::from(block)];
            (0..=FULL).all(|block| next(turned_block(block)) == turned_block(next(block)))
        })
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        Some(GollyFault::LacksRule)
    }
}
