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

impl Edges {
    fn other(self) -> Self {
        match self {
            Self::TopAndBottom => Self::Sides,
            Self::Sides => Self::TopAndBottom,
        }
    }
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
        let has_finite_side = width != 0 || height != 0;
        let has_infinite_side = width == 0 || height == 0;
        let surface = match surface {
            Surface::Torus { shift: 0, .. } if has_finite_side => Surface::TORUS,
            Surface::Torus { shift: 0, .. } | Surface::Plane => Surface::Plane,
            _ if has_infinite_side => {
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

    /// The plane or the plain torus of this size, whichever is more like it.
    pub fn untwisted(self, width: u32, height: u32) -> Self {
        let surface = match self.surface {
            Surface::Plane => Surface::Plane,
            _ => Surface::TORUS,
        };
        Self::new(surface, width, height).unwrap_or_default()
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
        Some(corner + self.resolve_from_corner(point - corner)?)
    }

    /// [`Self::resolve`] for a place beyond the edge, with both measured from the grid's corner.
    fn resolve_from_corner(self, place: Point) -> Option<Point> {
        let width = i128::from(self.width);
        let height = i128::from(self.height);
        let column = wrap(place.x, width);
        let row = wrap(place.y, height);
        let crosses_corner = column.laps != 0 && row.laps != 0;
        let nearest =
            |place: Point| Point::new(place.x.clamp(0, width - 1), place.y.clamp(0, height - 1));

        // Where a plain torus would put it. The other surfaces then shift or reverse that.
        let mut cell = Point::new(column.position, row.position);
        match self.surface {
            Surface::Plane => return None,
            Surface::Torus { shifted, shift } => {
                let shift = i128::from(shift);
                match shifted {
                    Edges::TopAndBottom => cell.x = wrap(cell.x + row.laps * shift, width).position,
                    Edges::Sides => cell.y = wrap(cell.y + column.laps * shift, height).position,
                }
            }
            Surface::Klein { reversed, shift } => {
                let reverse =
                    |at: i128, side: i128| wrap(side - 1 - i128::from(shift) - at, side).position;
                match reversed {
                    Edges::TopAndBottom if row.laps % 2 != 0 => cell.x = reverse(cell.x, width),
                    Edges::Sides if column.laps % 2 != 0 => cell.y = reverse(cell.y, height),
                    _ => {}
                }
            }
            Surface::Cross | Surface::Sphere if crosses_corner => cell = nearest(place),
            Surface::Cross if row.laps != 0 => cell.x = width - 1 - cell.x,
            Surface::Cross => cell.y = height - 1 - cell.y,
            Surface::Sphere => cell = nearest(Point::new(place.y, place.x)),
        }
        Some(cell)
    }
}

/// A coordinate, brought back onto a side that is joined end to end.
struct Wrapped {
    /// How many times it has gone round; negative if backwards.
    laps: i128,
    position: i128,
}

#[inline]
fn wrap(coordinate: i128, side: i128) -> Wrapped {
    // Division is slow, and seldom needed.
    let laps = if side == 0 || (0..side).contains(&coordinate) {
        0
    } else if (-side..0).contains(&coordinate) {
        -1
    } else if (side..2 * side).contains(&coordinate) {
        1
    } else {
        coordinate.div_euclid(side)
    };
    Wrapped {
        laps,
        position: coordinate - laps * side,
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
        let shift = match shift {
            "" => 0,
            signed => signed.parse().map_err(|_| MALFORMED)?,
        };
        Ok(Self {
            // A side that is too long to parse is left for `Grid::new` to refuse.
            cells: digits.parse().unwrap_or(u32::MAX),
            starred: digits != size,
            shift,
        })
    }
}

/// Both sides as they are written: `10,8`, or `10` for a square, or nothing for no bounds.
#[derive(Clone, Copy, Default)]
struct WrittenSize {
    width: WrittenSide,
    height: WrittenSide,
}

impl FromStr for WrittenSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut size = Self::default();
        if let Some((width, height)) = text.split_once(',') {
            size.width = width.parse()?;
            size.height = height.parse()?;
        } else if !text.is_empty() {
            size.width = text.parse()?;
            size.height.cells = size.width.cells;
        }
        Ok(size)
    }
}

impl WrittenSize {
    /// The side that runs along these edges.
    fn along(self, edges: Edges) -> WrittenSide {
        match edges {
            Edges::TopAndBottom => self.width,
            Edges::Sides => self.height,
        }
    }

    fn klein_bottle(self) -> Result<Surface, &'static str> {
        if self.width.starred && self.height.starred {
            return Err("a Klein bottle has one reversed pair of edges");
        }
        let reversed = if self.width.starred {
            Edges::TopAndBottom
        } else {
            Edges::Sides
        };
        if self.along(reversed.other()).shift != 0 {
            return Err("a Klein bottle's shift follows its *");
        }
        let shift = self.along(reversed).shift != 0;
        Ok(Surface::Klein { reversed, shift })
    }

    fn torus(self) -> Result<Surface, &'static str> {
        if self.width.shift != 0 && self.height.shift != 0 {
            return Err("a torus takes one shift at most");
        }
        let shifted = if self.height.shift == 0 {
            Edges::TopAndBottom
        } else {
            Edges::Sides
        };
        let shift = self.along(shifted).shift;
        Ok(Surface::Torus { shifted, shift })
    }
}

impl FromStr for Grid {
    type Err = &'static str;

    /// Reads what follows the colon of a rule.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut letters = text.chars();
        let kind = letters.next().unwrap_or('P').to_ascii_uppercase();
        let size: WrittenSize = letters.as_str().parse()?;
        let has_star = size.width.starred || size.height.starred;
        let has_shift = size.width.shift != 0 || size.height.shift != 0;
        let surface = match kind {
            'K' => size.klein_bottle()?,
            _ if has_star => return Err("only a Klein bottle takes a *"),
            'T' => size.torus()?,
            _ if has_shift => return Err("only a torus or a Klein bottle takes a shift"),
            'P' => Surface::Plane,
            'C' => Surface::Cross,
            'S' => Surface::Sphere,
            _ => return Err("the kinds of grid are P, T, K, C and S"),
        };
        Self::new(surface, size.width.cells, size.height.cells)
    }
}

impl fmt::Display for Grid {
    /// Writes the suffix of a rule, with its colon; nothing for the infinite plane.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_bounded() {
            return Ok(());
        }
        let Self { width, height, .. } = *self;
        match self.surface {
            Surface::Plane => write!(f, ":P{width},{height}"),
            Surface::Cross => write!(f, ":C{width},{height}"),
            Surface::Sphere => write!(f, ":S{width}"),
            Surface::Torus { shift: 0, .. } => write!(f, ":T{width},{height}"),
            Surface::Torus { shifted, shift } => match shifted {
                Edges::TopAndBottom => write!(f, ":T{width}{shift:+},{height}"),
                Edges::Sides => write!(f, ":T{width},{height}{shift:+}"),
            },
            Surface::Klein { reversed, shift } => {
                let mark = if shift { "*+1" } else { "*" };
                match reversed {
                    Edges::TopAndBottom => write!(f, ":K{width}{mark},{height}"),
                    Edges::Sides => write!(f, ":K{width},{height}{mark}"),
                }
            }
        }
    }
}
