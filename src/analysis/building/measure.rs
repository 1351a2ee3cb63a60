//! What an engineer wants to know of a few cells: one spaceship, two, or a circuit with its signal.

use std::fmt;

use serde::Serialize;

use super::apart::{is_ship, pieces_of};
use super::circuit::{Circuit, circuit};
use super::flight::{Flight, Spacing};
use super::poses::on_plane_under;
use crate::analysis::AnalysisError;
use crate::analysis::pieces::runner::PieceRunner;
use crate::board::Board;
use crate::geometry::Point;

/// A board of more cells than this is no single part.
pub const MAX_MEASURED_CELLS: u64 = 5000;

/// What [`Board::measure`] found. It displays in a line, whose wording may change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The one or two spaceships that are there now. The one that is ahead comes first.
    pub ships: Vec<Flight>,
    /// How the second lies to the first.
    pub spacing: Option<Spacing>,
    /// What the other cells do to the one signal.
    pub circuit: Option<Circuit>,
}

/// There is none unless the board is one or two spaceships, or a circuit with one signal.
pub async fn measure(board: &Board) -> Result<Option<Measurement>, AnalysisError> {
    let board = on_plane_under(board, board.rule())?;
    let mut runner = PieceRunner::new(board.rule())?;
    let now = board.with_pattern(runner.rule.acting_cells(board.pattern()))?;
    if now.pattern().count() > MAX_MEASURED_CELLS {
        return Ok(None);
    }
    // Cells that do not repeat may yet be a Herschel.
    let pieces = pieces_of(&now, &mut runner).await.unwrap_or_default();
    let ships: Vec<_> = pieces.iter().filter(|piece| is_ship(piece)).collect();
    let is_only_ships = !ships.is_empty() && ships.len() == pieces.len();
    if ships.len() > 2 || (ships.len() == 2 && !is_only_ships) {
        return Ok(None);
    }
    let mut found = Measurement::default();
    for ship in &ships {
        found.ships.push(Flight::of(ship, &runner.rule).await);
    }
    if let [first, second] = &mut found.ships[..] {
        if Spacing::between(first, second, first.place).lag < 0.0 {
            std::mem::swap(first, second);
        }
        found.spacing = Some(Spacing::between(first, second, first.place));
    } else if !is_only_ships {
        found.circuit = circuit(&now, ships.first().copied(), &mut runner).await?;
    }
    Ok((is_only_ships || found.circuit.is_some()).then_some(found))
}

impl Measurement {
    /// Those of the ships that are there, and then of those that will come out.
    pub(crate) fn flights(&self) -> impl Iterator<Item = &Flight> {
        let outputs = self.circuit.iter().flat_map(|circuit| &circuit.ships);
        self.ships.iter().chain(outputs)
    }

    pub(crate) fn translated(&self, offset: Point) -> Self {
        let mut moved = self.clone();
        let outputs = moved
            .circuit
            .iter_mut()
            .flat_map(|circuit| &mut circuit.ships);
        for flight in moved.ships.iter_mut().chain(outputs) {
            *flight = flight.translated(offset);
        }
        moved
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.circuit, &self.spacing, self.ships.first()) {
            (Some(circuit), _, _) => circuit.fmt(f),
            (None, Some(spacing), _) => spacing.fmt(f),
            (None, None, ship) => ship.map_or(Ok(()), |ship| ship.fmt(f)),
        }
    }
}
