//! The bottom of the tree: how a leaf holds its cells, and how four leaves are advanced.
//!
//! Remembering a square pays if looking it up costs less than working it out again. So a rule with
//! a SIMD kernel has large leaves, and one that is asked about each cell has small ones.

mod bits;
mod bytes;

use self::bits::BitLeaves;
use self::bytes::ByteLeaves;
use super::store::{Id, Quad, Store};
use crate::board::Rows;
use crate::engine::EngineError;
use crate::rule::{KernelRecipe, Rule, Surroundings};

/// One kind of leaf. The empty leaf's words are all zero in every kind.
pub trait LeafKind: Send + Sync {
    /// A leaf is a square of side `2^level`, and no larger than a board's.
    fn level(&self) -> u8;

    /// How many words a leaf takes.
    fn words(&self) -> usize;

    /// Adds one of a board's leaves, which has rows for each bit of a state.
    fn import(&self, store: &mut Store, planes: &[Rows]) -> Result<Id, EngineError>;

    /// One plane of a square as large as a board's leaf.
    fn export(&self, store: &Store, square: Id, plane: usize) -> Rows;

    /// A way for one thread to advance leaves.
    fn stepper<'a>(&'a self, store: &'a Store) -> Box<dyn LeafStepper + 'a>;
}

pub trait LeafStepper {
    /// Writes the words of the leaf at the centre of each quad, `generations` later. That is at most
    /// half a leaf's side. `odd` says whether the quads are at an odd generation.
    fn advance(&mut self, quads: &[Quad], generations: u32, odd: bool, words: &mut [u64]);
}

/// The kind of leaf that suits a rule.
pub fn leaf_kind(rule: &Rule) -> Box<dyn LeafKind> {
    match rule.kernel() {
        KernelRecipe::Table(table) => Box::new(ByteLeaves {
            next_state: move |state, around, _place, _odd| table.next_state(state, around),
        }),
        KernelRecipe::CellByCell => {
            let rule = rule.clone();
            let next_state = move |state, around, place, odd: bool| {
                let around = Surroundings::new(around, |state| rule.is_alive(state));
                rule.next_state(state, around.at(place), odd.into())
            };
            Box::new(ByteLeaves { next_state })
        }
        _ => Box::new(BitLeaves::new(rule)),
    }
}
