//! Reading, writing and drawing patterns.

use std::io::{self, Write as _};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use petri_life::{Document, PictureOptions};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, RectArgument, rect_from, refusal, warn};
use crate::long_calls::interruptible;
use crate::rule::Rule;

/// A name, an author and comments.
type Notes = (Option<String>, Option<String>, Vec<String>);

fn split(document: Document) -> (Board, Notes) {
    let notes = (document.name, document.author, document.comments);
    (document.board.into(), notes)
}

fn joined(board: &Board, notes: Notes) -> Document {
    let mut document = Document::from(petri_life::Board::clone(&board.0));
    (document.name, document.author, document.comments) = notes;
    document
}

#[pyfunction]
pub fn parse(py: Python<'_>, text: &[u8], rule: Option<&Rule>) -> PyResult<(Board, Notes)> {
    let read = py.detach(|| match rule {
        Some(rule) => Document::parse_under(text, &rule.0),
        None => Document::parse(text),
    });
    let (document, warnings) = read.map_err(refusal)?;
    warn(py, warnings)?;
    Ok(split(document))
}

#[pyfunction]
pub fn open(py: Python<'_>, path: PathBuf) -> PyResult<(Board, Notes)> {
    let (document, warnings) = py.detach(|| Document::open(path)).map_err(refusal)?;
    warn(py, warnings)?;
    Ok(split(document))
}

#[pyfunction]
pub fn built_in(name: &str) -> PyResult<(Board, Notes)> {
    Document::built_in(name).map(split).map_err(refusal)
}

#[pyfunction]
pub fn built_in_names() -> Vec<&'static str> {
    Document::built_in_names().collect()
}

#[pyfunction]
pub fn save(py: Python<'_>, board: &Board, notes: Notes, path: PathBuf) -> PyResult<()> {
    let warnings = py.detach(|| joined(board, notes).save(path));
    warn(py, warnings.map_err(refusal)?)
}

#[pyfunction]
pub fn to_text(
    py: Python<'_>,
    board: &Board,
    notes: Notes,
    as_macrocell: bool,
) -> PyResult<String> {
    let write = if as_macrocell {
        Document::to_macrocell
    } else {
        Document::to_rle
    };
    py.detach(|| write(&joined(board, notes))).map_err(refusal)
}

/// Replaces the file whole, or else leaves it as it was.
#[pyfunction]
pub fn write_file(path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(&path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| refusal(format!("{}: {error}", path.display())))
}

#[pyfunction]
pub fn rules_folder() -> Option<PathBuf> {
    petri_life::Rule::folder()
}

#[pyfunction]
pub fn golly_folder(name: &str) -> Option<PathBuf> {
    petri_life::golly_folder(name)
}

/// Frames, generations to a frame, frames a second, and whether there are trails.
type Animation = (Int<u32>, Int<u128>, Int<u32>, bool);

/// A GIF if there is an animation, and otherwise a PNG.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    board: &Board,
    size: [Int<u32>; 2],
    theme: &str,
    area: Option<RectArgument>,
    animation: Option<Animation>,
) -> PyResult<Vec<u8>> {
    let mut options = PictureOptions::default();
    options.size = size.map(|side| side.0);
    options.theme =
        serde_json::from_value(theme.into()).map_err(|error| refusal(format!("theme: {error}")))?;
    options.area = area.map(rect_from);
    let Some((frames, step, frames_per_second, trails)) = animation else {
        return py.detach(|| board.0.to_png(&options)).map_err(refusal);
    };
    options.frames = frames.0;
    options.step = step.0;
    options.frames_per_second = frames_per_second.0;
    options.trails = trails;
    interruptible(py, |stop| board.0.to_gif_until(&options, stop))
}
