//! The shape of the universe: the infinite plane, or a rectangle whose edges may be joined.
//!
//! All an engine needs is [`Grid::resolve`], which says what cell a place beyond the edge stands
//! for. The notation and the geometry are Golly's.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};

pub const MAX_GRID_SIDE: u32 = 2_000_000_000;

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    TopAndBottom,
    Sides,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Surface {
    /// Dead cells beyond the edge.
    #[default]
    Plane,
    /// Opposite edges joined; crossing `shifted` also moves along it by `shift`.
    Torus { shifted: Edges, shift: i32 },
    /// Opposite edges joined, one pair reversed and perhaps shifted by one.
    Klein { reversed: Edges, shift: bool },
    /// Both pairs reversed.
    Cross,
    /// Top joined to left, and bottom to right.
    Sphere,
}

impl Surface {
    pub const TORUS: Self = Self::Torus {
        shifted: Edges::TopAndBottom,
        shift: 0,
    };
}

/// The default is the infinite plane. A side of 0 is infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    surface: Surface,
    width: u32,
    height: u32,
}

impl Grid {
    /// Checks the sides against the surface, and brings a shift into its canonical range.
    pub fn new(surface: Surface, width: u32, height: u32) -> Result<Self, &'static str> {
        if width.max(height) > MAX_GRID_SIDE {
            return Err("a side may be at most 2,000,000,000 cells");
        }
        let length = |edges: Edges| if edges == Edges::Sides { height } else { width };
        let surface = match surface {
            Surface::Plane | Surface::Torus { shift: 0, .. } if width == 0 && height == 0 => {
                Surface::Plane
            }
            Surface::Plane => Surface::Plane,
            Surface::Torus { shift: 0, .. } => Surface::TORUS,
            _ if width == 0 || height == 0 => {
                return Err("only a plane or an unshifted torus may have an infinite side");
            }
            Surface::Torus { shifted, shift } => match shift % length(shifted) as i32 {
                0 => Surface::TORUS,
                shift => Surface::Torus { shifted, shift },
            },
            Surface::Klein { reversed, shift } => Surface::Klein {
                reversed,
                shift: shift && length(reversed) % 2 == 0,
            },
            Surface::Sphere if width != height => return Err("a sphere has one size, as in :S100"),
            Surface::Cross | Surface::Sphere => surface,
        };
        Ok(Self {
            surface,
            width,
            height,
        })
    }

    pub fn surface(self) -> Surface {
        self.surface
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn height(self) -> u32 {
        self.height
    }

    /// Whether any side is finite.
    pub fn is_bounded(self) -> bool {
        self.width != 0 || self.height != 0
    }

    /// The grid's cells. An infinite side reaches the coordinate limit.
    pub fn rect(self) -> Rect {
        let side = |cells: u32| {
            if cells == 0 {
                2 * COORDINATE_LIMIT
            } else {
                cells.into()
            }
        };
        Rect::centered(side(self.width), side(self.height))
    }

    /// Whether `point` is on the grid. An infinite side has no edge, even at the coordinate limit.
    pub fn contains(self, point: Point) -> bool {
        let rect = self.rect();
        (self.width == 0 || (rect.x..rect.right()).contains(&point.x))
            && (self.height == 0 || (rect.y..rect.bottom()).contains(&point.y))
    }

    /// The cell that `point` stands for, or `None` where it is always dead.
    ///
    /// On a cross-surface or a sphere this holds only for one cell beyond the edge.
    pub fn resolve(self, point: Point) -> Option<Point> {
        if self.contains(point) {
            return Some(point);
        }
        let corner = self.rect().corner();
        let (w, h) = (i128::from(self.width), i128::from(self.height));
        let Point { x: u, y: v } = point - corner;
        let ((laps_x, x), (laps_y, y)) = (wrap(u, w), wrap(v, h));
        let (x, y) = match self.surface {
            Surface::Plane => return None,
            Surface::Torus {
                shifted: Edges::TopAndBottom,
                shift,
            } => (wrap(x + laps_y * i128::from(shift), w).1, y),
            Surface::Torus {
                shifted: Edges::Sides,
                shift,
            } => (x, wrap(y + laps_x * i128::from(shift), h).1),
            Surface::Klein {
                reversed: Edges::TopAndBottom,
                shift,
            } if laps_y & 1 == 1 => (wrap(w - 1 - i128::from(shift) - x, w).1, y),
            Surface::Klein {
                reversed: Edges::Sides,
                shift,
            } if laps_x & 1 == 1 => (x, wrap(h - 1 - i128::from(shift) - y, h).1),
            Surface::Klein { .. } => (x, y),
            Surface::Cross | Surface::Sphere if laps_x != 0 && laps_y != 0 => {
                (u.clamp(0, w - 1), v.clamp(0, h - 1))
            }
            Surface::Cross if laps_y != 0 => (w - 1 - x, y),
            Surface::Cross => (x, h - 1 - y),
            Surface::Sphere => (v.clamp(0, w - 1), u.clamp(0, h - 1)),
        };
        Some(corner + Point::new(x, y))
    }
}

