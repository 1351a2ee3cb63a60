//! One generation of one area. Its loops are plain, for the optimiser to turn into vectors.

use bytemuck::cast_slice_mut as cast;
use fearless_simd::{Level, dispatch};

use super::counters::{Counter, Planned, Square};
use super::field::Area;
use super::plan::{MARGIN, Plan};
use super::sets::{AnySet, Set, mask};
use super::sums::{self, CHUNK, SPARE, Total, chunk};
use crate::engine::Stop;
use crate::rule::{Family as _, LongRange};

/// A workspace's rows are a multiple of this long, so that each is a whole number of vectors.
const ROW_UNIT: usize = 32;

/// The clock is read after this many terms have been added, which takes under a millisecond.
const TERMS_PER_STOP_CHECK: usize = 1 << 21;

/// Even the simplest neighbourhood takes as long as this many terms.
const FEWEST_TERMS: usize = 8;

/// A rule's plan, for the processor at hand.
pub struct Kernel {
    level: Level,
    /// The Moore neighbourhood needs none.
    plan: Option<Plan>,
    total_bytes: usize,
    /// How many sums are read for each cell.
    terms: usize,
    /// How many cells are read on each side of an area.
    pub border: usize,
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

/// The rows of an [`Outcome`] that are known so far.
pub struct Draft {
    rows: usize,
    /// A row's last chunk may run over into the next row, which is then written over it.
    cells: Vec<u8>,
    stirred: Stirred,
}

impl Draft {
    pub fn new(area: &Area) -> Self {
        Self {
            rows: 0,
            cells: vec![0; area.size() + CHUNK],
            stirred: Stirred::new(area.columns.len()),
        }
    }

    pub fn is_complete(&self, area: &Area) -> bool {
        self.rows == area.rows.len()
    }

    pub fn finish(mut self, area: &Area) -> Outcome {
        self.cells.truncate(area.size());
        Outcome {
            cells: self.cells,
            stirred: self.stirred.within(area),
        }
    }
}

/// What is to be worked out.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub rule: &'a LongRange,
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
        let plan = (!rule.shape.is_moore()).then(|| Plan::new(&rule.shape, total_bytes));
        Self {
            level,
            terms: plan.as_ref().map_or(0, Plan::term_count).max(FEWEST_TERMS),
            plan,
            total_bytes,
            border: rule.shape.reach() as usize + MARGIN,
        }
    }

    /// The most that a workspace takes, where tiles have this side.
    pub fn workspace_bytes(&self, side: usize) -> usize {
        (self.stride(side) * (side + 2 * self.border) + SPARE) * (1 + self.sum_bytes())
    }

    /// What a workspace's running sums take for each cell.
    fn sum_bytes(&self) -> usize {
        if self.plan.is_some() {
            self.total_bytes
        } else {
            0
        }
    }

    /// The length of a workspace's rows for an area of this width.
    fn stride(&self, width: usize) -> usize {
        (width + 2 * self.border).next_multiple_of(ROW_UNIT)
    }

    /// Adds rows to `draft` until it is complete or the task's stop falls due. To go on with it, give
    /// the same workspace. `read` must write the area with its border, in rows of the length that it is told.
    pub fn run(
        &self,
        task: Task,
        workspace: &mut Workspace,
        draft: &mut Draft,
        read: impl FnOnce(usize, &mut [u8]),
    ) {
        let stride = self.stride(task.area.columns.len());
        let length = stride * (task.area.rows.len() + 2 * self.border) + SPARE;
        if workspace.states.len() < length {
            workspace.states = vec![0; length];
            workspace.sums = vec![0; (length * self.sum_bytes()).div_ceil(size_of::<u32>())];
        }
        let states = &mut workspace.states[..length];
        let sums = &mut workspace.sums[..];
        if draft.rows == 0 {
            read(stride, states);
        }
        match self.total_bytes {
            1 => {
                dispatch!(self.level, _simd => self.advance::<u8>(task, states, cast(sums), draft))
            }
            2 => {
                dispatch!(self.level, _simd => self.advance::<u16>(task, states, cast(sums), draft))
            }
            _ => dispatch!(self.level, _simd => self.advance::<u32>(task, states, sums, draft)),
        }
    }

    #[inline(always)]
    fn advance<T: Total>(&self, task: Task, states: &[u8], sums: &mut [T], draft: &mut Draft) {
        let Task { rule, area, .. } = task;
        let stride = self.stride(area.columns.len());
        let conditions = &rule.conditions[(task.generation % 2) as usize];
        let birth = AnySet::new(&conditions.birth, rule);
        let survival = AnySet::new(&conditions.survival, rule);
        if let Some(plan) = &self.plan {
            let sums = &mut sums[..states.len()];
            if draft.rows == 0 {
                sums::fill(sums, states, stride, rule, plan.directions);
            }
            let counter = Planned::new(plan, sums, stride, area.columns.start + area.rows.start);
            return self.next_states(task, states, counter, [birth, survival], draft);
        }
        let counter = Square::new(rule, states, stride, draft.rows);
        match (birth.as_one_interval(), survival.as_one_interval()) {
            (Some(birth), Some(survival)) => {
                self.next_states(task, states, counter, [birth, survival], draft)
            }
            _ => self.next_states(task, states, counter, [birth, survival], draft),
        }
    }

    #[inline(always)]
    fn next_states<T>(
        &self,
        task: Task,
        states: &[u8],
        mut counter: impl Counter<T>,
        [birth, survival]: [impl Set<T>; 2],
        draft: &mut Draft,
    ) {
        let Task { rule, area, .. } = task;
        let width = area.columns.len();
        let stride = self.stride(width);
        let border = self.border;
        let last_state = (rule.states() - 1) as u8;
        // Where the rule alternates, a cell that stays as it is may yet change the next time.
        let always_stirs = mask(rule.alternates());

        let rows_per_check = (TERMS_PER_STOP_CHECK / self.terms).div_ceil(width).max(1);
        let mut next_check = draft.rows + rows_per_check;
        let cells = &mut draft.cells[..];
        let stirred = &mut draft.stirred;
        for y in draft.rows..area.rows.len() {
            if y == next_check {
                if task.stop.is_due() {
                    draft.rows = y;
                    return;
                }
                next_check += rows_per_check;
            }
            counter.begin_row(y);
            let mut stirs_in_row = [0; CHUNK];
            for (index, columns) in stirred.chunks.iter_mut().enumerate() {
                let x = index * CHUNK;
                let totals = counter.totals(x);
                let born = birth.among(&totals);
                let survives = survival.among(&totals);
                let old = *chunk(states, (y + border) * stride + border + x);
                let mut new = [0; CHUNK];
                let mut stirs = [0; CHUNK];
                for at in 0..CHUNK {
                    let is_empty = mask(old[at] == 0);
                    let lives = (is_empty & born[at]) | (mask(old[at] == 1) & survives[at]);
                    let stays_or_ends = is_empty | lives | mask(old[at] == last_state);
                    new[at] = (lives & 1) | (old[at].wrapping_add(1) & !stays_or_ends);
                    stirs[at] = (old[at] ^ new[at]) | (old[at] & always_stirs);
                }
                cells[y * width + x..][..CHUNK].copy_from_slice(&new);
                columns.add(stirs, &mut stirs_in_row);
            }
            stirred.end_row(y, stirs_in_row);
        }
        draft.rows = area.rows.len();
    }
}

