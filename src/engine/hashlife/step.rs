//! One step of HashLife, and how a node's memo says which step its result is for.

/// One step of `2^exponent` generations.
#[derive(Clone, Copy)]
pub struct Step {
    pub exponent: u8,
    /// Whether it starts at an odd generation, under a rule that cares.
    pub odd: bool,
}

impl Step {
    /// A node can see `2^(level - 2)` generations ahead. Its result for that many holds for every
    /// longer step too.
    pub fn exponent_at(self, level: u8) -> u8 {
        self.exponent.min(level - 2)
    }

    /// What the memo of a node of this level is stamped with if its result is for this step.
    pub fn stamp_at(self, level: u8) -> u16 {
        u16::from_le_bytes([self.exponent_at(level) + 1, self.odd.into()])
    }
}
