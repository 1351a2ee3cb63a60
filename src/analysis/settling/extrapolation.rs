//! The pieces of a board that has settled or grows regularly, which can be had for any generation.
//!
//! Running them backwards, an emitter takes its products in again.

use foldhash::HashMap;

use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::{PeriodicPiece, Product};
use crate::analysis::pieces::runner::PieceRunner;
use crate::board::Board;
use crate::slices::{pause_if_due, pause_now_and_then};

pub struct Extrapolation {
    /// The generation that times are counted from.
    generation: u128,
    /// The pieces that no emitter is known to have made, and the emitters themselves.
    lasting: Vec<PeriodicPiece>,
    streams: Vec<Stream>,
}

/// The copies of one product.
struct Stream {
    /// The earliest of an unbroken run of them.
    first: Product,
    emitter: Motion,
}

impl Stream {
    /// How many copies have been released by `time`.
    fn count_at(&self, time: i128) -> i128 {
        (time - self.first.release).div_euclid(self.emitter.period.into()) + 1
    }
}

impl Extrapolation {
    /// From the pieces of a board in `generation`.
    pub async fn new(pieces: &[PeriodicPiece], generation: u128) -> Self {
        let mut streams = Vec::new();
        for emitter in pieces {
            streams.extend(emitter.next_products().map(|first| Stream {
                first,
                emitter: emitter.motion(),
            }));
        }
        let mut is_product = vec![false; pieces.len()];
        if !streams.is_empty() {
            let mut indices: HashMap<Vec<Cell>, usize> = HashMap::default();
            for (index, piece) in pieces.iter().enumerate() {
                pause_now_and_then(index).await;
                indices.insert(piece.cells_at(0).collect(), index);
            }
            for stream in &mut streams {
                loop {
                    pause_if_due().await;
                    let earlier = stream.first.later(-1, stream.emitter);
                    let cells: Vec<Cell> = earlier.piece.cells_at(0).collect();
                    let Some(index) = indices.remove(&cells) else {
                        break;
                    };
                    is_product[index] = true;
                    stream.first = earlier;
                }
            }
        }
        let lasting = pieces
            .iter()
            .zip(is_product)
            .filter(|(_, is_product)| !is_product);
        Self {
            generation,
            lasting: lasting.map(|(piece, _)| piece.clone()).collect(),
            streams,
        }
    }

    /// About how many cells the products released by `generation` have.
    pub fn product_cells_at(&self, generation: u128) -> u64 {
        let mut cells: u64 = 0;
        for stream in &self.streams {
            let copies = stream.count_at(self.time_of(generation)).max(0);
            let copies = u64::try_from(copies).unwrap_or(u64::MAX);
            let each = stream.first.piece.phase_at(0).population();
            cells = cells.saturating_add(copies.saturating_mul(each));
        }
        cells
    }

    /// The pieces in the board's generation, if they are exactly its cells.
    pub async fn pieces_of(
        &self,
        board: &Board,
        runner: &PieceRunner,
    ) -> Option<Vec<PeriodicPiece>> {
        let pieces = self.at(self.time_of(board.generation())).await?;
        let acting_cells = runner.rule.acting_cells(board.pattern());
        let population: u64 = pieces
            .iter()
            .map(|piece| piece.phase_at(0).population())
            .sum();
        let is_there =
            |cell: Cell| acting_cells.state(runner.topology.wrapped(cell.point)) == cell.state;
        if population != acting_cells.count() {
            return None;
        }
        for piece in &pieces {
            pause_if_due().await;
            if !piece.cells_at(0).all(is_there) {
                return None;
            }
        }
        Some(pieces)
    }

    /// There are none for a time from which an emitter would make something that is not there.
    async fn at(&self, time: i128) -> Option<Vec<PeriodicPiece>> {
        let mut pieces: Vec<PeriodicPiece> =
            self.lasting.iter().map(|piece| piece.aged(time)).collect();
        for stream in &self.streams {
            let count = stream.count_at(time);
            if count < 0 {
                return None;
            }
            for number in 0..count {
                pause_now_and_then(pieces.len()).await;
                let copy = stream.first.later(number, stream.emitter);
                pieces.push(copy.piece.aged(time));
            }
        }
        Some(pieces)
    }

    fn time_of(&self, generation: u128) -> i128 {
        generation.wrapping_sub(self.generation) as i128
    }
}
