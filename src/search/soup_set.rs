//! Sets of soups' numbers, which are mostly long unbroken runs.

use std::fmt;
use std::ops::Range;

use crate::board::grouped;

/// How many runs are spelled out in a message.
const MAX_WRITTEN_RUNS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoupSet {
    /// In order. None is empty, and none touches the next.
    runs: Vec<Range<u64>>,
}

impl SoupSet {
    pub fn runs(&self) -> &[Range<u64>] {
        &self.runs
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.end - run.start).sum()
    }

    pub fn contains(&self, index: u64) -> bool {
        let at = self.runs.partition_point(|run| run.end <= index);
        self.runs.get(at).is_some_and(|run| run.contains(&index))
    }

    /// From its first soup to its last.
    pub fn span(&self) -> Range<u64> {
        match (self.runs.first(), self.runs.last()) {
            (Some(first), Some(last)) => first.start..last.end,
            _ => 0..0,
        }
    }

    pub fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let first = self.runs.partition_point(|run| run.end < new.start);
        let end = self.runs.partition_point(|run| run.start <= new.end);
        if first < end {
            new.start = new.start.min(self.runs[first].start);
            new.end = new.end.max(self.runs[end - 1].end);
        }
        self.runs.splice(first..end, [new]);
    }

    pub fn add(&mut self, other: &Self) {
        for run in &other.runs {
            self.insert(run.clone());
        }
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        for run in &self.runs {
            let mut start = run.start;
            let passed = other.runs.partition_point(|hole| hole.end <= run.start);
            let holes = other.runs[passed..].iter();
            for hole in holes.take_while(|hole| hole.start < run.end) {
                rest.insert(start..hole.start);
                start = hole.end;
            }
            rest.insert(start..run.end);
        }
        rest
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    /// Removes up to `most` of the lowest numbers, as long as they are in one run.
    pub fn take_first(&mut self, most: u64) -> Option<Range<u64>> {
        let run = self.runs.first_mut()?;
        let taken = run.start..run.end.min(run.start.saturating_add(most));
        run.start = taken.end;
        if run.is_empty() {
            self.runs.remove(0);
        }
        Some(taken)
    }
}

impl From<Range<u64>> for SoupSet {
    fn from(run: Range<u64>) -> Self {
        let mut set = Self::default();
        set.insert(run);
        set
    }
}

/// As in "soups 0 to 999 and 2,000".
impl fmt::Display for SoupSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for run in self.runs.iter().take(MAX_WRITTEN_RUNS) {
            let last = run.end - 1;
            if run.start == last {
                parts.push(grouped(last));
            } else {
                parts.push(format!("{} to {}", grouped(run.start), grouped(last)));
            }
        }
        if self.runs.len() > MAX_WRITTEN_RUNS {
            parts.push("more".to_owned());
        }
        match parts.as_slice() {
            [] => write!(f, "no soups"),
            [only] if self.len() == 1 => write!(f, "soup {only}"),
            [only] => write!(f, "soups {only}"),
            [most @ .., last] => write!(f, "soups {} and {last}", most.join("; ")),
        }
    }
}
