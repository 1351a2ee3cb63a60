//! Questions about a board. Each report goes to Python as the command line's JSON.

use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, RectTuple, json, tuple_from};
use crate::long_calls::{CENSUS_TAKER, interruptible};

#[derive(IntoPyObject)]
pub struct Identity {
    json: String,
    text: String,
}

#[pyfunction]
pub fn identify(py: Python<'_>, board: &Board, max_period: Int<u64>) -> PyResult<Identity> {
    let identity = interruptible(py, |stop| board.0.identify_until(max_period.0, stop))?;
    Ok(Identity {
        json: json(&identity)?,
        text: format!("{identity:#}"),
    })
}

#[derive(IntoPyObject)]
pub struct Census {
    json: String,
    headline: String,
    board: Board,
    /// What the JSON leaves out of each kind, in the same order.
    kinds: Vec<Kind>,
}

#[derive(IntoPyObject)]
struct Kind {
    label: String,
    period: u64,
    board: Board,
    places: Vec<RectTuple>,
}

#[pyfunction]
pub fn census(py: Python<'_>, board: &Board, limit: Int<u128>) -> PyResult<Census> {
    let mut taker = CENSUS_TAKER.take().unwrap_or_default();
    let census = interruptible(py, |stop| taker.census(&board.0, limit.0, stop))?;
    CENSUS_TAKER.put(taker);
    report_of(&census)
}

fn report_of(census: &petri_life::Census) -> PyResult<Census> {
    let mut kinds = Vec::new();
    for kind in census.objects() {
        kinds.push(Kind {
            label: kind.label(),
            period: kind.period(),
            board: kind.board().into(),
            places: Vec::new(),
        });
    }
    for object in census.places() {
        kinds[object.kind].places.push(tuple_from(object.bounds));
    }
    Ok(Census {
        json: json(census)?,
        headline: census.to_string(),
        board: census.board().clone().into(),
        kinds,
    })
}

#[pyfunction]
pub fn find(py: Python<'_>, board: &Board, part: &Board) -> PyResult<String> {
    json(&interruptible(py, |stop| {
        board.0.find_until(&part.0, stop)
    })?)
}

#[pyfunction]
pub fn replace(py: Python<'_>, board: &Board, part: &Board, other: &Board) -> PyResult<Board> {
    let matches = interruptible(py, |stop| board.0.find_until(&part.0, stop))?;
    interruptible(py, |stop| board.0.replaced_until(&matches, &other.0, stop)).map(Board::from)
}

#[pyfunction]
pub fn rewind(py: Python<'_>, board: &Board, generations: Int<u128>) -> PyResult<Board> {
    interruptible(py, |stop| board.0.rewound_until(generations.0, stop)).map(Board::from)
}

#[pyfunction]
pub fn parts(py: Python<'_>, board: &Board) -> PyResult<String> {
    json(&interruptible(py, |stop| board.0.parts_until(stop))?)
}

/// Its JSON and its words.
#[pyfunction]
pub fn measure(py: Python<'_>, board: &Board) -> PyResult<Option<(String, String)>> {
    let measurement = interruptible(py, |stop| board.0.measure_until(stop))?;
    measurement
        .map(|found| Ok((json(&found)?, found.to_string())))
        .transpose()
}

#[derive(IntoPyObject)]
pub struct Collision {
    ship: Board,
    result: Census,
    name: Option<&'static str>,
    count: u64,
}

#[pyfunction]
pub fn sweep(py: Python<'_>, target: &Board, ship: &Board) -> PyResult<Vec<Collision>> {
    let mut collisions = Vec::new();
    for collision in interruptible(py, |stop| target.0.sweep_until(&ship.0, stop))? {
        collisions.push(Collision {
            result: report_of(&collision.result)?,
            ship: collision.ship.into(),
            name: collision.name,
            count: collision.count,
        });
    }
    Ok(collisions)
}
