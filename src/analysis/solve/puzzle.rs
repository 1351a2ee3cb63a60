//! What is asked of a still life, an oscillator or a spaceship.

use super::{BoxSymmetry, MAX_UNKNOWNS, SolveError};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// A search for a pattern that repeats, and whose every phase lies in a box.
///
/// ```
/// use petri_life::{Answer, Point, Puzzle, Rect, Stop};
///
/// let mut puzzle = Puzzle::new(Rect::new(0, 0, 4, 4));
/// puzzle.period = 4;
/// puzzle.displacement = Point::new(1, 1);
/// let Answer::Found(ship) = puzzle.solver()?.another(&Stop::default())? else {
///     panic!("a glider fits");
/// };
/// assert_eq!(ship.population().to_u128(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The box. All cells outside it are dead.
    pub area: Rect,
    /// The cells that must be alive in generation 0.
    pub alive: Vec<Point>,
    /// Those that must be dead then. The others are free.
    pub dead: Vec<Point>,
    /// The pattern comes back after this many generations, and no sooner.
    pub period: u32,
    /// How far it has then moved.
    pub displacement: Point,
    /// What it must look like.
    pub symmetry: BoxSymmetry,
    /// The rule and grid.
    pub rule: Rule,
}

impl Puzzle {
    /// Any still life of Conway's rule in the box.
    pub fn new(area: Rect) -> Self {
        Self {
            area,
            alive: Vec::new(),
            dead: Vec::new(),
            period: 1,
            displacement: Point::default(),
            symmetry: BoxSymmetry::None,
            rule: Rule::default(),
        }
    }

    /// A still life that completes a plaintext picture, in which `?` is a free cell. The picture is
    /// the box, from (0, 0). A line that starts with `!` or `#` is a comment.
    ///
    /// ```
    /// let puzzle = petri_life::Puzzle::from_picture("????\n?OO?\n.???")?;
    /// assert_eq!((puzzle.area.width, puzzle.alive.len(), puzzle.dead.len()), (4, 2, 1));
    /// # Ok::<(), petri_life::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a character is no cell, or there are no cells or too many.
    pub fn from_picture(text: &str) -> Result<Self, SolveError> {
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.trim_end().split(['\n', '\r']).map(str::trim));
        let rows = lines.filter(|(_, line)| !line.starts_with(['!', '#']));
        let rows: Vec<(usize, &str)> = rows.skip_while(|(_, line)| line.is_empty()).collect();
        let width = rows.iter().map(|(_, row)| row.chars().count()).max();
        let Some(width) = width else {
            return Err(SolveError::Question("the picture has no cells"));
        };
        let mut puzzle = Self::new(Rect::new(0, 0, width as i128, rows.len() as i128));
        if puzzle.area.width * puzzle.area.height > MAX_UNKNOWNS {
            return Err(SolveError::TooLarge);
        }
        for (y, (line, row)) in (0..).zip(rows) {
            // As in any plaintext file, a row may leave out the dead cells at its end.
            let padded = row.chars().chain(std::iter::repeat('.')).take(width);
            for (x, character) in (0..).zip(padded) {
                match character {
                    'O' | 'o' | '*' => puzzle.alive.push(Point::new(x, y)),
                    '.' => puzzle.dead.push(Point::new(x, y)),
                    '?' => {}
                    _ => return Err(SolveError::Picture { line, character }),
                }
            }
        }
        Ok(puzzle)
    }
}