/// The columns and rows of an area in which some cell stirs.
struct Stirred {
    chunks: Vec<StirredColumns>,
    first_row: usize,
    last_row: usize,
}

/// Each is a mask for the columns of one chunk.
struct StirredColumns {
    is_inside: [u8; CHUNK],
    has_stirred: [u8; CHUNK],
}

impl StirredColumns {
    #[inline(always)]
    fn add(&mut self, stirs: [u8; CHUNK], stirs_in_row: &mut [u8; CHUNK]) {
        for at in 0..CHUNK {
            self.has_stirred[at] |= stirs[at] & self.is_inside[at];
            stirs_in_row[at] |= stirs[at] & self.is_inside[at];
        }
    }
}

impl Stirred {
    fn new(width: usize) -> Self {
        let chunks = (0..width).step_by(CHUNK).map(|x| StirredColumns {
            is_inside: std::array::from_fn(|at| mask(x + at < width)),
            has_stirred: [0; CHUNK],
        });
        Self {
            chunks: chunks.collect(),
            first_row: usize::MAX,
            last_row: 0,
        }
    }

    #[inline(always)]
    fn end_row(&mut self, y: usize, stirs: [u8; CHUNK]) {
        if stirs.iter().fold(0, |any, stir| any | stir) != 0 {
            self.first_row = self.first_row.min(y);
            self.last_row = y;
        }
    }

    fn within(&self, area: &Area) -> Option<Area> {
        let columns: Vec<[u8; CHUNK]> = self.chunks.iter().map(|each| each.has_stirred).collect();
        let columns = columns.as_flattened();
        let first = columns.iter().position(|&stirs| stirs != 0)?;
        let last = columns.iter().rposition(|&stirs| stirs != 0)?;
        let left = area.columns.start;
        let top = area.rows.start;
        Some(Area {
            columns: left + first..left + last + 1,
            rows: top + self.first_row..top + self.last_row + 1,
        })
    }
}
