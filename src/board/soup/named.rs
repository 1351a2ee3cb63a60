//! Catagolue's soups, which anyone can make again from their names.
//!
//! The SHA-256 of the id is a square of 16×16 cells, two bytes to a row. The soup is that square,
//! with its corner at the origin, and the images that its symmetry asks for. Under a rule that can
//! tell, it is then mirrored. On hexagons it may also be copied round the origin.

use sha2::{Digest as _, Sha256};

use super::group::{Center, HexagonalShape, OnHexagons, Shape, SymmetryGroup, is_hexagonal};
use crate::board::{Document, EMPTY_ROWS, Frame, Node, Pattern, Rows};
use crate::geometry::{Point, Turn};
use crate::lattice::Lattice;
use crate::rule::Rule;

const SQUARE_SIDE: i32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedSoup {
    pub id: String,
    pub symmetry: SymmetryGroup,
}

impl NamedSoup {
    pub fn pattern(&self, rule: &Rule) -> Pattern {
        if let Some(rows) = self.symmetry.thin_rows {
            return self.strip(rows.into(), is_mirrored(rule));
        }
        let rows = self.rows_for_squares();
        match self.symmetry.on_hexagons {
            OnHexagons::Own(shape) => for_hexagons(&rows, shape),
            OnHexagons::Mirrored if is_mirrored(rule) => centered(rows.map(u32::reverse_bits)),
            _ => centered(rows),
        }
    }

    /// The digest's bits in reading order, in so many rows.
    fn strip(&self, rows: usize, is_mirrored: bool) -> Pattern {
        let digest = Sha256::digest(&self.id);
        let width = 256 / rows;
        let live = (0..256).filter(|bit| digest[bit / 8] & 0x80 >> (bit % 8) != 0);
        Pattern::from_points(live.map(|bit| {
            let (x, y) = ((bit % width) as i128, (bit / width) as i128);
            Point::new(if is_mirrored { -1 - x } else { x }, y)
        }))
    }

    /// The soup in a block whose middle is the origin.
    fn rows_for_squares(&self) -> Rows {
        let digest = Sha256::digest(&self.id);
        let mut canvas = Canvas {
            rows: EMPTY_ROWS,
            center: self.symmetry.center,
        };
        let (square, _) = digest.as_chunks();
        for (y, &bytes) in (0..).zip(square) {
            let mut row = u16::from_be_bytes(bytes).reverse_bits();
            while row != 0 {
                let x = row.trailing_zeros() as i32;
                canvas.add_images(self.symmetry.shape, x, y);
                row &= row - 1;
            }
        }
        canvas.rows
    }

    /// Gives a document of this soup its name, and the command that makes it.
    pub fn describe_in(&self, document: &mut Document) {
        document.name = Some(format!("Soup {}", self.id));
        let command = format!("petri {}", self.arguments(document.board.rule()));
        document.comments.push(command);
    }

    /// The arguments that make it under this rule, with the id quoted for a shell.
    pub fn arguments(&self, rule: &Rule) -> String {
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let mut arguments = if !self.id.is_empty() && self.id.chars().all(is_safe) {
            format!("--soup {}", self.id)
        } else {
            format!("--soup='{}'", self.id.replace('\'', r"'\''"))
        };
        if self.symmetry != SymmetryGroup::C1 {
            arguments += &format!(" --symmetry {}", self.symmetry);
        }
        if !rule.is_life() {
            arguments += &format!(" --rule {rule}");
        }
        arguments
    }
}

/// apgsearch's soups are these in a mirror, which matters only under some of its rules.
fn is_mirrored(rule: &Rule) -> bool {
    let is_table = rule.rule_file().is_some();
    let flipped = |step: Point| step.turned(Turn::FlipX);
    is_hexagonal(rule) || (is_table && !rule.table_is_symmetric(flipped))
}

fn centered(rows: Rows) -> Pattern {
    let corner = Point::new((-SQUARE_SIDE).into(), (-SQUARE_SIDE).into());
    Pattern::from_planes(vec![Node::leaf(rows)], Frame::leaf_at(corner))
}

fn for_hexagons(rows: &Rows, shape: HexagonalShape) -> Pattern {
    const SIXTHS: usize = 6;
    let shift = i128::from(shape.shift);
    let mut points = Vec::new();
    for (Point { x, y }, _) in centered(*rows).cells() {
        let y = if shape.is_upside_down { -y } else { y };
        let mut point = Point::new(shift - x, shift + y);
        for sixth in 0..SIXTHS {
            if sixth.is_multiple_of(SIXTHS / shape.copies) {
                points.push(point);
            }
            point = Lattice::Hexagonal.turned(point, Turn::Clockwise, Point::default());
        }
    }
    Pattern::from_points(points)
}

struct Canvas {
    rows: Rows,
    center: Center,
}

impl Canvas {
    /// Adds what one live cell of the square stands for.
    fn add_images(&mut self, shape: Shape, x: i32, y: i32) {
        match shape {
            Shape::Plain => self.add(x, y),
            Shape::HalfTurn => self.add_with_half_turn(x, y),
            Shape::QuarterTurn => {
                self.add_with_half_turn(x, y);
                self.add_with_half_turn(self.mirrored_x(y), x);
            }
            Shape::Mirror => {
                self.add(x, y);
                self.add(x, self.mirrored_y(y));
            }
            Shape::TwoMirrors => self.add_with_mirrors(x, y),
            // These two use only the half of the square that is above its diagonal.
            Shape::Diagonal | Shape::FourMirrors if x < y => {}
            Shape::Diagonal => {
                self.add(x, y);
                self.add(y, x);
            }
            Shape::FourMirrors => {
                self.add_with_mirrors(x, y);
                self.add_with_mirrors(y, x);
            }
            // Each half of the square fills two opposite quarters of the soup.
            Shape::TwoDiagonals => {
                if x >= y {
                    self.add_with_half_turn(x, y);
                    self.add_with_half_turn(y, x);
                }
                if x <= y {
                    self.add_with_half_turn(self.mirrored_x(x), y);
                    self.add_with_half_turn(self.mirrored_x(y), x);
                }
            }
        }
    }

    fn add_with_mirrors(&mut self, x: i32, y: i32) {
        self.add_with_half_turn(x, y);
        self.add_with_half_turn(self.mirrored_x(x), y);
    }

    fn add_with_half_turn(&mut self, x: i32, y: i32) {
        self.add(x, y);
        self.add(self.mirrored_x(x), self.mirrored_y(y));
    }

    fn add(&mut self, x: i32, y: i32) {
        self.rows[(y + SQUARE_SIDE) as usize] |= 1 << (x + SQUARE_SIDE);
    }

    fn mirrored_x(&self, x: i32) -> i32 {
        -x - i32::from(self.center.is_between_columns)
    }

    fn mirrored_y(&self, y: i32) -> i32 {
        -y - i32::from(self.center.is_between_rows)
    }
}
