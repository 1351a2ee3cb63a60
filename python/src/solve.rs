//! Searches for parents, still lifes, oscillators and spaceships.

use std::time::{Duration, Instant};

use petri_life::{Answer, Point, Puzzle, Rect, SolveError};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, refusal};
use crate::long_calls::interruptible;
use crate::rule::Rule;

#[pyclass(module = "petri_life._native")]
pub struct Solver(petri_life::Solver);

/// The box of a search.
#[derive(FromPyObject)]
enum Area {
    Picture(String),
    Size(u32, u32),
}

#[pymethods]
impl Solver {
    #[staticmethod]
    fn parents(board: &Board, generations: Int<u32>, margin: Int<u32>) -> PyResult<Self> {
        board
            .0
            .parents(generations.0, margin.0)
            .map(Self)
            .map_err(refusal)
    }

    #[staticmethod]
    fn cycles(
        area: Area,
        period: Int<u32>,
        displacement: (Int<i128>, Int<i128>),
        symmetry: &str,
        rule: &Rule,
    ) -> PyResult<Self> {
        let mut puzzle = match area {
            Area::Picture(text) => Puzzle::from_picture(&text).map_err(refusal)?,
            Area::Size(width, height) => Puzzle::new(Rect::new(0, 0, width.into(), height.into())),
        };
        puzzle.period = period.0;
        puzzle.displacement = Point::new(displacement.0.0, displacement.1.0);
        puzzle.symmetry = symmetry.parse().map_err(refusal)?;
        puzzle.rule = rule.0.clone();
        puzzle.solver().map(Self).map_err(refusal)
    }

    /// The result as the command line names it, and the solution if one was found.
    fn seek(
        &mut self,
        py: Python<'_>,
        is_smaller: bool,
        seconds: f64,
    ) -> PyResult<(&'static str, Option<Board>)> {
        let began = Instant::now();
        let time = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let answer = interruptible(py, |stop| {
            let stop = stop.within(time.saturating_sub(began.elapsed()));
            let answer = if is_smaller {
                self.0.smaller(&stop)?
            } else {
                self.0.another(&stop)?
            };
            let has_time_left = answer == Answer::Stopped && began.elapsed() < time;
            Ok::<_, SolveError>((!has_time_left).then_some(answer))
        })?;
        Ok(match answer {
            Answer::Found(board) => ("found", Some(board.into())),
            Answer::None => ("none", None),
            Answer::Orphan => ("orphan", None),
            Answer::Stopped => ("timeout", None),
        })
    }

    #[getter]
    fn dead_ends(&self) -> u64 {
        self.0.dead_ends()
    }
}
