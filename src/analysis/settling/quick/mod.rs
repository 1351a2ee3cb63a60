//! A quick way to settle a small two-state pattern on the infinite plane.
//!
//! The cells run on a [`SoupStepper`], whose tiles sleep once they repeat. Spaceships that get clear
//! of the rest are lifted off its field, and become [`EscapedShips`]. When the field is asleep and
//! those have left, that is the proof that the pattern has settled, and its clusters are looked up in
//! [`KnownShapes`]. Longer periods keep the field awake. They show in the population, and are then
//! proved by a [`partition`], as on any board.
//!
//! Guesses decide only when to look, and caches only how long it takes: a run depends on nothing
//! but the rule and the cells.

mod escaped_ships;
mod known_shapes;

use crate::engine::soup_stepper::{
    GENERATIONS_PER_PASS, ROOM, Shape, ShipCandidate, SoupStepper, TILE_SIDE,
};
use std::sync::MutexGuard;

use self::escaped_ships::{EscapedShips, NoRoom};
use self::known_shapes::KnownShapes;
use crate::analysis::AnalysisError;
use crate::analysis::contents::effort::{Effort, MAX_PERIOD};
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::Class;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::board::Pattern;
use crate::engine::kernel::WindowStepper;
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

/// The longest run.
pub const MAX_GENERATIONS: u64 = 100_000;
/// A pattern that has more cells than this at a survey is given up.
pub const MAX_POPULATION: u64 = 10_000;
/// A pattern must have this much room to spread on each side.
const SPREAD: i128 = 100;
/// More spaceships than this come from a gun or a rake.
const MAX_SHIPS: usize = 256;
/// The generations between two surveys. The common periods divide it.
const SURVEY_INTERVAL: u64 = 24;
/// A candidate that does not move as a glider does is tried as a spaceship only this often.
const SLOW_SHIP_INTERVAL: u64 = 7 * SURVEY_INTERVAL;
/// The population counts as periodic once it has repeated at this many surveys in a row.
const STEADY_SURVEYS: usize = 8;
/// The longest period, in surveys, that is looked for in the population at each of them.
const SHORT_LAG: usize = 16;
/// The cells are examined in this generation whatever the population does, and then at twice the
/// time each time.
const FIRST_FORCED_LOOK: u64 = 16_384;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It is made of [`QuickSettler::pieces`], which never disturb each other.
    Settled,
    /// It passed [`MAX_POPULATION`].
    Crowded,
    /// It needs more room, or has too many spaceships.
    Outgrown,
    /// At the limit it has not settled, and its population shows no period.
    Chaotic,
    /// At the limit its population repeats, but it was not shown to have settled.
    Doubtful,
}

/// Runs one pattern after another, all under the rule of one [`PieceRunner`].
pub struct QuickSettler {
    field: SoupStepper,
    escaped: EscapedShips,
    known: KnownShapes,
    /// Where the field's origin lies on the pattern's plane.
    origin: Point,
    generation: u64,
    /// The field's population at each survey.
    populations: Vec<u32>,
    candidates: Vec<ShipCandidate>,
    shape: Shape,
    pieces: Vec<PeriodicPiece>,
}

impl QuickSettler {
    /// Whether patterns under this rule can be settled this way.
    pub fn suits(cell_rule: &CellRule) -> bool {
        let rule = cell_rule.rule();
        rule.states() == 2
            && cell_rule.is_adjacent()
            && !cell_rule.has_parity
            && !rule.grid().is_bounded()
    }

    pub fn new() -> Self {
        Self {
            field: SoupStepper::new(),
            escaped: EscapedShips::default(),
            known: KnownShapes::default(),
            origin: Point::default(),
            generation: 0,
            populations: Vec::new(),
            candidates: Vec::new(),
            shape: Shape::default(),
            pieces: Vec::new(),
        }
    }

    /// Frees the memory of what it has learned.
    pub fn forget(&mut self) {
        self.known = KnownShapes::default();
    }

    /// How many generations the last run took.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// What a settled pattern is made of, in that generation.
    pub fn pieces(&self) -> &[PeriodicPiece] {
        &self.pieces
    }

    /// All the cells, in that generation.
    pub fn pattern(&self) -> Pattern {
        let mut cells = self.field.cells();
        for ship in self.escaped.pieces_at(self.generation) {
            cells.extend(ship.cells_at(0).map(|cell| cell.point));
        }
        Pattern::from_points(cells.into_iter().map(|cell| cell + self.origin))
    }

    /// Whether a pattern is small enough to start on the field.
    pub fn has_room_for(pattern: &Pattern) -> bool {
        let fits = |bounds: Rect| {
            bounds.longer_side() <= ROOM.width - 2 * SPREAD
                && Rect::UNIVERSE.encloses(bounds.grown(ROOM.width + i128::from(MAX_GENERATIONS)))
        };
        pattern.count() <= MAX_POPULATION && pattern.bounds().is_none_or(fits)
    }

