//! Calls that may take long. They release the GIL, Ctrl+C stops them, and they keep their caches.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use petri_life::{CensusTaker, EngineError, Runner, Stop};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, refusal, warn};

/// How often Python is asked whether Ctrl+C was pressed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Most calls end within this time, and are spared a thread.
const FIRST_TRY: Duration = Duration::from_millis(10);

static ENGINE: Kept<Engine> = Kept(Mutex::new(None));
pub static CENSUS_TAKER: Kept<CensusTaker> = Kept(Mutex::new(None));

/// What one call leaves for the next. A call takes it out, so another thread's call makes its own.
pub struct Kept<T>(Mutex<Option<T>>);

impl<T> Kept<T> {
    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn put(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
    }
}

#[pyfunction]
pub fn release_memory() {
    ENGINE.take();
    CENSUS_TAKER.take();
}

struct Engine {
    runner: Runner,
    /// The board that the runner stands at.
    board: Arc<petri_life::Board>,
}

#[pyfunction]
pub fn advance(py: Python<'_>, board: &Board, generations: Int<u128>) -> PyResult<Board> {
    let target = board.0.generation().checked_add(generations.0);
    let target = target.ok_or_else(|| refusal(EngineError::GenerationLimit))?;
    let kept = ENGINE.take();
    let mut runner = py.detach(|| runner_at(&board.0, kept)).map_err(refusal)?;
    let slice = || Stop::default().within(SIGNAL_INTERVAL);
    while !py
        .detach(|| runner.advance_to(target, &slice()))
        .map_err(refusal)?
    {
        py.check_signals()?;
    }
    let board = Arc::new(py.detach(|| runner.board()).map_err(refusal)?);
    warn(py, runner.take_warnings())?;
    let result = Board(Arc::clone(&board));
    ENGINE.put(Engine { runner, board });
    Ok(result)
}

fn runner_at(board: &Arc<petri_life::Board>, kept: Option<Engine>) -> Result<Runner, EngineError> {
    let Some(mut engine) = kept else {
        return Runner::new(board);
    };
    if !Arc::ptr_eq(&engine.board, board) {
        engine.runner.load(board)?;
    }
    Ok(engine.runner)
}

/// Does work that gives `None` when its stop falls due, and then cannot be carried on.
///
/// Only Python's main thread can learn of Ctrl+C. So work that proves long starts again on another
/// thread, while this one listens.
pub fn interruptible<T: Send, E: ToString + Send>(
    py: Python<'_>,
    mut work: impl FnMut(&Stop) -> Result<Option<T>, E> + Send,
) -> PyResult<T> {
    let stop = &Stop::default();
    if let Some(result) = py
        .detach(|| work(&stop.within(FIRST_TRY)))
        .map_err(refusal)?
    {
        return Ok(result);
    }
    let result = py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || sender.send(work(stop)).is_ok())?;
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(outcome) => return outcome.map_err(refusal),
                    Err(RecvTimeoutError::Timeout) => stop_on_signal(stop)?,
                    Err(RecvTimeoutError::Disconnected) => return Ok(None),
                }
            }
        })
    })?;
    result.ok_or_else(|| refusal("the work ended with no result"))
}

/// Runs Python's signal handlers. If one raises an exception, that requests the stop.
pub fn stop_on_signal(stop: &Stop) -> PyResult<()> {
    Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())
}
