//! Two ways to find the totals of an area, row by row, from a copy of it with a border.

use super::plan::{MARGIN, Plan};
use super::sums::{self, CHUNK, Formula, LEAD, SPARE, Total, chunk};
use crate::rule::LongRange;

pub trait Counter<T> {
    /// Rows are taken in order.
    fn begin_row(&mut self, y: usize);

    /// The totals of the row's chunk that starts at `x`, an even number.
    fn totals(&self, x: usize) -> [T; CHUNK];
}

/// For the Moore neighbourhood. It keeps the count of each column of the square as that moves down,
/// so the border's rows cost little, and all its sums fit in the cache.
pub struct Square<'a, T> {
    states: &'a [u8],
    side: usize,
    columns: Vec<T>,
    /// The running sum of `columns`.
    sums: Vec<T>,
}

impl<'a, T: Total> Square<'a, T> {
    #[inline(always)]
    pub fn new(rule: &LongRange, states: &'a [u8], stride: usize, first_row: usize) -> Self {
        let side = 2 * rule.shape.reach() as usize + 1;
        // The square starts one row above the first cell's.
        let mut columns = vec![T::zero(); stride];
        for row in states
            .chunks(stride)
            .skip(first_row + MARGIN - 1)
            .take(side)
        {
            for (count, &state) in columns.iter_mut().zip(row) {
                *count = count.wrapping_add(&live(state));
            }
        }
        Self {
            states,
            side,
            columns,
            sums: vec![T::zero(); stride + SPARE],
        }
    }
}

#[inline(always)]
fn live<T: Total>(state: u8) -> T {
    T::wrapped((state == 1).into())
}

impl<T: Total> Counter<T> for Square<'_, T> {
    #[inline(always)]
    fn begin_row(&mut self, y: usize) {
        let stride = self.columns.len();
        let leaving = &self.states[(y + MARGIN - 1) * stride..][..stride];
        let entering = &self.states[(y + MARGIN - 1 + self.side) * stride..][..stride];
        let columns = &mut self.columns[..];
        self.sums[..LEAD].fill(T::zero());
        let copy = &mut self.sums[LEAD..][..stride];
        for x in 0..stride {
            let change = live::<T>(entering[x]).wrapping_sub(&live(leaving[x]));
            columns[x] = columns[x].wrapping_add(&change);
            copy[x] = columns[x];
        }
        sums::sum_across(&mut self.sums);
    }

    #[inline(always)]
    fn totals(&self, x: usize) -> [T; CHUNK] {
        let before = chunk(&self.sums, x + MARGIN - 1);
        let mut totals = *chunk(&self.sums, x + MARGIN - 1 + self.side);
        for at in 0..CHUNK {
            totals[at] = totals[at].wrapping_sub(&before[at]);
        }
        totals
    }
}

/// For any neighbourhood, by its plan.
pub struct Planned<'a, T> {
    sums: &'a [T],
    stride: usize,
    formula: Formula,
    upside_down: Option<Formula>,
    /// The sum of the column and the row of the area's corner.
    corner_sum: usize,
    y: usize,
}

impl<'a, T: Total> Planned<'a, T> {
    /// `sums` must have been filled along the plan's directions.
    pub fn new(plan: &Plan, sums: &'a [T], stride: usize, corner_sum: usize) -> Self {
        Self {
            sums,
            stride,
            formula: Formula::new(&plan.terms[0], stride),
            upside_down: plan.terms.get(1).map(|terms| Formula::new(terms, stride)),
            corner_sum,
            y: 0,
        }
    }
}

impl<T: Total> Counter<T> for Planned<'_, T> {
    #[inline(always)]
    fn begin_row(&mut self, y: usize) {
        self.y = y;
    }

    #[inline(always)]
    fn totals(&self, x: usize) -> [T; CHUNK] {
        let sums = &self.sums[self.y * self.stride + x..];
        let mut totals = self.formula.totals(sums);
        if let Some(upside_down) = &self.upside_down {
            let others = upside_down.totals(sums);
            for at in 0..CHUNK {
                if (self.corner_sum + self.y + at) % 2 == 1 {
                    totals[at] = others[at];
                }
            }
        }
        totals
    }
}