    /// Runs a pattern for which there is room, for up to `limit` generations or [`MAX_GENERATIONS`].
    pub async fn run(
        &mut self,
        pattern: &Pattern,
        limit: u64,
        runner: &mut PieceRunner,
    ) -> Result<Ending, AnalysisError> {
        self.load(pattern);
        let limit = MAX_GENERATIONS.min(limit - limit % GENERATIONS_PER_PASS);
        let mut earliest_look = 0;
        let mut forced_look = FIRST_FORCED_LOOK;
        while self.generation < limit {
            pause_if_due().await;
            let next_survey = limit.min(self.generation + SURVEY_INTERVAL);
            if self.advance_to(next_survey, &runner.rule).is_err() || self.escaped.len() > MAX_SHIPS
            {
                return Ok(Ending::Outgrown);
            }
            if u64::from(self.survey(runner).await) > MAX_POPULATION {
                return Ok(Ending::Crowded);
            }
            if self.field.is_asleep() {
                if self.have_ships_left() {
                    return self.finish_asleep(runner).await;
                }
                continue;
            }
            let seems_settled =
                self.generation >= earliest_look && is_periodic(&self.populations, SHORT_LAG);
            if seems_settled || self.generation >= forced_look {
                if self.is_settled(Effort::Hasty, runner).await? {
                    return Ok(Ending::Settled);
                }
                earliest_look = self.generation + self.generation / 2;
                forced_look = forced_look.max(2 * self.generation);
            }
        }
        Ok(if self.is_settled(Effort::Thorough, runner).await? {
            Ending::Settled
        } else if is_periodic(&self.populations, MAX_PERIOD as usize) {
            Ending::Doubtful
        } else {
            Ending::Chaotic
        })
    }

    fn load(&mut self, pattern: &Pattern) {
        self.field.clear();
        self.escaped.clear();
        self.populations.clear();
        self.generation = 0;
        // A small soup then starts within one strip.
        let middle = ROOM.center() + Point::new(TILE_SIDE as i128 / 2, TILE_SIDE as i128 / 2);
        let center = pattern.bounds().map(Rect::center).unwrap_or_default();
        self.origin = center - middle;
        pattern.for_each_block(Rect::UNIVERSE, |corner, planes| {
            self.field.flip(corner - self.origin, planes[0]);
        });
    }

    fn advance_to(&mut self, generation: u64, rule: &CellRule) -> Result<(), NoRoom> {
        while self.generation < generation {
            let safe_until = self.escaped.check(self.generation, &mut self.field)?;
            let passes = (safe_until.min(generation) - self.generation) / GENERATIONS_PER_PASS;
            self.generation += self
                .field
                .advance(passes, stepper_unless_life(rule).as_deref_mut())
                * GENERATIONS_PER_PASS;
            if self.field.is_full() {
                return Err(NoRoom);
            }
        }
        Ok(())
    }

    /// Notes the population and gives it, and lifts the spaceships that are on their own.
    async fn survey(&mut self, runner: &mut PieceRunner) -> u32 {
        let population = self.field.survey(&mut self.candidates);
        self.populations.push(population);
        // Life's natural spaceships all move as a glider does.
        let tries_all = !runner.rule.is_life && self.generation.is_multiple_of(SLOW_SHIP_INTERVAL);
        for candidate in &self.candidates {
            if !(candidate.has_moved || tries_all) {
                continue;
            }
            pause_if_due().await;
            self.field.read(candidate.bounds, &mut self.shape);
            if let Some(piece) = self.known.piece_of(&self.shape, runner)
                && piece.motion().class() == Class::Spaceship
            {
                self.escaped
                    .try_lift(&piece, self.generation, &mut self.field, runner)
                    .await;
            }
        }
        population
    }

    fn have_ships_left(&self) -> bool {
        let extent = self.field.extent();
        extent.is_none_or(|extent| self.escaped.has_left(extent, self.generation))
    }

    /// Lists the pieces, once the field is asleep and the escaped ships have left it.
    async fn finish_asleep(&mut self, runner: &mut PieceRunner) -> Result<Ending, AnalysisError> {
        self.pieces.clear();
        self.pieces.extend(self.escaped.pieces_at(self.generation));
        self.field
            .overlay_phases(stepper_unless_life(&runner.rule).as_deref_mut());
        let is_listed = self.field.take_apart(|shape| {
            let Some(piece) = self.known.piece_of(shape, runner) else {
                return false;
            };
            self.pieces.push(piece);
            true
        });
        if is_listed {
            for piece in &mut self.pieces {
                piece.origin = piece.origin + self.origin;
            }
            return Ok(Ending::Settled);
        }
        Ok(if self.is_settled(Effort::Thorough, runner).await? {
            Ending::Settled
        } else {
            Ending::Doubtful
        })
    }

    /// Examines the cells as those of any board, and lists the pieces.
    async fn is_settled(
        &mut self,
        effort: Effort,
        runner: &mut PieceRunner,
    ) -> Result<bool, AnalysisError> {
        runner.start_afresh();
        let partition = partition(&self.pattern(), false, runner, effort).await?;
        self.pieces = partition.pieces;
        Ok(partition.outlook == Outlook::Settled)
    }
}

/// Whether the last populations repeat those up to `max_lag` places earlier.
fn is_periodic(populations: &[u32], max_lag: usize) -> bool {
    (1..=max_lag).any(|lag| {
        let length = lag.max(STEADY_SURVEYS);
        let Some(first) = populations.len().checked_sub(lag + length) else {
            return false;
        };
        let earlier = &populations[first..first + length];
        let last = &populations[first + lag..];
        earlier.iter().zip(last).all(|(a, b)| a == b)
    })
}

fn stepper_unless_life(rule: &CellRule) -> Option<MutexGuard<'_, WindowStepper>> {
    (!rule.is_life).then(|| rule.stepper())
}
