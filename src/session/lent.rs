//! Freeing a large snapshot takes milliseconds, and falls to whoever lets go of it last. So an
//! engine's job keeps a copy of all that it lends to the window, until that copy is the only one.

use std::sync::Arc;

use super::framing::Prepared;
use crate::board::Board;

/// The oldest beyond these are checkpoints, which are freed in the background anyway.
const MAX_BOARDS: usize = 64;

#[derive(Default)]
pub struct Lent {
    boards: Vec<Board>,
    texels: Vec<Arc<Prepared>>,
}

impl Lent {
    /// Also frees what the window has finished with.
    pub fn add(&mut self, board: Board, texels: Option<Arc<Prepared>>) {
        self.texels.retain(|texels| Arc::strong_count(texels) > 1);
        self.texels.extend(texels);
        self.boards.retain(|board| board.pattern().has_clones());
        if self.boards.len() == MAX_BOARDS {
            self.boards.remove(0);
        }
        self.boards.push(board);
    }
}
