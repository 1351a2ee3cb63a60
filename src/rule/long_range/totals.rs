//! Sets of neighbourhood totals, which may run into millions.

use std::fmt;

/// The totals from `first` to `last`, with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    pub first: i64,
    pub last: i64,
}

/// Intervals in rising order, with a gap between each two. It displays as in `2,4-7`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals(Vec<Interval>);

impl FromIterator<Interval> for Totals {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> Self {
        let mut sorted: Vec<Interval> = intervals.into_iter().collect();
        sorted.retain(|interval| interval.first <= interval.last);
        sorted.sort_unstable();
        let mut merged: Vec<Interval> = Vec::new();
        for interval in sorted {
            match merged.last_mut() {
                Some(earlier) if interval.first <= earlier.last + 1 => {
                    earlier.last = earlier.last.max(interval.last);
                }
                _ => merged.push(interval),
            }
        }
        Self(merged)
    }
}

impl Totals {
    pub fn intervals(&self) -> &[Interval] {
        &self.0
    }

    pub fn contains(&self, total: i64) -> bool {
        let at = self.0.partition_point(|interval| interval.last < total);
        self.0.get(at).is_some_and(|found| found.first <= total)
    }

    /// Each total with `amount` added.
    pub(super) fn shifted(&self, amount: i64) -> Self {
        self.mapped(|Interval { first, last }| Interval {
            first: first + amount,
            last: last + amount,
        })
    }

    /// Each total taken from `whole`.
    pub(super) fn taken_from(&self, whole: i64) -> Self {
        self.mapped(|Interval { first, last }| Interval {
            first: whole - last,
            last: whole - first,
        })
    }

    pub(super) fn within(&self, limits: Interval) -> Self {
        self.mapped(|Interval { first, last }| Interval {
            first: first.max(limits.first),
            last: last.min(limits.last),
        })
    }

    /// The totals within `limits` that are not in this set.
    pub(super) fn others(&self, limits: Interval) -> Self {
        let mut gaps = Vec::new();
        let mut first = limits.first;
        for interval in self.within(limits).0 {
            let last = interval.first - 1;
            gaps.push(Interval { first, last });
            first = interval.last + 1;
        }
        gaps.push(Interval { first, ..limits });
        gaps.into_iter().collect()
    }

    fn mapped(&self, change: impl Fn(Interval) -> Interval) -> Self {
        self.0.iter().copied().map(change).collect()
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, Interval { first, last }) in self.0.iter().enumerate() {
            let separator = if at == 0 { "" } else { "," };
            write!(f, "{separator}{first}")?;
            if last != first {
                write!(f, "-{last}")?;
            }
        }
        Ok(())
    }
}
