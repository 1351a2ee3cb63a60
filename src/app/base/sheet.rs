//! What a small window shows one at a time, where a large one has panels and cards side by side.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Board,
    Insight,
    /// What Identify found.
    Answer,
    Search,
    LookAhead,
    Tour,
}
