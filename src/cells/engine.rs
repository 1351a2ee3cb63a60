//! The cell entities as an [`Engine`]: the window's own systems, in a world with nothing else.

use bevy::prelude::*;

use super::LifePlugin;
use super::index::CellIndex;
use super::schedule::Generation;
use super::transfer::{MAX_POPULATION, load, snapshot};
use super::universe::Universe;
use crate::board::{Board, grouped};
use crate::engine::{self, Engine, EngineError, EngineKind, Stop};

/// Enough for any board that can be loaded, with all its neighbours.
const MAX_ENTITIES: usize = 9 * MAX_POPULATION as usize;

pub struct CellsEngine {
    world: World,
}

impl Default for CellsEngine {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins(LifePlugin);
        Self {
            world: std::mem::take(app.world_mut()),
        }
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
        engine::check(EngineKind::Cells, board.rule())?;
        if board.pattern().count() > MAX_POPULATION {
            return Err(too_large(MAX_POPULATION, "live cells at the start"));
        }
        load(&mut self.world, board);
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        while self.generation() < target {
            if self.world.resource::<CellIndex>().len() > MAX_ENTITIES {
                return Err(too_large(MAX_ENTITIES as u64, "entities"));
            }
            self.world.run_schedule(Generation);
            // With no frames, nothing else ends the world's record of what was despawned.
            self.world.clear_trackers();
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.world.resource::<Universe>().generation
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        Ok(snapshot(&mut self.world)?)
    }
}