/// How many times `at` has gone round a side, and where it ends up. Division is the rare case.
fn wrap(at: i128, side: i128) -> (i128, i128) {
    match at {
        _ if side == 0 || (0..side).contains(&at) => (0, at),
        _ if (-side..0).contains(&at) => (-1, at + side),
        _ if (side..2 * side).contains(&at) => (1, at - side),
        _ => (at.div_euclid(side), at.rem_euclid(side)),
    }
}

/// One side as it is written: `10`, `10*`, `10+3` or `10*+1`.
#[derive(Clone, Copy, Default)]
struct WrittenSide {
    cells: u32,
    starred: bool,
    shift: i32,
}

impl FromStr for WrittenSide {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MALFORMED: &str = "write its size as in :T100,80";
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = size.strip_suffix('*').unwrap_or(size);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(MALFORMED);
        }
        Ok(Self {
            cells: digits.parse().unwrap_or(u32::MAX),
            starred: digits != size,
            shift: if shift.is_empty() {
                0
            } else {
                shift.parse().map_err(|_| MALFORMED)?
            },
        })
    }
}

impl FromStr for Grid {
    type Err = &'static str;

    /// Reads what follows the colon of a rule.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut letters = text.chars();
        let kind = letters.next().unwrap_or('P').to_ascii_uppercase();
        let (width, height): (WrittenSide, WrittenSide) = match letters.as_str().split_once(',') {
            Some((width, height)) => (width.parse()?, height.parse()?),
            None if letters.as_str().is_empty() => Default::default(),
            None => {
                let side: WrittenSide = letters.as_str().parse()?;
                (
                    side,
                    WrittenSide {
                        cells: side.cells,
                        ..Default::default()
                    },
                )
            }
        };
        let surface = match kind {
            'K' if width.starred && height.starred => {
                return Err("a Klein bottle has one reversed pair of edges");
            }
            'K' => {
                let (reversed, twisted, plain) = if width.starred {
                    (Edges::TopAndBottom, width, height)
                } else {
                    (Edges::Sides, height, width)
                };
                if plain.shift != 0 {
                    return Err("a Klein bottle's shift follows its *");
                }
                Surface::Klein {
                    reversed,
                    shift: twisted.shift != 0,
                }
            }
            _ if width.starred || height.starred => return Err("only a Klein bottle takes a *"),
            'T' if width.shift != 0 && height.shift != 0 => {
                return Err("a torus takes one shift at most");
            }
            'T' if height.shift != 0 => Surface::Torus {
                shifted: Edges::Sides,
                shift: height.shift,
            },
            'T' => Surface::Torus {
                shifted: Edges::TopAndBottom,
                shift: width.shift,
            },
            _ if width.shift != 0 || height.shift != 0 => {
                return Err("only a torus or a Klein bottle takes a shift");
            }
            'P' => Surface::Plane,
            'C' => Surface::Cross,
            'S' => Surface::Sphere,
            _ => return Err("the kinds of grid are P, T, K, C and S"),
        };
        Self::new(surface, width.cells, height.cells)
    }
}

impl fmt::Display for Grid {
    /// Writes the suffix of a rule, with its colon; nothing for the infinite plane.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            surface,
            width,
            height,
        } = *self;
        let (kind, edges, mark) = match surface {
            _ if !self.is_bounded() => return Ok(()),
            Surface::Sphere => return write!(f, ":S{width}"),
            Surface::Plane => ('P', Edges::Sides, String::new()),
            Surface::Cross => ('C', Edges::Sides, String::new()),
            Surface::Torus { shift: 0, .. } => ('T', Edges::Sides, String::new()),
            Surface::Torus { shifted, shift } => ('T', shifted, format!("{shift:+}")),
            Surface::Klein { reversed, shift } => {
                ('K', reversed, if shift { "*+1" } else { "*" }.to_owned())
            }
        };
        match edges {
            Edges::TopAndBottom => write!(f, ":{kind}{width}{mark},{height}"),
            Edges::Sides => write!(f, ":{kind}{width},{height}{mark}"),
        }
    }
}
