//! One generation of one area. Its loops are plain, for the optimiser to turn into vectors.

use fearless_simd::{Level, dispatch};

use super::field::{Area, Field, include};
use super::plan::{MARGIN, Plan};
use super::sums::{self, CHUNK, Formula, SPARE, Total, chunk};
use crate::engine::Stop;
use crate::geometry::Point;
use crate::rule::{Family as _, LongRange, Totals};

/// A set with more intervals than this is searched for each cell, and not compared as vectors.
const FEW_INTERVALS: usize = 64;

/// A workspace's rows are a multiple of this long, so that each is a whole number of vectors.
const ROW_UNIT: usize = 32;

/// A rule's plan, for the processor at hand.
pub struct Kernel {
    level: Level,
    plan: Plan,
    total_bytes: usize,
    /// How many cells are read on each side of an area.
    border: usize,
}

/// One thread's copy of an area with its border, and the running sums over that.
#[derive(Default)]
pub struct Workspace {
    states: Vec<u8>,
    sums: Vec<u32>,
}

/// The next generation of an area.
pub struct Outcome {
    pub cells: Vec<u8>,
    /// The cells that may make others change in the generation after.
    pub stirred: Option<Area>,
}

/// What is to be worked out.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub rule: &'a LongRange,
    pub field: &'a Field,
    pub key: Point,
    pub area: &'a Area,
    pub generation: u128,
    pub stop: &'a Stop,
}

impl Kernel {
    pub fn new(rule: &LongRange, level: Level) -> Self {
        let total_bytes = match rule.limits.last - rule.limits.first {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        Self {
            level,
            plan: Plan::new(&rule.shape, total_bytes),
            total_bytes,
            border: rule.shape.reach() as usize + MARGIN,
        }
    }

    /// The most that a workspace takes, where tiles have this side.
    pub fn workspace_bytes(&self, side: usize) -> usize {
        (self.stride(side) * (side + 2 * self.border) + SPARE) * (1 + self.total_bytes)
    }

    /// The length of a workspace's rows for an area of this width.
    fn stride(&self, width: usize) -> usize {
        (width + 2 * self.border).next_multiple_of(ROW_UNIT)
    }

    /// Gives `None` if the task's stop is requested first.
    pub fn run(&self, task: Task, workspace: &mut Workspace) -> Option<Outcome> {
        let mut rect = task.field.layout.around(task.key, task.area, self.border);
        rect.width = self.stride(task.area.columns.len()) as i128;
        let length = (rect.width * rect.height) as usize + SPARE;
        workspace.states.clear();
        workspace.states.reserve_exact(length);
        workspace.states.resize(length, 0);
        task.field.read(rect, &mut workspace.states);

        let words = (length * self.total_bytes).div_ceil(size_of::<u32>());
        if workspace.sums.len() < words {
            workspace.sums = vec![0; words];
        }
        match self.total_bytes {
            1 => dispatch!(self.level, _simd => self.advance::<u8>(task, workspace)),
            2 => dispatch!(self.level, _simd => self.advance::<u16>(task, workspace)),
            _ => dispatch!(self.level, _simd => self.advance::<u32>(task, workspace)),
        }
    }

    #[inline(always)]
    fn advance<T: Total>(&self, task: Task, workspace: &mut Workspace) -> Option<Outcome> {
        let Task { rule, area, .. } = task;
        let width = area.columns.len();
        let stride = self.stride(width);
        let states = &workspace.states[..];
        let sums = &mut bytemuck::cast_slice_mut::<u32, T>(&mut workspace.sums)[..states.len()];
        sums::fill(sums, states, stride, rule, self.plan.directions);

        let formula = Formula::new(&self.plan.terms[0], stride);
        let upside_down = self
            .plan
            .terms
            .get(1)
            .map(|terms| Formula::new(terms, stride));
        let conditions = &rule.conditions[(task.generation % 2) as usize];
        let birth = Members::<T>::new(&conditions.birth, rule);
        let survival = Members::<T>::new(&conditions.survival, rule);
        let last_state = (rule.states() - 1) as u8;
        // Where the rule alternates, a cell that stays as it is may yet change the next time.
        let always_stirs = mask(rule.alternates());

        // A row's last chunk runs over into the next row. So the columns go from right to left.
        let mut cells = vec![0; area.size() + CHUNK];
        let mut stirred = Stirred::new(area);
        for x in (0..width).step_by(CHUNK).rev() {
            let mut is_inside = [0; CHUNK];
            is_inside[..CHUNK.min(width - x)].fill(u8::MAX);
            let mut columns = [0; CHUNK];
            for y in 0..area.rows.len() {
                if task.stop.is_requested() {
                    return None;
                }
                let sums = &sums[y * stride + x..];
                let mut totals = formula.totals(sums);
                if let Some(upside_down) = &upside_down {
                    let starts_odd = (area.columns.start + area.rows.start + y) % 2 == 1;
                    take_odd_cells(&mut totals, &upside_down.totals(sums), starts_odd);
                }
                let born = birth.among(&totals);
                let survives = survival.among(&totals);
                let old: [u8; CHUNK] = *chunk(states, (y + self.border) * stride + self.border + x);

                let mut new = [0; CHUNK];
                let mut any_stirs = 0;
                for at in 0..CHUNK {
                    let is_empty = mask(old[at] == 0);
                    let lives = (is_empty & born[at]) | (mask(old[at] == 1) & survives[at]);
                    let stays_or_ends = is_empty | lives | mask(old[at] == last_state);
                    new[at] = (lives & 1) | (old[at].wrapping_add(1) & !stays_or_ends);
                    let stirs = ((old[at] ^ new[at]) | (old[at] & always_stirs)) & is_inside[at];
                    columns[at] |= stirs;
                    any_stirs |= stirs;
                }
                cells[y * width + x..][..CHUNK].copy_from_slice(&new);
                if any_stirs != 0 {
                    stirred.add_row(y);
                }
            }
            stirred.add_columns(x, columns);
        }
        cells.truncate(area.size());
        Some(Outcome {
            cells,
            stirred: stirred.area(),
        })
    }
}

/// All ones, or all zeros.
#[inline(always)]
fn mask(is_true: bool) -> u8 {
    u8::from(is_true).wrapping_neg()
}

/// Takes from `others` the totals of the cells whose column and row add up to an odd number.
#[inline(always)]
fn take_odd_cells<T: Total>(totals: &mut [T; CHUNK], others: &[T; CHUNK], starts_odd: bool) {
    for at in 0..CHUNK {
        if (at % 2 == 1) != starts_odd {
            totals[at] = others[at];
        }
    }
}

/// A set of totals, ready to be compared with wrapped ones.
struct Members<'a, T> {
    set: &'a Totals,
    /// No total can truly be under this.
    least: i64,
    /// Each interval's first total, and how far its last is from that.
    intervals: Vec<(T, T)>,
}

