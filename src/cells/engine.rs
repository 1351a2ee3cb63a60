//! The cell entities as an [`Engine`]: the window's own systems, in a world with nothing else.

use bevy::prelude::*;

use super::index::CellIndex;
use super::{Generation, LifePlugin, LoadBoard, Universe, load, snapshot};
use crate::board::{Board, grouped};
use crate::engine::{Engine, EngineError, EngineKind, Stop};

/// Enough for any board that can be loaded, with all its neighbours.
const MAX_ENTITIES: usize = 9 * LoadBoard::MAX_POPULATION as usize;

pub struct CellsEngine(World);

impl Default for CellsEngine {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins(LifePlugin);
        Self(std::mem::take(app.world_mut()))
    }
}

fn too_large(limit: u64, things: &str) -> EngineError {
    EngineError::Unsuitable(format!(
        "the cells engine is limited to {} {things}; use auto",
        grouped(limit)
    ))
}

impl Engine for CellsEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Cells
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        if board.pattern().count() > LoadBoard::MAX_POPULATION {
            return Err(too_large(
                LoadBoard::MAX_POPULATION,
                "live cells at the start",
            ));
        }
        load(&mut self.0, board);
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        while self.generation() < target {
            if self.0.resource::<CellIndex>().len() > MAX_ENTITIES {
                return Err(too_large(MAX_ENTITIES as u64, "entities"));
            }
            self.0.run_schedule(Generation);
            // With no frames, nothing else ends the world's record of what was despawned.
            self.0.clear_trackers();
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.0.resource::<Universe>().generation
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        Ok(snapshot(&mut self.0)?)
    }
}
