//! Whether there is work for more than one thread.
//!
//! Many machines do only one new thing at a time, such as one signal that runs through a circuit
//! which is otherwise known. Threads would then all want the same nodes, and slow each other down.
//! The sign of work to spare is a batch that is full.

/// The work is judged anew after this many nodes, which take a few milliseconds.
const NODES_PER_VERDICT: usize = 1 << 14;

/// Work becomes wide when this share of the nodes come in full batches...
const WIDE_SHARE: f64 = 0.08;

/// ...and stays so down to this one.
const NARROW_SHARE: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Breadth {
    pub is_wide: bool,
    nodes: usize,
    in_full_batches: usize,
}

impl Default for Breadth {
    fn default() -> Self {
        Self {
            is_wide: true,
            nodes: 0,
            in_full_batches: 0,
        }
    }
}

impl Breadth {
    /// Counts a batch, and says whether that changed the verdict.
    #[inline(always)]
    pub fn count(&mut self, nodes: usize, is_full: bool) -> bool {
        self.nodes += nodes;
        self.in_full_batches += nodes * usize::from(is_full);
        if self.nodes < NODES_PER_VERDICT {
            return false;
        }
        let was_wide = self.is_wide;
        let least = if was_wide { NARROW_SHARE } else { WIDE_SHARE };
        *self = Self {
            is_wide: self.in_full_batches as f64 >= least * self.nodes as f64,
            ..Self::default()
        };
        self.is_wide != was_wide
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The changes of verdict in a long stretch where one batch of 32 follows so many of 4.
    fn changes(breadth: &mut Breadth, small_batches: usize) -> usize {
        let mut changes = 0;
        for batch in 0..100_000 {
            let is_full = batch % (small_batches + 1) == 0;
            let nodes = if is_full { 32 } else { 4 };
            changes += usize::from(breadth.count(nodes, is_full));
        }
        changes
    }

    #[test]
    fn the_verdict_follows_the_full_batches_and_does_not_waver_between() {
        let mut breadth = Breadth::default();
        assert_eq!(changes(&mut breadth, 150), 0);
        assert_eq!(changes(&mut breadth, 5000), 1);
        assert!(!breadth.is_wide);
        assert_eq!(changes(&mut breadth, 150), 0);
        assert_eq!(changes(&mut breadth, 20), 1);
        assert!(breadth.is_wide);
    }
}
