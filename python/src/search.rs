//! The soup search.

use std::path::PathBuf;

use petri_life::{Findings, Resources, Series, Stop};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, json, refusal};
use crate::long_calls::stop_on_signal;
use crate::rule::Rule;

#[pyclass]
pub struct Search(Findings);

#[pymethods]
impl Search {
    #[new]
    fn new(rule: &Rule, symmetry: &str, root: Option<String>) -> PyResult<Self> {
        let mut series = Series::new(rule.0.clone());
        series.symmetry = symmetry.parse().map_err(refusal)?;
        series.root = root.unwrap_or(series.root);
        Ok(Self(Findings::new(series)))
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        Findings::open(path).map(Self).map_err(refusal)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).map_err(refusal)
    }

    /// What was found is kept however the run ends.
    fn run(
        &mut self,
        py: Python<'_>,
        first: Int<u64>,
        soups: Int<u64>,
        threads: Option<Int<usize>>,
    ) -> PyResult<()> {
        let mut search = petri_life::Search::new(self.0.clone(), first.0, Some(soups.0));
        let threads = threads.map_or(Resources::default().threads, |threads| threads.0);
        let stop = Stop::default();
        let mut signal = Ok(());
        let ending = py.detach(|| search.run(threads, &stop, |_| signal = stop_on_signal(&stop)));
        self.0 = search.findings();
        signal?;
        ending.map_err(refusal)
    }

    fn soup(&self, number: Int<u64>) -> PyResult<Board> {
        self.0
            .series()
            .board(number.0)
            .map(Board::from)
            .map_err(refusal)
    }

    fn json(&self) -> PyResult<String> {
        json(&self.0)
    }
}
