//! The clauses that tie a cell's next state to the 3×3 square around it.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::counting::Count;
use super::formula::{Formula, Literal};
use crate::rule::{Neighborhood, TruthTable};

pub enum RuleClauses {
    /// For a rule in which only the number of live neighbours matters.
    Totals(Totals),
    Squares(Vec<SquareCase>),
}

impl RuleClauses {
    pub fn new(table: TruthTable) -> Self {
        match table.counts(Neighborhood::Moore) {
            Some(_) => Self::Totals(Totals::new(table)),
            None => Self::Squares(square_cases(table)),
        }
    }

    /// `square` is in reading order, about a cell in row `y`.
    pub fn add(&mut self, square: [Literal; 9], next: Literal, y: i128, formula: &mut Formula) {
        match self {
            Self::Totals(totals) => totals.add(square, next, y, formula),
            Self::Squares(cases) => {
                for case in cases {
                    formula.add(case.clause(square, next));
                }
            }
        }
    }
}

fn is(literal: Literal, value: bool) -> Literal {
    if value { literal } else { !literal }
}

/// Every square that agrees with `square` in the cells of `known` has the same outcome.
pub struct SquareCase {
    square: u16,
    known: u16,
    lives: bool,
}

impl SquareCase {
    fn covers(&self, square: u16) -> bool {
        (square ^ self.square) & self.known == 0
    }

    fn clause(&self, cells: [Literal; 9], next: Literal) -> Vec<Literal> {
        let mut clause = vec![is(next, self.lives)];
        for (cell, bit) in cells.into_iter().zip((0..9).rev()) {
            if self.known >> bit & 1 == 1 {
                clause.push(!is(cell, self.square >> bit & 1 == 1));
            }
        }
        clause
    }
}

/// Cases that cover all 512 squares. Each names as few cells as it can, so that it applies early.
fn square_cases(table: TruthTable) -> Vec<SquareCase> {
    let mut cases: Vec<SquareCase> = Vec::new();
    for square in 0..=TruthTable::FULL {
        if cases.iter().any(|case| case.covers(square)) {
            continue;
        }
        let mut case = SquareCase {
            square,
            known: TruthTable::FULL,
            lives: table.get(square),
        };
        for bit in 0..9 {
            let known = case.known & !(1 << bit);
            let wider = SquareCase { known, ..case };
            let mut covered = (0..=TruthTable::FULL).filter(|&other| wider.covers(other));
            if covered.all(|other| table.get(other) == case.lives) {
                case = wider;
            }
        }
        cases.push(case);
    }
    cases
}

/// Counts the nine cells of a square, with sums that neighbouring squares share. The sum of a row of
/// three serves three squares, and that of two rows serves the two that hold both:
///
/// ```text
/// a a a   the square above is  a + (b + c)
/// b b b
/// c c c
/// d d d   the square below is  (b + c) + d
/// ```
///
/// The solver then learns about sums, and one such lesson stands for many about single cells.
pub struct Totals {
    cases: Vec<TotalCase>,
    /// No case tells higher totals apart.
    cap: usize,
    sums: HashMap<Vec<Count>, Count>,
}

struct TotalCase {
    /// The state of the middle cell, if it matters.
    middle: Option<bool>,
    totals: RangeInclusive<usize>,
    lives: bool,
}

impl Totals {
    fn new(table: TruthTable) -> Self {
        let mut cases: Vec<TotalCase> = Vec::new();
        for middle in [None, Some(false), Some(true)] {
            for lives in [false, true] {
                let holds = |total| always_gives(table, middle, total, lives);
                for totals in runs(holds) {
                    let is_known = |case: &TotalCase| {
                        case.middle.is_none() && case.lives == lives && case.totals == totals
                    };
                    if !cases.iter().any(is_known) {
                        cases.push(TotalCase {
                            middle,
                            totals,
                            lives,
                        });
                    }
                }
            }
        }
        let highest = |case: &TotalCase| match *case.totals.end() {
            9 => *case.totals.start(),
            end => end + 1,
        };
        Self {
            cap: cases.iter().map(highest).max().unwrap_or(0),
            cases,
            sums: HashMap::default(),
        }
    }

    fn sum(&mut self, parts: Vec<Count>, formula: &mut Formula) -> Count {
        let sum = self.sums.entry(parts);
        sum.or_insert_with_key(|parts| Count::sum(parts, self.cap, formula))
            .clone()
    }

    fn add(&mut self, square: [Literal; 9], next: Literal, y: i128, formula: &mut Formula) {
        let [top, middle, bottom] = [0, 3, 6].map(|first| {
            let cells = square[first..first + 3].iter();
            let cells = cells.map(|&cell| Count::of(cell, formula)).collect();
            self.sum(cells, formula)
        });
        let (row, rest) = if y % 2 == 0 {
            (bottom, self.sum(vec![top, middle], formula))
        } else {
            (top, self.sum(vec![middle, bottom], formula))
        };
        for case in &self.cases {
            let (&low, &high) = (case.totals.start(), case.totals.end());
            let mut outcome = vec![is(next, case.lives)];
            outcome.extend(case.middle.map(|state| !is(square[4], state)));
            // The total is in range if the row has from `least` to `most`, and the rest makes that up.
            for least in 0..=low.min(row.most()) {
                let mut clause = outcome.clone();
                clause.push(!row.at_least(least, formula));
                clause.push(!rest.at_least(low - least, formula));
                if high == 9 {
                    formula.add(clause);
                    continue;
                }
                for most in least..=row.most().min(least + high - low) {
                    let row_is_over = row.at_least(most + 1, formula);
                    let rest_is_over = rest.at_least(high - most + 1, formula);
                    formula.add(clause.iter().copied().chain([row_is_over, rest_is_over]));
                }
            }
        }
    }
}

/// Whether every square with this middle and this total, if there is any, has the outcome `lives`.
fn always_gives(table: TruthTable, middle: Option<bool>, total: usize, lives: bool) -> bool {
    let squares = (0..=TruthTable::FULL).filter(|square| square.count_ones() as usize == total);
    squares
        .filter(|&square| middle.is_none_or(|state| TruthTable::is_alive(square) == state))
        .all(|square| table.get(square) == lives)
}

/// The longest ranges of totals for which something holds.
fn runs(holds: impl Fn(usize) -> bool) -> Vec<RangeInclusive<usize>> {
    let totals: Vec<usize> = (0..=9).filter(|&total| holds(total)).collect();
    let runs = totals.chunk_by(|&a, &b| a + 1 == b);
    runs.map(|run| run[0]..=run[run.len() - 1]).collect()
}
