//! The next state of a cell under each of the three rules. `STATE_NAMES` says what the numbers are.

use super::cell::{Arrow, Cell, EAST, NORTH};

/// What each of the states 0 to 8 becomes without a signal, and with one.
const BUILT: [[u8; 9]; 2] = [
    [0, 2, 4, 6, 8, 12, 18, 20, 9],
    [1, 3, 5, 7, 11, 17, 19, 25, 10],
];

pub fn von_neumann(state: u8, around: [u8; 8]) -> u8 {
    let cell = Cell::new(state, around);
    let (has_ordinary, has_special) = (cell.has_ordinary_signal(), cell.has_special_signal());
    match Arrow::of(state) {
        None if state <= 8 => BUILT[usize::from(has_ordinary || has_special)][usize::from(state)],
        Some(arrow) if arrow.is_special && has_ordinary => 0,
        Some(arrow) if !arrow.is_special && has_special => 0,
        Some(arrow) => arrow.with_signal(cell.is_signalled(arrow) || cell.is_fed(arrow)),
        None if has_special => 0,
        None => cell.delayed(),
    }
}

/// A confluent cell is also a crossing, and with no way out it is a memory.
pub fn nobili(state: u8, around: [u8; 8]) -> u8 {
    let cell = Cell::new(state, around);
    if state < Cell::CONFLUENT || cell.has_special_signal() {
        return von_neumann(state, around);
    }
    let passes_through = |axis| {
        let has_input = cell
            .ordinary_inputs()
            .any(|arrow| arrow.direction % 2 == axis);
        has_input && cell.outputs().any(|side| side % 2 == axis)
    };
    if passes_through(EAST) && passes_through(NORTH) {
        cell.crossed()
    } else if cell.are_all_excited() || cell.outputs().next().is_some() {
        cell.delayed()
    } else if state >= Cell::CROSSING_ACROSS {
        Cell::CONFLUENT
    } else {
        state
    }
}

/// An arm is a single line of arrows, and what it builds is turned as the arm is.
pub fn hutton(state: u8, around: [u8; 8]) -> u8 {
    let cell = Cell::new(state, around);
    let is_crossed = cell.inputs().count() == 2 && cell.outputs().count() == 2;
    match Arrow::of(state) {
        Some(arrow) if arrow.is_special => huttons_special_arrow(&cell, arrow),
        Some(arrow) => huttons_ordinary_arrow(&cell, arrow),
        None if state <= 8 => huttons_building(&cell),
        None if cell.has_special_signal() => 0,
        None if state >= Cell::CROSSING_ACROSS || (state == Cell::CONFLUENT && is_crossed) => {
            cell.crossed()
        }
        None => cell.delayed(),
    }
}

fn huttons_ordinary_arrow(cell: &Cell, arrow: Arrow) -> u8 {
    if cell.has_special_signal() {
        return 0;
    }
    let front = cell.neighbors[usize::from(arrow.direction)];
    let has_signal = cell.is_signalled(arrow) || cell.is_fed(arrow);
    let finishes_arrow = matches!((front, arrow.is_excited), (8, _) | (4, true) | (5, false));
    let finishes_confluent = front == 7 && arrow.is_excited;
    match has_signal {
        true if finishes_arrow || (17..=20).contains(&front) => 0,
        true if finishes_confluent => 1,
        false if finishes_confluent => 0,
        false if arrow.is_excited && front <= 3 => Arrow {
            is_special: true,
            ..arrow
        }
        .with_signal(true),
        _ => arrow.with_signal(has_signal),
    }
}

fn huttons_special_arrow(cell: &Cell, arrow: Arrow) -> u8 {
    let front = cell.neighbors[usize::from(arrow.direction)];
    let has_ordinary = cell.has_ordinary_signal();
    let is_in_arm = arrow.is_excited && cell.ordinary_inputs().next().is_some();
    let ordinary = Arrow {
        is_special: false,
        ..arrow
    };
    match front {
        1..=4 if is_in_arm && has_ordinary => ordinary.with_signal(true),
        1..=4 if is_in_arm => cell.state,
        5..=8 if is_in_arm && !has_ordinary => ordinary.with_signal(false),
        0 if arrow.is_excited => arrow.with_signal(cell.is_signalled(arrow)),
        _ if has_ordinary => 0,
        _ => arrow.with_signal(cell.is_signalled(arrow) || cell.is_fed(arrow)),
    }
}

fn huttons_building(cell: &Cell) -> u8 {
    // These, and the 25 + direction below, look like accidents of Golly's, which its files rely on.
    const WITH_NO_WRITER: [u8; 9] = [0, 2, 4, 6, 8, 7, 17, 15, 8];
    let Some(writer) = cell.inputs().find(|arrow| arrow.is_excited) else {
        return WITH_NO_WRITER[usize::from(cell.state)];
    };
    let way = writer.direction;
    let bit = cell.has_ordinary_signal();
    match (cell.state, bit) {
        (0 | 8, false) => Arrow::ordinary(way),
        (0..=3, _) | (4, false) => BUILT[usize::from(bit)][usize::from(cell.state)],
        (4, true) => Arrow::ordinary(way + 2),
        (5, false) => Arrow::ordinary(way + 3),
        (5, true) if writer.is_special => Cell::CONFLUENT + way,
        (5, true) => Arrow::special(way),
        (6, false) => Arrow::special(way + 1),
        (6, true) => Arrow::special(way + 2),
        (7, false) => Arrow::special(way + 3),
        (7, true) => Cell::CONFLUENT,
        _ => Arrow::ordinary(way + 1),
    }
}
