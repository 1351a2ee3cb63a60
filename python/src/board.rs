//! Making, reading and editing a board.

use std::hash::{DefaultHasher, Hash, Hasher as _};
use std::sync::Arc;

use petri_life::{BoardError, Point, Soup, Symmetry, Turn};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyInt, PyList};

use crate::convert::{Int, RectArgument, RectTuple, int, rect_from, refusal, tuple_from};
use crate::rule::Rule;

/// The most cells that are put in a list, and the largest area that is put in an array.
const MAX_LISTED_CELLS: u128 = 20_000_000;
const MAX_ARRAY_CELLS: i128 = 1 << 30;
/// A larger board is hashed by its bounds, population and rule alone.
const MAX_HASHED_CELLS: u128 = 1_000_000;
/// An array is read in bands of about this many cells, since a list of cells is far larger than a board.
const BAND_CELLS: usize = 1 << 20;

/// The `Arc` lets a runner tell in no time that it already holds a board.
#[pyclass(frozen)]
pub struct Board(pub Arc<petri_life::Board>);

impl From<petri_life::Board> for Board {
    fn from(board: petri_life::Board) -> Self {
        Self(Arc::new(board))
    }
}

fn checked(board: Result<petri_life::Board, BoardError>) -> PyResult<Board> {
    board.map(Board::from).map_err(refusal)
}

#[pyfunction]
pub fn fresh_seed() -> u64 {
    Soup::fresh_seed()
}

#[pymethods]
impl Board {
    #[new]
    fn new(rule: &Rule) -> PyResult<Self> {
        checked(petri_life::Board::from_cells([], rule.0.clone()))
    }

    #[staticmethod]
    fn soup(
        py: Python<'_>,
        size: [Int<u32>; 2],
        density: f64,
        seed: Int<u64>,
        symmetry: &str,
        rule: &Rule,
    ) -> PyResult<Self> {
        let soup = Soup {
            width: size[0].0,
            height: size[1].0,
            density,
            seed: seed.0,
            symmetry: match symmetry {
                "C1" => Symmetry::None,
                name => Symmetry::Group(name.parse().map_err(refusal)?),
            },
        };
        checked(py.detach(|| soup.board(rule.0.clone())))
    }

    /// `states` has a byte for each cell, row by row.
    #[staticmethod]
    fn from_rows(py: Python<'_>, states: &[u8], width: usize, rule: &Rule) -> PyResult<Self> {
        let mut board = Self::new(rule)?;
        for (band, states) in states.chunks(BAND_CELLS).enumerate() {
            let place = |index: usize| Point::new((index % width) as i128, (index / width) as i128);
            let numbered = (band * BAND_CELLS..).zip(states);
            let live = numbered.filter(|&(_, &state)| state != 0);
            let cells = live.map(|(index, &state)| (place(index), state));
            board = checked(py.detach(|| board.0.with_cells(cells)))?;
            py.check_signals()?;
        }
        Ok(board)
    }

