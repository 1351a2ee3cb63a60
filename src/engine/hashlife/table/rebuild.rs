//! The long work on a whole table: sliding its records together, and filling a new index.
//!
//! Both take up to seconds, so they go in batches, and pause after any batch if `must_pause` says so.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Builder};

use super::Table;
use super::hashing::Hash;
use super::index::{EMPTY_SLOT, Index, first_empty};
use super::records::Records;
use crate::engine::pages::{Pages, Refused};
use crate::prefetch::prefetch;

/// A batch takes a millisecond or less.
const RECORDS_PER_BATCH: u32 = 1 << 14;

/// A thread that fills part of the index gets at least this many records.
const RECORDS_PER_THREAD: usize = 1 << 16;

/// How far [`Table::compact`] has come.
pub struct Compaction {
    /// The next record to look at, and the place for it.
    from: u32,
    to: u32,
    is_done: bool,
}

impl Default for Compaction {
    fn default() -> Self {
        Self {
            from: 1,
            to: 1,
            is_done: false,
        }
    }
}

impl<R: Records> Table<R> {
    /// Slides the records to `keep` together, in order. `update` may change each in its new place.
    ///
    /// It says whether it is done. Until then the table is of no use, and after that it needs
    /// [`Self::fill_index`].
    pub fn compact(
        &mut self,
        progress: &mut Compaction,
        keep: impl Fn(u32) -> bool,
        update: impl Fn(&mut R, u32),
        must_pause: impl Fn() -> bool,
    ) -> bool {
        self.vacate_duplicates();
        let old_end = self.end();
        while !progress.is_done {
            let batch_end = old_end.min(progress.from + RECORDS_PER_BATCH);
            for number in progress.from..batch_end {
                if keep(number) {
                    self.records.copy(number, progress.to);
                    update(&mut self.records, progress.to);
                    progress.to += 1;
                }
            }
            progress.from = batch_end;
            if batch_end == old_end {
                self.cut_off(progress.to);
                progress.is_done = true;
            } else if must_pause() {
                break;
            }
        }
        progress.is_done
    }

    /// Drops the records from `end` on, and empties the index.
    fn cut_off(&mut self, end: u32) {
        self.records.vacate(end..self.end());
        self.end.value.store(end, Relaxed);
        self.index.clear(0..self.index.len());
        self.unindexed = 1..end;
    }

    /// Makes an empty index of `slots`, a power of two. Call [`Self::fill_index`] next.
    pub fn replace_index(&mut self, slots: u32) -> Result<(), Refused> {
        assert!(slots.is_power_of_two() && slots > self.end());
        self.index = Pages::new(slots as usize)?;
        self.vacate_duplicates();
        self.unindexed = 1..self.end();
        Ok(())
    }

    /// Enters the records that the index lacks, on up to `threads` threads, and says whether it is done.
    pub fn fill_index(&mut self, threads: usize, must_pause: impl Fn() -> bool + Sync) -> bool {
        if self.is_indexed() {
            return true;
        }
        let end = self.unindexed.end;
        let next_batch = AtomicU32::new(self.unindexed.start);
        let work = || {
            loop {
                let start = next_batch.fetch_add(RECORDS_PER_BATCH, Relaxed);
                if start >= end {
                    break;
                }
                self.enter(start..end.min(start + RECORDS_PER_BATCH));
                if must_pause() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(self.unindexed.len().div_ceil(RECORDS_PER_THREAD)) {
                // A thread that cannot be started leaves its batches to the others.
                let _ = Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.unindexed.start = next_batch.into_inner().min(end);
        self.is_indexed()
    }

    /// Whether the index has every record, as it must for a search.
    pub fn is_indexed(&self) -> bool {
        self.unindexed.is_empty()
    }

    /// Adds existing records to the index, fetching each one's slot well ahead of its turn.
    fn enter(&self, numbers: Range<u32>) {
        const AHEAD: u32 = 32;
        let index = self.index();
        // The hashes of the last `AHEAD` records, whose lines are on their way.
        let mut hashes = [None; AHEAD as usize];
        for number in numbers.start..numbers.end + AHEAD {
            let waiting = &mut hashes[(number % AHEAD) as usize];
            if let Some(hash) = waiting.take() {
                enter_one(index, number - AHEAD, hash);
            }
            if number < numbers.end
                && let Some(hash) = self.records.hash_of(number)
            {
                prefetch(index.line(hash.position));
                *waiting = Some(hash);
            }
        }
    }
}

#[inline(always)]
fn enter_one(index: Index, number: u32, hash: Hash) {
    let entry = index.tag(hash) | number;
    for line in index.lines_for(hash) {
        for slot in &line[first_empty(line)..] {
            let outcome = slot.compare_exchange(EMPTY_SLOT, entry, Relaxed, Relaxed);
            if outcome.is_ok() {
                return;
            }
        }
    }
}
