//! The tour for newcomers: what each step says, and the board that goes with it.

use crate::board::Document;
use crate::geometry::Point;
use crate::session::Opening;

/// How a step's board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// Paused, with the number of each cell's neighbours.
    Counts,
    /// Paused, with each cell's fate too.
    Fates,
    /// At so many generations a second.
    Running(u32),
    /// The same, with a view that keeps up with the pattern.
    Travelling(u32),
}

pub struct TourStep {
    pub title: &'static str,
    pub text: &'static str,
    /// Something to try.
    pub suggestion: &'static str,
    /// The same for a touch screen, if it needs other words.
    pub touch_suggestion: Option<&'static str>,
    pub showing: Showing,
    /// Built-in patterns, each with the x of its middle.
    patterns: &'static [(&'static str, i128)],
    /// Cells to leave free around them.
    room: i128,
}

pub const TOUR: [TourStep; 6] = [
    TourStep {
        title: "Cells and neighbours",
        text: "Each square is a cell, alive or dead. It has eight neighbours: four at its sides and \
            four at its corners. Here, the number in a cell says how many of its neighbours are \
            alive.",
        suggestion: "Click a cell to change it, and watch the numbers.",
        touch_suggestion: Some("Tap a cell to change it, and watch the numbers."),
        showing: Showing::Counts,
        patterns: &[("r-pentomino", 0)],
        room: 0,
    },
    TourStep {
        title: "The four rules",
        text: "1. A live cell with fewer than two live neighbours dies.\n\
            2. A live cell with two or three survives.\n\
            3. A live cell with more than three dies.\n\
            4. A dead cell with exactly three is born.",
        suggestion: "Point at a cell to see its rule. Press Space for the next generation.",
        touch_suggestion: Some(
            "Hold a cell to see its rule. Tap Step, right of Run, for the next generation.",
        ),
        showing: Showing::Fates,
        patterns: &[("herschel", 0)],
        room: 0,
    },
    TourStep {
        title: "Still lifes",
        text: "Some patterns never change. In the block, the beehive and the boat, every live cell \
            has two or three live neighbours, so none dies. No dead cell has exactly three, so \
            none is born.",
        suggestion: "Press Space: nothing happens. Then add a cell, and press it again.",
        touch_suggestion: Some("Tap Step: nothing happens. Then add a cell, and tap it again."),
        showing: Showing::Fates,
        patterns: &[("block", -7), ("beehive", 0), ("boat", 7)],
        room: 0,
    },
    TourStep {
        title: "Oscillators",
        text: "Some patterns change, and then come back to how they began. The blinker, on the \
            left, does so after two generations, and the pulsar after three.",
        suggestion: "Press Enter to pause, and Space to go a step at a time.",
        touch_suggestion: Some("Pause, and then go a step at a time."),
        showing: Showing::Running(2),
        patterns: &[("blinker", -14), ("pulsar", 0)],
        room: 3,
    },
    TourStep {
        title: "The glider",
        text: "After four generations these five cells have the same shape, one cell further on. No \
            cell moves: some die behind, and others are born ahead. A pattern that travels is \
            called a spaceship.",
        suggestion: "Drag the timeline below to take it back.",
        touch_suggestion: None,
        showing: Showing::Travelling(4),
        patterns: &[("glider", 0)],
        room: 16,
    },
    TourStep {
        title: "The glider gun",
        text: "This one makes a glider every 30 generations, for ever, by the same four rules. Out \
            of guns and gliders, people have built whole computers. The library has much more to \
            explore.",
        suggestion: "Draw in the gliders' way, and see what happens.",
        touch_suggestion: None,
        showing: Showing::Running(30),
        patterns: &[("gosper-glider-gun", 0)],
        room: 16,
    },
];

impl TourStep {
    pub fn opening(&self) -> anyhow::Result<Opening> {
        let mut document = Document::default();
        for &(name, x) in self.patterns {
            let board = Document::built_in(name)?.board;
            let placed = board.translated(Point::new(x, 0))?;
            document.board = document.board.union(&placed)?;
        }
        document.name = Some(format!("Tour: {}", self.title));
        Ok(Opening {
            room: self.room,
            ..document.into()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Board;
    use crate::geometry::NEIGHBOR_OFFSETS;

    fn board(step: usize) -> Board {
        TOUR[step].opening().unwrap().document.board
    }

    #[test]
    fn the_board_for_the_four_rules_shows_each_of_them() {
        let board = board(1);
        let mut rules = HashSet::new();
        for point in board.bounds().unwrap().grown(1).points() {
            let around = NEIGHBOR_OFFSETS.map(|offset| board.state(point + offset));
            rules.extend(match (board.state(point), around.iter().sum::<u8>()) {
                (1, 0..=1) => Some(1),
                (1, 2..=3) => Some(2),
                (1, _) => Some(3),
                (_, 3) => Some(4),
                _ => None,
            });
        }
        assert_eq!(rules.len(), 4);
    }

    #[test]
    fn patterns_that_share_a_board_leave_each_other_alone() {
        for (step, period) in [(2, 1), (3, 6)] {
            let later = board(step).advanced(period).unwrap();
            assert_eq!(later.pattern(), board(step).pattern());
        }
    }
}