    fn to_rows<'py>(
        &self,
        py: Python<'py>,
        rect: RectArgument,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let rect = rect_from(rect);
        let is_side = |side: i128| (0..=MAX_ARRAY_CELLS).contains(&side);
        if !is_side(rect.width)
            || !is_side(rect.height)
            || rect.width * rect.height > MAX_ARRAY_CELLS
        {
            let size = format!("{} × {}", rect.width, rect.height);
            return Err(refusal(format!(
                "an array has from 0 to 2^30 cells, and cannot be {size}"
            )));
        }
        PyByteArray::new_with(py, (rect.width * rect.height) as usize, |states| {
            py.detach(|| {
                for (point, state) in self.0.cropped(rect).cells() {
                    states[((point.y - rect.y) * rect.width + point.x - rect.x) as usize] = state;
                }
            });
            Ok(())
        })
    }

    /// x, y and perhaps the state of each cell in one flat list, in reading order.
    fn cell_list<'py>(&self, py: Python<'py>, with_states: bool) -> PyResult<Bound<'py, PyList>> {
        if !self.has_at_most(MAX_LISTED_CELLS) {
            let population = self.0.population();
            return Err(refusal(format!(
                "{population} cells are too many to list: the limit is 20 million; crop the board first"
            )));
        }
        let mut cells: Vec<(Point, u8)> = self.0.cells().collect();
        cells.sort_unstable_by_key(|(point, _)| (point.y, point.x));
        let list = PyList::empty(py);
        for (point, state) in cells {
            list.append(int(py, point.x)?)?;
            list.append(int(py, point.y)?)?;
            if with_states {
                list.append(state)?;
            }
        }
        Ok(list)
    }

    fn rule(&self) -> Rule {
        Rule(self.0.rule().clone())
    }

    fn generation(&self) -> u128 {
        self.0.generation()
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.get_type::<PyInt>()
            .call1((self.0.population().to_string(),))
    }

    fn bounds(&self) -> Option<RectTuple> {
        self.0.bounds().map(tuple_from)
    }

    fn state(&self, x: Int<i128>, y: Int<i128>) -> u8 {
        self.0.state(Point::new(x.0, y.0))
    }

    /// The same cells, place and rule, whatever the generation.
    fn equals(&self, other: &Self) -> bool {
        self.0.with_generation(other.0.generation()) == *other.0
    }

    fn fingerprint(&self) -> u64 {
        let board = &self.0;
        let mut sum = hash_of((board.bounds(), board.population(), board.rule().to_string()));
        if self.has_at_most(MAX_HASHED_CELLS) {
            // A sum, since equal boards may give their cells in different orders.
            sum = board.cells().map(hash_of).fold(sum, u64::wrapping_add);
        }
        sum
    }

    fn with_cells(&self, cells: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut list = Vec::new();
        for cell in cells.try_iter()? {
            let (x, y, state): (Int<i128>, Int<i128>, Int<u8>) = cell?.extract()?;
            list.push((Point::new(x.0, y.0), state.0));
        }
        checked(self.0.with_cells(list))
    }

    fn with_rule(&self, rule: &Rule) -> PyResult<Self> {
        checked(self.0.with_rule(rule.0.clone()))
    }

    fn with_generation(&self, generation: Int<u128>) -> Self {
        self.0.with_generation(generation.0).into()
    }

    fn moved(&self, dx: Int<i128>, dy: Int<i128>) -> PyResult<Self> {
        checked(self.0.translated(Point::new(dx.0, dy.0)))
    }

    fn turned(&self, name: &str, on_lattice: bool) -> PyResult<Self> {
        let turn = match name {
            "flip_x" => Turn::FlipX,
            "flip_y" => Turn::FlipY,
            "transpose" => Turn::Transpose,
            "clockwise" => Turn::Clockwise,
            "half" => Turn::Half,
            "anticlockwise" => Turn::Anticlockwise,
            _ => return Err(refusal(format!("there is no turn called {name}"))),
        };
        if on_lattice {
            checked(self.0.turned_on_lattice(turn))
        } else {
            checked(self.0.turned(turn))
        }
    }

    fn cropped(&self, rect: RectArgument) -> Self {
        self.0.cropped(rect_from(rect)).into()
    }

    fn cleared(&self, rect: RectArgument) -> Self {
        self.0.cleared(rect_from(rect)).into()
    }

    fn marked(&self, rect: RectArgument) -> Self {
        self.0.marked(rect_from(rect)).into()
    }

    fn unmarked(&self, rect: RectArgument) -> Self {
        self.0.unmarked(rect_from(rect)).into()
    }

    fn without_trail(&self) -> Self {
        self.0.without_trail().into()
    }

    fn union(&self, other: &Self) -> PyResult<Self> {
        checked(self.0.union(&other.0))
    }

    fn intersection(&self, other: &Self) -> PyResult<Self> {
        checked(self.0.intersection(&other.0))
    }

    fn difference(&self, other: &Self) -> PyResult<Self> {
        checked(self.0.difference(&other.0))
    }

    fn symmetric_difference(&self, other: &Self) -> PyResult<Self> {
        checked(self.0.symmetric_difference(&other.0))
    }
}

impl Board {
    fn has_at_most(&self, cells: u128) -> bool {
        let population = self.0.population().to_u128();
        population.is_some_and(|population| population <= cells)
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
