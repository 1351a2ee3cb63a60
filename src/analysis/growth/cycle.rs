//! Telling an emitter from its products, so that it is the same whichever phase it was found in.

use super::run::goes_own_way;
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{cells_in, cells_of, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::{PeriodicPiece, Product};
use crate::board::Pattern;
use crate::slices::pause_if_due;

/// The most words that an emitter's phases may take.
const MAX_WORDS: usize = 1 << 23;

/// One period of an emitter, with its products still in its phases.
pub struct Cycle {
    pub phases: Vec<Pattern>,
    pub motion: Motion,
}

impl Cycle {
    /// Follows an object, which is free at the end of the period, back to its release. That may
    /// have been in an earlier period.
    pub async fn traced_back(&self, piece: PeriodicPiece, rule: &CellRule) -> Product {
        let period = self.phases.len() as i128;
        // Something that keeps pace would be followed for ever. The proof refuses it.
        let keeps_pace = piece.motion().velocity() == self.motion.velocity();
        let mut product = Product {
            piece,
            release: period,
        };
        if keeps_pace {
            return product;
        }
        loop {
            pause_if_due().await;
            // Its copy whose step before `release` falls within the phases.
            let periods_back = -(product.release - 1).div_euclid(period);
            let copy = product.later(periods_back, self.motion);
            let time = copy.release - 1;
            let phase = &self.phases[time as usize];
            if !goes_own_way(&copy.piece, time, |rect| cells_in(phase, rect), rule) {
                return product;
            }
            product.release -= 1;
        }
    }

    /// The emitter without its products, and those that were released before the period.
    pub async fn into_emitter(
        self,
        mut products: Vec<Product>,
        mut is_odd: bool,
        rule: &CellRule,
    ) -> Option<(PeriodicPiece, Vec<PeriodicPiece>)> {
        let mut released = Vec::new();
        for product in &mut products {
            while product.release <= 0 {
                released.push(product.piece.clone());
                *product = product.later(1, self.motion);
            }
        }
        let mut phases = Vec::new();
        let mut words = 0;
        for (time, pattern) in (0..).zip(&self.phases) {
            pause_if_due().await;
            let new = products.iter().filter(|product| product.release <= time);
            let gone = released.iter().chain(new.map(|product| &product.piece));
            let gone = pattern_of(gone.flat_map(|piece| piece.cells_at(time)));
            let phase = Bitmap::new(&cells_of(&pattern.without(&gone)), is_odd)?;
            words += phase.word_count();
            if words > MAX_WORDS {
                return None;
            }
            phases.push(phase);
            is_odd = rule.is_next_odd(is_odd);
        }
        let emitter = PeriodicPiece::from_phases(phases, self.motion, products);
        Some((emitter, released))
    }
}
