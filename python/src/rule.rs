//! A rule with its grid.

use pyo3::prelude::*;

use crate::convert::refusal;

#[pyclass(frozen, eq)]
#[derive(PartialEq)]
pub struct Rule(pub petri_life::Rule);

#[pymethods]
impl Rule {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        petri_life::Rule::find(text).map(Self).map_err(refusal)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn states(&self) -> u16 {
        self.0.states()
    }

    fn on_plane(&self) -> Self {
        Self(self.0.on_plane())
    }

    fn grid_size(&self) -> (u32, u32) {
        self.0.grid_size().into()
    }
}
