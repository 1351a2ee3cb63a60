//! Life's glider as a place and a heading, and how to pick gliders out of a pattern.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::board::{EMPTY_ROWS, LEAF_SIDE, Pattern, Rows, set_bits};
use crate::geometry::{Point, Rect};

/// The cells of one that heads south-east. The others are its mirror images.
const PHASES: [[(i128, i128); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

#[derive(Clone, Copy)]
pub struct Glider {
    /// The cell from which its [`PHASES`] are measured.
    pub place: Point,
    /// Its move in four generations.
    pub heading: [i8; 2],
    phase: u8,
}

/// The path of a glider.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane {
    pub heading: [i8; 2],
    /// The diagonal through its middle, doubled to make it whole.
    middle: i128,
}

impl Lane {
    /// Whether gliders on the two lanes, which are apart now, can never meet.
    pub fn is_safe_beside(self, other: Self) -> bool {
        // A glider covers four diagonals, and cells that are five apart have no neighbour in common.
        let is_clear = (self.middle - other.middle).abs() >= 2 * (3 + 5);
        self.heading == other.heading || (self.is_opposite(other) && is_clear)
    }

    pub fn is_opposite(self, other: Self) -> bool {
        self.heading == other.heading.map(|way| -way)
    }
}

impl Glider {
    pub fn cells(self) -> [Point; 5] {
        let [right, down] = self.heading.map(i128::from);
        PHASES[usize::from(self.phase)].map(|(x, y)| self.place + Point::new(right * x, down * y))
    }

    pub fn after(self, generations: u128) -> Self {
        let phase = u128::from(self.phase) + generations;
        let [x, y] = self
            .heading
            .map(|way| i128::from(way) * (phase / 4) as i128);
        Self {
            place: self.place + Point::new(x, y),
            phase: (phase % 4) as u8,
            ..self
        }
    }

    pub fn lane(self) -> Lane {
        let [right, down] = self.heading.map(i128::from);
        Lane {
            heading: self.heading,
            middle: 2 * (self.place.x - right * down * self.place.y) - right,
        }
    }
}

/// A glider whose first cell in reading order is at the origin, as the bits of a [`window`].
struct Template {
    glider: Glider,
    cells: u64,
    /// Its bounds, and the two rings round them that must be empty.
    mask: u64,
}

/// A window is this part of the plane, row by row from the lowest bit.
const WINDOW: Rect = Rect::new(-4, -2, 9, 7);

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let bit = |cell: Point| 1_u64 << ((cell.y - WINDOW.y) * WINDOW.width + cell.x - WINDOW.x);
    let mut templates = Vec::new();
    for heading in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        for phase in 0..4 {
            let mut glider = Glider {
                place: Point::default(),
                heading,
                phase,
            };
            let first = glider
                .cells()
                .into_iter()
                .min_by_key(|cell| cell.reading_order());
            glider.place = -first.unwrap_or_default();
            let left = glider
                .cells()
                .into_iter()
                .map(|cell| cell.x)
                .min()
                .unwrap_or(0);
            templates.push(Template {
                cells: glider.cells().into_iter().map(bit).sum(),
                mask: Rect::new(left, 0, 3, 3).grown(2).points().map(bit).sum(),
                glider,
            });
        }
    }
    templates
});

/// A pattern, sorted into the gliders that nothing touches and the rest.
#[derive(Default)]
pub struct Sorted {
    pub gliders: Vec<Glider>,
    /// The corners of the 32×32 blocks that hold any other cell.
    pub other_blocks: Vec<Point>,
}

impl Sorted {
    pub fn new(pattern: &Pattern) -> Self {
        let mut blocks: HashMap<Point, Rows> = HashMap::default();
        pattern.for_each_block(pattern.frame().rect(), |corner, planes| {
            blocks.insert(corner, *planes[0]);
        });
        let mut gliders = Vec::new();
        for (&corner, rows) in &blocks {
            let wide_rows = rows_around(corner, &blocks);
            for (y, &row) in rows.iter().enumerate() {
                for x in set_bits(row.into()) {
                    let window = window(&wide_rows, x, y);
                    let found = TEMPLATES.iter().find(|it| window & it.mask == it.cells);
                    gliders.extend(found.map(|Template { glider, .. }| Glider {
                        place: glider.place + corner + Point::new(x.into(), y as i128),
                        ..*glider
                    }));
                }
            }
        }
        let origin = pattern.frame().corner;
        for cell in gliders.iter().flat_map(|glider| glider.cells()) {
            let [x, y] =
                [cell.x - origin.x, cell.y - origin.y].map(|along| along & (LEAF_SIDE as i128 - 1));
            if let Some(rows) = blocks.get_mut(&(cell - Point::new(x, y))) {
                rows[y as usize] &= !(1 << x);
            }
        }
        blocks.retain(|_, rows| *rows != EMPTY_ROWS);
        Self {
            gliders,
            other_blocks: blocks.into_keys().collect(),
        }
    }
}

/// The rows of a block and of those above and below it, with 16 more cells on each side.
fn rows_around(corner: Point, blocks: &HashMap<Point, Rows>) -> [[u64; LEAF_SIDE]; 3] {
    let side = LEAF_SIDE as i128;
    [-side, 0, side].map(|down| {
        let [west, middle, east] = [-side, 0, side].map(|right| {
            blocks
                .get(&(corner + Point::new(right, down)))
                .unwrap_or(&EMPTY_ROWS)
        });
        std::array::from_fn(|y| {
            u64::from(west[y]) >> 16 | u64::from(middle[y]) << 16 | u64::from(east[y]) << 48
        })
    })
}

/// The [`WINDOW`] about the cell in column `x` and row `y` of the middle block.
fn window(wide_rows: &[[u64; LEAF_SIDE]; 3], x: u32, y: usize) -> u64 {
    let rows = &wide_rows.as_flattened()[LEAF_SIDE + y - 2..][..WINDOW.height as usize];
    let parts = rows.iter().rev().map(|row| row >> (16 + x - 4) & 0x1ff);
    parts.fold(0, |window, part| window << WINDOW.width | part)
}
