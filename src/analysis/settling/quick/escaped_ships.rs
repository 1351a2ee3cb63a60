//! Spaceships that were lifted off the field, and are followed by arithmetic alone.
//!
//! A ship is lifted only if it will never so much as touch another that is, since three that are
//! harmless in pairs may not be so together. It stays off for as long as nothing on the field could
//! reach it at the speed of light, and is then put back.

use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::encounter::{Forecast, find_touch};
use crate::engine::soup_stepper::{GENERATIONS_PER_PASS, ROOM, SoupStepper};
use crate::geometry::{Point, Rect};

/// Cells up to this far apart have a neighbour in common, under the rules that run on the field.
const INTERACTION_RANGE: i128 = 2;
/// A ship among the field's cells is checked for so many generations ahead, the most that holds.
const OUTLOOKS: [u64; 2] = [4 * GENERATIONS_PER_PASS, GENERATIONS_PER_PASS];

struct Ship {
    /// Its times are the field's generations.
    piece: PeriodicPiece,
    /// The field cannot disturb it before this generation, unless another ship is put back.
    safe_until: u64,
}

/// A ship had to be put back beyond the edge of the field.
pub struct NoRoom;

#[derive(Default)]
pub struct EscapedShips {
    ships: Vec<Ship>,
}

impl EscapedShips {
    pub fn clear(&mut self) {
        self.ships.clear();
    }

    pub fn len(&self) -> usize {
        self.ships.len()
    }

    pub fn pieces_at(&self, generation: u64) -> impl Iterator<Item = PeriodicPiece> {
        let ships = self.ships.iter();
        ships.map(move |ship| ship.piece.aged(generation.into()))
    }

    /// Takes a spaceship off the field, if it is safe there for now and from the others for ever.
    pub async fn try_lift(
        &mut self,
        piece: &PeriodicPiece,
        generation: u64,
        field: &mut SoupStepper,
        runner: &PieceRunner,
    ) {
        for other in self.pieces_at(generation) {
            if find_touch(piece, &other, None, runner, |_| true).await != Forecast::Never {
                return;
            }
        }
        flip(piece, 0, field);
        self.ships.push(Ship {
            piece: piece.aged(-i128::from(generation)),
            safe_until: generation,
        });
    }

    /// Puts back the ships that the next pass might disturb, and tells up to which generation the
    /// others are safe.
    pub fn check(&mut self, generation: u64, field: &mut SoupStepper) -> Result<u64, NoRoom> {
        let mut all_safe_until = u64::MAX;
        let mut at = 0;
        while let Some(ship) = self.ships.get_mut(at) {
            if ship.safe_until == generation {
                ship.safe_until += safe_time(&ship.piece, generation, field);
            }
            if ship.safe_until > generation {
                all_safe_until = all_safe_until.min(ship.safe_until);
                at += 1;
                continue;
            }
            if !ROOM.encloses(ship.piece.bounds_around(generation.into())) {
                return Err(NoRoom);
            }
            flip(&ship.piece, generation.into(), field);
            self.ships.swap_remove(at);
            // Its cells are now the field's, which the others' times did not allow for.
            for other in &mut self.ships {
                other.safe_until = generation;
            }
            all_safe_until = u64::MAX;
            at = 0;
        }
        Ok(all_safe_until)
    }

    /// Whether every ship is out of reach of the rectangle, and flying away from it.
    pub fn has_left(&self, rect: Rect, generation: u64) -> bool {
        let has_left = |ship: &Ship| lead_over(rect, &ship.piece, generation) >= INTERACTION_RANGE;
        self.ships.iter().all(has_left)
    }
}

/// For how many generations the field cannot disturb a ship: a whole number of passes, or none.
fn safe_time(ship: &PeriodicPiece, generation: u64, field: &SoupStepper) -> u64 {
    let now = i128::from(generation);
    let lead = field
        .extent()
        .map_or(0, |extent| lead_over(extent, ship, generation));
    let time_to_catch_up = (lead - INTERACTION_RANGE).max(0) as u64;
    if time_to_catch_up >= OUTLOOKS[0] {
        return time_to_catch_up - time_to_catch_up % GENERATIONS_PER_PASS;
    }
    let is_safe_for = |&generations: &u64| {
        let last_step = i128::from(generations) - 1;
        let path = ship.bounds_between(now, now + last_step);
        field.is_clear(path.grown(last_step + INTERACTION_RANGE))
    };
    OUTLOOKS.into_iter().find(is_safe_for).unwrap_or(0)
}

/// How many columns or rows will always lie between a rectangle and a ship that is leaving it.
fn lead_over(rect: Rect, ship: &PeriodicPiece, generation: u64) -> i128 {
    let bounds = ship.bounds_around(generation.into());
    let Point { x, y } = ship.motion().displacement;
    let east = if x >= 0 { bounds.x - rect.right() } else { 0 };
    let west = if x <= 0 { rect.x - bounds.right() } else { 0 };
    let south = if y >= 0 { bounds.y - rect.bottom() } else { 0 };
    let north = if y <= 0 { rect.y - bounds.bottom() } else { 0 };
    east.max(west).max(south).max(north)
}

fn flip(piece: &PeriodicPiece, time: i128, field: &mut SoupStepper) {
    for cell in piece.cells_at(time) {
        field.flip_row(cell.point, 1);
    }
}
