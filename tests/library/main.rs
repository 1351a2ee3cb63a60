//! The library as a program sees it, above all with input that it must refuse without a panic.

#[cfg(test)]
mod boards;
#[cfg(test)]
mod census;
#[cfg(test)]
mod pictures;
#[cfg(test)]
mod running;
#[cfg(test)]
mod soups;

use petri_life::{Board, Document, Stop};

/// The first column and row beyond the universe.
const LIMIT: i128 = 1 << 120;
const EXTREMES: [i128; 9] = [
    i128::MIN,
    -2 * LIMIT,
    -LIMIT,
    -1,
    0,
    2,
    LIMIT - 1,
    2 * LIMIT,
    i128::MAX,
];

fn board(rule: &str, cells: &str) -> Board {
    let text = format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{cells}!");
    Document::parse(text)
        .expect("a test's pattern is sound")
        .0
        .board
}

fn glider(rule: &str) -> Board {
    board(rule, "bo$2bo$3o")
}

fn requested_stop() -> Stop {
    let stop = Stop::default();
    stop.request();
    stop
}