impl<'a, T: Total> Members<'a, T> {
    fn new(set: &'a Totals, rule: &LongRange) -> Self {
        let intervals = set.intervals().iter().take(FEW_INTERVALS + 1);
        let wrapped =
            intervals.map(|each| (T::wrapped(each.first), T::wrapped(each.last - each.first)));
        Self {
            set,
            least: rule.limits.first,
            intervals: wrapped.collect(),
        }
    }

    /// A mask of the totals that are in the set.
    #[inline(always)]
    fn among(&self, totals: &[T; CHUNK]) -> [u8; CHUNK] {
        if self.intervals.len() > FEW_INTERVALS {
            return self.search(*totals);
        }
        let mut found = [0; CHUNK];
        for &(first, length) in &self.intervals {
            for at in 0..CHUNK {
                found[at] |= mask(totals[at].wrapping_sub(&first) <= length);
            }
        }
        found
    }

    #[cold]
    fn search(&self, totals: [T; CHUNK]) -> [u8; CHUNK] {
        totals.map(|total| {
            let above_least: i64 = total.wrapping_sub(&T::wrapped(self.least)).as_();
            mask(self.set.contains(self.least + above_least))
        })
    }
}

/// The columns and rows of a tile in which some cell stirs. They start as ranges that run backwards.
struct Stirred {
    found: Area,
    /// The corner of the area that is being worked out.
    left: usize,
    top: usize,
}

impl Stirred {
    fn new(area: &Area) -> Self {
        Self {
            found: Area {
                columns: area.columns.end..area.columns.start,
                rows: area.rows.end..area.rows.start,
            },
            left: area.columns.start,
            top: area.rows.start,
        }
    }

    #[inline(always)]
    fn add_row(&mut self, y: usize) {
        include(&mut self.found.rows, &(self.top + y..self.top + y + 1));
    }

    /// `stirs` is not 0 for each column, from `x` on, that is to be added.
    fn add_columns(&mut self, x: usize, stirs: [u8; CHUNK]) {
        if let Some(first) = stirs.iter().position(|&stirs| stirs != 0)
            && let Some(last) = stirs.iter().rposition(|&stirs| stirs != 0)
        {
            let start = self.left + x;
            include(&mut self.found.columns, &(start + first..start + last + 1));
        }
    }

    fn area(self) -> Option<Area> {
        (!self.found.rows.is_empty()).then_some(self.found)
    }
}
